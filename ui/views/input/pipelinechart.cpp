#include "ui/views/input/pipelinechart.h"

#include "core/analysis/tables/mindinsight/input.h"
#include "ui/kit/theme/theme.h"
#include "ui/kit/widgets/labels.h"
#include "ui/views/common/cells.h"

#include <QKeyEvent>
#include <QPainter>
#include <QPainterPath>

namespace oplens {

PipelineChart::PipelineChart()
{
    setAccessibleName(tr("The flow of data"));
    setFocusPolicy(Qt::StrongFocus);
}

void PipelineChart::setTree(TableTree tree)
{
    m_tree = std::move(tree);
    m_chosen.reset();
    m_lanes.assign(m_tree.rows().size(), 0);
    m_laneCount = m_columnCount = 0;
    QStringList names;
    for (const std::uint32_t row : m_tree.rows()) {
        m_lanes[row] = m_tree.countUnder(row) == 0 ? m_laneCount++ : m_laneCount;
        m_columnCount = std::max(m_columnCount, m_tree.depthOf(row) + 1);
        names.prepend(TableRow(*m_tree.table(), row).shown(tables::pipeline.name));
    }
    for (const std::uint32_t row : m_tree.rows()) // Its last descendant is its last source.
        m_lanes[row] = (m_lanes[row] + m_lanes[m_tree.branchOf(row).back()]) / 2;
    setAccessibleDescription(names.join(", "));
    setMinimumHeight(std::min(pictureHeight(width()), 2 * boxHeight() + 30));
    update();
}

void PipelineChart::setChosen(std::optional<std::uint32_t> row)
{
    m_chosen = row;
    update();
}

int PipelineChart::pictureHeight(int /*width*/) const
{
    return std::min(m_laneCount, 10) * (boxHeight() + 10);
}

QList<Picture::LegendEntry> PipelineChart::legend() const
{
    return {{tr("Mean use of the queue that the operator fills"), colorOf(Hue::Compute)},
            {tr("Bottleneck"), theme().problem}};
}

QRectF PipelineChart::boxOf(std::uint32_t row, QSize size) const
{
    const double pitch = std::min(240.0, (size.width() - 4.0) / (m_columnCount - 0.2));
    const double lane = std::min(boxHeight() + 16.0, static_cast<double>(size.height()) / m_laneCount);
    const QSizeF box(pitch * 0.8, std::min<double>(boxHeight(), lane * 0.92));
    const QPointF corner((size.width() - pitch * (m_columnCount - 0.2)) / 2, (size.height() - lane * m_laneCount) / 2);
    return {corner
                + QPointF(pitch * (m_columnCount - 1 - m_tree.depthOf(row)),
                          lane * (m_lanes[row] + 0.5) - box.height() / 2),
            box};
}

void PipelineChart::paintPicture(QPainter& painter, QSize size) const
{
    painter.setRenderHint(QPainter::Antialiasing);
    for (const std::uint32_t row : m_tree.rows()) {
        const QRectF box = boxOf(row, size);
        paintBox(painter, row, box);
        if (m_tree.depthOf(row) == 0)
            continue;
        const QRectF next = boxOf(m_tree.parentOf(row), size);
        const QPointF from(box.right(), box.center().y());
        const QPointF tip(next.left() - 1, next.center().y());
        const double bend = (from.x() + tip.x() - 6) / 2;
        QPainterPath path(from);
        path.cubicTo({bend, from.y()}, {bend, tip.y()}, tip - QPointF(6, 0));
        painter.strokePath(path, QPen(theme().faint, 1.5));
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme().faint);
        painter.drawPolygon(QPolygonF({tip, tip + QPointF(-7, -4), tip + QPointF(-7, 4)}));
    }
}

