#pragma once

#include "core/base/intervals.h"
#include "core/base/result.h"
#include "core/base/stringpool.h"
#include "core/model/attachments.h"

namespace oplens {

/// The last communication calls of one rank. Its texts lie in `texts`, and those that were not recorded are empty.
struct FlightRecord {
    using Ranks = std::shared_ptr<const std::vector<int>>;

    struct Group {
        std::string_view name; ///< The same on all ranks.
        std::string_view purpose;
        Ranks members; ///< In the group's own order. Null if the record does not list them.
        bool isWorld = false;
        /// The recorder's own counters, which count sends and receives too.
        std::optional<std::int64_t> enqueued = {};
        std::optional<std::int64_t> started = {};
        std::optional<std::int64_t> completed = {};
    };

    /// Positions in the group.
    struct Route {
        int source = 0;
        int destination = 0;
        bool isSend = false;
    };

    /// What calls have in common that repeat.
    struct Operation {
        std::uint32_t group = 0;
        std::string_view name; ///< With the backend.
        std::string_view kind; ///< Without backend and route.
        std::string_view inputSizes; ///< These four are JSON.
        std::string_view inputTypes;
        std::string_view outputSizes;
        std::string_view outputTypes;
        bool isPointToPoint = false;
        bool hasEqualInputs = true; ///< Whether all ranks must pass the same sizes and types.
        std::optional<Route> route = {};
    };

    struct Frame {
        std::string_view function;
        std::string_view file;
        std::int64_t line = 0;
    };

    struct Stack {
        std::vector<std::uint32_t> frames; ///< Innermost first.
        std::string_view site;
        std::size_t siteDepth = 0;
    };

    enum class State : std::uint8_t { Ended, Scheduled, Started, TimedOut };

    struct Call {
        std::int64_t number = 0; ///< Counts the rank's calls.
        std::int64_t sequence = 0; ///< Counts the group's collectives, or this rank's sends and receives in it.
        Nanos created = 0;
        Nanos duration = -1;
        std::uint32_t operation = 0;
        std::uint32_t stack = 0;
        State state = State::Ended;
        bool isInBatch = false; ///< The call after it belongs to the same batch.

        bool isOpen() const { return state != State::Ended; }
    };

    /// Why the dump could not be read. It then holds nothing.
    std::optional<Error> damage;

    StringPool texts;
    std::string_view version;
    std::string_view libraryVersion;
    int highestRank = -1; ///< In any of its lists of members.
    bool listsWorld = false; ///< Then the job has no higher rank.
    /// Its backend ends a call also when that fails, and records no sends and receives.
    bool hidesFailures = false;
    bool hasJobGoneOn = false; ///< It made further calls while the agent took this.
    std::vector<Group> groups;
    std::vector<Operation> operations;
    std::vector<Frame> frames;
    std::vector<Stack> stacks = {{}}; ///< The first is the empty one.
    std::vector<Call> calls; ///< Oldest first.

    std::int64_t memoryBytes() const
    {
        std::size_t bytes = texts.memoryBytes() + operations.size() * sizeof(Operation) + frames.size() * sizeof(Frame)
                          + calls.size() * sizeof(Call);
        for (const Stack& stack : stacks)
            bytes += sizeof stack + stack.frames.size() * sizeof(std::uint32_t);
        return static_cast<std::int64_t>(bytes);
    }
};

inline const Attachment<std::shared_ptr<const FlightRecord>> flightRecord;

} // namespace oplens
