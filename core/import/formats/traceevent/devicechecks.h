#pragma once

#include "core/import/formats/traceevent/fileslices.h"
#include "core/model/warnings.h"

namespace oplens::traceevent {

/// Mends and reports what GPU tracers get wrong in a file: ends of kernels that lie far too late,
/// and launches whose work was never recorded.
void checkDeviceRecords(const FileSlices& slices, const QString& path, Warnings& warnings);

/// Names the categories on a device's tracks that no dialect knows. `kinds` are those of each track.
void reportUnknownDeviceWork(const FileSlices& slices, const std::vector<Kinds>& kinds, const QString& path,
                             Warnings& warnings);

} // namespace oplens::traceevent
