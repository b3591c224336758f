#pragma once

#include "core/base/result.h"

#include <functional>

class QIODevice;

namespace oplens {

tl::unexpected<Error> cannotWrite(const QString& path, const QString& cause);

/// Replaces the file at `path` with what `write` produces, or leaves it as it was. It fails if any single write did,
/// whether or not `write` noticed.
Status writeAtomically(const QString& path, const std::function<Status(QIODevice&)>& write);
Status writeAtomically(const QString& path, const QByteArray& content);

/// Whether writeAtomically() made the file. Always false on a file system without extended attributes.
bool isMarkedAsOutput(const QString& path);

} // namespace oplens
