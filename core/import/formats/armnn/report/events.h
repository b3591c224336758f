#pragma once

#include "core/model/rank.h"

#include <string>

namespace oplens::armnn {

/// One place in the tree of the internal profiler, with a value for each time that it ran.
struct ReportEvent {
    struct Kernel {
        std::string name;
        std::int64_t position = 0; ///< Among the event's kernels.
        bool isOnGpu = false;
        std::vector<Nanos> durations = {};
    };

    std::string name;
    std::optional<std::size_t> parent = {}; ///< It comes earlier in the list.
    std::string backend = {}; ///< The JSON does not name it.
    std::vector<Nanos> durations = {};
    std::vector<Nanos> starts = {}; ///< Old versions record none.
    std::vector<Kernel> kernels = {};
    std::string inputs = {}; ///< From the layer details, in the notation of Arm NN's operator parser.
    std::string outputs = {};
};

using ReportEvents = std::vector<ReportEvent>;

// Each reads the reports of its kind in `text`, whatever is around them.
Result<ReportEvents> readJsonReport(std::string_view text, const QString& path, Warnings& warnings);
Result<ReportEvents> readTextReport(std::string_view text, const QString& path, Warnings& warnings);

/// The first words of the text report.
constexpr std::string_view textReportMark = "Event Sequence - Name";

/// Gives `rank` its trace, device and details.
void buildReportTrace(ReportEvents events, Rank& rank);

} // namespace oplens::armnn
