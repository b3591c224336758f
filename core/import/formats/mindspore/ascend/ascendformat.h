#pragma once

#include "core/import/formats/format.h"

namespace oplens::mindspore {

/// Layouts with a folder for each rank: `*_ascend_ms` and `*_ascend_pt`, and msprof's own `PROF_*`. Also the
/// tables and databases that were copied out of them.
class AscendFormat final : public Format {
public:
    QString description() const override;
    Result<Run> findInFile(const QString& path) const override;
    Result<Found> findInFolder(const QString& folder, const QStringList& files, Task& task) const override;
};

} // namespace oplens::mindspore
