#pragma once

#include "core/base/task.h"

#include <functional>

namespace oplens {

/// Runs a POSIX shell script on `host` through the system's ssh, with the user's own configuration, and hands its
/// standard output to `receive` as it comes.
Status runOverSsh(const QString& host, const QString& script, Task& task,
                  const std::function<Status(const QByteArray&)>& receive);

/// One word of a shell script, whatever `text` holds.
QString shellWord(const QString& text);

} // namespace oplens
