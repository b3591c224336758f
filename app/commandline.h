#pragma once

#include "app/commands.h"

namespace oplens {

/// What the user asked for.
struct CommandLine {
    enum Command { Window, List, Query, Config };

    Command command = Window;
    bool verbose = false;
    bool demo = false;
    QStringList paths;
    QString type;
    QStringList overrides;
    TableOptions table;
    ConfigCall config;

    /// Prints help, the version or a complaint by itself, and then gives the exit status.
    static tl::expected<CommandLine, int> parse(int argc, char** argv);
};

int exitStatusOf(ErrorCode code);

} // namespace oplens
