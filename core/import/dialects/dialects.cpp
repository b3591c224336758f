#include "core/import/dialects/dialects.h"

#include "core/base/arithmetic.h"
#include "core/import/dialects/servingranges.h"
#include "core/model/datatypes.h"

#include <QRegularExpression>

namespace oplens::traceevent {

DialectList makeDialects()
{
    // Kineto's comes last, since many producers borrow its categories.
    DialectList dialects;
    for (DialectMaker* make :
         {makeMindSporeDialect, makeOnnxRuntimeDialect, makeXlaDialect, makeAutogradDialect, makeMxNetDialect,
          makeTensorFlowDialect, makeRocprofDialect, makeRocprofV3Dialect, makeProtonDialect, makePaddleDialect,
          makeAscendDialect, makeArmNnDialect, makeGpuRuntimeDialect, makeKinetoDialect})
        dialects.push_back(make());
    return dialects;
}

Dialects::Dialects()
{
    for (const auto& dialect : m_all) {
        dialect->addRules(m_parseRules);
        dialect->addTerms(*this);
    }
}

const Dialects& Dialects::known()
{
    static const Dialects dialects;
    return dialects;
}

LaunchFacts Dialects::launchOf(const RecordedEvent& event) const
{
    std::optional<LaunchFacts> found;
    for (const auto& dialect : m_all)
        found = found ? found : dialect->launchOf(event);
    LaunchFacts facts = found.value_or(LaunchFacts());
    // No kernel runs with none of these. Profilers write 0 where they have no figure.
    if (facts.occupancy <= 0)
        facts.occupancy.reset();
    if (facts.registers <= 0)
        facts.registers.reset();
    return facts;
}

CollectiveRecord Dialects::collectiveOf(const RecordedEvent& event) const
{
    CollectiveRecord record;
    for (const auto& dialect : m_all)
        dialect->readCollective(event, record);
    return record;
}

ServingCall Dialects::servingCallOf(std::string_view name) const
{
    return servingCallIn(name).value_or(ServingCall());
}

std::string launchSizes(const QString& list)
{
    static const QRegularExpression separators("\\D+");
    return list.split(separators, Qt::SkipEmptyParts).join(" × ").toStdString();
}

std::optional<std::int64_t> bytesOfElements(std::optional<std::int64_t> elements, const QString& dataType)
{
    const std::int64_t bits = dataTypeOf(dataType.section(':', -1).toStdString()).bits;
    const auto all = checkedProduct(elements, bits);
    return all && elements >= 0 && bits != 0 ? std::optional(*all / 8) : std::nullopt;
}

} // namespace oplens::traceevent
