#include "app/commands.h"
#include "core/analysis/tables/columns.h"

namespace oplens {
namespace {

Table typeTable(const std::vector<AnalyserType>& types)
{
    Table table({{"type", Quantity::Text, Tr::tr("Type")}, {"description", Quantity::Text, Tr::tr("Description")}});
    for (const AnalyserType& type : types)
        table.addRow({type.name.toStdString(), table.worded(type.description)});
    return table;
}

Table columnTable(const std::vector<AnalyserType>& types)
{
    Table table = Table::ofFields({columns::type,
                                   {"table", Quantity::Text, Tr::noop("Table")},
                                   columns::name,
                                   {"unit", Quantity::Text, Tr::noop("Unit")},
                                   {"title", Quantity::Text, Tr::noop("Title")},
                                   {"description", Quantity::Text, Tr::noop("Description")}});
    for (const AnalyserType& type : types) {
        for (const DeclaredTable& declared : type.declared) {
            for (const Field& field : declared.fields)
                table.addRow({type.name.toStdString(), textOrNull(declared.table), textOrNull(field.name),
                              textOrNull(unitOf(field.quantity).toStdString()), table.worded(Tr::tr(field.title)),
                              table.worded(Tr::tr(field.help))});
        }
    }
    return table;
}

} // namespace

Status runList(Services& services, const std::optional<QString>& path, bool listsColumns, const TableOptions& options)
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

    return options.print("list", listsColumns ? columnTable(types) : typeTable(types),
                         profile ? &profile->run() : nullptr);
}

} // namespace oplens
