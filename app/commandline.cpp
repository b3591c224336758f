#include "app/commandline.h"

#include "app/helptext.h"
#include "core/analysis/compare/comparison.h"
#include "core/analysis/replay/target.h"

namespace oplens {
namespace {

CLI::Option* addText(CLI::App& app, const std::string& name, QString& target, const QString& help,
                     const std::string& placeholder = {})
{
    const auto store = [&target](const std::string& text) { target = QString::fromStdString(text); };
    return app.add_option_function<std::string>(name, store, help.toStdString())->type_name(placeholder);
}

CLI::Option* addTexts(CLI::App& app, const std::string& name, QStringList& target, const QString& help,
                      const std::string& placeholder = {})
{
    const auto store = [&target](const std::vector<std::string>& texts) {
        std::ranges::transform(texts, std::back_inserter(target), &QString::fromStdString);
    };
    return app.add_option_function<std::vector<std::string>>(name, store, help.toStdString())
        ->type_name(placeholder)
        ->allow_extra_args(name[0] != '-');
}

void addRowOptions(CLI::App& app, TableOptions& table)
{
    const CLI::Validator isCount(
        [](const std::string& text) {
            return parseInteger(text) >= 0 ? "" : Tr::tr("it takes a whole number, 0 or more").toStdString();
        },
        "");
    addTexts(app, "--filter", table.filters, Tr::tr("Keep rows: col=a,b  col!=a,b  col~text  col>n  col<n. Repeatable"),
             "EXPR");
    addText(app, "--sort", table.sort, Tr::tr("Sort by a column, descending unless :asc follows"), "COL[:asc]");
    app.add_option_function<std::string>(
           "--limit", [&table](const std::string& n) { table.limit = parseInteger(n); },
           Tr::tr("Print at most N rows").toStdString())
        ->type_name("N")
        ->check(isCount);
    app.add_option_function<std::string>(
           "--offset", [&table](const std::string& n) { table.offset = *parseInteger(n); },
           Tr::tr("Skip the first N rows").toStdString())
        ->type_name("N")
        ->check(isCount);
}

void addTableOptions(CLI::App& app, TableOptions& table)
{
    addText(app, "--format", table.format,
            Tr::tr("How to write the table. Default: as the name after -o ends, or else aligned in human units"))
        ->check(CLI::IsMember({"table", "csv", "json", "md", "xlsx"}));
    addText(app, "-o,--output", table.output, Tr::tr("Write to this file"), "FILE");
    addRowOptions(app, table);
}

void addAnalyserOptions(CLI::App& app, TableOptions& table)
{
    addText(app, "--group-by", table.groupBy, Tr::tr("Sum the rows by this, such as name, class, shape or module"),
            "KEY");
    addTexts(app, "--within", table.within, Tr::tr("Like --filter, but it keeps single calls before they are summed"),
             "EXPR");
    addText(app, "--table", table.table, Tr::tr("Which of the analyser's tables to give. Default: the first"), "NAME");
}

CLI::App& addCommand(CLI::App& parent, const std::string& name, const QString& help, const QString& examples = {})
{
    return *parent.add_subcommand(name, help.toStdString())->fallthrough()->footer(examples.toStdString());
}

CLI::App& addList(CLI::App& app, CommandLine& line)
{
    CLI::App& list = addCommand(app, "list", Tr::tr("List the analysers, or those that a profile supports"),
                                Tr::tr("Examples:\n  oplens list\n  oplens list run/profiler --format json\n"
                                       "  oplens list --columns --filter type=kernels"));
    addTexts(list, "PATH", line.paths, Tr::tr("A profile"))->expected(0, 1);
    addText(list, "--rank", line.table.rank, Tr::tr("The rank to look at. Default: the lowest"), "N");
    const auto addListing = [&](const std::string& name, Listing listing, const QString& help) {
        list.add_flag_callback(
            name, [&line, listing] { line.listing = listing; }, help.toStdString());
    };
    addListing("--columns", Listing::Columns, Tr::tr("Every column of their tables, with its meaning"));
    addListing("--groupings", Listing::Groupings, Tr::tr("What --group-by takes for each analyser"));
    addListing("--settings", Listing::Settings, Tr::tr("Every setting, with its default and its choices"));
    addListing("--warnings", Listing::Warnings, Tr::tr("Every warning about a profile, with its meaning"));
    addTableOptions(list, line.table);
    return list;
}

void addRanksStepsAndChanges(CLI::App& app, TableOptions& table)
{
    addText(app, "--rank", table.rank,
            Tr::tr("The ranks to analyse. Default: the lowest, or all for an analyser of the whole job"), "N|all");
    addText(app, "--steps", table.steps, Tr::tr("Only these steps. Default: everything recorded"), "A-B");
    addTexts(
        app, "--change", table.changes,
        Tr::tr("For what_if and critical_path: multiply the time of one of: %1. Repeatable").arg(replay::Target::forms),
        "WHAT=FACTOR");
}

CLI::App& addQuery(CLI::App& app, CommandLine& line, QString& path)
{
    CLI::App& query =
        addCommand(app, "query", Tr::tr("Run one analyser and print its table"),
                   Tr::tr("Examples:\n"
                          "  oplens query trace.json.gz operators --sort self_ns --limit 10\n"
                          "  oplens query trace.json.gz operators --group-by shape --within name=aten::mm --steps 3-9\n"
                          "  oplens query traces/ step_trace --rank all --set batch_size=64 -o steps.csv\n"
                          "  oplens query run/profiler aicore_detail --filter 'kernel_type~conv' --format json"));
    addText(query, "PATH", path, Tr::tr("A trace file or a profile's folder"))->required();
    addText(query, "TYPE", line.type, Tr::tr("An analyser from \"oplens list\""))->required();
    addRanksStepsAndChanges(query, line.table);
    addAnalyserOptions(query, line.table);
    addTableOptions(query, line.table);
    return query;
}

CLI::App& addSql(CLI::App& app, CommandLine& line, QString& path)
{
    CLI::App& sql = addCommand(
        app, "sql", Tr::tr("Run one read-only SQLite query over the events and the analysers' tables"),
        Tr::tr(
            "Examples:\n"
            "  oplens sql trace.json.gz 'SELECT * FROM tables'\n"
            "  oplens sql trace.json.gz 'SELECT name, sum(self_ns) FROM slices GROUP BY 1 ORDER BY 2 DESC LIMIT 10'\n"
            "  oplens sql traces/ 'SELECT rank, max(pace_ns) FROM step_trace GROUP BY rank' --rank all"));
    addText(sql, "PATH", path, Tr::tr("A trace file or a profile's folder"))->required();
    addText(sql, "QUERY", line.sql, Tr::tr("A SELECT statement"))->required();
    addRanksStepsAndChanges(sql, line.table);
    addTableOptions(sql, line.table);
    return sql;
}

void addOutputAndScope(CLI::App& app, CommandLine& line, QString& path)
{
    addText(app, "PATH", path, Tr::tr("A trace file or a profile's folder"))->required();
    addText(app, "-o,--output", line.table.output,
            Tr::tr("The file to write, or - for standard output. Its suffix chooses the format"), "FILE")
        ->required();
    addText(app, "--format", line.table.format, Tr::tr("The format, if the file's suffix does not tell it"), "SUFFIX");
    addText(app, "--rank", line.table.rank,
            Tr::tr("The rank to show. Default: the lowest. Tables and databases also take all"), "N");
    addText(app, "--steps", line.table.steps, Tr::tr("Only these steps. Default: everything recorded"), "A-B");
    addText(app, "--time", line.exporting.time,
            Tr::tr("Only this time, counted from the start of the run, as in 12.5ms-2s"), "A-B");
    addText(app, "--search", line.exporting.search, Tr::tr("Search for this, as in the window"), "TEXT");
    addText(app, "--base", line.exporting.base, Tr::tr("The old run, for the Compare view"), "PATH");
}

CLI::App& addExport(CLI::App& app, CommandLine& line, QString& path)
{
    ExportCall& call = line.exporting;
    CLI::App& command = addCommand(
        app, "export", Tr::tr("Write a view as a picture or a table, or the events as a trace or a database"),
        Tr::tr("Formats:\n"
               "  A view's picture  .png .svg .pdf\n"
               "  A view's table    .csv .json .md .xlsx\n"
               "  trace             .json .json.gz\n"
               "  database          .sqlite .db\n\n"
               "Examples:\n"
               "  oplens export trace.json.gz overview -o slide.png --size 1280x720 --scale 2\n"
               "  oplens export trace.json.gz operators -o kernels.xlsx --section kernels\n"
               "  oplens export trace.json.gz trace --steps 4-5 -o cut.json.gz\n"
               "  oplens export traces/ database --rank all -o job.sqlite"));
    addOutputAndScope(command, line, path);
    addText(command, "VIEW", call.view,
            Tr::tr("A view, such as overview, operators, steps, timeline or flame; or trace, or database"))
        ->required();
    addText(command, "--section", call.section, Tr::tr("One of the view's switches, such as kernels or device"), "ID");
    addText(command, "--sql", call.sql, Tr::tr("What the Query view asks. Default: its first example"), "QUERY");
    addText(command, "--size", call.size, Tr::tr("The size of a picture. Default: 1200 wide, and as high as it needs"),
            "W[xH]");
    command.add_option("--scale", call.scale, Tr::tr("Multiplies the pixels of a PNG. Default: 1").toStdString())
        ->type_name("FACTOR");
    command.add_option("--chart", call.chart, Tr::tr("Only the view's Nth chart").toStdString())->type_name("N");
    command.add_flag("--dark", call.isDark, Tr::tr("A picture in dark colours").toStdString());
    addAnalyserOptions(command, line.table);
    addRowOptions(command, line.table);
    return command;
}

CLI::App& addReport(CLI::App& app, CommandLine& line, QString& path)
{
    CLI::App& command =
        addCommand(app, "report", Tr::tr("Write a summary and all views as one .html, .pdf, .md or .xlsx file"),
                   Tr::tr("Examples:\n  oplens report trace.json.gz -o report.html\n"
                          "  oplens report traces/ --rank 3 --steps 3-9 --limit 50 -o report.pdf"));
    addOutputAndScope(command, line, path);
    addText(command, "--limit", line.exporting.rows,
            Tr::tr("Rows of each table. Default: 25, but 10 in Markdown and 100000 in a workbook"), "N|all");
    addText(command, "--sections", line.exporting.section,
            Tr::tr("The views that follow the summary, such as findings,steps; or summary for none. Default: all"),
            "VIEWS");
    return command;
}

CLI::App& addDiff(CLI::App& app, CommandLine& line)
{
    CLI::App& diff = addCommand(app, "diff", Tr::tr("Compare two runs, step for step"),
                                Tr::tr("Examples:\n  oplens diff before.json.gz after.json.gz --limit 10\n"
                                       "  oplens diff before/ after/ --group-by kernel --filter verdict!=noise\n"
                                       "  oplens diff main.json.gz branch.json.gz --fail-above 3 -o comment.md"));
    addText(diff, "BASE", line.diff.base, Tr::tr("The old run, as a profile or a digest"))->required();
    addText(diff, "NEW", line.diff.changed, Tr::tr("The new run"))->required();
    addText(diff, "--fail-above", line.diff.failAbove,
            Tr::tr("Exit with 1 if the steps got slower by more than this, and with 3 if they cannot be compared"),
            "PERCENT");
    addText(diff, "--rank", line.table.rank, Tr::tr("The rank to compare, or all for their mean. Default: the lowest"),
            "N|all");
    addText(diff, "--steps", line.table.steps, Tr::tr("Only these steps. Default: all but warm-up"), "A-B");
    addText(diff, "--group-by", line.table.groupBy,
            Tr::tr("Compare by one of: %1").arg(compare::Comparison::groupings().join(", ")), "KEY");
    addText(diff, "--table", line.table.table,
            Tr::tr("Give one of these tables: %1").arg(compare::Comparison::tableNames().join(", ") + ", memory"),
            "NAME");
    addTexts(diff, "--within", line.table.within,
             Tr::tr("Only this kind of step or network, as in kind=prefill or network=NAME"), "EXPR");
    addTableOptions(diff, line.table);
    return diff;
}

CLI::App& addDigest(CLI::App& app, DigestCall& call)
{
    CLI::App& digest = addCommand(app, "digest", Tr::tr("Reduce each rank to a small file that opens in place of it"),
                                  Tr::tr("Examples:\n  oplens digest rank3.json.gz -o rank3.oplens-digest\n"
                                         "  srun -n 64 oplens digest traces/ -o digests/"));
    addText(digest, "PATH", call.path, Tr::tr("A trace file or a profile's folder"))->required();
    addText(digest, "-o,--output", call.output, Tr::tr("A file for one rank, or a folder"), "PATH")->required();
    addText(digest, "--rank", call.rank, Tr::tr("Only this rank. Default: all"), "N");
    addText(digest, "--share", call.share,
            Tr::tr("Digest every Nth rank, from the Ith on. I counts from 0. Default: as srun or mpirun says"), "I/N");
    return digest;
}

CLI::App& addConfig(CLI::App& app, CommandLine& line)
{
    ConfigCall& call = line.config;
    CLI::App& config = addCommand(app, "config", Tr::tr("Show or change settings"),
                                  Tr::tr("Examples:\n  oplens config list\n  oplens config set theme dark\n"
                                         "  oplens config set batch_size 64 --profile trace.json.gz\n  oplens config "
                                         "reset --profile trace.json.gz"));
    config.require_subcommand(1);
    config
        .add_option_function<std::string>(
            "--profile", [&call](const std::string& path) { call.profile = QString::fromStdString(path); },
            Tr::tr("Use this profile's run settings").toStdString())
        ->type_name("PATH");
    const auto addAction = [&](const std::string& name, ConfigCall::Action action, const QString& help) -> CLI::App& {
        return *addCommand(config, name, help).callback([&call, action] { call.action = action; });
    };
    addTableOptions(addAction("list", ConfigCall::List, Tr::tr("Every setting with its value")), line.table);
    addText(addAction("get", ConfigCall::Get, Tr::tr("Print one bare value")), "KEY", call.key, Tr::tr("A setting"))
        ->required();
    CLI::App& set = addAction("set", ConfigCall::Set, Tr::tr("Store a value"));
    addText(set, "KEY", call.key, Tr::tr("A setting"))->required();
    addText(set, "VALUE", call.value, Tr::tr("Its new value"))->required();
    addText(addAction("reset", ConfigCall::Reset, Tr::tr("Forget one stored value, or all")), "KEY", call.key,
            Tr::tr("A setting"));
    return config;
}

void addAgentOptions(CLI::App& record, RecordCall& call, CLI::Option* pid)
{
    const auto ofAgent = [pid](CLI::Option* option) { return option->needs(pid)->group("PyTorch"); };
    const auto addWindow = [&](const std::string& name, auto& size, const QString& help) {
        return ofAgent(record.add_option(name, size, help.toStdString()))->each([&call](const std::string&) {
            if (call.capture.mode == live::CaptureOptions::Continuous)
                call.capture.mode = live::CaptureOptions::Single;
        });
    };
    ofAgent(addText(record, "--host", call.host, Tr::tr("Reach the job on another machine, through ssh"), "HOST"));
    ofAgent(record.add_flag_callback(
        "--watch", [&call] { call.capture.mode = live::CaptureOptions::Watch; },
        Tr::tr("Record every step's time, also from before, but profile only a few. This costs the job little")
            .toStdString()));
    CLI::Option* steps = addWindow("--steps", call.capture.steps, Tr::tr("Profile only the next N steps"))
                             ->type_name("N")
                             ->check(CLI::Range(1, 1'000'000).description(""));
    addWindow("--seconds", call.capture.seconds, Tr::tr("Profile only for this long"))
        ->type_name("SECONDS")
        ->check(CLI::Range(0.001, 86'400.0).description(""))
        ->excludes(steps);
    ofAgent(record.add_flag("--shapes", call.capture.shapes, Tr::tr("Record input shapes").toStdString()));
    ofAgent(record.add_flag("--memory", call.capture.memory, Tr::tr("Record allocations").toStdString()));
    ofAgent(record.add_flag("--stacks", call.capture.stacks, Tr::tr("Record Python stacks").toStdString()));
}

void addArmNnOptions(CLI::App& record, live::ArmNnOptions& options, CLI::Option* pid)
{
    using enum live::ArmNnOptions::Timeline;
    const auto ofArmNn = [pid](CLI::Option* option) { return option->excludes(pid)->group("Arm NN"); };
    ofArmNn(record.add_flag("--armnn")->description(Tr::tr("Listen for Arm NN jobs; the default").toStdString()));
    ofArmNn(record.add_option_function<int>(
                "--period", [&options](int ms) { options.samplingPeriod = std::chrono::milliseconds(ms); },
                Tr::tr("Sample counters this often; 0 for never. Default: 10").toStdString()))
        ->type_name("MS")
        ->check(CLI::Range(0, 3'600'000).description(""));
    ofArmNn(addTexts(record, "--counters", options.counters,
                     Tr::tr("Only counters with this in their name. Repeatable"), "TEXT"))
        ->delimiter(',');
    ofArmNn(record.add_option_function<std::string>(
                "--timeline", [&options](const std::string& text) { options.timeline = text == "on" ? On : Off; },
                Tr::tr("Whether Arm NN sends its timeline. Default: as the job has set it").toStdString()))
        ->type_name("")
        ->check(CLI::IsMember({"on", "off"}));
}

CLI::Option* addPid(CLI::App& command, RecordCall& call, const QString& help)
{
    return command.add_option("--pid", call.pid, help.toStdString())
        ->type_name("PID")
        ->check(CLI::Range(1, std::numeric_limits<int>::max()).description(""));
}

CLI::App& addRecord(CLI::App& app, RecordCall& call)
{
    CLI::App& record = addCommand(app, "record", Tr::tr("Record a running job, until it ends or Ctrl+C is pressed"),
                                  Tr::tr("Examples:\n  oplens record --armnn -o job.bin\n"
                                         "  oplens record --pid 4242 --duration 30 -o job.oplens\n"
                                         "  oplens record --host gpu7 --pid 4242 --steps 10 --shapes -o job.oplens"));
    addText(record, "-o,--output", call.output, Tr::tr("The recording, which opens like any profile"), "FILE")
        ->required();
    record.add_option("--duration", call.seconds, Tr::tr("Detach after this time").toStdString())
        ->type_name("SECONDS")
        ->check(CLI::Range(0.001, 1e9).description(""));
    addText(record, "--commands", call.commandsFile, Tr::tr("Also write what is sent to the job"), "FILE");
    CLI::Option* pid =
        addPid(record, call, Tr::tr("A process from \"oplens jobs\". All ranks of its job attach"))->group("PyTorch");
    addAgentOptions(record, call, pid);
    addArmNnOptions(record, call.armNn, pid);
    return record;
}

CLI::App& addRun(CLI::App& app)
{
    CLI::App& run =
        addCommand(app, "run", Tr::tr("Start a Python job that can be attached to: oplens run -- COMMAND..."),
                   Tr::tr("Examples:\n  oplens run -- python train.py --epochs 3\n"
                          "  oplens run -- torchrun --nproc-per-node 8 train.py"));
    return *run.callback([] { throw CLI::RequiredError("-- COMMAND"); });
}

/// What follows `oplens run`, which is none of our business to parse.
std::vector<std::string> jobCommandIn(std::span<char*> words)
{
    if (words.size() < 3 || words[1] != std::string_view("run"))
        return {};
    const bool hasSeparator = words[2] == std::string_view("--");
    return hasSeparator || words[2][0] != '-'
             ? std::vector<std::string>(words.begin() + (hasSeparator ? 3 : 2), words.end())
             : std::vector<std::string>();
}

CLI::App& addJobs(CLI::App& app, CommandLine& line)
{
    CLI::App& jobs = addCommand(app, "jobs", Tr::tr("List the PyTorch jobs that can be attached to"));
    addText(jobs, "--host", line.record.host, Tr::tr("List the jobs of another machine, through ssh"), "HOST");
    addTableOptions(jobs, line.table);
    return jobs;
}

void addRunningJob(CLI::App& command, RecordCall& call)
{
    addPid(command, call, Tr::tr("A process from \"oplens jobs\""))->required();
    addText(command, "--host", call.host, Tr::tr("Reach the job on another machine, through ssh"), "HOST");
}

CLI::App& addStacks(CLI::App& app, RecordCall& call)
{
    CLI::App& stacks = addCommand(app, "stacks", Tr::tr("Print where each thread of each rank is, also in a stuck job"),
                                  Tr::tr("Example:\n  oplens stacks --pid 4242"));
    addRunningJob(stacks, call);
    return stacks;
}

CLI::App& addDump(CLI::App& app, RecordCall& call)
{
    CLI::App& dump =
        addCommand(app, "dump", Tr::tr("Take the flight record or memory snapshot of each rank, also of a stuck job"),
                   Tr::tr("Examples:\n  oplens dump --pid 4242 -o hang\n  oplens dump --pid 4242 --memory -o memory"));
    addRunningJob(dump, call);
    addText(dump, "-o,--output", call.output, Tr::tr("A folder, for a file of each rank"), "FOLDER")->required();
    dump.add_flag("--memory", call.capture.memory, Tr::tr("Take memory snapshots instead").toStdString());
    return dump;
}

CLI::App& addAgent(CLI::App& app, CommandLine& line)
{
    CLI::App& agent = addCommand(app, "agent", Tr::tr("Print the Python agent, for a machine without Oplens"),
                                 Tr::tr("Example:\n  oplens agent -o oplens_agent.py"));
    addText(agent, "-o,--output", line.table.output, Tr::tr("Write to this file"), "FILE");
    return agent;
}

} // namespace

int exitStatusOf(ErrorCode code)
{
    if (code == ErrorCode::Regression)
        return 1;
    return code == ErrorCode::WrongCall ? 2 : code == ErrorCode::CannotWrite ? 4 : 3;
}

tl::expected<CommandLine, int> CommandLine::parse(int argc, char** argv)
{
    CommandLine line;
    line.jobCommand = jobCommandIn({argv, static_cast<std::size_t>(argc)});
    if (!line.jobCommand.empty()) {
        line.command = Run;
        return line;
    }
    QString profilePath;
    QStringList windowPaths;
    CLI::App app(Tr::tr("Oplens shows where a training or inference step spends its time.").toStdString(), "oplens");
    app.footer(Tr::tr("Examples:\n"
                      "  oplens trace.json.gz                    Open the window\n"
                      "  oplens list run/profiler                What can be asked of this profile\n"
                      "  oplens query trace.json.gz operators --limit 10\n"
                      "  oplens report trace.json.gz -o report.html\n"
                      "  oplens query --help\n\n"
                      "Exit status: 0 done, 1 diff found a regression, 2 wrong call,\n3 the input cannot be read or "
                      "lacks the data, 4 the output cannot be written.")
                   .toStdString());
    app.formatter_fn(
        [](const CLI::App* command, const std::string&, CLI::AppFormatMode) { return help::textOf(*command); });
    app.set_help_flag("-h,--help", Tr::tr("Print this help").toStdString());
    app.require_subcommand(0, 1);
    app.set_version_flag("--version", "oplens " OPLENS_VERSION, Tr::tr("Print the version").toStdString());
    app.add_flag("--demo", line.demo, Tr::tr("Open the demo profile").toStdString());
    app.add_flag("--verbose", line.verbose, Tr::tr("Copy the log to standard error").toStdString());
    addTexts(app, "--set", line.overrides, Tr::tr("Override a setting for this call, with any command. Repeatable"),
             "KEY=VALUE");
    const std::array commands{std::pair(&addList(app, line), List),
                              std::pair(&addQuery(app, line, profilePath), Query),
                              std::pair(&addSql(app, line, profilePath), Sql),
                              std::pair(&addExport(app, line, profilePath), Export),
                              std::pair(&addReport(app, line, profilePath), Report),
                              std::pair(&addDiff(app, line), Diff),
                              std::pair(&addDigest(app, line.digest), Digest),
                              std::pair(&addConfig(app, line), Config),
                              std::pair(&addRun(app), Run),
                              std::pair(&addJobs(app, line), Jobs),
                              std::pair(&addRecord(app, line.record), Record),
                              std::pair(&addStacks(app, line.record), Stacks),
                              std::pair(&addDump(app, line.record), Dump),
                              std::pair(&addAgent(app, line), Agent)};
    // Last, since newer versions of CLI11 refuse a command an argument that its parent has by then.
    addTexts(app, "PATH", windowPaths, Tr::tr("Profiles to open in the window"));

    try {
        app.parse(argc, argv);
        for (const auto& [parser, command] : commands) {
            line.command = parser->parsed() ? command : line.command;
            line.commandNames << QString::fromStdString(parser->get_name());
        }
        if (line.command != Window && !windowPaths.isEmpty())
            throw CLI::ExtrasError({windowPaths[0].toStdString()});
    } catch (const CLI::ParseError& error) {
        return tl::unexpected(app.exit(error) == 0 ? 0 : exitStatusOf(ErrorCode::WrongCall));
    }
    if (line.table.output == "-")
        line.table.output.clear();
    const bool needsProfile =
        line.command == Query || line.command == Sql || line.command == Export || line.command == Report;
    line.paths += needsProfile ? QStringList(profilePath) : windowPaths;
    return line;
}

} // namespace oplens
