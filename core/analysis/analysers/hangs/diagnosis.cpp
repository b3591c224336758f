#include "core/analysis/analysers/hangs/diagnosis.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <array>

namespace oplens::hangs {
namespace {

using Graph = std::vector<std::vector<std::size_t>>;

/// The nodes that `start` leads to and that are not yet seen, each after all that it leads to.
void appendReached(const Graph& graph, std::size_t start, std::vector<bool>& isSeen, std::vector<std::size_t>& order)
{
    if (isSeen[start])
        return;
    isSeen[start] = true;
    std::vector<std::pair<std::size_t, std::size_t>> path{{start, 0}};
    while (!path.empty()) {
        auto& [node, done] = path.back();
        if (done == graph[node].size()) {
            order.push_back(node);
            path.pop_back();
        } else if (const std::size_t next = graph[node][done++]; !isSeen[next]) {
            isSeen[next] = true;
            path.emplace_back(next, 0);
        }
    }
}

/// By Kosaraju's algorithm. No node may lead straight to itself.
std::vector<std::size_t> nodesOnCycles(const Graph& graph)
{
    Graph reversed(graph.size());
    std::vector<bool> isSeen(graph.size());
    std::vector<std::size_t> order;
    for (std::size_t node = 0; node < graph.size(); ++node) {
        appendReached(graph, node, isSeen, order);
        for (const std::size_t next : graph[node])
            reversed[next].push_back(node);
    }
    isSeen.assign(graph.size(), false);
    std::vector<std::size_t> nodes;
    std::ranges::reverse(order);
    for (const std::size_t node : order) {
        const std::size_t before = nodes.size();
        appendReached(reversed, node, isSeen, nodes);
        if (nodes.size() == before + 1)
            nodes.pop_back();
    }
    return nodes;
}

/// A head that is a send or receive, and the rest of its batch.
std::vector<CallRef> transfersAt(const CallRef& head)
{
    std::vector<CallRef> transfers;
    for (CallRef member = head; member; member.call = member->isInBatch ? member.call + 1 : nullptr) {
        if (member.operation().route)
            transfers.push_back(member);
    }
    return transfers;
}

FlightRecord::Route routeOf(const CallRef& transfer)
{
    return transfer.operation().route.value_or(FlightRecord::Route());
}

std::vector<FlightRecord::Route> routesAt(const CallRef& head)
{
    std::vector<FlightRecord::Route> routes;
    std::ranges::transform(transfersAt(head), std::back_inserter(routes), routeOf);
    return routes;
}

double elementsIn(std::string_view sizes)
{
    double sum = 0;
    for (const QJsonValue shape : QJsonDocument::fromJson(QByteArray(sizes.data(), std::ssize(sizes))).array()) {
        double product = 1;
        for (const QJsonValue length : shape.toArray())
            product *= length.toDouble();
        sum += product;
    }
    return sum;
}

/// The two ends may shape the same elements differently, and one may have recorded no tensor.
bool areUneven(const FlightRecord::Operation& send, const FlightRecord::Operation& receive)
{
    const double sent = elementsIn(send.inputSizes);
    const double expected = elementsIn(receive.inputSizes);
    return sent > 0 && expected > 0 && (sent != expected || send.inputTypes != receive.inputTypes);
}

/// One rank's call of a collective, provided that all ranks which have it ended it, and a later call too.
CallRef outlivedCall(const RecordedJob& job, std::size_t group, std::int64_t sequence)
{
    CallRef sample;
    for (const int rank : job.groups()[group].members) {
        const CallRef call = job.collective(rank, group, sequence);
        if (!call)
            continue;
        const std::span later(call.call + 1, &call.record->calls.back() + 1);
        if (call->isOpen() || std::ranges::all_of(later, &FlightRecord::Call::isOpen))
            return {};
        sample = sample ? sample : call;
    }
    return sample;
}

std::optional<int> peerOf(int rank, const FlightRecord::Route& route, const JobGroup& group)
{
    const std::vector<int>& order = group.listed ? *group.listed : group.members;
    const auto rankAt = [&order](int position) {
        return position >= 0 && position < std::ssize(order) ? std::optional(order[static_cast<std::size_t>(position)])
                                                             : std::nullopt;
    };
    // Some backends number the two ends 0 and 1, whatever the group.
    if (rankAt(route.isSend ? route.source : route.destination) != rank)
        return std::nullopt;
    return rankAt(route.isSend ? route.destination : route.source);
}

} // namespace

std::string_view nameOf(Verdict verdict)
{
    constexpr std::array names{"operation_mismatch", "size_mismatch", "dtype_mismatch", "stalled",
                               "deadlock",           "all_arrived",   "healthy"};
    return names[static_cast<std::size_t>(verdict)];
}

std::string_view nameOf(Reason reason)
{
    constexpr std::array names{"", "no_dump", "not_called", "device_behind"};
    return names[static_cast<std::size_t>(reason)];
}

Diagnosis::Diagnosis(const RecordedJob& job)
    : m_job(job)
    , m_waitOfRank(static_cast<std::size_t>(job.worldSize()))
{
    findWaits();
    if (!findMismatch() && !findStall() && !findCycles())
        m_verdict = m_waits.empty() ? Verdict::Healthy : Verdict::AllArrived;
    std::ranges::sort(m_culprits);
}

Reason Diagnosis::reasonOf(int rank) const
{
    if (m_verdict != Verdict::Stalled || !isCulprit(rank))
        return Reason::None;
    return !m_job.recordOf(rank) ? Reason::NoDump : m_job.head(rank) ? Reason::DeviceBehind : Reason::NotCalled;
}

const Wait* Diagnosis::waitOf(int rank) const
{
    const auto index = m_waitOfRank[static_cast<std::size_t>(rank)];
    return index ? &m_waits[*index] : nullptr;
}

const Side* Diagnosis::sideOf(int rank) const
{
    const auto side =
        std::ranges::find_if(m_sides, [rank](const Side& one) { return std::ranges::binary_search(one.ranks, rank); });
    return side == m_sides.end() ? nullptr : &*side;
}

CallRef Diagnosis::callOf(int rank) const
{
    const Side* side = sideOf(rank);
    return side ? m_job.collective(rank, side->call.group, side->call->sequence) : m_job.head(rank);
}

void Diagnosis::findWaits()
{
    std::map<std::pair<std::size_t, std::int64_t>, std::size_t> byCollective;
    for (int rank = 0; rank < m_job.worldSize(); ++rank) {
        const CallRef head = m_job.head(rank);
        if (!head)
            continue;
        std::size_t index = m_waits.size();
        if (head.operation().isPointToPoint) {
            m_waits.push_back(waitInTransfer(rank));
        } else {
            index = byCollective.try_emplace({head.group, head->sequence}, index).first->second;
            m_waits.resize(std::max(m_waits.size(), index + 1));
            m_waits[index].ranks.push_back(rank);
        }
        m_waitOfRank[static_cast<std::size_t>(rank)] = index;
    }
    for (const auto& [collective, index] : byCollective) {
        const auto [group, sequence] = collective;
        for (const int member : m_job.groups()[group].members) {
            if (waitOf(member) != &m_waits[index] && !m_job.isPast(member, group, sequence))
                m_waits[index].awaited.push_back(member);
        }
    }
}

Wait Diagnosis::waitInTransfer(int rank) const
{
    const CallRef head = m_job.head(rank);
    const std::vector<FlightRecord::Route> routes = routesAt(head);
    Wait wait{{rank}, {}, routes.empty()};
    std::map<int, std::vector<FlightRecord::Route>> ofPeers;
    for (const FlightRecord::Route& route : routes) {
        const auto peer = peerOf(rank, route, m_job.groups()[head.group]);
        wait.lacksPeer = wait.lacksPeer || !peer;
        if (!peer || *peer == rank)
            continue;
        const auto [theirs, isNew] = ofPeers.try_emplace(*peer);
        if (const CallRef other = m_job.head(*peer); isNew && other && other.group == head.group)
            theirs->second = routesAt(other);
        if (std::ranges::none_of(theirs->second, [&route](const FlightRecord::Route& answer) {
                return answer.source == route.source && answer.destination == route.destination;
            }))
            wait.awaited.push_back(*peer);
    }
    std::ranges::sort(wait.awaited);
    wait.awaited.erase(std::ranges::unique(wait.awaited).begin(), wait.awaited.end());
    return wait;
}

std::vector<Side> Diagnosis::unevenTransfer() const
{
    using Ends = std::tuple<std::size_t, int, int>; // The group, the sending rank and the receiving one.
    std::map<Ends, std::array<std::vector<CallRef>, 2>> byEnds;
    for (int rank = 0; rank < m_job.worldSize(); ++rank) {
        for (const CallRef& call : transfersAt(m_job.head(rank))) {
            const FlightRecord::Route route = routeOf(call);
            if (const auto peer = peerOf(rank, route, m_job.groups()[call.group]); peer && route.isSend)
                byEnds[{call.group, rank, *peer}][0].push_back(call);
            else if (peer)
                byEnds[{call.group, *peer, rank}][1].push_back(call);
        }
    }
    for (const auto& [ends, calls] : byEnds) {
        const auto& [sends, receives] = calls;
        for (std::size_t index = 0; index < std::min(sends.size(), receives.size()); ++index) {
            if (areUneven(sends[index].operation(), receives[index].operation()))
                return {Side{{std::get<1>(ends)}, sends[index]}, Side{{std::get<2>(ends)}, receives[index]}};
        }
    }
    return {};
}

bool Diagnosis::findMismatch()
{
    std::optional<std::tuple<Nanos, std::size_t, qint64>> earliest;
    for (std::size_t group = 0; group < m_job.groups().size(); ++group) {
        for (const auto& [sequence, collective] : m_job.groups()[group].collectives.asKeyValueRange()) {
            if (!collective.differs)
                continue;
            // What the job got over is not what holds it now.
            const CallRef outlived = m_waits.empty() ? CallRef() : outlivedCall(m_job, group, sequence);
            if (const std::tuple place(collective.first, group, sequence); !outlived)
                earliest = std::min(place, earliest.value_or(place));
            else if (!m_outlivedMismatch || outlived->created < m_outlivedMismatch->created)
                m_outlivedMismatch = outlived;
        }
    }
    if (!earliest)
        return false;

    const auto [created, group, sequence] = *earliest;
    using Operation = FlightRecord::Operation;
    for (const auto& [verdict, property] : {std::pair(Verdict::OperationMismatch, &Operation::kind),
                                            std::pair(Verdict::SizeMismatch, &Operation::inputSizes),
                                            std::pair(Verdict::TypeMismatch, &Operation::inputTypes)}) {
        std::map<std::string_view, std::size_t> known;
        m_sides.clear();
        for (int rank = 0; rank < m_job.worldSize(); ++rank) {
            if (const CallRef call = m_job.collective(rank, group, sequence)) {
                const auto [side, isNew] = known.try_emplace(call.operation().*property, m_sides.size());
                (isNew ? m_sides.emplace_back(Side{{}, call}) : m_sides[side->second]).ranks.push_back(rank);
            }
        }
        m_verdict = verdict;
        if (m_sides.size() > 1)
            break;
    }
    std::ranges::stable_sort(m_sides, std::greater(), [](const Side& side) { return side.ranks.size(); });
    const bool isTied = m_sides[0].ranks.size() == m_sides[1].ranks.size();
    for (const Side& side : std::span(m_sides).subspan(isTied ? 0 : 1))
        m_culprits.insert(m_culprits.end(), side.ranks.begin(), side.ranks.end());
    return true;
}

bool Diagnosis::findStall()
{
    std::vector<bool> isAwaited(m_waitOfRank.size());
    for (const Wait& wait : m_waits) {
        for (const int rank : wait.awaited)
            isAwaited[static_cast<std::size_t>(rank)] = true;
    }
    for (int rank = 0; rank < m_job.worldSize(); ++rank) {
        if (isAwaited[static_cast<std::size_t>(rank)] && (!waitOf(rank) || waitOf(rank)->awaited.empty()))
            m_culprits.push_back(rank);
    }
    m_verdict = Verdict::Stalled;
    return !m_culprits.empty();
}

bool Diagnosis::findCycles()
{
    // A rank leads to its wait, and that to the awaited ranks. So a collective of thousands needs no million edges.
    const std::size_t ranks = m_waitOfRank.size();
    Graph graph(ranks + m_waits.size());
    for (std::size_t index = 0; index < m_waits.size(); ++index) {
        for (const int rank : m_waits[index].ranks)
            graph[static_cast<std::size_t>(rank)] = {ranks + index};
        graph[ranks + index].assign(m_waits[index].awaited.begin(), m_waits[index].awaited.end());
    }
    for (const std::size_t node : nodesOnCycles(graph)) {
        if (node < ranks)
            m_culprits.push_back(static_cast<int>(node));
    }
    m_verdict = Verdict::Deadlock;
    return !m_culprits.empty();
}

} // namespace oplens::hangs
