#include "ui/views/timeline/scene.h"

namespace oplens {
namespace {

/// The deepest lane that can still be read at this zoom: bars with room for a name cover most of what the first has.
int readableLane(std::span<const Lane> lanes, const Viewport& viewport)
{
    const Nanos shortest = viewport.lengthOf(36);
    const auto coveredIn = [&](const Lane& lane) {
        Nanos covered = 0;
        for (const Bar& bar : lane.visible(viewport.window, shortest / 2)) {
            if (bar.end - bar.start >= shortest)
                covered += std::min(bar.end, viewport.window.end) - std::max(bar.start, viewport.window.begin);
        }
        return covered;
    };
    const Nanos enough = std::max<Nanos>(coveredIn(lanes[0]) / 5 * 3, 1);
    return static_cast<int>(
        std::ranges::partition_point(lanes.subspan(1), [&](const Lane& lane) { return coveredIn(lane) >= enough; })
        - lanes.subspan(1).begin());
}

Nanos beginOfStep(const RankScene& content, std::optional<std::int64_t> number)
{
    const auto& steps = content.account->steps();
    const auto step = std::ranges::find(steps, number, &PacedStep::number);
    return step != steps.end() ? step->period().begin : content.rank->span().value_or(content.span).begin;
}

} // namespace

void Scene::arrange()
{
    m_pinned.clear();
    m_rows.clear();
    m_allTracks.clear();
    placeRanks();
    placeBaseline();
    const auto addSteps = [this](int rank, std::vector<Row>& rows) {
        if (isLoaded(rank) && !contentOf(rank).steps.bars().empty())
            rows.push_back({.kind = Row::Steps,
                            .key = keyIn(rank, "(steps)"),
                            .title = prefixed(rank, Tr::tr("Steps")),
                            .rank = rank,
                            .isPinned = rank == lead});
    };
    addSteps(lead, m_pinned);
    if (path && isLoaded(path->rank))
        m_pinned.push_back({.kind = Row::Path,
                            .key = "(path)",
                            .title = Tr::tr("Critical path"),
                            .rank = path->rank,
                            .isPinned = true});
    addRanks();

    // All devices come before any host, so that those of two ranks or runs lie side by side.
    std::vector<int> order;
    for (const auto& [rank, entry] : ranks) {
        if (entry.content)
            order.push_back(rank);
    }
    std::ranges::stable_sort(order, {}, [this](int rank) { return std::pair(rank != lead, rank != baseline); });
    for (const bool withWork : {true, false}) {
        for (const int rank : order) {
            if (rank != lead && isUnfolded(rank) && withWork != contentOf(rank).devices.empty())
                addSteps(rank, m_rows);
            addGroups(rank, withWork);
        }
    }
    for (const QString& key : std::as_const(arrangement.pinned)) {
        if (const auto track = std::ranges::find(m_allTracks, key, &Row::key); track != m_allTracks.end()) {
            Row& row = m_pinned.emplace_back(*track);
            row.isPinned = true;
            row.indent = 0;
        }
    }
}

void Scene::placeRanks()
{
    std::optional<Interval> hull;
    std::optional<Interval> work;
    std::optional<Interval> beginnings;
    for (auto& [rank, entry] : ranks) {
        if (!entry.content || rank == baseline)
            continue;
        const Interval own = entry.content->rank->span().value_or(entry.content->span);
        if (entry.content->rank->span())
            entry.firstBegin = std::min(entry.firstBegin.value_or(own.begin), own.begin);
        const Nanos begin = entry.firstBegin.value_or(own.begin);
        entry.offset = !sharesClock ? -begin : pairedCalls ? -pairedCalls->clockOffsetOf(rank) : 0;
        extend(beginnings, onAxis(rank, {begin, begin}));
        extend(hull, onAxis(rank, entry.content->span));
        extend(work, onAxis(rank, own));
    }
    m_span = work.value_or(Interval{0, 1});
    m_origin = beginnings.value_or(m_span).begin;
    m_bounds = withMargin(hull.value_or(m_span), 100);
}

void Scene::placeBaseline()
{
    if (!isLoaded(baseline) || !isLoaded(lead))
        return;
    const auto numberOf = [this](auto step) { return alignment ? std::optional((*alignment).*step) : std::nullopt; };
    ranks[baseline].offset = beginOfStep(contentOf(lead), numberOf(&Alignment::step)) + ranks[lead].offset
                           - beginOfStep(contentOf(baseline), numberOf(&Alignment::baselineStep));
    const Interval span = onAxis(baseline, contentOf(baseline).span);
    m_bounds = {std::min(m_bounds.begin, span.begin), std::max(m_bounds.end, span.end)};
}

void Scene::addRanks()
{
    if (!hasManyRanks())
        return;
    const bool isFolded = arrangement.isFolded("ranks", false);
    m_rows.push_back({.kind = Row::Ranks,
                      .key = "ranks",
                      .title = Tr::tr("All ranks"),
                      .rank = lead,
                      .canFold = true,
                      .isFolded = isFolded});
    for (const auto& [rank, entry] : ranks) {
        if (!isFolded && rank != baseline)
            m_rows.push_back({.kind = Row::Rank,
                              .key = keyOfRank(rank),
                              .title = titleOfRank(rank),
                              .rank = rank,
                              .indent = 1,
                              .canFold = true,
                              .isFolded = !isUnfolded(rank)});
    }
}

void Scene::addGroups(int rank, bool withWork)
{
    const Outline& outline = contentOf(rank).outline;
    for (std::size_t place = 0; place < outline.groups.size(); ++place) {
        const Outline::Group& group = outline.groups[place];
        if (group.hasWork != withWork)
            continue;
        const QString key = keyIn(rank, group.key);
        const Row heading{Row::Group, key,  prefixed(rank, group.title),     rank, place,
                          0,          true, arrangement.isFolded(key, false)};
        std::vector<Row> shown;
        for (const std::size_t index : group.items) {
            const Outline::Item& item = outline.items[index];
            Row row{Row::Track, keyIn(rank, item.key), item.title, rank, index, 1, item.lanes.size() > 1};
            row.isFolded = row.canFold && arrangement.isFolded(row.key, item.startsFolded);
            row.isHidden = arrangement.isHidden(row.key, item.startsHidden);
            m_allTracks.emplace_back(row).title = prefixed(rank, item.title + " · " + group.title);
            if (!row.isHidden && !arrangement.pinned.contains(row.key))
                shown.push_back(std::move(row));
        }
        if (!isUnfolded(rank) || (shown.empty() && !group.device))
            continue;
        m_rows.push_back(heading);
        if (!heading.isFolded)
            std::ranges::move(shown, std::back_inserter(m_rows));
    }
}

bool Scene::isUnfolded(int rank) const
{
    return !hasManyRanks() || rank == baseline || !arrangement.isFolded(keyOfRank(rank), rank != lead);
}

QString Scene::titleOfRank(int rank) const
{
    return rank == baseline             ? Tr::tr("Baseline")
         : hasManyRanks() || namesRanks ? Tr::tr("Rank %1").arg(rank)
                                        : Tr::tr("This run");
}

QString Scene::prefixed(int rank, const QString& title) const
{
    return rank == baseline || hasManyRanks() || namesRanks ? titleOfRank(rank) + " · " + title : title;
}

void Scene::fit(const Viewport& viewport)
{
    for (std::vector<Row>* rows : {&m_pinned, &m_rows}) {
        int top = 0;
        for (Row& row : *rows) {
            fitRow(row, viewport);
            row.top = std::exchange(top, top + row.height);
        }
    }
}

void Scene::fitRow(Row& row, const Viewport& viewport) const
{
    constexpr int thinnestRank = 4;
    row.lanes.clear();
    row.height = laneHeight + 2 * rowPadding;
    if (row.kind == Row::Rank) {
        row.height = std::clamp(roomForRanks / static_cast<int>(ranks.size()), thinnestRank, laneHeight + 6);
        for (int lane = 0; lane < 2 && isLoaded(row.rank); ++lane) {
            if (!laneOf(row, lane).bars().empty())
                row.lanes.push_back(lane);
        }
    } else if (row.kind == Row::Steps || row.kind == Row::Path || deviceOf(row)) {
        row.lanes.push_back(0);
        row.height += deviceOf(row) ? laneHeight / 3 : 0;
    } else if (row.kind == Row::Track) {
        const Outline::Item& item = itemOf(row);
        const Viewport own{inRank(row.rank, viewport.window), viewport.left, viewport.width};
        if (row.isFolded)
            row.lanes.push_back(readableLane(item.lanes, own));
        for (int lane = 0; !row.isFolded && lane < std::ssize(item.lanes) && std::ssize(row.lanes) < mostLanes;
             ++lane) {
            if (!item.lanes[lane].touching(own.window).empty())
                row.lanes.push_back(lane);
        }
        const int lanes = item.is(TimelineIndex::Band::Counter) ? 2 : std::max(static_cast<int>(row.lanes.size()), 1);
        row.height += (lanes - 1) * laneHeight;
    }
}

const DeviceTracks* Scene::deviceOf(const Row& row) const
{
    return row.kind == Row::Group ? contentOf(row.rank).outline.groups[row.item].device : nullptr;
}

const Lane& Scene::laneOf(const Row& row, int lane) const
{
    switch (row.kind) {
    case Row::Steps:
        return contentOf(row.rank).steps;
    case Row::Path:
        return path->lane;
    case Row::Rank:
        return *contentOf(row.rank).strip[lane];
    case Row::Group:
        return deviceOf(row)->gaps;
    default:
        return itemOf(row).lanes[lane];
    }
}

std::pair<int, int> Scene::extentOf(const Row& row, std::size_t place) const
{
    if (row.kind == Row::Track && !itemOf(row).series)
        return {rowPadding + static_cast<int>(place) * laneHeight, laneHeight - 1};
    const int padding = row.height < laneHeight ? 0 : rowPadding;
    const int height = row.height - 2 * padding - 1;
    if (row.lanes.size() < 2)
        return {padding, height};
    const int first = (height + 1) / 2;
    return place == 0 ? std::pair(padding, first) : std::pair(padding + first, height - first);
}

const Row* Scene::rowOf(const QString& key) const
{
    for (const std::vector<Row>* rows : {&m_pinned, &m_rows}) {
        if (const auto row = std::ranges::find(*rows, key, &Row::key); row != rows->end())
            return &*row;
    }
    return nullptr;
}

const Row* Scene::rowOf(Row::Kind kind, int rank, std::size_t item) const
{
    for (const std::vector<Row>* rows : {&m_pinned, &m_rows}) {
        const auto row = std::ranges::find_if(
            *rows, [&](const Row& r) { return r.kind == kind && r.rank == rank && r.item == item; });
        if (row != rows->end())
            return &*row;
    }
    return nullptr;
}

void Scene::uncover(int rank, std::size_t item)
{
    const Outline& outline = contentOf(rank).outline;
    const QString key = keyIn(rank, outline.items[item].key);
    arrangement.setHidden(key, false);
    arrangement.setFolded(key, false);
    arrangement.folded.remove(keyIn(rank, outline.groups[outline.items[item].group].key));
    if (!isUnfolded(rank))
        arrangement.setFolded(keyOfRank(rank), false);
}

Area Scene::usualArea(Interval time, int rank) const
{
    Area area{time, {keyOfRank(rank)}};
    if (!isLoaded(rank))
        return area;
    const RankScene& content = contentOf(rank);
    for (const Outline::Group& group : content.outline.groups) {
        if (group.device)
            area.rows << keyIn(rank, group.key);
    }
    for (std::size_t place = 0; place < content.outline.items.size(); ++place) {
        const Outline::Item& item = content.outline.items[place];
        if (content.devices.empty() ? place == content.outline.mainThread : item.isStream())
            area.rows << keyIn(rank, item.key);
    }
    return area;
}

Area Scene::areaOver(Interval time, const std::vector<const Row*>& rows) const
{
    Area area{time};
    std::map<const DeviceTracks*, int> devices;
    for (const Row* row : rows) {
        area.rows << row->key;
        if (row->kind == Row::Rank)
            area.rows |= usualArea(time, row->rank).rows;
        if (const DeviceTracks* device = row->kind == Row::Track ? itemOf(*row).device : deviceOf(*row))
            devices[device] = row->rank;
        if (row->kind != Row::Group || !row->isFolded)
            continue;
        const Outline& outline = contentOf(row->rank).outline;
        for (const std::size_t item : outline.groups[row->item].items) {
            if (outline.items[item].is(TimelineIndex::Band::Slices))
                area.rows << keyIn(row->rank, outline.items[item].key);
        }
    }
    for (const auto& [device, rank] : devices) {
        QSet<QString> streams;
        for (const Outline::Item& item : contentOf(rank).outline.items) {
            if (item.isStream() && item.device == device)
                streams << keyIn(rank, item.key);
        }
        if (!streams.intersects(area.rows))
            area.rows |= streams;
    }
    const auto holdsSlices = [&](const Row& row) { return itemOf(row).hasSlices() && area.rows.contains(row.key); };
    if (std::ranges::none_of(m_allTracks, holdsSlices))
        area.rows |= usualArea(time, rows.empty() ? lead : rows.back()->rank).rows;
    return area;
}

Area Scene::withHostIfIdle(Area area, int rank) const
{
    const Interval time = inRank(rank, area.time);
    const RankScene& content = contentOf(rank);
    const auto isIdle = [&time](const DeviceTracks& device) {
        const BusyCurve::Shares busy = device.busy.sample(time, 1).front();
        return busy[0] + busy[1] + busy[2] < 0.5F;
    };
    if (std::ranges::none_of(content.devices, isIdle))
        return area;
    for (const Outline::Item& item : content.outline.items) {
        if (item.explainsGaps)
            area.rows << keyIn(rank, item.key);
    }
    return area;
}

std::vector<AreaPart> Scene::partsOf(const Area& area) const
{
    std::map<int, AreaPart> byRank;
    for (const Row& row : m_allTracks) {
        if (itemOf(row).hasSlices() && area.rows.contains(row.key))
            byRank
                .try_emplace(row.rank,
                             AreaPart{ranks.at(row.rank).content, titleOfRank(row.rank), inRank(row.rank, area.time)})
                .first->second.items.push_back(row.item);
    }
    std::vector<AreaPart> parts;
    parts.reserve(byRank.size());
    for (auto& [rank, part] : byRank)
        parts.push_back(std::move(part));
    return parts;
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
