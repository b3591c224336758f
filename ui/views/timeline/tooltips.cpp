#include "ui/views/timeline/tooltips.h"

#include "core/base/units.h"
#include "ui/views/timeline/rowpainter.h"

namespace oplens {
namespace {

QString describeBusy(const DeviceTracks& device, Interval pixel)
{
    const auto [compute, communication, memory] = device.busy.sample(pixel, 1).front();
    return Tr::tr("Busy here: compute %1, communication %2, copies %3")
        .arg(formatPercent(100 * compute), formatPercent(100 * communication), formatPercent(100 * memory));
}

QString describeSeries(const Scene& scene, const Row& row, Interval pixel)
{
    const Outline::Item& item = scene.itemOf(row);
    const auto range = item.series->rangeIn(pixel);
    if (!range)
        return {};
    const QString value = formatValueOf(item, scene.contentOf(row.rank).trace(), range->most);
    return item.band ? row.title + '\n' + value : QString(Tr::tr("Launched and not yet started: %1").arg(value));
}

QStringList describeSlice(const Scene& scene, const TimelineAreas::Hit& hit)
{
    constexpr qsizetype longestName = 300;
    const RankScene& content = scene.contentOf(hit.row->rank);
    QStringList lines{toQString(content.nameOf(hit.bar.label)).left(longestName)};
    if (hit.row->kind == Row::Track && !scene.itemOf(*hit.row).hasSlices())
        return lines;
    lines << formatDuration(content.trace().duration(hit.bar.item));
    if (const std::string& own = content.classes[hit.bar.label]; !own.empty())
        lines.back() += " · " + toQString(own);
    for (const PairedCalls::Call& call : scene.pairedCalls ? scene.pairedCalls->partnersOf(hit.row->rank, hit.bar.item)
                                                           : std::span<const PairedCalls::Call>()) {
        if (call.rank == hit.row->rank && (call.isLast || call.wait > 0))
            lines << (call.isLast ? Tr::tr("This rank came last.")
                                  : Tr::tr("It waited %1 for the last rank.").arg(formatDuration(call.wait)));
    }
    return lines;
}

QStringList describeHit(const Scene& scene, const TimelineAreas::Hit& hit)
{
    const RankScene& content = scene.contentOf(hit.row->rank);
    const Interval time{hit.bar.start, hit.bar.end};
    const QString duration = formatDuration(time.length());
    if (hit.row->kind == Row::Steps) {
        const QString number = QString::number(content.numberOfStep(hit.bar.item));
        return {hit.row->rank == Scene::baseline
                    ? Tr::tr("Step %1 · %2").arg(number, duration)
                    : Tr::tr("Step %1 · %2\nClick to narrow every view to it").arg(number, duration)};
    }
    if (hit.row->kind == Row::Group)
        return {Tr::tr("Idle for %1: %2").arg(duration, causeTitle(static_cast<Cause>(hit.bar.label))),
                Tr::tr("The host was in %1").arg(content.hostDuring(time))};
    if (hit.row->kind == Row::Path) {
        const PathOverlay::Piece& piece = scene.path->pieces[hit.bar.item];
        const QString rank = scene.hasManyRanks() ? " · " + scene.titleOfRank(piece.rank) : QString();
        return {toQString(piece.name.substr(0, 300)), duration + " · " + toQString(piece.kind) + rank};
    }
    if (const Projection* projection = hit.row->kind == Row::Track ? scene.itemOf(*hit.row).projection : nullptr)
        return {toQString(projection->paths[hit.bar.label]), Tr::tr("Its work spans %1 on the device").arg(duration)};
    return describeSlice(scene, hit);
}

} // namespace

QString describePlace(const TimelineAreas& areas, QPoint position)
{
    const Scene& scene = areas.scene;
    const Row* row = areas.rowAt(position);
    if (!row || position.x() < areas.frame.viewport.left)
        return row ? row->title : QString();
    const Viewport viewport = areas.viewportOf(row->rank);
    const Nanos time = viewport.timeAt(position.x());
    const Interval pixel{time, std::max(viewport.timeAt(position.x() + 1), time + 1)};
    if (row->kind == Row::Track && scene.itemOf(*row).series)
        return describeSeries(scene, *row, pixel);
    const auto hit = areas.hitAt(position);
    if (!hit)
        return scene.deviceOf(*row) ? describeBusy(*scene.deviceOf(*row), pixel) : QString();
    QStringList lines = describeHit(scene, *hit);
    if (hit->barsInPixel > 2)
        lines << Tr::tr("The longest of %1 here. Zoom in to see them.")
                     .arg(formatCount(static_cast<std::int64_t>(hit->barsInPixel)));
    return lines.join('\n');
}

} // namespace oplens
