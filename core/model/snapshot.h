#pragma once

#include "core/base/stringpool.h"
#include "core/model/derivedindexes.h"
#include "core/model/rank.h"

/// A memory snapshot: the state of a process's allocators at one moment, and the history that led there.
namespace oplens::snapshot {

/// What memory is for, as far as its stack tells. In the order in which it is stacked, the steadiest first.
enum class Category : std::uint8_t { Unknown, Parameters, OptimizerState, Gradients, Other, Activations, Temporaries };
constexpr std::size_t categoryCount = 7;

struct Frame {
    enum Origin : std::uint8_t { Native, Operator, Library, User };

    StringId file = 0;
    StringId function = 0;
    StringId label = 0; ///< For Python it is `base name:line:function`.
    std::int32_t line = 0;
    Origin origin = Native;
};

/// Stack 0 is the empty one.
using StackId = std::uint32_t;

struct Stack {
    std::vector<std::uint32_t> frames; ///< Innermost first.
    StringId site = 0; ///< The label of the innermost frame in the user's code.
    StringId function = 0; ///< The same without its line, which an edit moves.
    StringId operatorName = 0; ///< If native frames tell it.
    Category phase = Category::Unknown;
};

enum class Action : std::uint8_t {
    Other,
    Allocate,
    Release, ///< The program is done with a block, though another stream may still use it.
    Free,
    AddSegment,
    DropSegment,
    Map, ///< Part of an expandable segment.
    Unmap,
    Fail
};

struct Entry {
    Nanos time = 0; ///< It never falls from one entry to the next.
    std::uint64_t address = 0; ///< A failure has none, and keeps deviceFree() here.
    std::int64_t size = 0;
    StackId stack = 0;
    std::uint16_t stream = 0; ///< In Snapshot::streams.
    Action action = Action::Other;
    bool isPrivate = false;

    /// What the driver had left when a request failed.
    std::optional<std::int64_t> deviceFree() const
    {
        return static_cast<std::int64_t>(address) < 0 ? std::nullopt : std::optional<std::int64_t>(address);
    }
};

struct Block {
    enum State : std::uint8_t { Free, Allocated, Pending };

    std::uint64_t address = 0;
    std::int64_t size = 0;
    std::int64_t requested = 0;
    StackId stack = 0;
    State state = Free;
};

/// Memory taken from the driver.
struct Segment {
    std::uint64_t address = 0;
    std::int64_t size = 0;
    std::uint16_t stream = 0;
    bool isPrivate = false; ///< Its free blocks serve only its own pool, such as that of a captured graph.
    bool isExpandable = false;
    std::vector<Block> blocks = {};

    std::uint64_t end() const { return address + static_cast<std::uint64_t>(size); }
};

struct Annotation {
    StringId name = 0;
    Interval time;
    int depth = 0;
};

/// All of its sizes together stay far from overflowing.
struct Device {
    std::int64_t number = 0;
    QString name;
    std::vector<Segment> segments; ///< At the end.
    std::vector<Entry> entries; ///< Oldest first, and fewer than 2^31.
    bool hasTimes = false;
    std::vector<Annotation> annotations; ///< By rising begin.
    std::vector<Nanos> stepEnds; ///< Rising.
};

struct Snapshot {
    StringPool strings;
    std::vector<Frame> frames;
    std::vector<Stack> stacks{Stack()};
    std::vector<std::uint64_t> streams;
    std::vector<Device> devices; ///< By rising number.
    std::optional<Interval> span; ///< Of all entries with a time.
    QString settingsVariable; ///< The environment variable that tunes this allocator.

    /// As Trace::derived().
    template <typename Index>
    const Index& derived() const
    {
        return m_derived.of<Index>(*this);
    }

private:
    DerivedIndexes m_derived;
};

/// Rank::format where a snapshot is all that a rank has.
inline constexpr const char* formatName = "memory-snapshot";

/// Null in a rank without one.
inline const Attachment<std::shared_ptr<const Snapshot>> recorded;

/// Whether the rank has a trace besides, and the two were recorded at the same time.
inline bool overlapsTrace(const Snapshot& snapshot, const Rank& rank)
{
    const auto ofTrace = rank.span();
    return ofTrace && snapshot.span && ofTrace->begin <= snapshot.span->end && snapshot.span->begin <= ofTrace->end;
}

} // namespace oplens::snapshot
