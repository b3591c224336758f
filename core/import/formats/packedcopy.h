#pragma once

#include <QStringList>

namespace oplens {

/// Whether `files` has the same file unpacked too. Reading both would count its rank twice.
inline bool isPackedCopy(const QString& path, const QStringList& files)
{
    return (path.endsWith(".gz") || path.endsWith(".zst")) && files.contains(path.section('.', 0, -2));
}

} // namespace oplens
