#include "ui/views/timeline/rowpainter.h"

#include "core/base/units.h"

#include <numeric>

namespace oplens {
namespace {

QRgb faded(QRgb color, QRgb background)
{
    constexpr QRgb quarterMask = 0x3f3f3f;
    return 0xff000000 | ((color >> 2 & quarterMask) + 3 * (background >> 2 & quarterMask));
}

std::optional<Hue> hueOfPhase(std::string_view name)
{
    return name == "input"     ? Hue::Input
         : name == "backward"  ? Hue::Backward
         : name == "optimizer" ? Hue::Optimizer
                               : Hue::Forward;
}

/// What the full height of a curve's row stands for.
QString scaleOf(const Scene& scene, const Row& row)
{
    if (scene.deviceOf(row))
        return Tr::tr("busy");
    if (row.kind != Row::Track || !scene.itemOf(row).series)
        return {};
    const Outline::Item& item = scene.itemOf(row);
    return Tr::tr("up to %1").arg(formatValueOf(item, scene.contentOf(row.rank).trace(), item.series->range().most));
}

} // namespace

QString formatValueOf(const Outline::Item& item, const Trace& trace, double value)
{
    if (!item.band)
        return formatCount(std::llround(value));
    return trace.catalogue().counters[item.band->source].isBytes ? formatBytes(std::llround(value))
                                                                 : formatMetric(value);
}

QRgb colorOfWaiting()
{
    return blend(colorOf(Hue::Communication), theme().surface, 0.35).rgb();
}

RowPainter::RowPainter(QPainter& painter, LanePainter& lanes, const TimelineAreas& areas, const Row& row)
    : m_painter(painter)
    , m_lanes(lanes)
    , m_scene(areas.scene)
    , m_row(row)
    , m_entry(m_scene.ranks.at(row.rank))
    , m_area(areas.rectOf(row))
    , m_viewport(areas.viewportOf(row.rank))
    , m_isCurrent(row.key == areas.frame.currentRow)
{
}

void RowPainter::paint(const QRect& clip)
{
    const bool isHeading = m_row.kind == Row::Ranks || m_row.kind == Row::Group;
    m_painter.fillRect(m_area & clip, isHeading ? theme().window : theme().surface);
    m_painter.fillRect(QRect(m_area.left(), m_area.bottom(), m_area.width(), 1), theme().hover);
    paintTitle(clip);
    if (m_row.kind == Row::Steps)
        return paintSteps();
    if (m_row.kind == Row::Path)
        return paintPath();
    if (m_row.kind == Row::Rank)
        return paintRank();
    if (const DeviceTracks* device = m_scene.deviceOf(m_row))
        return paintBusy(*device);
    if (isHeading)
        return;

    const Outline::Item& item = m_scene.itemOf(m_row);
    if (item.series)
        return paintSeries(item);
    const int top = m_area.top() + Scene::rowPadding;
    const int end = std::min(static_cast<int>(m_row.lanes.size()), (clip.bottom() - top) / m_scene.laneHeight + 1);
    for (int place = std::max(0, (clip.top() - top) / m_scene.laneHeight); place < end; ++place) {
        const QRectF target = begin(place);
        const Lane& lane = item.lanes[m_row.lanes[place]];
        const Lane* matches =
            m_entry.matches && item.band ? &m_entry.matches->lanes[m_row.item][m_row.lanes[place]] : nullptr;
        if (item.projection)
            paintProjection(*item.projection, lane);
        else if (item.hasSlices())
            paintSlices(lane, matches);
        else
            paintInstants(matches ? *matches : lane, target);
    }
}

void RowPainter::paintTitle(const QRect& clip)
{
    constexpr int indentWidth = 12;
    const bool isHeading = m_row.kind == Row::Ranks || m_row.kind == Row::Group;
    const bool isWide = isHeading && m_row.lanes.empty();
    const QRect box(0, m_area.top(), isWide ? m_area.width() : static_cast<int>(m_viewport.left), m_area.height());
    if (m_isCurrent)
        m_painter.fillRect(QRect(0, box.top(), static_cast<int>(m_viewport.left), box.height() - 1), theme().selection);

    const int line = m_row.kind == Row::Track ? m_scene.laneHeight + 3 : box.height();
    // The title of a tall row stays in sight while the row does.
    const int top = std::clamp(clip.top(), box.top(), std::max(box.top(), box.bottom() - line));
    const int x = 6 + m_row.indent * indentWidth;
    const int textHeight = m_painter.fontMetrics().ascent();
    if (m_row.canFold && line >= textHeight) {
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(theme().muted);
        m_painter.setRenderHint(QPainter::Antialiasing);
        m_painter.drawPolygon(
            (m_row.isFolded ? QPolygonF({{-2, -4}, {3, 0}, {-2, 4}}) : QPolygonF({{-4, -2}, {4, -2}, {0, 3}}))
                .translated(x + 4, top + line / 2.0));
        m_painter.setRenderHint(QPainter::Antialiasing, false);
    }
    // Of rows that are thinner than a title, only every so many get one, which reaches into those before.
    const int every = (textHeight + line) / line;
    if (line < textHeight && (m_row.top / line) % every != 0)
        return;
    const bool hasPin = m_row.isPinned && m_row.kind == Row::Track;
    QRect text(x + 13, top, box.right() - x - (hasPin ? 34 : 17), line);
    text.setTop(std::min(text.top(), text.bottom() - textHeight));
    m_painter.setPen(theme().muted);
    if (const QString scale = scaleOf(m_scene, m_row); m_row.height > 2 * m_scene.laneHeight && !scale.isEmpty())
        m_painter.drawText(box.adjusted(0, 0, -6, -3), Qt::AlignRight | Qt::AlignBottom, scale);
    else if (!scale.isEmpty() && m_painter.fontMetrics().horizontalAdvance(m_row.title + ' ' + scale) < text.width())
        m_painter.drawText(text, Qt::AlignRight | Qt::AlignVCenter, scale);
    m_painter.setPen(isHeading || (m_row.kind == Row::Rank && m_row.rank == m_scene.lead) ? theme().text
                                                                                          : theme().muted);
    m_painter.drawText(text, Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextDontClip,
                       m_painter.fontMetrics().elidedText(m_row.title, Qt::ElideRight, text.width()));
    if (hasPin)
        icon("pin").paint(&m_painter, QRect(box.right() - 19, top + line / 2 - 7, 14, 14));
}

QRectF RowPainter::begin(std::size_t place)
{
    const auto [top, height] = m_scene.extentOf(m_row, place);
    const QRectF target(m_viewport.left, m_area.top() + top, m_viewport.width, height);
    m_lanes.begin(m_painter, m_viewport, target);
    return target;
}

template <typename ColorOf, typename NameOf>
void RowPainter::paintBars(const Lane& lane, ColorOf colorOf, NameOf nameOf)
{
    m_lanes.plot(lane, colorOf);
    m_lanes.paintLine();
    m_lanes.forEachWideBar(lane, [&](const Bar& bar, const QRectF& box) {
        m_lanes.paintName(nameOf(bar), box, LanePainter::textColorOn(colorOf(bar)));
    });
}

void RowPainter::paintSlices(const Lane& lane, const Lane* matches)
{
    const RankScene& content = *m_entry.content;
    const std::vector<QRgb>& colors = content.colors();
    const auto nameOf = [&content](const Bar& bar) { return content.nameOf(bar.label); };
    if (!matches)
        return paintBars(
            lane, [&colors](const Bar& bar) { return colors[bar.label]; }, nameOf);
    const QRgb background = theme().surface.rgb();
    m_lanes.plot(lane, [&](const Bar& bar) { return faded(colors[bar.label], background); });
    paintBars(
        *matches, [lit = colorOf(Hue::Input).rgb()](const Bar&) { return lit; }, nameOf);
    m_lanes.forEachWideBar(lane, [&](const Bar& bar, const QRectF& box) {
        if (!matches->find(bar.item, bar.start))
            m_lanes.paintName(nameOf(bar), box, theme().muted);
    });
}

void RowPainter::paintProjection(const Projection& projection, const Lane& lane)
{
    const bool isOfPhases = projection.aspect == Projection::Phases;
    std::vector<QRgb> colors(projection.names.size());
    paintBars(
        lane,
        [&](const Bar& bar) {
            const std::string& name = projection.names[bar.label];
            QRgb& color = colors[bar.label];
            return color = color != 0 ? color : paleColor(isOfPhases ? hueOfPhase(name) : std::nullopt, name);
        },
        [&](const Bar& bar) { return std::string_view(projection.names[bar.label]); });
}

void RowPainter::paintPath()
{
    const PathOverlay& path = *m_scene.path;
    const QRgb plain = paleColor(Hue::Other, {});
    const auto labelOf = [this](const PathOverlay::Piece& piece) {
        return m_scene.contentOf(piece.rank).trace().labelId(piece.slice);
    };
    begin(0);
    paintBars(
        path.lane,
        [&](const Bar& bar) {
            const PathOverlay::Piece& piece = path.pieces[bar.item];
            return piece.place ? m_scene.contentOf(piece.rank).colors()[labelOf(piece)] : plain;
        },
        [&](const Bar& bar) {
            const PathOverlay::Piece& piece = path.pieces[bar.item];
            return piece.place ? m_scene.contentOf(piece.rank).nameOf(labelOf(piece)) : piece.name;
        });
}

void RowPainter::paintRank()
{
    if (!m_entry.content) {
        if (m_area.height() < m_painter.fontMetrics().height())
            return;
        m_painter.setPen(m_entry.problem.isEmpty() ? theme().muted : theme().problem);
        const QString state = !m_entry.problem.isEmpty() ? m_entry.problem
                            : m_entry.isLoading          ? QString(Tr::tr("Loading…"))
                                                         : QString(Tr::tr("Unfold to load this rank"));
        return m_painter.drawText(m_area.adjusted(static_cast<int>(m_viewport.left), 0, 0, 0),
                                  Qt::AlignVCenter | Qt::TextSingleLine, state);
    }
    if (m_row.lanes.empty())
        return paintSteps();
    const Matches* matches = m_entry.matches.get();
    const auto colorOfBar = [&colors = m_entry.content->colors(), matches](const Bar& bar) {
        return !matches                    ? colors[bar.label]
             : matches->isMatch[bar.label] ? colorOf(Hue::Input).rgb()
                                           : faded(colors[bar.label], theme().surface.rgb());
    };
    const Lane* waits = m_scene.pairedCalls && !matches ? m_scene.pairedCalls->waitsOf(m_row.rank) : nullptr;
    for (std::size_t place = 0; place < m_row.lanes.size(); ++place) {
        begin(place);
        m_lanes.plot(m_scene.laneOf(m_row, m_row.lanes[place]), colorOfBar);
        if (waits && m_row.lanes[place] == 1)
            m_lanes.plot(*waits, [color = colorOfWaiting()](const Bar&) { return color; });
        m_lanes.paintLine();
    }
}

void RowPainter::paintSteps()
{
    const RankScene& content = *m_entry.content;
    const std::array shades{theme().selection.rgb(), blend(theme().accent, theme().surface, 0.3).rgb()};
    const QRectF target = begin(0);
    m_lanes.plot(content.steps, [&shades](const Bar& bar) { return shades[bar.item % 2]; });
    m_lanes.paintLine();
    if (target.height() < m_painter.fontMetrics().ascent())
        return;
    m_painter.setPen(theme().text);
    // Laying out text takes most of a frame with many steps, so the long form is only tried where it may fit.
    const qsizetype digitWidth = m_painter.fontMetrics().horizontalAdvance('0');
    m_lanes.forEachWideBar(content.steps, [&](const Bar& bar, const QRectF& box) {
        constexpr qsizetype fewestExtraLetters = 10;
        const auto hasRoomFor = [&](qsizetype letters) {
            return static_cast<double>(letters * digitWidth) < box.width();
        };
        QString text = QString::number(content.numberOfStep(bar.item));
        if (!hasRoomFor(text.size()))
            return;
        if (hasRoomFor(text.size() + fewestExtraLetters)) {
            const QString full = Tr::tr("Step %1 · %2").arg(text, formatDuration(bar.end - bar.start));
            text = m_painter.fontMetrics().horizontalAdvance(full) + 8 < box.width() ? full : text;
        }
        m_painter.drawText(box, Qt::AlignCenter, text);
    });
}

void RowPainter::paintBusy(const DeviceTracks& device)
{
    begin(0);
    std::vector<LanePainter::Column> columns = device.busy.sample(m_viewport.window, m_lanes.pixels());
    for (LanePainter::Column& column : columns)
        std::partial_sum(column.begin(), column.end(), column.begin());
    // Computing is of all classes here, so it has the colour of none.
    m_lanes.paintColumns(columns, {theme().muted.rgb(), colorOfWork(Hue::Communication), colorOfWork(Hue::Memory)});

    const QFontMetrics metrics = m_painter.fontMetrics();
    m_painter.setPen(theme().problem);
    m_lanes.forEachWideBar(device.gaps, [&](const Bar& gap, const QRectF& box) {
        const QString length = formatDuration(gap.end - gap.start);
        for (const QString& text : {causeTitle(static_cast<Cause>(gap.label)) + " · " + length, length}) {
            if (metrics.horizontalAdvance(text) + 6 < box.width())
                return m_painter.drawText(box, Qt::AlignCenter, text);
        }
    });
}

void RowPainter::paintSeries(const Outline::Item& item)
{
    const QRectF target = begin(0);
    const CounterSeries::Range all = item.series->range();
    const double floor = std::min(all.least, 0.0);
    const double edge = 1 / target.height();
    const auto shareOf = [&](double value) {
        return (1 - edge) * (value - floor) / std::max(all.most - floor, std::numeric_limits<double>::min());
    };
    const Viewport device{m_viewport.window, 0, static_cast<double>(m_lanes.pixels())};
    std::vector<LanePainter::Column> columns(static_cast<std::size_t>(m_lanes.pixels()));
    for (int x = 0; x < m_lanes.pixels(); ++x) {
        const auto range = item.series->rangeIn({device.timeAt(x), device.timeAt(x + 1)});
        if (range && (item.band || range->most > 0)) // An empty queue stays blank.
            columns[x] = {static_cast<float>(shareOf(range->least)), static_cast<float>(shareOf(range->most) + edge),
                          0};
    }
    const QColor color = item.band ? colorOf(Hue::Compute) : theme().muted;
    m_lanes.paintColumns(columns, {blend(color, theme().surface, 0.25).rgb(), color.rgb(), 0});
}

void RowPainter::paintInstants(const Lane& lane, const QRectF& target)
{
    constexpr double radius = 4;
    const auto bars = lane.visible(m_viewport.window, m_viewport.lengthOf(radius));
    m_painter.setBrush(theme().accent);
    double drawnUntil = -radius;
    for (std::size_t index = 0; index < bars.size(); ++index) {
        const double x = std::round(m_viewport.xOf(bars[index].start));
        if (x < drawnUntil)
            continue;
        drawnUntil = x + radius;
        m_painter.setPen(Qt::NoPen);
        m_painter.drawPolygon(QPolygonF({{-radius, 0}, {0, -radius - 1}, {radius, 0}, {0, radius + 1}})
                                  .translated(x, target.center().y()));
        const double next = index + 1 < bars.size() ? m_viewport.xOf(bars[index + 1].start) : target.right();
        if (const double room = next - x - 2 * radius; room > LanePainter::narrowestNamedBar)
            m_lanes.paintName(m_entry.content->nameOf(bars[index].label),
                              QRectF(x + radius, target.top(), room, target.height()), theme().muted);
    }
}

} // namespace oplens
