#include "ui/views/hangs/standingcanvas.h"

#include "ui/kit/widgets/labels.h"

#include <QMouseEvent>
#include <QScopedValueRollback>

namespace oplens {

QString briefCallOf(const TableRow& row, const tables::FlightCall& of)
{
    const QString name = row.text(of.collective);
    const QString operation = name.mid(name.indexOf(':') + 1);
    return row.has(of.sequence) ? QString("%1 #%2").arg(operation, row.shown(of.sequence)) : operation;
}

QString ranksTitleOf(const QString& ranks)
{
    const bool isOne = !ranks.contains(',') && !ranks.contains('-');
    return (isOne ? StandingCanvas::tr("Rank %1") : StandingCanvas::tr("Ranks %1")).arg(ranks);
}

StandingCanvas::StandingCanvas(const QString& accessibleName)
{
    setAccessibleName(accessibleName);
}

void StandingCanvas::setChosen(std::optional<qint64> standing)
{
    m_chosen = standing;
    update();
}

void StandingCanvas::setTable(TablePtr table)
{
    m_table = std::move(table);
    setFixedHeight(pictureHeight(width()));
    update();
}

void StandingCanvas::paintEvent(QPaintEvent* event)
{
    const QScopedValueRollback onScreen(m_isOnScreen, true);
    Canvas::paintEvent(event);
}

void StandingCanvas::resizeEvent(QResizeEvent* /*event*/)
{
    setFixedHeight(pictureHeight(width()));
}

std::optional<TableRow> StandingCanvas::rowAt(QPointF position) const
{
    for (const Box& box : m_table ? boxes(size()) : std::vector<Box>()) {
        if (box.row && box.rect.contains(position))
            return (*m_table)[*box.row];
    }
    return std::nullopt;
}

bool StandingCanvas::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return Canvas::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const auto row = rowAt(help->pos());
    showToolTipAt(*help, row ? describe(*row) : QString(), this);
    return true;
}

void StandingCanvas::mousePressEvent(QMouseEvent* event)
{
    if (const auto row = rowAt(event->position()); row && event->button() == Qt::LeftButton)
        emit chosen(row->integer(tables::hangRanks.standing));
}

} // namespace oplens
