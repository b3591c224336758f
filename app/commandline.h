#pragma once

#include "app/diffcommand.h"
#include "app/digestcommand.h"
#include "app/exportcommands.h"
#include "app/livecommands.h"

namespace oplens {

/// What the user asked for.
struct CommandLine {
    enum Command {
        Window,
        List,
        Query,
        Sql,
        Export,
        Report,
        Diff,
        Digest,
        Config,
        Record,
        Run,
        Jobs,
        Stacks,
        Dump,
        Agent
    };

    Command command = Window;
    bool verbose = false;
    bool demo = false;
    Listing listing = Listing::Analysers;
    QStringList paths;
    QString type;
    QString sql;
    QStringList overrides;
    TableOptions table;
    ExportCall exporting;
    DiffCall diff;
    DigestCall digest;
    ConfigCall config;
    RecordCall record;
    std::vector<std::string> jobCommand; ///< As bytes, which must reach the job unchanged.
    QStringList commandNames; ///< All that there are.

    /// Prints help, the version or a complaint by itself, and then gives the exit status.
    static tl::expected<CommandLine, int> parse(int argc, char** argv);
};

int exitStatusOf(ErrorCode code);

} // namespace oplens
