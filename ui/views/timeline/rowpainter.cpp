#include "ui/views/timeline/rowpainter.h"

#include "core/base/text.h"
#include "core/base/units.h"
#include "ui/kit/theme/theme.h"
#include "ui/kit/widgets/labels.h"

#include <QPaintEngine>
#include <QPainterPath>

namespace oplens {
namespace {

constexpr double narrowestNamedBar = 26;

std::span<const Bar> barsIn(const Lane& lane, const Viewport& viewport, double pixels = 1)
{
    return lane.visible(viewport.window, static_cast<Nanos>(pixels / viewport.pixelsPerNano()));
}

/// Calls `visit(bar, box)` for the bars that have room for a name.
template <typename Visitor>
void forEachWideBar(const Lane& lane, const Viewport& viewport, const QRectF& target, Visitor visit)
{
    // Buckets this wide hold at most one bar that is wide enough, and it is their longest.
    const Nanos shortest = viewport.lengthOf(narrowestNamedBar);
    for (const Bar& bar : barsIn(lane, viewport, narrowestNamedBar / 2)) {
        if (bar.end - bar.start < shortest)
            continue;
        const QRectF box(QPointF(std::max(viewport.xOf(bar.start), target.left()), target.top()),
                         QPointF(std::min(viewport.xOf(bar.end), target.right()), target.bottom()));
        if (box.width() >= narrowestNamedBar)
            visit(bar, box);
    }
}

QRgb faded(QRgb color, QRgb background)
{
    constexpr QRgb quarterMask = 0x3f3f3f;
    return 0xff000000 | ((color >> 2 & quarterMask) + 3 * (background >> 2 & quarterMask));
}

} // namespace

QString formatCounterValue(double value, const Counter& counter)
{
    return counter.isBytes ? formatBytes(std::llround(value)) : formatMetric(value);
}

void RowPainter::paint(QPainter& painter, const Scene& scene, const Row& row, const Viewport& viewport,
                       const QRect& area, const QRect& clip)
{
    const bool isHeading = row.kind == Row::Rank || row.kind == Row::Process;
    painter.fillRect(area & clip, row.kind == Row::Rank ? theme().hover : isHeading ? theme().window : theme().surface);
    painter.fillRect(QRect(area.left(), area.bottom(), area.width(), 1), theme().hover);
    paintTitle(
        painter, row,
        QRect(area.left(), area.top(), isHeading ? area.width() : static_cast<int>(viewport.left), area.height()),
        clip);

    const Scene::Entry& entry = scene.ranks.at(row.rank);
    if (!entry.content) {
        painter.setPen(entry.problem.isEmpty() ? theme().muted : theme().problem);
        const QString state = !entry.problem.isEmpty()                   ? entry.problem
                            : scene.arrangement.folded.contains(row.key) ? Tr::tr("Unfold to load this rank")
                                                                         : Tr::tr("Loading…");
        painter.drawText(area.adjusted(static_cast<int>(viewport.left), 0, 0, 0), Qt::AlignVCenter | Qt::TextSingleLine,
                         state);
        return;
    }
    const Viewport local{scene.inRank(row.rank, viewport.window), viewport.left, viewport.width};
    if (row.kind == Row::Steps || (row.kind == Row::Rank && row.isFolded && !entry.content->stepNumbers.empty()))
        paintSteps(painter, *entry.content, local,
                   QRectF(viewport.left, area.top() + (area.height() - scene.laneHeight) / 2.0, viewport.width,
                          scene.laneHeight - 1)
                       .toRect());
    else if (row.kind == Row::Band)
        paintBand(painter, scene, row, local, area, clip);
}

void RowPainter::paintTitle(QPainter& painter, const Row& row, const QRect& box, const QRect& clip) const
{
    const int line = painter.fontMetrics().height() + 6;
    // The title of a tall row stays in sight while the row does.
    const int top = std::clamp(clip.top(), box.top(), std::max(box.top(), box.bottom() - line));
    const int x = box.left() + 6 + row.indent * indentWidth;
    if (row.canFold) {
        const QPointF at(x + 4, top + line / 2.0);
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme().muted);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.drawPolygon(
            (row.isFolded ? QPolygonF({{-2, -4}, {3, 0}, {-2, 4}}) : QPolygonF({{-4, -2}, {4, -2}, {0, 3}}))
                .translated(at));
        painter.setRenderHint(QPainter::Antialiasing, false);
    }
    const QRect text(x + 13, top, box.right() - x - (row.isPinned ? 34 : 17), line);
    painter.setPen(row.kind == Row::Rank || row.kind == Row::Process ? theme().text : theme().muted);
    painter.drawText(text, Qt::AlignVCenter | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(row.title, Qt::ElideRight, text.width()));
    if (row.isPinned)
        icon("pin").paint(&painter, QRect(box.right() - 19, top + line / 2 - 7, 14, 14));
}

