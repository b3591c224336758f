#pragma once

#include "core/base/result.h"

#include <QStringList>

namespace oplens::graphs {

/// Where serving engines put the traces of their captures, beside that of the run.
constexpr auto captureFolderName = "capture_traces";

struct CaptureFile {
    QString path;
    std::optional<std::int64_t> size = {}; ///< The batch size, where that is known without reading it.
};

/// The captures for one rank of the run in `tracePath`. `chosen` is the run setting graph_capture. Ranks capture the
/// same graphs, so one without files of its own gets those of the lowest.
Result<std::vector<CaptureFile>> captureFilesOf(const QString& tracePath, int rank, const QString& chosen);

} // namespace oplens::graphs
