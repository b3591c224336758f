#pragma once

#include <QString>

namespace oplens::mindspore {

/// Whether the file is in a folder that MindSpore, torch_npu or msprof made, or below one. `opened` is the location of
/// a run. Both paths are canonical.
bool liesInProfilerFolder(const QString& path, const QString& opened);

} // namespace oplens::mindspore
