#pragma once

#include "core/import/formats/format.h"

namespace oplens::armnn {

/// What Arm NN's internal profiler prints, as JSON or as text, alone or within a log.
class ReportFormat final : public Format {
public:
    QString description() const override;
    Result<Run> findInFile(const QString& path) const override;
    Result<Found> findInFolder(const QString& folder, const QStringList& files, Task& task) const override;
};

} // namespace oplens::armnn
