#include "core/analysis/analysers/hangs/recordedjob.h"

#include <numeric>

namespace oplens::hangs {
namespace {

bool agree(const FlightRecord::Operation& one, const FlightRecord::Operation& other)
{
    return one.kind == other.kind
        && (!one.hasEqualInputs || (one.inputSizes == other.inputSizes && one.inputTypes == other.inputTypes));
}

void note(Collective& collective, int rank, const FlightRecord::Operation& operation, Nanos created)
{
    if (!collective.sample) {
        collective = {&operation, created, created, rank};
        return;
    }
    collective.differs = collective.differs || !agree(*collective.sample, operation);
    collective.first = std::min(collective.first, created);
    if (created > collective.last) {
        collective.last = created;
        collective.lastRank = rank;
    }
}

} // namespace

RecordedJob::RecordedJob(const std::map<int, std::shared_ptr<const FlightRecord>>& records)
{
    for (const auto& [rank, record] : records) {
        m_ranks.resize(std::max(m_ranks.size(), static_cast<std::size_t>(std::max(rank, record->highestRank)) + 1));
        m_ranks[static_cast<std::size_t>(rank)].record = record;
    }
    joinGroups();
    for (int rank = 0; Member & member : m_ranks) {
        if (member.record)
            addCalls(rank, member);
        ++rank;
    }
}

/// Groups that were split from one can share a name, and then their members tell them apart.
void RecordedJob::joinGroups()
{
    std::map<std::string_view, std::vector<std::size_t>> byName;
    const auto join = [&](int rank, const FlightRecord::Group& own) {
        std::vector<std::size_t>& namesakes = byName[own.name];
        const auto known = std::ranges::find_if(namesakes, [&](std::size_t index) {
            const FlightRecord::Ranks& listed = m_groups[index].listed;
            return own.members ? listed == own.members || *listed == *own.members
                               : !listed || std::ranges::count(*listed, rank) > 0;
        });
        if (known != namesakes.end())
            return *known;
        m_groups.push_back({own.name, own.purpose, own.members, own.isWorld});
        return namesakes.emplace_back(m_groups.size() - 1);
    };
    for (const bool isListed : {true, false}) {
        for (int rank = 0; rank < worldSize(); ++rank) {
            Member& member = m_ranks[static_cast<std::size_t>(rank)];
            member.groups.resize(member.record ? member.record->groups.size() : 0);
            for (std::size_t index = 0; index < member.groups.size(); ++index) {
                if (const FlightRecord::Group& own = member.record->groups[index];
                    isListed == (own.members != nullptr)) {
                    member.groups[index] = join(rank, own);
                    m_groups[member.groups[index]].members.push_back(rank);
                }
            }
        }
    }
    for (JobGroup& group : m_groups) {
        if (group.listed) {
            group.members = *group.listed;
            std::ranges::sort(group.members);
            group.members.erase(std::ranges::unique(group.members).begin(), group.members.end());
        } else if (group.isWorld) {
            group.members.resize(m_ranks.size());
            std::iota(group.members.begin(), group.members.end(), 0);
        }
    }
}

void RecordedJob::addCalls(int rank, Member& member)
{
    const FlightRecord& record = *member.record;
    std::vector<std::vector<std::uint32_t>> byGroup(record.groups.size());
    for (std::uint32_t index = 0; index < record.calls.size(); ++index) {
        const FlightRecord::Call& call = record.calls[index];
        const FlightRecord::Operation& operation = record.operations[call.operation];
        JobGroup& group = m_groups[member.groups[operation.group]];
        ++group.calls;
        if (call.isOpen()) {
            ++group.open;
            member.head = member.open++ == 0 ? &call : member.head;
        }
        // A batch's closing call has the number of its members, and a group that is made again counts from 1 again.
        const bool closesTransfers = index > 0 && record.calls[index - 1].isInBatch
                                  && record.operations[record.calls[index - 1].operation].isPointToPoint;
        if (operation.isPointToPoint || closesTransfers)
            continue;
        std::vector<std::uint32_t>& earlier = byGroup[operation.group];
        while (!earlier.empty() && record.calls[earlier.back()].sequence >= call.sequence)
            earlier.pop_back();
        earlier.push_back(index);
    }
    for (std::size_t own = 0; own < byGroup.size(); ++own) {
        JobGroup& group = m_groups[member.groups[own]];
        for (const std::uint32_t index : byGroup[own]) {
            const FlightRecord::Call& call = record.calls[index];
            note(group.collectives[call.sequence], rank, record.operations[call.operation], call.created);
        }
        member.collectives[member.groups[own]] = std::move(byGroup[own]);
    }
}

const FlightRecord* RecordedJob::recordOf(int rank) const
{
    return damageOf(rank) ? nullptr : at(rank).record.get();
}

const Error* RecordedJob::damageOf(int rank) const
{
    const auto& record = at(rank).record;
    return record && record->damage ? &*record->damage : nullptr;
}

CallRef RecordedJob::refer(int rank, const FlightRecord::Call& call) const
{
    const Member& member = at(rank);
    return {member.record.get(), &call, member.groups[member.record->operations[call.operation].group]};
}

CallRef RecordedJob::head(int rank) const
{
    return at(rank).head ? refer(rank, *at(rank).head) : CallRef();
}

CallRef RecordedJob::last(int rank) const
{
    const FlightRecord* record = recordOf(rank);
    return record && !record->calls.empty() ? refer(rank, record->calls.back()) : CallRef();
}

std::span<const std::uint32_t> RecordedJob::collectivesOf(int rank, std::size_t group) const
{
    const auto found = at(rank).collectives.find(group);
    return found == at(rank).collectives.end() ? std::span<const std::uint32_t>() : found->second;
}

CallRef RecordedJob::collective(int rank, std::size_t group, std::int64_t sequence) const
{
    const auto indexes = collectivesOf(rank, group);
    const auto sequenceOf = [&](std::uint32_t index) { return at(rank).record->calls[index].sequence; };
    const auto found = std::ranges::lower_bound(indexes, sequence, {}, sequenceOf);
    return found != indexes.end() && sequenceOf(*found) == sequence ? refer(rank, at(rank).record->calls[*found])
                                                                    : CallRef();
}

CallRef RecordedJob::lastCollective(int rank, std::size_t group) const
{
    const auto indexes = collectivesOf(rank, group);
    return indexes.empty() ? CallRef() : refer(rank, at(rank).record->calls[indexes.back()]);
}

bool RecordedJob::isPast(int rank, std::size_t group, std::int64_t sequence) const
{
    if (const CallRef own = collective(rank, group, sequence))
        return !own->isOpen();
    const CallRef latest = lastCollective(rank, group);
    return latest && latest->sequence > sequence;
}

} // namespace oplens::hangs
