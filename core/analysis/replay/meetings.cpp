#include "core/analysis/replay/meetings.h"

#include "core/analysis/cluster/jobrecords.h"
#include "core/analysis/cluster/stragglers.h"
#include "core/analysis/cluster/waits.h"

namespace oplens::replay {
namespace {

struct Message {
    Interval time; ///< On a clock that all ranks share.
    int rank = 0;
    const cluster::CollectiveCall* call = nullptr;
};

/// No profiler names a message's other end. It is the call of another rank that fits, overlaps it, and ends nearest.
void addMessages(const cluster::JobRecords& records, Meetings& meetings)
{
    constexpr std::size_t reach = 64;
    const auto offsets = cluster::clockOffsets(records.calls, meetings.count);
    std::vector<Message> messages;
    for (std::size_t place = 0; place < records.ids.size(); ++place) {
        const Nanos offset = offsets[place].value_or(0);
        for (const cluster::CollectiveCall& call : records.calls[place]) {
            if (cluster::isMessage(call.kind))
                messages.push_back({{call.time.begin - offset, call.time.end - offset}, records.ids[place], &call});
        }
    }
    std::ranges::stable_sort(messages, {}, [](const Message& message) { return message.time.end; });
    const auto fit = [](const Message& first, const Message& second) {
        const auto isBatch = [](const Message& message) {
            return message.call->kind == CollectiveKind::Send && message.call->recordedKind == CollectiveKind::SendRecv;
        };
        const bool hasSizes = first.call->bytes > 0 && second.call->bytes > 0;
        return first.rank != second.rank && second.time.begin <= first.time.end + justAfter
            && (first.call->kind != second.call->kind ? !hasSizes || first.call->bytes == second.call->bytes
                                                      : isBatch(first) && isBatch(second));
    };
    for (std::size_t first = 0; first < messages.size(); ++first) {
        Message& one = messages[first];
        for (std::size_t second = first + 1; one.call && second < std::min(messages.size(), first + reach); ++second) {
            Message& other = messages[second];
            if (!other.call || !fit(one, other))
                continue;
            const Attendance attendance{meetings.count++, std::min(one.time.length(), other.time.length())};
            for (Message* end : {&one, &other}) {
                meetings.byRank[end->rank][{end->call->slice, end->call->time.begin}] = attendance;
                end->call = nullptr;
            }
        }
    }
}

} // namespace

Result<Meetings> Meetings::of(const JobContext& job)
{
    Meetings meetings;
    if (job.profile.rankIds().size() < 2 || !cluster::checkIsOneJob(job.settings)) {
        for (const int rank : job.profile.rankIds())
            meetings.byRank[rank];
        return meetings;
    }
    Warnings warnings; // The ranks' own come with their graphs.
    OPLENS_LET(records,
               cluster::JobRecords::gather({job.analysers, job.profile, job.scope, job.settings, job.task, warnings}));
    warnings.removeIf([](const Warning& warning) { return warning.kind != WarningKind::UnreadableFile; });
    job.warnings.add(warnings);
    meetings.worldSize = records.worldSize;
    for (const int rank : records.ids)
        meetings.byRank[rank];
    meetings.count = cluster::pairCollectives(records.calls);
    const cluster::Waits waits(records.calls, meetings.count, {});
    for (std::size_t place = 0; place < records.ids.size(); ++place) {
        for (const cluster::CollectiveCall& call : records.calls[place]) {
            if (call.collective != cluster::unpaired && waits.collectives[call.collective].rankCount > 1)
                meetings.byRank[records.ids[place]][{call.slice, call.time.begin}] = {
                    call.collective, waits.collectives[call.collective].last->time.length()};
        }
    }
    addMessages(records, meetings);
    return meetings;
}

/// A meeting has a clock of its own, on which it was recorded at 0. So no two ranks' clocks are ever compared.
void addMeetings(Graph& graph, const std::vector<Arrival>& arrivals, std::uint32_t count)
{
    // The shortest is 0, unless the last rank has no graph.
    std::vector<Nanos> shortestWaits(count, std::numeric_limits<Nanos>::max());
    for (const Arrival& arrival : arrivals)
        shortestWaits[arrival.meeting] = std::min(shortestWaits[arrival.meeting], arrival.wait.length());
    std::vector<MomentId> points(count, noId);
    for (const auto& [meeting, wait, toMeeting, fromMeeting] : arrivals) {
        if (points[meeting] == noId) {
            points[meeting] = graph.beginLane(Lane::Point, 0);
            graph.lanes.back().rank = noId;
        }
        graph.links[toMeeting].to = points[meeting];
        graph.links[toMeeting].delay += shortestWaits[meeting] - wait.end;
        graph.links[fromMeeting].from = points[meeting];
        graph.links[fromMeeting].delay += wait.end;
    }
}

} // namespace oplens::replay
