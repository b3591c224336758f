#pragma once

#include "core/import/formats/nsight/schema.h"

namespace oplens::nsight {

/// The layouts of the binary payloads that NVTX ranges may carry.
class PayloadSchemas {
public:
    static Result<PayloadSchemas> read(const Database& file, Task& task);

    /// The fields of a `binaryData` cell that are whole numbers.
    std::vector<Argument> fieldsIn(std::string_view cell) const;

private:
    struct Entry {
        std::size_t offset = 0;
        std::size_t size = 0;
    };

    std::map<std::pair<std::uint64_t, std::uint64_t>, std::map<QString, Entry>> m_schemas; ///< By domain and id.
};

/// Tells a collective's kernel what NCCL's ranges say about the call that launched it.
class NcclCalls {
public:
    /// All ranges come first.
    void addRange(std::string_view name, const GpuRank::Event& range, const std::vector<Argument>& payload);
    void addLaunch(const GpuRank::Event& call);

    /// In the words of PyTorch's profiler. Empty if nothing is known.
    std::vector<Argument> argumentsOf(std::int64_t correlation) const;

private:
    struct Call {
        Nanos end = 0;
        QString name;
        QString communicator;
        std::optional<std::int64_t> bytes;
    };

    std::map<std::pair<TrackId, Nanos>, Call> m_calls; ///< By their start.
    std::map<QString, std::int64_t> m_ranksOfCommunicators;
    bool m_hasSizes = false;
    std::unordered_map<std::int64_t, Call> m_launched; ///< By correlation.
};

} // namespace oplens::nsight
