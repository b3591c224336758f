#pragma once

#include "core/import/formats/format.h"

namespace oplens::digest {

/// Opens a digest in place of its trace, and a folder of them as a job.
class DigestFormat final : public Format {
public:
    QString description() const override;
    Result<Run> findInFile(const QString& path) const override;
    Result<Found> findInFolder(const QString& folder, const QStringList& files, Task& task) const override;
};

} // namespace oplens::digest
