#include "ui/kit/charts/heatmap.h"

#include "ui/kit/charts/chartdata.h"
#include "ui/kit/widgets/labels.h"

#include <QKeyEvent>
#include <QPainter>

#include <cmath>

namespace oplens {
namespace {

constexpr double widestHeatCell = 130;
constexpr double tallestHeatCell = 56;

QColor textOn(const QColor& background)
{
    return qGray(background.rgb()) < 130 ? QColor(Qt::white) : textOnTint;
}

int widestOf(const QFontMetrics& metrics, const QStringList& labels)
{
    return labels.isEmpty() ? 0 : metrics.horizontalAdvance(std::ranges::max(labels, {}, &QString::size));
}

} // namespace

/// Where cells lie in a picture of one size.
class HeatMap::Grid {
public:
    Grid(const HeatMap& map, QSize size)
        : line(map.fontMetrics().height())
        , width(size.width())
        , m_data(map.m_data)
        , m_rows(static_cast<int>(m_data.rows.size()))
        , m_columns(static_cast<int>(m_data.columns.size()))
    {
        const double left = line + 4 + std::min(map.m_widestRow, size.width() / 4) + 8;
        plot = QRectF(left, line + 10, std::clamp(size.width() - left - 2, 1.0, widestHeatCell * m_columns),
                      std::clamp(size.height() - 3 * line - 16, 1.0, tallestHeatCell * m_rows));
        cell = {plot.width() / m_columns, plot.height() / m_rows};
        blocks = {std::clamp(static_cast<int>(plot.width() / 2), 1, m_columns),
                  std::clamp(static_cast<int>(plot.height() / 2), 1, m_rows)};
    }

    QRectF boxOf(HeatCell at) const
    {
        return {plot.topLeft() + QPointF(at.column * cell.width(), at.row * cell.height()), cell};
    }

    /// The first and the last cell of a block.
    std::pair<HeatCell, HeatCell> cellsOf(QPoint block) const
    {
        const auto firstOf = [this](int x, int y) {
            return HeatCell{static_cast<int>(std::int64_t(y) * m_rows / blocks.height()),
                            static_cast<int>(std::int64_t(x) * m_columns / blocks.width())};
        };
        const HeatCell next = firstOf(block.x() + 1, block.y() + 1);
        return {firstOf(block.x(), block.y()), {next.row - 1, next.column - 1}};
    }

    HeatCell shownIn(QPoint block) const
    {
        const auto [first, last] = cellsOf(block);
        return m_data.worstIn(first, last);
    }

    std::optional<QPoint> blockAt(QPointF position) const
    {
        const QPointF inside = position - plot.topLeft();
        const QPoint block(static_cast<int>(std::floor(inside.x() / plot.width() * blocks.width())),
                           static_cast<int>(std::floor(inside.y() / plot.height() * blocks.height())));
        return QRect({}, blocks).contains(block) ? std::optional(block) : std::nullopt;
    }

    double line;
    double width;
    QRectF plot;
    QSizeF cell;
    QSize blocks;

private:
    const HeatMapData& m_data;
    int m_rows;
    int m_columns;
};

HeatMap::HeatMap(const QString& accessibleName)
{
    setAccessibleName(accessibleName);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumHeight(130);
}

void HeatMap::setData(HeatMapData data)
{
    m_data = std::move(data);
    m_scale = HeatScale(m_data);
    m_widestRow = widestOf(fontMetrics(), m_data.rows);
    m_widestColumn = widestOf(fontMetrics(), m_data.columns);
    m_blocks = {};
    setChosen({});
}

void HeatMap::setChosen(std::optional<HeatCell> cell)
{
    const HeatCell last{static_cast<int>(m_data.rows.size()) - 1, static_cast<int>(m_data.columns.size()) - 1};
    const bool exists = cell && QRect(0, 0, last.column + 1, last.row + 1).contains(cell->column, cell->row);
    m_chosen = exists && !m_data.values.empty() ? cell : std::nullopt;
    setAccessibleDescription(m_data.values.empty() ? QString()
                             : m_chosen            ? m_data.describe(*m_chosen)
                                        : tr("The worst cell: %1").arg(m_data.describe(m_data.worstIn({}, last))));
    update();
}

QRectF HeatMap::boxOf(HeatCell cell) const
{
    return Grid(*this, size()).boxOf(cell);
}

int HeatMap::pictureHeight(int /*width*/) const
{
    const int margins = 3 * fontMetrics().height() + 16;
    return m_data.values.empty() ? 0 : margins + std::min(static_cast<int>(m_data.rows.size()) * 40, 520);
}

void HeatMap::paintPicture(QPainter& painter, QSize size) const
{
    constexpr std::size_t mostShapes = 4096;
    const Grid grid(*this, size);
    if (m_data.values.size() <= mostShapes && grid.cell.width() >= 2 && grid.cell.height() >= 2)
        paintCells(painter, grid);
    else
        paintBlocks(painter, grid);
    paintLabels(painter, grid);
    paintScale(painter, grid);

    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(Qt::white, 1));
    painter.setBrush(QColor(0xd55e00));
    for (const HeatCell cell : m_data.marked) {
        const QRectF box = grid.boxOf(cell);
        const QPointF at = box.width() > 24 && box.height() > 16 ? box.topRight() + QPointF(-9, 9) : box.center();
        painter.drawPolygon(QPolygonF({at + QPointF(-5, -4), at + QPointF(5, -4), at + QPointF(0, 5)}));
    }
}

