#pragma once

#include "core/model/run.h"

class QIODevice;

namespace oplens {

/// Produces one exported file. It owns all that it uses, so that it can run on a worker.
using FileWriter = std::function<Status(QIODevice&, Task&)>;

/// Replaces the file at `path` in one step. A failure or a cancelled task leaves it as it was, and so does its being
/// a file of a profile.
Status writeExport(const QString& path, const Run& run, const FileWriter& write, Task& task);

tl::unexpected<Error> cannotWrite(const QIODevice& device, const QString& cause);

Status writeAll(QIODevice& device, QByteArrayView bytes);

} // namespace oplens
