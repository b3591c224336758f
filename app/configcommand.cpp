#include "app/commands.h"

#include <QIODevice>

namespace oplens {
namespace {

Table settingsTable(const Services& services, const Run& run)
{
    const Settings settings = services.settingsOf(run);
    const auto stored = services.config.stored(run.location);
    Table table({{"key", Quantity::Text, Tr::tr("Key")},
                 {"value", Quantity::Text, Tr::tr("Value")},
                 {"source", Quantity::Text, Tr::tr("Source")},
                 {"description", Quantity::Text, Tr::tr("Description")}});
    for (const Setting& setting : Setting::all()) {
        if ((setting.owner == Setting::Run) == run.location.isEmpty())
            continue;
        for (const QString& key : setting.isFamily() ? settings.chosen().keys() : QStringList(setting.key)) {
            const std::string_view source = stored.contains(key)               ? "user"
                                          : run.recordedSettings.contains(key) ? "profile"
                                                                               : "default";
            if (key.startsWith(setting.key))
                table.addRow({key.toStdString(), settings.text(key).toStdString(), source, table.worded(setting.help)});
        }
    }
    return table;
}

} // namespace

Status runConfig(Services& services, const ConfigCall& call, const TableOptions& options)
{
    Run run; // Without a location, it stands for the application.
    if (call.profile) {
        Task task;
        OPLENS_LET(found, services.opener.findOne(*call.profile, services.config.effective(), task));
        run = std::move(found);
    }

    switch (call.action) {
    case ConfigCall::Set:
        return services.config.set(call.key, call.value, run.location);
    case ConfigCall::Reset:
        return services.config.reset(call.key, run.location);
    case ConfigCall::Get:
        OPLENS_TRY(ConfigManager::definition(call.key, run.location));
        return writeToStandardOutput(services.settingsOf(run).text(call.key).toUtf8() + '\n');
    case ConfigCall::List:
        break;
    }
    return options.print("config", settingsTable(services, run), &run);
}

} // namespace oplens
