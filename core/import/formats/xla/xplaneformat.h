#pragma once

#include "core/import/formats/format.h"

namespace oplens::xla {

/// A JAX or TensorFlow capture: one `.xplane.pb`, or `plugins/profile/<time>/` with one for each host.
class XPlaneFormat final : public Format {
public:
    QString description() const override;
    Result<Run> findInFile(const QString& path) const override;
    Result<Found> findInFolder(const QString& folder, const QStringList& files, Task& task) const override;
};

/// Whether `path` is the JSON that was made from an `.xplane.pb` beside it, which has more and is read in its place.
bool repeatsAnXPlane(const QString& path);

} // namespace oplens::xla
