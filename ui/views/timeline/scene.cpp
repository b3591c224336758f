#include "ui/views/timeline/scene.h"

#include "core/analysis/time/account.h"
#include "core/base/system.h"

namespace oplens {
namespace {

constexpr QChar keySeparator = '\n';

QString titleOf(const Catalogue& catalogue, const TimelineIndex::Band& band)
{
    if (band.kind == TimelineIndex::Band::Counter)
        return catalogue.worded(catalogue.counters[band.source].name);
    const QString track = catalogue.worded(catalogue.tracks[band.source].name);
    if (band.kind == TimelineIndex::Band::Slices)
        return track;
    return (band.kind == TimelineIndex::Band::Frames ? Tr::tr("Python · %1") : Tr::tr("Instants · %1")).arg(track);
}

} // namespace

std::optional<Hue> hueOfLabel(const Label& label, std::string_view name)
{
    switch (label.role) {
    case SliceRole::Input:
        return Hue::Input;
    case SliceRole::Backward:
        return Hue::Backward;
    case SliceRole::Optimizer:
        return Hue::Optimizer;
    default:
        break;
    }
    switch (label.kind) {
    case SliceKind::Kernel:
        return Hue::Compute;
    case SliceKind::Copy:
        return Hue::Memory;
    case SliceKind::Collective:
        return Hue::Communication;
    case SliceKind::DeviceRange:
        return name.starts_with("stream_") ? Hue::Communication : Hue::Other;
    case SliceKind::Step:
    case SliceKind::Inference:
    case SliceKind::ProfilerSpan:
        return Hue::Other;
    default:
        return std::nullopt;
    }
}

Result<std::shared_ptr<const RankScene>> RankScene::build(const RankPtr& rank, const Settings& settings)
{
    constexpr std::int64_t bytesPerSlice = 2 * sizeof(Bar); // With the coarser levels, and the flows.
    OPLENS_TRY(checkRoomFor(rank->trace->sliceCount() * bytesPerSlice, Tr::tr("This timeline"),
                            Tr::tr("Close other profiles, or record fewer steps.")));
    return std::make_shared<const RankScene>(rank, settings);
}

RankScene::RankScene(RankPtr loaded, const Settings& settings)
    : rank(std::move(loaded))
    , index(&trace().derived<TimelineIndex>())
    , steps({})
{
    std::optional<Interval> hull = index->span();
    std::vector<Bar> bars;
    for (const auto account = TimeAccount::of(*rank, settings); const PacedStep& step : account->steps()) {
        const Interval time = step.period();
        // Stored steps may overlap, and a lane's bars must not.
        const Nanos begin = bars.empty() ? time.begin : std::max(time.begin, bars.back().end);
        bars.push_back({begin, std::max(begin, time.end), static_cast<std::uint32_t>(bars.size()), 0});
        stepNumbers.push_back(step.number);
        extend(hull, time);
    }
    steps = Lane(std::move(bars));
    span = hull.value_or(Interval{0, 1});
    for (const Label& label : trace().catalogue().labels) {
        const std::string_view name = trace().text(label.name);
        const auto hue = hueOfLabel(label, name);
        tints.push_back((hue ? tintOf(*hue, name) : tintOf(name)).rgb());
    }
}

void Scene::arrange()
{
    m_pinned.clear();
    m_rows.clear();
    m_allBands.clear();
    std::optional<Interval> hull;
    std::optional<Interval> work;
    std::optional<Interval> beginnings;
    for (auto& [rank, entry] : ranks) {
        if (entry.content) {
            const Interval own = entry.content->rank->span().value_or(entry.content->span);
            if (entry.content->rank->span())
                entry.firstBegin = std::min(entry.firstBegin.value_or(own.begin), own.begin);
            const Nanos begin = entry.firstBegin.value_or(own.begin);
            entry.offset = sharesClock ? 0 : -begin;
            extend(beginnings, onAxis(rank, {begin, begin}));
            extend(hull, onAxis(rank, entry.content->span));
            extend(work, onAxis(rank, own));
        }
        addRank(rank, entry);
    }
    m_span = work.value_or(Interval{0, 1});
    m_origin = beginnings.value_or(m_span).begin;
    m_bounds = withMargin(hull.value_or(m_span), 100);

    for (const QString& key : std::as_const(arrangement.pinned)) {
        if (const auto band = std::ranges::find(m_allBands, key, &Row::key); band != m_allBands.end()) {
            Row row = *band;
            row.isPinned = true;
            row.indent = 0;
            append(m_pinned, row);
        }
    }
}

void Scene::append(std::vector<Row>& rows, Row row)
{
    row.top = rows.empty() ? 0 : rows.back().top + rows.back().height;
    rows.push_back(std::move(row));
}

void Scene::addRank(int rank, const Entry& entry)
{
    const QString key = keyOfRank(rank);
    const bool hasHeading = hasRankHeadings();
    const bool isShown = entry.content && (!hasHeading || !arrangement.folded.contains(key));
    if (hasHeading)
        append(m_rows, {.kind = Row::Rank,
                        .key = key,
                        .title = Tr::tr("Rank %1").arg(rank),
                        .rank = rank,
                        .canFold = true,
                        .isFolded = !isShown,
                        .height = laneHeight + 8});
    if (!entry.content)
        return;
    if (isShown && !entry.content->stepNumbers.empty())
        append(m_rows, {.kind = Row::Steps,
                        .key = {},
                        .title = Tr::tr("Steps"),
                        .rank = rank,
                        .indent = hasHeading,
                        .height = laneHeight + 5});
    addBands(rank, *entry.content, isShown);
}

void Scene::addBands(int rank, const RankScene& content, bool isShown)
{
    const Catalogue& catalogue = content.trace().catalogue();
    const auto& bands = content.index->bands();
    const int indent = hasRankHeadings() ? 1 : 0;
    QHash<QString, int> uses;
    const auto unique = [&uses](const QString& key) {
        return ++uses[key] == 1 ? key : key + ' ' + QString::number(uses[key]);
    };
    Row process;
    bool needsHeading = false;
    for (std::size_t index = 0; index < bands.size(); ++index) {
        const TimelineIndex::Band& band = bands[index];
        if (index == 0 || band.process != bands[index - 1].process) {
            const QString name = catalogue.worded(catalogue.processes[band.process].name);
            process = {Row::Process,
                       unique(keyOfRank(rank) + keySeparator + QString(name).remove(keySeparator)),
                       name,
                       rank,
                       0,
                       indent,
                       true};
            process.isFolded = arrangement.folded.contains(process.key);
            process.height = laneHeight + 6;
            needsHeading = true;
        }
        const QString title = titleOf(catalogue, band);
        Row row{Row::Band,
                unique(process.key + keySeparator + title),
                title,
                rank,
                index,
                indent + 1,
                band.lanes.size() > 1};
        row.isFolded = row.canFold && arrangement.folded.contains(row.key);
        row.height = (band.series ? 2 : lanesOf(row)) * laneHeight + 5;
        m_allBands.push_back(row);
        m_allBands.back().title =
            (indent > 0 ? Tr::tr("Rank %1").arg(rank) + " · " : QString()) + title + " · " + process.title;

        if (!isShown || arrangement.hidden.contains(row.key) || arrangement.pinned.contains(row.key))
            continue;
        if (std::exchange(needsHeading, false))
            append(m_rows, process);
        if (!process.isFolded)
            append(m_rows, row);
    }
}

const Row* Scene::rowOf(int rank, std::size_t band) const
{
    for (const std::vector<Row>* rows : {&m_pinned, &m_rows}) {
        const auto row = std::ranges::find_if(
            *rows, [&](const Row& r) { return r.kind == Row::Band && r.rank == rank && r.band == band; });
        if (row != rows->end())
            return &*row;
    }
    return nullptr;
}

void Scene::uncover(int rank, std::size_t band)
{
    const QString key =
        std::ranges::find_if(m_allBands, [&](const Row& row) { return row.rank == rank && row.band == band; })->key;
    arrangement.hidden.remove(key);
    arrangement.folded -= {key, key.section(keySeparator, 0, 1), keyOfRank(rank)};
    arrange();
}

TimelineIndex::Place Scene::placeOf(const Pick& pick) const
{
    const TimelineIndex& index = *contentOf(pick.rank).index;
    return pick.isInstant ? index.placeOfInstant(pick.item) : index.placeOfSlice(pick.item);
}

Interval Scene::timeOf(const Pick& pick) const
{
    const RankScene& content = contentOf(pick.rank);
    if (!pick.isInstant)
        return onAxis(pick.rank, content.trace().interval(pick.item));
    const Nanos time = content.index->instant(pick.item).instant->time;
    return onAxis(pick.rank, {time, time});
}

} // namespace oplens