void HeatMap::paintCells(QPainter& painter, const Grid& grid) const
{
    const double gap = std::min(grid.cell.width(), grid.cell.height()) >= 9 ? 1 : 0;
    const int widestText = std::max(fontMetrics().horizontalAdvance(m_data.textOf(m_scale.low())),
                                    fontMetrics().horizontalAdvance(m_data.textOf(m_scale.high())));
    const bool textFits = grid.cell.height() >= grid.line + 2 && grid.cell.width() >= widestText + 12;
    for (int row = 0; row < m_data.rows.size(); ++row) {
        for (int column = 0; column < m_data.columns.size(); ++column) {
            const double value = m_data.at({row, column});
            const QRectF exact = grid.boxOf({row, column});
            const QRectF box(QPointF(exact.topLeft().toPoint()), exact.bottomRight().toPoint() - QPointF(gap, gap));
            const QColor color = m_scale.colorOf(value);
            painter.fillRect(box, color);
            if (textFits) {
                painter.setPen(std::isfinite(value) ? textOn(color) : theme().faint);
                painter.drawText(box, Qt::AlignCenter, std::isfinite(value) ? m_data.textOf(value) : "–");
            }
        }
    }
}

void HeatMap::paintBlocks(QPainter& painter, const Grid& grid) const
{
    if (m_blocks.size() != grid.blocks || m_blocksSurface != theme().surface) {
        m_blocksSurface = theme().surface;
        m_blocks = QImage(grid.blocks, QImage::Format_RGB32);
        for (int y = 0; y < grid.blocks.height(); ++y) {
            auto* pixels = reinterpret_cast<QRgb*>(m_blocks.scanLine(y));
            for (int x = 0; x < grid.blocks.width(); ++x)
                pixels[x] = m_scale.colorOf(m_data.at(grid.shownIn({x, y}))).rgb();
        }
    }
    // Enlarged here, since viewers of SVG and PDF would blur one block into the next.
    painter.drawImage(grid.plot, m_blocks.scaled(grid.plot.size().toSize()));
}

void HeatMap::paintLabels(QPainter& painter, const Grid& grid) const
{
    const auto strideOf = [](double needed, double each) { return roundStep(std::llround(std::ceil(needed / each))); };
    const double line = grid.line;
    painter.setPen(theme().muted);
    const double rowWidth = grid.plot.left() - line - 12;
    const std::int64_t rowStride = strideOf(grid.cell.height() >= line ? line : 1.5 * line, grid.cell.height());
    for (int row = 0; row < m_data.rows.size(); row += static_cast<int>(rowStride)) {
        painter.drawText(QRectF(line + 4, grid.boxOf({row, 0}).center().y() - line / 2, rowWidth, line),
                         Qt::AlignRight | Qt::AlignVCenter | Qt::TextSingleLine,
                         m_widestRow > rowWidth ? elidedName(fontMetrics(), m_data.rows[row], qRound(rowWidth))
                                                : m_data.rows[row]);
    }
    const int columnWidth = std::min(m_widestColumn + 2, qRound(widestHeatCell) - 10);
    const std::int64_t columnStride = strideOf(columnWidth + 8, grid.cell.width());
    for (int column = 0; column < m_data.columns.size(); column += static_cast<int>(columnStride)) {
        const QRectF box(grid.boxOf({0, column}).center().x() - columnWidth / 2.0, grid.plot.bottom() + 3, columnWidth,
                         line);
        if (box.right() <= grid.width)
            painter.drawText(box, Qt::AlignCenter | Qt::TextSingleLine,
                             elidedName(fontMetrics(), m_data.columns[column], columnWidth));
    }
    painter.drawText(QRectF(grid.plot.left(), grid.plot.bottom() + line + 4, grid.plot.width(), line),
                     Qt::AlignCenter | Qt::TextDontClip, m_data.columnTitle);
    painter.save();
    painter.translate(0, grid.plot.bottom());
    painter.rotate(-90);
    painter.drawText(QRectF(0, 0, grid.plot.height(), line), Qt::AlignCenter | Qt::TextDontClip, m_data.rowTitle);
    painter.restore();
}

