#include "core/analysis/analysers/builtin.h"
#include "core/analysis/tables/events.h"

namespace oplens {
namespace {

class RunDetails final : public Analyser {
public:
    Result<Table> run(const Context& context, const Query& /*query*/) const override
    {
        Table table(tables::runDetails);
        const auto add = [&table](const Phrase& name, const Phrase& value) {
            if (!value.isEmpty())
                table.addRow({table.worded(name), table.worded(value)});
        };
        const Rank& rank = context.rank;
        const Phrase framework = frameworkName(rank.framework);
        add(Tr::tr("Framework"), framework.isEmpty() ? Tr::tr("Not recorded") : framework);
        add(Tr::tr("Device"), rank.device == DeviceType::Unknown ? QString() : deviceName(rank.device));
        add(Tr::tr("Rank"), rank.recordedId ? QString::number(*rank.recordedId) : QString());
        for (const auto& [title, value] : rank.details)
            add(Tr::tr(qUtf8Printable(title)), value);

        for (const auto& [key, value] : context.settings.chosen().asKeyValueRange()) {
            const Setting& setting = *Setting::find(key).value();
            if (setting.owner == Setting::Run && key != "parallel_strategy")
                add(setting.isFamily() ? Phrase(key) : setting.title, context.settings.text(key));
        }
        return table;
    }
};

} // namespace

void addRunDetails(AnalyserFactory& factory)
{
    factory
        .add({.declared = {tables::runDetails},
              .description = Tr::tr("What the profile and its run settings say about the job"),
              .onDigests = nullptr})
        .add<RunDetails>();
}

} // namespace oplens