void RowPainter::paintBand(QPainter& painter, const Scene& scene, const Row& row, const Viewport& viewport,
                           const QRect& area, const QRect& clip)
{
    const RankScene& content = scene.contentOf(row.rank);
    const TimelineIndex::Band& band = scene.bandOf(row);
    const int top = area.top() + topPadding;
    if (band.series)
        return paintCounter(painter, *band.series, content.trace().catalogue().counters[band.source], viewport,
                            QRectF(viewport.left, top, viewport.width, area.height() - 2 * topPadding));

    const Matches* matches = scene.ranks.at(row.rank).matches.get();
    const QRgb background = theme().surface.rgb();
    const int lanes = std::min(scene.lanesOf(row), (clip.bottom() - top) / scene.laneHeight + 1);
    for (int index = std::max(0, (clip.top() - top) / scene.laneHeight); index < lanes; ++index) {
        const QRectF target(viewport.left, top + index * scene.laneHeight, viewport.width, scene.laneHeight - 1);
        const Lane& lane = band.lanes[index];
        const Lane& lit = matches ? matches->lanes[row.band][index] : lane;
        if (band.kind == TimelineIndex::Band::Instants) {
            paintInstants(painter, lit, content.trace(), viewport, target);
            continue;
        }
        clearLine(painter, viewport);
        if (matches)
            plot(lane, viewport, [&](const Bar& bar) { return faded(content.tints[bar.label], background); });
        plot(lit, viewport, [&, highlight = colorOf(Hue::Input).rgb()](const Bar& bar) {
            return matches ? highlight : content.tints[bar.label];
        });
        paintLine(painter, target);
        if (matches) {
            painter.setPen(theme().muted);
            paintNames(painter, lane, content.trace(), viewport, target);
        }
        painter.setPen(textOnTint);
        paintNames(painter, lit, content.trace(), viewport, target);
    }
}

void RowPainter::paintStrip(QPainter& painter, const Lane& lane, const RankScene& content, const Viewport& viewport,
                            const QRectF& target)
{
    clearLine(painter, viewport);
    plot(lane, viewport, [&](const Bar& bar) { return content.tints[bar.label]; });
    paintLine(painter, target);
}

void RowPainter::clearLine(const QPainter& painter, const Viewport& viewport)
{
    const int pixels = std::max(1, qRound(viewport.width * painter.device()->devicePixelRatioF()));
    if (m_line.width() != pixels)
        m_line = QImage(pixels, 1, QImage::Format_RGB32);
    m_line.fill(theme().surface.rgb());
}

void RowPainter::paintLine(QPainter& painter, const QRectF& target) const
{
    if (painter.paintEngine()->type() == QPaintEngine::Raster)
        return painter.drawImage(target, m_line);
    // An export gets a rectangle for each run of one colour.
    const std::span line(reinterpret_cast<const QRgb*>(m_line.constBits()), static_cast<std::size_t>(m_line.width()));
    const double pixel = target.width() / m_line.width();
    for (auto first = line.begin(); first != line.end();) {
        const auto end = std::find_if(first, line.end(), [&](QRgb color) { return color != *first; });
        if (*first != theme().surface.rgb())
            painter.fillRect(QRectF(target.left() + pixel * static_cast<double>(first - line.begin()), target.top(),
                                    pixel * static_cast<double>(end - first), target.height()),
                             QColor(*first));
        first = end;
    }
}

