#include "ui/views/memory/memoryflame.h"

#include "core/analysis/analysers/memory/answers.h"
#include "core/analysis/tables/events.h"
#include "core/analysis/tables/memory.h"
#include "core/base/units.h"
#include "ui/kit/widgets/labels.h"
#include "ui/views/memory/historyplot.h"

#include <QHelpEvent>
#include <QPainter>
#include <QScrollBar>

namespace oplens {

MemoryFlame::Data MemoryFlame::Data::of(const Table& nodes, const Search& search)
{
    const auto& of = tables::memoryFlame;
    const auto widths = std::make_shared<Table>(tables::flame);
    std::vector<snapshot::Category> categories(1);
    for (const TableRow& row : nodes.rows()) {
        const QString name = row.integer(of.parent) == 0 ? titleOfCategory(row[of.name].text()) : row.text(of.name);
        widths->addRow({row[of.node], row[of.parent], name.toStdString(), row[of.count], row[of.bytes], Value()});
        categories.push_back(snapshot::categoryNamed(row[of.category].text()).value_or(snapshot::Category::Unknown));
    }
    return {FlameTree(widths, search), std::move(categories)};
}

void MemoryFlame::setData(Data data)
{
    m_categories = std::move(data.categories);
    setTree(std::move(data.tree));
}

QString MemoryFlame::textOf(std::size_t node) const
{
    const FlameTree::Node& shown = tree().nodes[node];
    return formatBytes(shown.total) + " · " + (node == 0 ? tr("All") : toQString(shown.name).simplified());
}

void MemoryFlame::paintNodes(QPainter& painter, const QTransform& onto) const
{
    for (std::size_t node = 0; node < m_categories.size(); ++node) {
        const QRectF box = onto.mapRect(boxOf(node)).adjusted(0, 0, -1, -1);
        if (box.width() < 0.5)
            continue;
        const bool isFaded = node == 0 || (tree().matchedTime && !tree().nodes[node].isMatch);
        const QColor hue = node == 0 ? theme().faint : colorOf(hueOfCategory(m_categories[node]));
        painter.fillRect(box, isFaded ? blend(hue, theme().surface, 0.25) : blend(hue, Qt::white, 0.55));
        painter.setPen(isFaded ? theme().muted : textOnTint);
        if (box.width() > 40)
            painter.drawText(box.adjusted(4, 0, 0, 0), Qt::AlignVCenter,
                             fontMetrics().elidedText(textOf(node), Qt::ElideRight, qRound(box.width()) - 6));
    }
}

void MemoryFlame::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), theme().surface);
    paintNodes(painter, {});
}

void MemoryFlame::paintPicture(QPainter& painter, QSize size) const
{
    painter.save();
    painter.setClipRect(QRect({}, size), Qt::IntersectClip);
    paintNodes(painter, QTransform::fromScale(static_cast<double>(size.width()) / std::max(viewport()->width(), 1), 1)
                            .translate(0, verticalScrollBar()->value()));
    painter.restore();
}

bool MemoryFlame::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return FlameWidget::viewportEvent(event);
    const auto& help = static_cast<QHelpEvent&>(*event);
    QString text;
    for (std::size_t node = 1; node < m_categories.size() && text.isEmpty(); ++node) {
        if (boxOf(node).contains(help.pos()))
            text = textOf(node) + '\n' + tr("Blocks: %1").arg(formatCount(tree().nodes[node].count));
    }
    showToolTipAt(help, text, viewport());
    return true;
}

} // namespace oplens
