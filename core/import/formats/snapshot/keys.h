#pragma once

#include <array>
#include <string_view>

namespace oplens::snapshot {

/// The keys of a snapshot's dicts, by their place in `keyNames`.
namespace key {
enum : std::size_t {
    Action,
    Addr,
    Size,
    Stream,
    Frames,
    TimeUs,
    PoolId,
    DeviceFree,
    Device,
    Address,
    TotalSize,
    SegmentPoolId,
    IsExpandable,
    Blocks,
    RequestedSize,
    State,
    History,
    RealSize,
    Filename,
    Line,
    Name,
    Stage,
    Count
};
} // namespace key

inline constexpr std::array<std::string_view, key::Count> keyNames{
    "action",        "addr",        "size",           "stream",  "frames",     "time_us",
    "pool_id",       "device_free", "device",         "address", "total_size", "segment_pool_id",
    "is_expandable", "blocks",      "requested_size", "state",   "history",    "real_size",
    "filename",      "line",        "name",           "stage"};

} // namespace oplens::snapshot
