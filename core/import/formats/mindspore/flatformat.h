#pragma once

#include "core/import/formats/format.h"

namespace oplens::mindspore {

/// MindSpore's flat folder, up to version 2.3, which all ranks share.
class FlatFormat final : public Format {
public:
    QString description() const override;
    Result<Run> findInFile(const QString& path) const override;
    Result<Found> findInFolder(const QString& folder, const QStringList& files, Task& task) const override;
};

} // namespace oplens::mindspore