template <typename ColorOf>
void RowPainter::plot(const Lane& lane, const Viewport& viewport, ColorOf colorOf)
{
    constexpr int narrowestWithGap = 4;
    const int pixels = m_line.width();
    const Viewport device{viewport.window, 0, static_cast<double>(pixels)};
    const double scale = device.pixelsPerNano();
    const auto pixelOf = [&](Nanos time) {
        return static_cast<int>(
            std::clamp(static_cast<double>(time - device.window.begin) * scale, 0.0, device.width + 1));
    };
    auto* line = reinterpret_cast<QRgb*>(m_line.bits());
    int sharedPixel = -1;
    Nanos longestThere = 0;
    for (const Bar& bar : barsIn(lane, device)) {
        int first = pixelOf(bar.start);
        int end = std::max(pixelOf(bar.end), first + 1);
        if (end - first >= narrowestWithGap)
            --end;
        // Of the bars that share a pixel, the longest gets it.
        const bool yields = first == sharedPixel && bar.end - bar.start <= longestThere;
        if (!yields || end - 1 > first) {
            sharedPixel = end - 1;
            longestThere = bar.end - bar.start;
        }
        first += yields ? 1 : 0;
        if (first < std::min(end, pixels))
            std::fill(line + first, line + std::min(end, pixels), colorOf(bar));
    }
}

const QStaticText& RowPainter::textFor(const QPainter& painter, std::string_view name, int width)
{
    constexpr std::size_t mostTexts = 20'000;
    if (m_texts.size() > mostTexts)
        forgetTexts();
    // Widths come in steps, so that zooming finds most texts laid out already.
    const auto lookUp = [&](int room) -> const QStaticText& {
        const auto [entry, isNew] = m_texts.try_emplace({name.data(), room});
        if (isNew) {
            entry->second.setTextFormat(Qt::PlainText);
            entry->second.setText(elidedName(painter.fontMetrics(), toQString(name.substr(0, 600)).simplified(), room));
            entry->second.prepare({}, painter.font());
        }
        return entry->second;
    };
    // Each step has a name of its own. Where there is no room for the number anyway, they share one layout.
    if (const std::string_view number = afterLast(name, '#');
        number.size() < name.size() && std::ranges::all_of(number, isDigit)) {
        const std::string_view numbered =
            std::exchange(name, *m_stems.emplace(name.substr(0, name.size() - number.size())).first);
        name = lookUp(4000).size().width() > width ? name : numbered;
    }
    const QStaticText& whole = lookUp(4000);
    return whole.size().width() <= width ? whole : lookUp(width - width % (width < 100 ? 8 : 24));
}

void RowPainter::paintNames(QPainter& painter, const Lane& lane, const Trace& trace, const Viewport& viewport,
                            const QRectF& target)
{
    const double top = std::round(target.center().y() - painter.fontMetrics().height() / 2.0);
    forEachWideBar(lane, viewport, target, [&](const Bar& bar, const QRectF& box) {
        const std::string_view name = trace.text(trace.catalogue().labels[bar.label].name);
        painter.drawStaticText(QPointF(std::round(box.left()) + 3, top),
                               textFor(painter, name, static_cast<int>(box.width()) - 5));
    });
}

