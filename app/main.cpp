#include "app/commandline.h"
#include "app/dumpcommand.h"
#include "app/language.h"
#include "core/base/log.h"
#include "core/base/names.h"
#include "core/base/platform.h"
#include "core/base/translations.h"
#include "ui/shell/application.h"

#include <QCoreApplication>
#include <QFileInfo>

namespace oplens {
namespace {

Status applyOverrides(ConfigManager& config, const QStringList& overrides)
{
    for (const QString& assignment : overrides) {
        if (!assignment.contains('='))
            return fail(ErrorCode::WrongCall, Tr::tr("--set takes KEY=VALUE, not \"%1\".").arg(assignment));
        OPLENS_TRY(config.override(assignment.section('=', 0, 0), assignment.section('=', 1)));
    }
    return {};
}

Status runCommand(const CommandLine& line, Services& services)
{
    OPLENS_TRY(applyOverrides(services.config, line.overrides));
    switch (line.command) {
    case CommandLine::List:
        return runList(services, line.paths.isEmpty() ? std::nullopt : std::optional(line.paths[0]), line.listing,
                       line.table);
    case CommandLine::Query:
        return runQuery(services, line.paths[0], line.type, line.table);
    case CommandLine::Sql:
        return runSql(services, line.paths[0], line.sql, line.table);
    case CommandLine::Export:
        return runExport(services, line.paths[0], line.exporting, line.table);
    case CommandLine::Report:
        return runReport(services, line.paths[0], line.exporting, line.table);
    case CommandLine::Diff:
        return runDiff(services, line.diff, line.table);
    case CommandLine::Digest:
        return runDigest(services, line.digest);
    case CommandLine::Config:
        return runConfig(services, line.config, line.table);
    case CommandLine::Record:
        return runRecord(services, line.record);
    case CommandLine::Stacks:
        return runStacks(line.record.host, line.record.pid.value_or(0));
    case CommandLine::Dump:
        return runDump(services, line.record);
    case CommandLine::Jobs:
        return runJobs(line.record.host, line.table);
    case CommandLine::Agent:
        return runAgent(line.table.output);
    case CommandLine::Run: // It needs no services.
    case CommandLine::Window:
        break;
    }
    runWindow(services, line.demo ? line.paths + QStringList(demoPlace) : line.paths);
    return {};
}

Status run(const CommandLine& line, int argc, char** argv)
{
    if (line.command == CommandLine::Run) // Before anything changes what the job would inherit.
        return runJob(line.jobCommand);
    platform::surviveFileSizeLimit();
    startLogging(line.verbose);
    qInfo("Oplens %s starts", OPLENS_VERSION);
    const bool needsWindow = line.command == CommandLine::Window;
    // A mistyped command must not open a window that a script then waits for.
    if (const QString word = line.paths.value(0);
        needsWindow && word.contains(QRegularExpression(R"(^[a-z]+$)")) && !QFileInfo::exists(word))
        return unknownName(Tr::tr("There is no command, file or folder \"%1\".").arg(word), word, line.commandNames);
    if (needsWindow && !hasDisplay())
        return fail(
            ErrorCode::WrongCall,
            Tr::tr("There is no display to open the window on. The commands work without one; see oplens --help."));
    const bool drawsViews = line.command == CommandLine::Export || line.command == CommandLine::Report;
    if (drawsViews)
        doWithoutDisplay();
    const auto application =
        needsWindow || drawsViews ? createApplication(argc, argv) : std::make_unique<QCoreApplication>(argc, argv);
    QCoreApplication::setApplicationVersion(OPLENS_VERSION);
    installTranslations(languageOf(line));
    Services services;
    Status status = runCommand(line, services);
    for (const QString& notice : services.config.takeNotices())
        report(Tr::tr("warning: %1").arg(notice));
    return status;
}

/// The help is translated, for which Qt needs an application, although it is not yet known which kind.
auto parseCommandLine(int argc, char** argv)
{
    int ownArguments = 1;
    std::optional<QCoreApplication> application;
    if (const std::string_view last = argv[argc - 1]; argc <= 3 && (last == "--help" || last == "-h")) {
        application.emplace(ownArguments, argv);
        installTranslations(ConfigManager::storedLanguage());
    }
    return CommandLine::parse(argc, argv);
}

} // namespace
} // namespace oplens

int main(int argc, char** argv)
{
    using namespace oplens;
    const auto line = parseCommandLine(argc, argv);
    if (!line)
        return line.error();
    Status status;
    try {
        status = run(*line, 1, argv); // Qt gets no options: they are all ours.
    } catch (const std::bad_alloc&) {
        status = fail(ErrorCode::TooLarge,
                      Tr::tr("The system ran out of memory. Narrow the query with --steps or --within."));
    }
    if (!status)
        report(status.error().message);
    return status ? 0 : exitStatusOf(status.error().code);
}
