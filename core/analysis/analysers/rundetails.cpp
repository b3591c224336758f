#include "core/analysis/analysers/builtin.h"

namespace oplens {
namespace {

class RunDetails final : public Analyser {
public:
    Result<Table> run(const Context& context, const Query& /*query*/) const override
    {
        Table table({{"name", Quantity::Text, Tr::tr("Detail")}, {"value", Quantity::Text, Tr::tr("Value")}});
        const auto add = [&table](const QString& name, const QString& value) {
            if (!value.isEmpty())
                table.addRow({name.toStdString(), value.toStdString()});
        };
        const Rank& rank = context.rank;
        add(Tr::tr("Framework"),
            rank.framework == Framework::Unknown ? Tr::tr("Not recorded") : frameworkName(rank.framework));
        add(Tr::tr("Device"), rank.device == DeviceType::Unknown ? QString() : deviceName(rank.device));
        add(Tr::tr("Rank"), rank.recordedId ? QString::number(*rank.recordedId) : QString());
        for (const auto& [title, value] : rank.details)
            add(Tr::tr(qUtf8Printable(title)), value);

        for (const auto& [key, value] : context.settings.chosen().asKeyValueRange()) {
            const Setting& setting = *Setting::find(key).value();
            if (setting.owner == Setting::Run && key != "parallel_strategy")
                add(setting.isFamily() ? key : setting.title, context.settings.text(key));
        }
        return table;
    }
};

} // namespace

void addRunDetails(AnalyserFactory& factory)
{
    factory.add({"run_details", Tr::tr("What the profile and its run settings say about the job")}).add<RunDetails>();
}

} // namespace oplens
