#include "core/export/excerpt.h"

#include "core/base/units.h"
#include "core/export/eventarguments.h"

namespace oplens {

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
    task.expect(trace().sliceCount());
    for (std::size_t index = 0; index < trace().segments().size(); ++index) {
        const Segment& segment = *trace().segments()[index];
        const std::map<SegmentRow, std::int64_t> ends(segment.endOffsets.begin(), segment.endOffsets.end());
        ArgumentMembers arguments;
        std::vector<std::tuple<SliceId, const std::string*, const std::string*>> slices;
        for (SegmentRow row = 0; row < segment.size(); ++row) {
            if (holds(sliceId(index, row)))
                slices.emplace_back(sliceId(index, row), &arguments[segment.firstOffset + segment.offset[row]],
                                    ends.contains(row) ? &arguments[ends.at(row)] : nullptr);
        }
        std::vector<std::pair<const Instant*, const std::string*>> instants;
        for (const Instant& instant : segment.instants) {
            if (m_holdsLabel[instant.label] && holdsTime(instant.time))
                instants.emplace_back(&instant, &arguments[instant.offset]);
        }
        if (segment.source && !arguments.empty())
            OPLENS_TRY(fetchArguments(*segment.source, arguments, task));

        for (const auto& [slice, atBegin, atEnd] : slices)
            OPLENS_TRY(!atEnd || atEnd->empty() ? visitSlice(slice, *atBegin)
                                                : visitSlice(slice, *atBegin + (atBegin->empty() ? "" : ",") + *atEnd));
        for (const auto& [instant, members] : instants)
            OPLENS_TRY(visitInstant(*instant, *members));
        task.advance(segment.size());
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
