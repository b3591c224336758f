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

Table groupingTable(const std::vector<AnalyserType>& types)
{
    Table table = Table::ofFields({columns::type, columns::name});
    for (const AnalyserType& type : types) {
        for (const QString& grouping : type.groupings)
            table.addRow({type.name.toStdString(), grouping.toStdString()});
    }
    return table;
}

Table definitionTable()
{
    Table table({{"key", Quantity::Text, Tr::tr("Key")},
                 {"owner", Quantity::Text, Tr::tr("Belongs to")},
                 {"default", Quantity::Text, Tr::tr("Default")},
                 {"choices", Quantity::Text, Tr::tr("Choices")},
                 {"title", Quantity::Text, Tr::tr("Title")},
                 {"description", Quantity::Text, Tr::tr("Description")}});
    for (const Setting& setting : Setting::all())
        table.addRow({setting.key.toStdString() + (setting.isFamily() ? "NAME" : ""),
                      std::string_view(setting.owner == Setting::Run ? "run" : "application"),
                      textOrNull(setting.defaultValue.toStdString()),
                      textOrNull(setting.choices.join(' ').toStdString()), table.worded(setting.title),
                      table.worded(setting.help)});
    return table;
}

Table warningTable()
{
    Table table({{"code", Quantity::Text, Tr::tr("Name")},
                 {"title", Quantity::Text, Tr::tr("Title")},
                 {"description", Quantity::Text, Tr::tr("Description")}});
    for (int kind = 0;; ++kind) {
        const Warning warning{static_cast<WarningKind>(kind), 0, {}};
        if (warning.code().isEmpty())
            return table;
        table.addRow(
            {warning.code().toStdString(), table.worded(warning.title()), table.worded(warning.explanation())});
    }
}

Table tableOf(Listing listing, const std::vector<AnalyserType>& types)
{
    switch (listing) {
    case Listing::Columns:
        return columnTable(types);
    case Listing::Groupings:
        return groupingTable(types);
    case Listing::Settings:
        return definitionTable();
    case Listing::Warnings:
        return warningTable();
    case Listing::Analysers:
        break;
    }
    return typeTable(types);
}

} // namespace

Status runList(Services& services, const std::optional<QString>& path, Listing listing, const TableOptions& options)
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

    return options.print("list", tableOf(listing, types), profile ? &profile->run() : nullptr);
}

} // namespace oplens
