#include "ui/views/memory/segmentmap.h"

#include "core/analysis/analysers/memory/answers.h"
#include "core/base/units.h"
#include "ui/kit/widgets/labels.h"
#include "ui/views/memory/historypainter.h"

#include <QKeyEvent>
#include <QPainter>

#include <set>

namespace oplens {
namespace {

QColor colorOfGap(bool isPrivate)
{
    return isPrivate ? blend(colorOf(Hue::Memory), theme().surface, 0.55) : blend(theme().faint, theme().surface, 0.2);
}

} // namespace

/// One long tape of bytes, cut into rows.
class SegmentMap::Rows {
public:
    Rows(QSize size, int line, Interval window)
        : m_top(line + 6)
        , m_width(std::max(size.width(), 1))
        , m_count(std::max((size.height() - m_top) / (line + 6), 1))
        , m_pitch(std::max((size.height() - m_top) / m_count, 4))
        , m_tape{window, 0, static_cast<double>(m_width) * m_count}
    {
    }

    const Viewport& tape() const { return m_tape; }
    int width() const { return m_width; }
    double alongAt(QPointF position) const
    {
        return std::clamp(std::floor((position.y() - m_top) / m_pitch), 0.0, m_count - 1.0) * m_width + position.x();
    }
    int pixelOf(std::int64_t byte) const { return qRound(std::clamp(m_tape.xOf(byte), 0.0, m_tape.width)); }
    /// One for each row that the pixels from `begin` to `end` lie in.
    std::vector<QRect> boxesOf(int begin, int end) const
    {
        std::vector<QRect> boxes;
        for (; begin < end; begin += boxes.back().width())
            boxes.emplace_back(begin % m_width, m_top + begin / m_width * m_pitch,
                               std::min(end - begin, m_width - begin % m_width), m_pitch - 4);
        return boxes;
    }

private:
    int m_top;
    int m_width;
    int m_count;
    int m_pitch;
    Viewport m_tape;
};

SegmentMap::SegmentMap()
{
    setAccessibleName(tr("Segments and blocks"));
    setFocusPolicy(Qt::StrongFocus);
    setMinimumHeight(4 * fontMetrics().height());
}

void SegmentMap::setSegments(std::shared_ptr<const snapshot::History> history, snapshot::Layout layout,
                             std::int64_t request)
{
    const bool wasZoomed = history == m_history && !m_regions.empty() && m_window.length() < m_starts.back();
    m_history = std::move(history);
    m_regions = std::move(layout.regions);
    std::ranges::stable_sort(m_regions, {}, [](const Region& region) { return region.segment.isPrivate; });
    std::int64_t reserved = 0;
    for (const Region& region : m_regions)
        reserved += region.segment.size;
    m_request = request <= reserved ? request : 0; // A larger one would crowd out the segments.
    m_starts = {m_request};
    for (const Region& region : m_regions)
        m_starts.push_back(m_starts.back() + region.segment.size);
    showBytes(wasZoomed ? m_window : Interval{0, m_starts.back()});
}

void SegmentMap::setSelected(std::optional<snapshot::AllocationId> allocation)
{
    m_selected = allocation;
    update();
}

void SegmentMap::showBytes(Interval window)
{
    constexpr std::int64_t least = 16 << 10;
    m_window = keptInside({window.begin, std::max(window.end, window.begin + least)}, {0, m_starts.back()});
    update();
}

SegmentMap::Rows SegmentMap::rowsIn(QSize size) const
{
    return {size, fontMetrics().height(), m_window};
}

QColor SegmentMap::colorOfPiece(const Region& region, const Piece& piece) const
{
    if (!piece.allocation)
        return colorOfGap(region.segment.isPrivate);
    return piece.allocation == m_selected
             ? theme().text
             : colorOf(hueOfCategory(m_history->allocations()[*piece.allocation].category));
}

void SegmentMap::paintLegend(QPainter& painter, int width) const
{
    std::vector<std::pair<QString, QColor>> entries{{tr("Unused"), colorOfGap(false)}};
    if (m_regions.back().segment.isPrivate)
        entries.emplace_back(tr("Unused in private pools"), colorOfGap(true));
    std::set<snapshot::Category> used;
    for (const Region& region : m_regions) {
        for (const Piece& piece : region.pieces) {
            if (piece.allocation)
                used.insert(m_history->allocations()[*piece.allocation].category);
        }
    }
    for (const snapshot::Category category : used)
        entries.emplace_back(titleOfCategory(nameOf(category)), colorOf(hueOfCategory(category)));
    paintLegendRow(painter, fontMetrics(), width, entries);
}

void SegmentMap::paintPicture(QPainter& painter, QSize size) const
{
    paintLegend(painter, size.width());
    const Rows rows = rowsIn(size);
    const auto fill = [&](int begin, int end, const QColor& color, auto words) {
        const std::vector<QRect> boxes = rows.boxesOf(begin, end);
        for (const QRect& box : boxes)
            painter.fillRect(box, color);
        if (end - begin < 50)
            return;
        const QRect widest = std::ranges::max(boxes, {}, &QRect::width);
        painter.setPen(qGray(color.rgb()) < 125 ? QColor(Qt::white) : textOnTint);
        if (const QString text = words(); fontMetrics().horizontalAdvance(text) < widest.width() - 6)
            painter.drawText(widest, Qt::AlignCenter, text);
    };
    fill(rows.pixelOf(0), rows.pixelOf(m_request) - 3, theme().problem,
         [this] { return tr("The request: %1").arg(formatBytes(m_request)); });
    for (std::size_t place = 0; place < m_regions.size(); ++place) {
        const int begin = rows.pixelOf(m_starts[place]);
        const int end = rows.pixelOf(m_starts[place + 1]);
        const int last = end - begin > 12 ? end - 3 : end; // A space parts it from the next segment.
        for (const Piece& piece : begin < end ? std::span(m_regions[place].pieces) : std::span<const Piece>()) {
            const int left = rows.pixelOf(m_starts[place] + piece.offset);
            const int right = std::min(rows.pixelOf(m_starts[place] + piece.offset + piece.size), last);
            fill(left, right - left > 6 && right < last ? right - 1 : right, colorOfPiece(m_regions[place], piece),
                 [&piece] { return formatBytes(piece.size); });
        }
        for (const QRect& box : rows.boxesOf(begin, last))
            painter.fillRect(QRect(box.left(), box.bottom() - 1, box.width(), 2), theme().muted);
    }
}

std::pair<const SegmentMap::Region*, const SegmentMap::Piece*> SegmentMap::pieceAt(QPointF position) const
{
    const Rows rows = rowsIn(size());
    const std::int64_t byte = rows.tape().timeAt(rows.alongAt(position));
    const auto next = std::ranges::upper_bound(m_starts, byte);
    if (next == m_starts.begin() || next == m_starts.end())
        return {};
    const Region& region = m_regions[static_cast<std::size_t>(next - m_starts.begin() - 1)];
    const auto after = std::ranges::upper_bound(region.pieces, byte - next[-1], {}, &Piece::offset);
    return {&region, after == region.pieces.begin() ? nullptr : &after[-1]};
}

QString SegmentMap::toolTipAt(QPointF position) const
{
    const auto [region, piece] = pieceAt(position);
    if (!piece)
        return {};
    const snapshot::Segment& segment = region->segment;
    QStringList lines{
        tr("%1: %2").arg(piece->allocation ? titleOfAllocation(*m_history, *piece->allocation) : tr("Unused"),
                         formatBytes(piece->size)),
        tr("In a segment of %1 at 0x%2, with %3 unused")
            .arg(formatBytes(segment.size), QString::number(segment.address, 16), formatBytes(region->free)),
        tr("%1: %2").arg(tr("Stream"), QString::number(m_history->snapshot().streams[segment.stream]))};
    if (segment.isPrivate)
        lines << tr("Private pool");
    return lines.join('\n');
}

bool SegmentMap::event(QEvent* event)
{
    if (event->type() == QEvent::ToolTip && !m_regions.empty()) {
        const auto& help = static_cast<QHelpEvent&>(*event);
        showToolTipAt(help, toolTipAt(help.pos()), this);
        return true;
    }
    return QWidget::event(event);
}

void SegmentMap::mousePressEvent(QMouseEvent* event)
{
    const Piece* piece = m_regions.empty() ? nullptr : pieceAt(event->position()).second;
    if (piece && piece->allocation && event->button() == Qt::LeftButton)
        emit chosen(*piece->allocation);
}

void SegmentMap::wheelEvent(QWheelEvent* event)
{
    if (m_regions.empty())
        return event->ignore();
    const Rows rows = rowsIn(size());
    const int turn = event->angleDelta().y();
    showBytes(event->modifiers().testFlag(Qt::ControlModifier)
                  ? rows.tape().zoomed(std::pow(0.998, turn), rows.alongAt(event->position()))
                  : rows.tape().panned(-turn / 120.0 * rows.width()));
}

void SegmentMap::chooseNeighbour(int direction)
{
    std::vector<snapshot::AllocationId> inOrder;
    for (const Region& region : m_regions) {
        for (const Piece& piece : region.pieces) {
            if (piece.allocation)
                inOrder.push_back(*piece.allocation);
        }
    }
    const auto current = std::ranges::find_if(inOrder, [this](snapshot::AllocationId id) { return id == m_selected; });
    const std::ptrdiff_t place = current == inOrder.end() ? 0 : current - inOrder.begin() + direction;
    if (place >= 0 && place < std::ssize(inOrder))
        emit chosen(inOrder[static_cast<std::size_t>(place)]);
}

void SegmentMap::keyPressEvent(QKeyEvent* event)
{
    const int key = m_regions.empty() || event->modifiers() != Qt::NoModifier ? 0 : event->key();
    const Rows rows = rowsIn(size());
    if (key == Qt::Key_W || key == Qt::Key_S)
        showBytes(rows.tape().zoomed(key == Qt::Key_W ? 0.5 : 2, rows.tape().width / 2));
    else if (key == Qt::Key_A || key == Qt::Key_D)
        showBytes(rows.tape().panned(key == Qt::Key_A ? -rows.width() : rows.width()));
    else if (key == Qt::Key_Left || key == Qt::Key_Right)
        chooseNeighbour(key == Qt::Key_Left ? -1 : 1);
    else if (key == Qt::Key_Escape && m_window.length() < m_starts.back())
        showBytes({0, m_starts.back()});
    else
        event->ignore();
}

} // namespace oplens
