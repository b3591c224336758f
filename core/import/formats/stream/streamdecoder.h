#pragma once

#include "core/import/formats/stream/packet.h"
#include "core/model/run.h"

namespace oplens {

/// What a packet means for the packets around it, so that a stream can be paced, cut, or joined midway.
struct PacketRole {
    enum Kind {
        Other,
        Description, ///< Any later packet may depend on it.
        Prelude, ///< Only the next timed packet of its channel depends on it.
        Timed,
    };

    Kind kind = Other;
    std::uint32_t channel = 0;
    Interval time = {}; ///< Of a timed packet's events, with its preludes.
};

struct DecodeOptions {
    static constexpr std::int64_t everything = std::numeric_limits<std::int64_t>::max();

    QString origin; ///< Names the stream in messages.
    std::int64_t historyEvents = everything; ///< About so many of each rank's newest events are kept.
    LoadOptions load = {};
    std::optional<int> onlyRank = {};
};

/// Turns the packets of one job into ranks, whether they come from a socket or a file. For one thread at a time.
class StreamDecoder {
public:
    /// For a caller that only checks a stream, and shows none of it.
    static constexpr std::int64_t shortHistory = 10'000;

    virtual ~StreamDecoder() = default;

    /// After an error, no further packet may be added. What came before it stays.
    virtual Result<PacketRole> add(const Packet& packet, Task& task) = 0;

    virtual void setHistory(std::int64_t events) = 0;
    virtual std::int64_t memoryBytes() const = 0;

    /// The ranks so far, by rising id. What is still under way counts as a fault only once the stream `hasEnded`.
    virtual std::vector<Rank> snapshot(bool hasEnded) = 0;
};

} // namespace oplens
