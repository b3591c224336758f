#include "core/import/dialects/exported/exporteddialect.h"

#include "core/base/decimal.h"
#include "core/base/text.h"
#include "core/base/tr.h"

#include <QJsonObject>

namespace oplens::traceevent {
namespace {

class ExportedArguments {
public:
    explicit ExportedArguments(EventArguments arguments)
        : m_arguments(arguments)
    {
    }

    std::string_view text(std::string_view name) const { return m_arguments.text(name); }

    Nanos number(std::string_view name, Nanos most)
    {
        const auto value = parseInteger(text(name));
        const bool isUsable = value && *value >= -most && *value <= most;
        isSound = isSound && isUsable;
        return isUsable ? *value : 0;
    }

    Nanos duration(std::string_view name) { return number(name, TraceBuilder::longestDuration); }

    Interval time()
    {
        const Nanos start = number("start_ns", TraceBuilder::latestTime);
        const Nanos length = duration("duration_ns");
        isSound = isSound && length >= 0;
        return {start, start + length};
    }

    template <typename Enum>
    Enum choice(std::string_view name, std::span<const std::string_view> names)
    {
        const auto found = std::ranges::find(names, text(name));
        isSound = isSound && found != names.end();
        return static_cast<Enum>(found == names.end() ? 0 : found - names.begin());
    }

    bool isSound = true;

private:
    EventArguments m_arguments;
};

void readExportedStep(ExportedArguments& given, bool isAverage, Recorded<StepRecords>& table)
{
    const StepRecord step{given.number("number", TraceBuilder::latestTime),
                          given.time(),
                          given.duration("interval_ns"),
                          given.duration("compute_ns"),
                          given.duration("tail_ns"),
                          {}};
    given.isSound = given.isSound && (table || !isAverage);
    if (!given.isSound)
        return;
    if (!table)
        table = StepRecords();
    table->isTraining = given.text("training") == "true";
    (isAverage ? table->average : table->steps.emplace_back()) = step;
}

void readExportedCollective(ExportedArguments& given, Recorded<StepRecords>& table)
{
    const Interval time = given.time();
    const auto column = static_cast<std::size_t>(given.duration("column"));
    given.isSound = given.isSound && table && !table->steps.empty() && column <= table->collectives.size();
    if (!given.isSound)
        return;
    if (column == table->collectives.size())
        table->collectives.push_back({toQString(given.text("stream")), toQString(given.text("name"))});
    (given.text("of") == "average" ? table->average : table->steps.back()).collectives.push_back({column, time});
}

} // namespace

Status ExportedDialect::describe(Rank& rank, const Envelope& envelope, const QString& path)
{
    const QJsonValue head = envelope.value("oplens");
    if (head[u"version"].toInt() > version)
        return fail(ErrorCode::BadInput, Tr::tr("%1 was exported by a later release of Oplens.").arg(path));
    rank.framework = frameworkNamed(head[u"framework"].toString());
    rank.device = DeviceType::Unknown;
    for (const DeviceType device : {DeviceType::Ascend, DeviceType::Ascend910, DeviceType::Ascend310, DeviceType::Gpu,
                                    DeviceType::Cpu, DeviceType::Mtia, DeviceType::Tpu}) {
        if (head[u"device"].toString() == deviceName(device))
            rank.device = device;
    }
    const RecordedPeaks peaks{head[u"peak_teraflops"].toDouble(), head[u"peak_gigabytes_per_second"].toDouble()};
    if (peaks.teraflops > 0 && peaks.gigabytesPerSecond > 0)
        rank.peaks = peaks;
    rank.droppedSteps = std::max(head[u"steps_before"].toInt(), 0);
    if (const QJsonValue end = head[u"earlier_work_end_ns"]; end.isDouble())
        rank.earlierWorkEnd = std::clamp<Nanos>(end.toInteger(), -TraceBuilder::latestTime, TraceBuilder::latestTime);
    return {};
}

bool ExportedDialect::read(std::string_view subject, EventArguments arguments, TraceBuilder& builder, Rank& rank)
{
    ExportedArguments given(arguments);
    if (subject == "oplens_meaning") {
        const auto stored = [&](std::string_view name) { return builder.catalogue().strings.intern(given.text(name)); };
        m_meanings[std::string(given.text("id"))] = {
            {given.choice<SliceKind>("kind", kinds), given.choice<SliceRole>("role", roles)},
            builder.signature({stored("shapes"), stored("data_types"), stored("values"), stored("type")})};
    } else if (subject == "oplens_step") {
        readExportedStep(given, given.text("of") == "average", rank.aggregates.steps);
    } else if (subject == "oplens_step_collective") {
        readExportedCollective(given, rank.aggregates.steps);
    }
    return given.isSound;
}

const ExportedDialect::Meaning* ExportedDialect::find(std::string_view id) const
{
    const auto found = m_meanings.find(id);
    return found == m_meanings.end() ? nullptr : &found->second;
}

} // namespace oplens::traceevent
