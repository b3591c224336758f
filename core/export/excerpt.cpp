#include "core/export/excerpt.h"

#include "core/base/units.h"
#include "core/export/eventarguments.h"

#include <future>

namespace oplens {

namespace {

/// What is exported of one segment.
struct SegmentEvents {
    std::vector<std::pair<SliceId, bool>> slices; ///< With whether an end event adds arguments.
    std::vector<const Instant*> instants;
    std::future<Result<ArgumentMembers>> arguments; ///< In that order.

    Status visit(const RankExcerpt::SliceVisitor& visitSlice, const RankExcerpt::InstantVisitor& visitInstant,
                 const ArgumentMembers& members) const
    {
        std::size_t place = 0;
        for (const auto& [slice, hasEnd] : slices) {
            const std::string_view atBegin = members[place++];
            const std::string_view atEnd = hasEnd ? members[place++] : std::string_view();
            OPLENS_TRY(atBegin.empty() || atEnd.empty() ? visitSlice(slice, atEnd.empty() ? atBegin : atEnd)
                                                        : visitSlice(slice, (std::string(atBegin) += ',') += atEnd));
        }
        for (const Instant* instant : instants)
            OPLENS_TRY(visitInstant(*instant, members[place++]));
        return {};
    }
};

} // namespace

RankExcerpt::RankExcerpt(const Context& context, const SliceScope& scope)
    : m_context(context)
    , m_scope(scope)
{
    for (const Label& label : trace().catalogue().labels)
        m_holdsLabel.push_back(scope.holdsName(trace().text(label.name)));
    for (const Counter& counter : trace().catalogue().counters)
        m_holdsCounter.push_back(scope.holdsName(counter.name.toStdString()));
    for (const Step& step : scope.steps().all()) {
        if (context.scope.steps && scope.holds(step))
            extend(m_stepsTime, step.time);
    }
}

bool RankExcerpt::holdsTime(Nanos time) const
{
    return (!m_stepsTime || m_stepsTime->contains(time))
        && (!m_context.scope.time || m_context.scope.time->contains(time));
}

Status RankExcerpt::forEachEvent(const SliceVisitor& visitSlice, const InstantVisitor& visitInstant) const
{
    Task& task = m_context.task;
    const auto beginReading = [&](std::size_t index) {
        const Segment& segment = *trace().segments()[index];
        std::vector<std::optional<std::int64_t>> ends(segment.size());
        for (const auto& [row, offset] : segment.endOffsets)
            ends[row] = offset;
        SegmentEvents events;
        std::vector<std::int64_t> offsets;
        for (SegmentRow row = 0; row < segment.size(); ++row) {
            if (!holds(sliceId(index, row)))
                continue;
            events.slices.emplace_back(sliceId(index, row), ends[row].has_value());
            offsets.push_back(segment.firstOffset + segment.offset[row]);
            if (ends[row])
                offsets.push_back(*ends[row]);
        }
        for (const Instant& instant : segment.instants) {
            if (m_holdsLabel[instant.label] && holdsTime(instant.time)) {
                events.instants.push_back(&instant);
                offsets.push_back(instant.offset);
            }
        }
        events.arguments = std::async(std::launch::async | std::launch::deferred, ArgumentMembers::fetch,
                                      segment.source.get(), std::move(offsets), std::ref(task));
        return events;
    };

    task.expect(trace().sliceCount());
    const std::size_t count = trace().segments().size();
    SegmentEvents next = count > 0 ? beginReading(0) : SegmentEvents();
    for (std::size_t index = 0; index < count; ++index) {
        OPLENS_LET(members, next.arguments.get());
        const SegmentEvents events = std::exchange(next, index + 1 < count ? beginReading(index + 1) : SegmentEvents());
        OPLENS_TRY(events.visit(visitSlice, visitInstant, members));
        task.advance(trace().segments()[index]->size());
        OPLENS_TRY(task.check());
    }
    return {};
}

Status Excerpt::forEachRank(Task& task, const std::function<Status(const RankExcerpt&)>& visit) const
{
    const OpParserFactories parsers;
    const Query everything;
    Warnings unused;
    for (const int id : ranks()) {
        OPLENS_LET(rank, profile->rank(id, task));
        const Context context{*rank, scope, settings, parsers.of(rank->framework), task, unused};
        OPLENS_LET(slices, SliceScope::of(context, everything));
        OPLENS_TRY(visit({context, slices}));
    }
    return {};
}

QString Excerpt::describeScope(Nanos origin) const
{
    QStringList parts;
    if (const std::size_t all = profile->rankIds().size(); all > 1)
        parts << (ranks().size() == 1 ? Tr::tr("Rank %1 (%2 in all)").arg(ranks().front()).arg(all)
                                      : Tr::tr("%1 ranks").arg(ranks().size()));
    if (const auto& steps = scope.steps)
        parts << (steps->first == steps->last ? Tr::tr("Step %1").arg(steps->first)
                                              : Tr::tr("Steps %1–%2").arg(steps->first).arg(steps->last));
    if (const auto& time = scope.time)
        parts << QString("%1 – %2").arg(formatTime(time->begin - origin, time->length() / 20),
                                        formatTime(time->end - origin, time->length() / 20));
    if (scope.isWholeRun())
        parts << Tr::tr("Whole run");
    if (!scope.search.text.isEmpty())
        parts << Tr::tr("Search “%1”").arg(scope.search.text);
    return parts.join(" · ");
}

} // namespace oplens
