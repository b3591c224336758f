#pragma once

#include "core/import/formats/format.h"

namespace oplens::traceevent {

/// Trace Event JSON: one file, or a folder with a file for each rank.
class TraceFormat final : public Format {
public:
    QString description() const override;
    Result<Run> findInFile(const QString& path) const override;
    Result<Found> findInFolder(const QString& folder, const QStringList& files, Task& task) const override;
};

} // namespace oplens::traceevent