void RowPainter::paintSteps(QPainter& painter, const RankScene& content, const Viewport& viewport, const QRectF& target)
{
    const std::array shades{theme().selection.rgb(), blend(theme().accent, theme().surface, 0.3).rgb()};
    clearLine(painter, viewport);
    plot(content.steps, viewport, [&shades](const Bar& bar) { return shades[bar.item % 2]; });
    paintLine(painter, target);
    painter.setPen(theme().text);
    // Laying out text takes most of a frame with many steps, so the long form is only tried where it may fit.
    const qsizetype digitWidth = painter.fontMetrics().horizontalAdvance('0');
    forEachWideBar(content.steps, viewport, target, [&](const Bar& bar, const QRectF& box) {
        constexpr qsizetype fewestExtraLetters = 10;
        const auto hasRoomFor = [&](qsizetype letters) {
            return static_cast<double>(letters * digitWidth) < box.width();
        };
        QString text = QString::number(content.stepNumbers[bar.item]);
        if (!hasRoomFor(text.size()))
            return;
        if (hasRoomFor(text.size() + fewestExtraLetters)) {
            const QString full = Tr::tr("Step %1 · %2").arg(text, formatDuration(bar.end - bar.start));
            text = painter.fontMetrics().horizontalAdvance(full) + 8 < box.width() ? full : text;
        }
        painter.drawText(box, Qt::AlignCenter, text);
    });
}

void RowPainter::paintInstants(QPainter& painter, const Lane& lane, const Trace& trace, const Viewport& viewport,
                               const QRectF& target)
{
    constexpr double radius = 4;
    const auto bars = barsIn(lane, viewport, radius);
    painter.setBrush(theme().accent);
    double drawnUntil = -radius;
    for (std::size_t index = 0; index < bars.size(); ++index) {
        const double x = std::round(viewport.xOf(bars[index].start));
        if (x < drawnUntil)
            continue;
        drawnUntil = x + radius;
        painter.setPen(Qt::NoPen);
        painter.drawPolygon(QPolygonF({{-radius, 0}, {0, -radius - 1}, {radius, 0}, {0, radius + 1}})
                                .translated(x, target.center().y()));
        const double room =
            (index + 1 < bars.size() ? viewport.xOf(bars[index + 1].start) : target.right()) - x - 3 * radius;
        painter.setPen(theme().muted);
        if (room > narrowestNamedBar)
            painter.drawStaticText(
                QPointF(x + 2 * radius, target.top()),
                textFor(painter, trace.text(trace.catalogue().labels[bars[index].label].name), static_cast<int>(room)));
    }
}

void RowPainter::paintCounter(QPainter& painter, const CounterSeries& series, const Counter& counter,
                              const Viewport& viewport, const QRectF& target)
{
    const double floor = std::min(series.range().least, 0.0);
    const double scale =
        (target.height() - 1) / std::max(series.range().most - floor, std::numeric_limits<double>::min());
    const QColor edge = colorOf(Hue::Compute);
    const QColor fill = blend(edge, theme().surface, 0.25);
    const auto rowOf = [&](double value) {
        return qRound(target.bottom() - 1 - std::min((value - floor) * scale, target.height()));
    };
    // Neighbouring pixels with the same values are painted as one.
    std::optional<CounterSeries::Range> shown;
    for (int from = qRound(target.left()), x = from, right = qRound(target.right()); x <= right; ++x) {
        const auto range = x < right ? series.rangeIn({viewport.timeAt(x), viewport.timeAt(x + 1)}) : std::nullopt;
        if (range == shown)
            continue;
        if (shown) {
            painter.fillRect(QRect(QPoint(from, rowOf(shown->least)), QPoint(x - 1, qRound(target.bottom()) - 1)),
                             fill);
            painter.fillRect(QRect(QPoint(from, rowOf(shown->most)), QPoint(x - 1, rowOf(shown->least))), edge);
        }
        from = x;
        shown = range;
    }
    painter.setPen(theme().muted);
    painter.drawText(QRectF(0, target.top(), target.left() - 8, target.height()), Qt::AlignRight | Qt::AlignBottom,
                     Tr::tr("up to %1").arg(formatCounterValue(series.range().most, counter)));
}

} // namespace oplens
