#include "core/analysis/replay/draft.h"

#include "core/analysis/cluster/collectivefacts.h"
#include "core/analysis/cluster/collectives.h"

namespace oplens::replay {
namespace {

std::string_view namelessName(PartKind kind)
{
    switch (kind) {
    case PartKind::Communication:
        return "(collective)";
    case PartKind::Launch:
        return "(launch latency)";
    case PartKind::Queued:
        return "(between kernels)";
    case PartKind::Unrecorded:
        return "(unrecorded)";
    default:
        return isWait(kind) ? "(waiting)" : untracedName;
    }
}

} // namespace

Draft::Draft(const Context& context, const Attendances& attendances)
    : context(context)
    , trace(context.trace())
    , hierarchy(trace.derived<Hierarchy>())
    , account(TimeAccount::of(context))
    , causes(context)
    , origin(trace.span().value_or(context.rank.span().value_or(Interval())).begin)
    , m_attendances(attendances)
    , m_itemsOfLabels(trace.catalogue().labels.size(), noId)
{
    graph.ranks.emplace_back().id = context.rank.id();
    for (ItemId item = 0; item <= namelessItem(PartKind::WaitForWork); ++item) {
        const auto kind = static_cast<PartKind>(item);
        rank().items.push_back({std::string(namelessName(kind)), kind});
    }
    for (const PacedStep& step : account->steps()) {
        origin = std::min(origin, step.time.begin);
        for (std::size_t index = 0; step.record && index < step.record->collectives.size(); ++index)
            origin = std::min(origin, step.record->collectives[index].time.begin);
    }
}

Status Draft::readCollectives()
{
    const auto mayReceive = [this](const Label& label) {
        const CollectiveKind kind =
            cluster::isCollective(trace, label) ? collectiveKindOf(trace, label) : CollectiveKind::Unknown;
        return kind == CollectiveKind::SendRecv || kind == CollectiveKind::Receive;
    };
    if (std::ranges::none_of(trace.catalogue().labels, mayReceive))
        return {};
    OPLENS_LET(collectives, cluster::collectiveFactsOf(trace, context.task));
    for (const cluster::CollectiveFacts& facts : *collectives) {
        if (facts.kind == CollectiveKind::Receive && !m_attendances.contains({facts.slice, trace.start(facts.slice)}))
            m_bubbles.insert(facts.slice);
    }
    return {};
}

PartKind Draft::kindOfCollective(SliceId slice) const
{
    return m_bubbles.contains(slice) ? PartKind::Bubble : PartKind::Communication;
}

ItemId Draft::itemOf(SliceId slice, PartKind kind)
{
    if (slice == noSlice)
        return namelessItem(kind);
    std::vector<Item>& items = rank().items;
    ItemId& last = m_itemsOfLabels[trace.labelId(slice)];
    if (last != noId && items[last].kind == kind)
        return last;
    const auto [known, isNew] = m_items.try_emplace(std::uint64_t(kind) << 32 | trace.label(slice).name, items.size());
    if (isNew)
        items.push_back({std::string(trace.name(slice)), kind});
    return last = known->second;
}

std::optional<Arrival> Draft::arrive(SliceId slice, Nanos recordedStart, Interval time)
{
    const auto found = m_attendances.find({slice, recordedStart});
    if (found == m_attendances.end())
        return std::nullopt;
    const auto [meeting, transfer] = found->second;
    const Interval wait{time.begin, std::max(time.begin, time.end - transfer)};
    return arrivals.emplace_back(Arrival{meeting, wait, graph.link(noId, noId), graph.link(noId, noId)});
}

} // namespace oplens::replay
