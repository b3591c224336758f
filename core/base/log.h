#pragma once

#include <QString>

namespace oplens {

/// Sends Qt's messages, and so ours (qInfo, qWarning), to a rotating file; with `verbose` also to standard error.
void startLogging(bool verbose);

QString logFilePath();

} // namespace oplens
