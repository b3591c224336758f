#include "app/commands.h"

namespace oplens {

Status runList(Services& services, const std::optional<QString>& path, const TableOptions& options)
{
    std::vector<AnalyserType> types = services.analysers.types();
    ProfilePtr profile;
    if (path) {
        Task task;
        OPLENS_LET(opened, openProfile(services, *path, task));
        profile = opened;
        OPLENS_LET(ranks, options.ranksOf(*profile));
        const auto rank = ranks.empty() ? std::nullopt : std::optional(ranks.front());
        OPLENS_LET(available, services.analysers.available(*profile, services.settingsOf(profile->run()), task, rank));
        std::erase_if(types, [&](const AnalyserType& type) { return !available.contains(type.name); });
    }

    Table table({{"type", Quantity::Text, Tr::tr("Type")}, {"description", Quantity::Text, Tr::tr("Description")}});
    for (const AnalyserType& type : types)
        table.addRow({type.name.toStdString(), table.worded(type.description)});
    return options.print("list", std::move(table), profile ? &profile->run() : nullptr);
}

} // namespace oplens