void PipelineChart::paintBox(QPainter& painter, std::uint32_t row, const QRectF& box) const
{
    const TableRow op(*m_tree.table(), row);
    const bool isSlow = op.flag(tables::pipeline.bottleneck);
    painter.setPen(isSlow ? QPen(theme().problem, 1.5) : QPen(theme().border, 1));
    painter.setBrush(isSlow ? blend(theme().problem, theme().surface, 0.09) : theme().window);
    painter.drawRoundedRect(box, 7, 7);

    // A box that is too low keeps its name and its gauge.
    const double line = fontMetrics().height();
    const bool isRoomy = box.height() >= boxHeight() - 4;
    const double margin = box.width() > 110 ? 10 : 4;
    QRectF next(box.left() + margin, box.top() + (isRoomy ? 8 : 1), box.width() - 2 * margin, line);
    const auto write = [&](const QString& text, const QColor& color) {
        painter.setPen(color);
        if (next.bottom() <= box.bottom())
            painter.drawText(next, Qt::AlignVCenter | Qt::TextSingleLine,
                             elidedName(painter.fontMetrics(), text, static_cast<int>(next.width())));
        next.translate(0, line + 2);
    };
    QFont bold = font();
    bold.setBold(true);
    painter.setFont(bold);
    write(op.shown(tables::pipeline.name), isSlow ? theme().problem : theme().text);
    painter.setFont(font());
    const auto workers = static_cast<int>(op.integer(tables::pipeline.numWorkers));
    const QString staff = workers > 1 ? tr("%1 workers").arg(workers) : workers == 1 ? tr("One worker") : QString();
    if (isRoomy)
        write(!isSlow           ? staff
              : staff.isEmpty() ? tr("Bottleneck")
                                : tr("Bottleneck · %1").arg(staff),
              isSlow ? theme().problem : theme().muted);

    const auto percent = op[tables::pipeline.queuePercent].real();
    QRectF gauge(next.left(), std::min(next.top() + 2, box.bottom() - 8), next.width(), 6);
    if (percent) {
        painter.fillRect(gauge, theme().border);
        gauge.setWidth(gauge.width() * std::clamp(*percent / 100, 0.0, 1.0));
        painter.fillRect(gauge, isSlow ? theme().problem : colorOf(Hue::Compute));
    }
    next.translate(0, 11);
    const QString use = op.shown(tables::pipeline.queuePercent);
    write(!percent ? tr("No queue") : next.width() > 130 ? tr("Queue %1 full").arg(use) : use, theme().muted);
}

void PipelineChart::paintEvent(QPaintEvent* event)
{
    Canvas::paintEvent(event);
    if (!m_chosen)
        return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme().accent, 2));
    painter.drawRoundedRect(boxOf(*m_chosen).adjusted(-2.5, -2.5, 2.5, 2.5), 9, 9);
}

std::optional<std::uint32_t> PipelineChart::rowAt(QPointF position) const
{
    const auto row = std::ranges::find_if(m_tree.rows(), [&](std::uint32_t r) { return boxOf(r).contains(position); });
    return row == m_tree.rows().end() ? std::nullopt : std::optional(*row);
}

bool PipelineChart::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return Canvas::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const auto row = rowAt(help->pos());
    const auto& of = tables::pipeline;
    showToolTipAt(*help,
                  row ? linesOf(TableRow(*m_tree.table(), *row),
                                {of.name, of.numWorkers, of.queuePercent, of.cpuPercent, of.bottleneck})
                      : QString(),
                  this);
    return true;
}

void PipelineChart::mousePressEvent(QMouseEvent* event)
{
    if (const auto row = rowAt(event->position()); row && event->button() == Qt::LeftButton)
        emit chosen(*row);
}

void PipelineChart::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (const auto row = rowAt(event->position()))
        emit activated(*row);
}

void PipelineChart::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    const std::vector<std::uint32_t>& rows = m_tree.rows();
    if (m_chosen && (key == Qt::Key_Return || key == Qt::Key_Enter))
        return emit activated(*m_chosen);
    if (rows.empty() || key < Qt::Key_Left || key > Qt::Key_Down)
        return event->ignore();
    if (!m_chosen)
        return emit chosen(rows.back());
    if (key == Qt::Key_Right)
        return emit chosen(m_tree.depthOf(*m_chosen) > 0 ? m_tree.parentOf(*m_chosen) : *m_chosen);
    if (key == Qt::Key_Left)
        return emit chosen(m_tree.branchOf(*m_chosen)[m_tree.countUnder(*m_chosen) > 0 ? 1 : 0]);
    const std::vector<std::uint32_t> siblings = m_tree.childrenOf(m_tree.parentOf(*m_chosen));
    const std::ptrdiff_t place =
        std::ranges::find(siblings, *m_chosen) - siblings.begin() + (key == Qt::Key_Up ? -1 : 1);
    emit chosen(siblings[std::clamp<std::ptrdiff_t>(place, 0, std::ssize(siblings) - 1)]);
}

} // namespace oplens
