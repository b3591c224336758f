#pragma once

#include "core/base/task.h"
#include "core/posix/process.h"

#include <functional>

namespace oplens {

/// The standard input and output of a script on another machine.
struct SshStream {
    Descriptor socket;
    std::unique_ptr<posix::ChildProcess> ssh;
};

/// Starts a POSIX shell script on `host` through the system's ssh, with the user's own configuration. Write to it only
/// once it has answered, since the shell may still be reading the script.
Result<SshStream> openOverSsh(const QString& host, const QString& script, Task& task);

/// Runs a script that takes no input, and hands its standard output to `receive` as it comes.
Status runOverSsh(const QString& host, const QString& script, Task& task,
                  const std::function<Status(const QByteArray&)>& receive);

/// One word of a shell script, whatever `text` holds.
QString shellWord(const QString& text);

} // namespace oplens
