#pragma once

#include "core/import/formats/traceevent/eventparser.h"
#include "core/import/formats/traceevent/fileslices.h"
#include "core/model/rank.h"

namespace oplens::traceevent {

/// What AMD's rocprof means by the events of one file. It writes no categories, so the names of processes tell.
class RocprofDialect {
public:
    explicit RocprofDialect(TraceBuilder& builder)
        : m_slices(builder)
    {
    }

    /// For an event with the argument `BeginNs`. Its own times are cut to whole microseconds, which is all that many
    /// kernels take, so it gets the exact ones.
    void read(EventArguments arguments, TraceBuilder::Slice& slice);

    /// Once all of the file's slices are in the builder. Any other producer's are left as they are.
    void finish(std::uint64_t idBase, Rank& rank);

private:
    bool isRecognised() const;
    void moveToTheirDevices(const std::vector<HeldSlice>& copies, const std::map<QString, std::uint32_t>& gpus) const;

    FileSlices m_slices;
    std::optional<Nanos> m_origin; ///< What `ts` is counted from.
    std::unordered_map<std::int64_t, std::int64_t> m_copyDevices; ///< By offset.
};

} // namespace oplens::traceevent
