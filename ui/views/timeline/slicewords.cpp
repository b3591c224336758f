#include "ui/views/timeline/slicewords.h"

#include "core/analysis/tables/events.h"
#include "core/analysis/tables/operators.h"
#include "core/base/units.h"

namespace oplens {
namespace {

QString joinedWords(QStringList parts)
{
    parts.removeAll(QString());
    return parts.join(" · ");
}

} // namespace

SliceWords::SliceWords(const Scene& scene, const Pick& pick, const SliceFacts* facts, const SliceFigures* figures)
    : m_scene(scene)
    , m_pick(pick)
    , m_content(scene.contentOf(pick.rank))
    , m_trace(m_content.trace())
    , m_facts(facts)
    , m_figures(figures)
{
}

Link SliceWords::linkTo(SliceId slice) const
{
    return slice == noSlice || slice == m_pick.item ? Link() : Pick{m_pick.rank, slice};
}

Link SliceWords::linkTo(const Destination& destination) const
{
    return m_pick.rank == Scene::baseline ? Link() : destination;
}

QString SliceWords::nameOf(SliceId slice) const
{
    return slice == noSlice ? QString() : toQString(m_content.nameOf(m_trace.labelId(slice)));
}

Destination SliceWords::rowOf(SliceId slice) const
{
    const SliceKind kind = m_trace.label(slice).kind;
    return {.view = "operators",
            .analyser = isOperator(kind)   ? tables::operators.analyser
                      : isDeviceWork(kind) ? tables::kernels.analyser
                                           : tables::sliceTotals.analyser,
            .name = toQString(m_trace.name(slice))};
}

Facts SliceWords::run() const
{
    const Interval time = m_scene.timeOf(m_pick);
    const Outline::Item& track = m_content.outline.items[m_scene.placeOf(m_pick).band];
    const QString step = m_facts && m_facts->step ? QString(Tr::tr("step %1").arg(*m_facts->step)) : QString();
    const bool namesRank = m_scene.ranks.size() > 1;
    Facts facts{
        {Tr::tr("Start"), joinedWords({formatTime(time.begin - m_scene.origin()), step})},
        {Tr::tr("Track"), joinedWords({namesRank ? m_scene.titleOfRank(m_pick.rank) : QString(), track.title})}};
    if (m_pick.isInstant)
        return facts;

    const Nanos self = m_trace.derived<Hierarchy>().self(m_pick.item);
    facts.insert(
        facts.begin(),
        {Tr::tr("Duration"),
         joinedWords({formatTime(time.length()),
                      self == time.length() ? QString() : QString(Tr::tr("%1 itself").arg(formatDuration(self)))})});
    if (m_facts && m_facts->launchedTime > 0)
        facts.push_back({Tr::tr("Device time"), formatDuration(m_facts->launchedTime), linkTo(m_facts->firstWork)});
    if (m_facts && m_facts->launch != noSlice) {
        QString delay;
        if (m_figures && m_figures->launch) {
            const TableRow row = **m_figures->launch;
            delay = row.shown(tables::kernelLaunches.launchDelay);
            if (const qint64 waiting = std::llround(row.real(tables::kernelLaunches.queueDepth)); waiting > 0)
                delay = Tr::tr("%1, queued behind %2 on its stream").arg(delay, formatCount(waiting));
        }
        facts.push_back({Tr::tr("Launch delay"), delay.isEmpty() ? "…" : delay, linkTo(m_facts->launch)});
    }
    std::ranges::move(otherRuns(), std::back_inserter(facts));
    return facts;
}

Facts SliceWords::otherRuns() const
{
    if (!m_facts || m_facts->runs.count < 2)
        return {};
    const SliceFacts::Runs& runs = m_facts->runs;
    const double above = runs.percentAboveMedian.value_or(0);
    const QString median = formatDuration(runs.median);
    const QString verdict = std::abs(above) < 0.05 ? Tr::tr("the median")
                          : above > 0              ? Tr::tr("%1 above the median, %2").arg(formatPercent(above), median)
                                      : Tr::tr("%1 below the median, %2").arg(formatPercent(-above), median);
    const QString count = formatCount(runs.count);
    return {{Tr::tr("This run is"), verdict, linkTo(row())},
            {Tr::tr("Slowest"),
             (runs.shareInputs ? Tr::tr("%1, of %2 with these shapes") : Tr::tr("%1, of %2 with this name"))
                 .arg(formatDuration(m_trace.duration(runs.slowest)), count),
             linkTo(runs.slowest)},
            {Tr::tr("Fastest"), formatDuration(m_trace.duration(runs.fastest)), linkTo(runs.fastest)}};
}

Facts SliceWords::origin() const
{
    if (!m_facts)
        return {};
    const SliceFacts& of = *m_facts;
    const Link inTable = of.call == noSlice ? Link() : linkTo(rowOf(of.call));
    const auto orView = [this](SliceId frame) {
        return frame != noSlice ? linkTo(frame) : linkTo(Destination{.view = "modules"});
    };
    const bool isWork = isDeviceWork(m_trace.label(of.slice).kind);
    Facts facts{{Tr::tr("Operator"), of.call == of.slice ? QString() : nameOf(of.call), linkTo(of.call)},
                {Tr::tr("Shapes"), of.shapes, inTable},
                {Tr::tr("Types"), of.dataTypes, inTable},
                {Tr::tr("Gradient of"), nameOf(of.forward), linkTo(of.forward)},
                {Tr::tr("Module"), of.module, orView(of.moduleFrame)},
                {Tr::tr("Source"), of.source, linkTo(of.sourceFrame)},
                {isWork ? Tr::tr("Launched by") : Tr::tr("Called by"), nameOf(isWork ? of.launch : of.parent),
                 linkTo(isWork ? of.launch : of.parent)}};
    if (isWork && of.launch == noSlice && of.call == noSlice)
        facts.push_back({Tr::tr("Launched by"), Tr::tr("not recorded")});
    else if (isWork && of.launch != noSlice && of.call == noSlice && m_trace.isNamed(of.launch, Term::GraphLaunch))
        facts.push_back({Tr::tr("Operator"), describeMissing(Missing::GraphCapture, *m_content.rank)});
    else if (isWork && of.launch != noSlice && of.source.isEmpty() && !m_trace.has(SliceKind::Frame))
        facts.push_back({Tr::tr("Source"), describeMissing(Missing::Frames, *m_content.rank)});
    return facts;
}

Facts SliceWords::speed() const
{
    if (m_pick.isInstant)
        return {};
    if (const auto calls = m_scene.pairedCalls ? m_scene.pairedCalls->partnersOf(m_pick.rank, m_pick.item)
                                               : std::span<const PairedCalls::Call>();
        !calls.empty())
        return acrossRanks(calls);
    Facts facts{{Tr::tr("Class"), toQString(m_content.classes[m_trace.labelId(m_pick.item)])}};
    if (facts[0].text.isEmpty())
        facts[0] = {Tr::tr("Category"), toQString(m_trace.text(m_trace.label(m_pick.item).category))};
    const auto add = [&facts](const TableRow& row, const Field& field) {
        facts.push_back({Column(field).title, row.has(field) ? row.shown(field) : QString()});
    };
    if (m_figures && m_figures->roofline) {
        constexpr auto& of = tables::roofline;
        const TableRow row = **m_figures->roofline;
        const Link link = linkTo(Destination{.view = "roofline", .name = row.text(of.name)});
        facts.push_back(
            {Tr::tr("Achieved"), Tr::tr("%1 in %2").arg(row.shown(of.flopsPerSecond), row.text(of.name)), link});
        if (row.has(of.roof))
            facts.push_back({Tr::tr("Of the roof"),
                             (row.text(of.bound) == "memory" ? Tr::tr("%1 of %2, bound by memory")
                                                             : Tr::tr("%1 of %2, bound by compute"))
                                 .arg(row.shown(of.roofPercent), row.shown(of.roof)),
                             link});
    }
    if (m_figures && m_figures->launch) {
        constexpr auto& of = tables::kernelLaunches;
        for (const Field& field : {of.grid, of.block, of.occupancyPercent, of.tensorCores})
            add(**m_figures->launch, field);
    }
    return facts;
}

Facts SliceWords::acrossRanks(std::span<const PairedCalls::Call> calls) const
{
    constexpr std::size_t mostRanks = 16;
    std::vector<PairedCalls::Call> latestFirst(calls.begin(), calls.end());
    std::ranges::stable_sort(latestFirst, {},
                             [](const PairedCalls::Call& call) { return std::pair(!call.isLast, call.wait); });
    const auto linkOf = [this](const PairedCalls::Call& call) {
        return call.slice != noSlice && m_scene.isLoaded(call.rank) ? Pick{call.rank, call.slice} : Link();
    };
    const PairedCalls::Call& last = latestFirst.front();
    if (!last.isLast)
        return {{Tr::tr("Came last"), Tr::tr("None, all came together")},
                {Tr::tr("Transfer"), formatDuration(last.time.length())}};
    Facts facts{{Tr::tr("Came last"), m_scene.titleOfRank(last.rank), linkOf(last)},
                {Tr::tr("Transfer"), formatDuration(last.time.length())}};
    // The selected one leads those that waited.
    std::stable_partition(latestFirst.begin() + 1, latestFirst.end(),
                          [this](const PairedCalls::Call& call) { return call.rank == m_pick.rank; });
    for (const PairedCalls::Call& call : std::span(latestFirst).first(std::min(calls.size(), mostRanks)).subspan(1))
        facts.push_back(
            {m_scene.titleOfRank(call.rank), Tr::tr("waited %1").arg(formatDuration(call.wait)), linkOf(call)});
    return facts;
}

Facts SliceWords::stack() const
{
    constexpr std::size_t mostCalls = 120;
    Facts facts;
    for (std::size_t place = 0; m_facts && place < std::min(m_facts->stack.size(), mostCalls); ++place) {
        const SliceId slice = m_facts->stack[place];
        const QString duration = formatDuration(m_trace.duration(slice));
        facts.push_back({slice == m_facts->forward ? Tr::tr("Forward · %1").arg(duration) : Phrase(duration),
                         nameOf(slice), linkTo(slice)});
    }
    return facts;
}

} // namespace oplens
