#pragma once

#include "core/model/flightrecord.h"

#include <QHash>

#include <span>

namespace oplens::hangs {

using RankList = std::vector<int>; ///< Rising.

/// A call together with the record that explains it. It is null where there is no such call.
struct CallRef {
    const FlightRecord* record = nullptr;
    const FlightRecord::Call* call = nullptr;
    std::size_t group = 0; ///< Of the job.

    explicit operator bool() const { return call != nullptr; }
    const FlightRecord::Call* operator->() const { return call; }
    const FlightRecord::Operation& operation() const { return record->operations[call->operation]; }
    const FlightRecord::Stack& stack() const { return record->stacks[call->stack]; }
};

/// What all ranks that have one collective recorded of it.
struct Collective {
    const FlightRecord::Operation* sample = nullptr;
    Nanos first = 0;
    Nanos last = 0;
    int lastRank = 0;
    bool differs = false;
};

struct JobGroup {
    std::string_view name;
    std::string_view purpose;
    FlightRecord::Ranks listed; ///< In the group's own order, if a record has them.
    bool isWorld = false;
    RankList members = {};
    QHash<qint64, Collective> collectives = {};
    std::int64_t calls = 0;
    std::int64_t open = 0;
};

/// The flight records of all ranks, joined by their groups.
class RecordedJob {
public:
    explicit RecordedJob(const std::map<int, std::shared_ptr<const FlightRecord>>& records);

    int worldSize() const { return static_cast<int>(m_ranks.size()); }
    const std::vector<JobGroup>& groups() const { return m_groups; }

    /// Null without a dump, and for a damaged one.
    const FlightRecord* recordOf(int rank) const;
    /// Null unless the rank has a dump that could not be read.
    const Error* damageOf(int rank) const;
    /// The job's group for each of the record's.
    const std::vector<std::size_t>& groupsOf(int rank) const { return at(rank).groups; }

    CallRef refer(int rank, const FlightRecord::Call& call) const;
    /// The oldest open call.
    CallRef head(int rank) const;
    CallRef last(int rank) const;
    std::int64_t openCount(int rank) const { return at(rank).open; }
    /// Of a batch, its last call.
    CallRef collective(int rank, std::size_t group, std::int64_t sequence) const;
    CallRef lastCollective(int rank, std::size_t group) const;
    /// It has ended the collective, or lacks it and has a later one.
    bool isPast(int rank, std::size_t group, std::int64_t sequence) const;

private:
    struct Member {
        std::shared_ptr<const FlightRecord> record;
        std::vector<std::size_t> groups;
        /// By the job's group: indexes of calls, with rising numbers.
        std::map<std::size_t, std::vector<std::uint32_t>> collectives;
        const FlightRecord::Call* head = nullptr;
        std::int64_t open = 0;
    };

    const Member& at(int rank) const { return m_ranks[static_cast<std::size_t>(rank)]; }
    void joinGroups();
    void addCalls(int rank, Member& member);
    std::span<const std::uint32_t> collectivesOf(int rank, std::size_t group) const;

    std::vector<Member> m_ranks;
    std::vector<JobGroup> m_groups;
};

} // namespace oplens::hangs
