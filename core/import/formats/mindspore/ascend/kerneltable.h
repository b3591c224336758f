#pragma once

#include "core/model/run.h"
#include "core/model/tracebuilder.h"

namespace oplens::mindspore {

/// Each launch of a kernel or collective, from `kernel_details.csv` or msprof's `op_summary`.
struct KernelTable {
    enum class Unit : std::uint8_t { AiCore, AiCpu, Communication };
    struct Launch {
        Interval time;
        StringId name = 0;
        StringId type = 0;
        StringId tensors = 0; ///< In the notation of MindSpore's `op_info`.
        StringId stream = 0;
        Unit unit = Unit::AiCore;
        std::optional<std::int64_t> step;
    };

    StringPool strings;
    std::vector<Launch> launches;

    /// `type` and `core` may be empty. The name then tells what it can.
    Launch& add(Interval time, std::string_view name, std::string_view type, std::string_view core);

    SignatureId signatureOf(const Launch& launch, TraceBuilder& builder) const;

    /// Totals by name and by type, without communication.
    Aggregates sums() const;
};

/// The shapes, data types and formats of a kernel's inputs, and then of its outputs. Semicolons part each list.
using TensorLists = std::array<std::string_view, 6>;

/// As one object, for KernelTable::Launch::tensors. Empty if the lists are.
std::string tensorsAsJson(const TensorLists& lists);

/// `paths` are the slices of one table. One that cannot be read costs only its own rows, and a warning.
Result<KernelTable> readKernelTable(const QStringList& paths, Warnings& warnings, const LoadOptions& options,
                                    Task& task);

/// `op_statistic.csv`: all that is known of the kernels where there is neither a table of launches nor a trace.
Status readTypeStatistics(const QString& path, Aggregates& aggregates, Warnings& warnings, Task& task);

/// `operator_details.csv`: all that is known of the host's operators where there is no trace.
Status readHostOperatorDetails(const QString& path, Aggregates& aggregates, Warnings& warnings, Task& task);

} // namespace oplens::mindspore