void HeatMap::paintScale(QPainter& painter, const Grid& grid) const
{
    constexpr int shades = 32;
    double x = 1;
    const auto write = [&](const QString& text, double gap) {
        painter.drawText(QRectF(x, 0, grid.width - x, grid.line), Qt::AlignVCenter | Qt::TextSingleLine, text);
        x += fontMetrics().horizontalAdvance(text) + gap;
    };
    painter.setPen(theme().muted);
    write(m_data.valueTitle, 14);
    const bool hasRange = m_scale.high() > m_scale.low();
    if (hasRange)
        write(m_data.textOf(m_scale.low()), 6);
    for (int shade = 0; shade < (hasRange ? shades : 3); ++shade, x += 3) {
        painter.fillRect(QRectF(x, std::round(grid.line / 2 - 4.5), 3, 9),
                         m_scale.colorOf(std::lerp(m_scale.low(), m_scale.high(), shade / (shades - 1.0))));
    }
    x += 6;
    write(m_data.textOf(m_scale.high()), 14);
    if (grid.blocks != QSize(static_cast<int>(m_data.columns.size()), static_cast<int>(m_data.rows.size())))
        write(m_data.isLowWorse ? tr("Each dot shows the lowest of its cells.")
                                : tr("Each dot shows the highest of its cells."),
              0);
}

void HeatMap::paintEvent(QPaintEvent* event)
{
    Canvas::paintEvent(event);
    if (!m_chosen)
        return;
    QRectF frame = boxOf(*m_chosen);
    const QSizeF missing = (QSizeF(8, 8) - frame.size()).expandedTo({0, 0}) / 2;
    frame.adjust(-missing.width(), -missing.height(), missing.width() - 1, missing.height() - 1);
    QPainter painter(this);
    painter.setPen(QPen(theme().surface, 4, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    painter.drawRect(frame.toRect());
    painter.setPen(QPen(theme().text, 2, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    painter.drawRect(frame.toRect());
}

bool HeatMap::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip || m_data.values.empty())
        return Canvas::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const Grid grid(*this, size());
    QString text;
    if (const auto block = grid.blockAt(help->pos())) {
        const auto [first, last] = grid.cellsOf(*block);
        text = m_data.describe(grid.shownIn(*block));
        if (first != last)
            text +=
                '\n' + tr("The worst of %1 cells").arg((last.row - first.row + 1) * (last.column - first.column + 1));
    }
    showToolTipAt(*help, text, this);
    return true;
}

void HeatMap::choose(HeatCell cell)
{
    setChosen(cell);
    emit chosen(cell.row, cell.column);
}

void HeatMap::mousePressEvent(QMouseEvent* event)
{
    if (m_data.values.empty() || event->button() != Qt::LeftButton)
        return;
    const Grid grid(*this, size());
    if (const auto block = grid.blockAt(event->position())) {
        const HeatCell cell = grid.shownIn(*block);
        choose(cell);
        emit clicked(cell.row, cell.column);
    }
}

void HeatMap::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (m_data.values.empty() || event->button() != Qt::LeftButton)
        return;
    const Grid grid(*this, size());
    if (const auto block = grid.blockAt(event->position())) {
        const HeatCell cell = grid.shownIn(*block);
        emit activated(cell.row, cell.column);
    }
}

void HeatMap::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    if (m_chosen && (key == Qt::Key_Return || key == Qt::Key_Enter))
        return emit activated(m_chosen->row, m_chosen->column);
    const int rows = static_cast<int>(m_data.rows.size());
    const int columns = static_cast<int>(m_data.columns.size());
    const int page = std::max(rows / 10, 1);
    const QMap<int, QPoint> moves{{Qt::Key_Left, {-1, 0}},       {Qt::Key_Right, {1, 0}},
                                  {Qt::Key_Up, {0, -1}},         {Qt::Key_Down, {0, 1}},
                                  {Qt::Key_Home, {-columns, 0}}, {Qt::Key_End, {columns, 0}},
                                  {Qt::Key_PageUp, {0, -page}},  {Qt::Key_PageDown, {0, page}}};
    if (m_data.values.empty() || !moves.contains(key))
        return event->ignore();
    if (!m_chosen) // Among a million cells, that is the one to start from.
        return choose(m_data.worstIn({}, {rows - 1, columns - 1}));
    choose({std::clamp(m_chosen->row + moves[key].y(), 0, rows - 1),
            std::clamp(m_chosen->column + moves[key].x(), 0, columns - 1)});
}

} // namespace oplens
