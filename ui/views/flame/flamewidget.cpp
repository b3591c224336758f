#include "ui/views/flame/flamewidget.h"

#include "core/analysis/tables/events.h"
#include "core/base/tr.h"
#include "core/base/units.h"
#include "core/model/namesearch.h"
#include "ui/kit/theme/theme.h"
#include "ui/kit/widgets/labels.h"
#include "ui/kit/widgets/layouts.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>

namespace oplens {

FlameTree::FlameTree(TablePtr source, const Search& search)
    : table(std::move(source))
{
    const QRegularExpression expression = search.expression();
    const auto& of = tables::flame;
    const std::size_t name = *table->find(of.name);
    std::vector<std::optional<bool>> isMatch(table->textCount());
    std::unordered_map<std::int64_t, std::size_t> places{{0, 0}};
    for (const TableRow& row : table->rows()) {
        const std::size_t parent = places.at(row.integer(of.parent));
        places[row.integer(of.node)] = nodes.size();
        nodes[parent].children.push_back(nodes.size());
        Node node{row[of.name].text(), row.integer(of.count), row.integer(of.total), parent, nodes[parent].depth + 1};
        auto& verdict = isMatch[*table->textId(row.index(), name)];
        if (!verdict)
            verdict = !search.text.isEmpty() && isFound(search, expression, node.name);
        node.isMatch = *verdict;
        nodes[0].total += parent == 0 ? node.total : 0;
        depth = std::max(depth, node.depth);
        nodes.push_back(std::move(node));
    }

    std::vector<bool> isInMatch(nodes.size());
    Nanos matched = 0;
    for (std::size_t index = 0; index < nodes.size(); ++index) { // Parents come first.
        Node& node = nodes[index];
        matched += node.isMatch && !isInMatch[node.parent] ? node.total : 0;
        isInMatch[index] = node.isMatch || isInMatch[node.parent];
        std::ranges::stable_sort(node.children, std::greater(),
                                 [this](std::size_t child) { return nodes[child].total; });
        Nanos offset = node.offset;
        for (const std::size_t child : node.children)
            nodes[child].offset = std::exchange(offset, offset + nodes[child].total);
    }
    if (!search.text.isEmpty())
        matchedTime = matched;
}

QStringList FlameTree::pathOf(std::size_t node) const
{
    QStringList path;
    for (; node != 0; node = nodes[node].parent)
        path.prepend(toQString(nodes[node].name));
    return path;
}

std::size_t FlameTree::nodeAt(const QStringList& path) const
{
    std::size_t node = 0;
    for (const QString& name : path) {
        const auto& children = nodes[node].children;
        const auto child =
            std::ranges::find(children, name.toStdString(), [this](std::size_t c) { return nodes[c].name; });
        if (child == children.end())
            break;
        node = *child;
    }
    return node;
}

FlameWidget::FlameWidget()
{
    setAccessibleName(tr("Flame graph"));
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void FlameWidget::setTree(FlameTree tree)
{
    const QStringList path = m_tree.pathOf(m_zoomed);
    m_tree = std::move(tree);
    m_zoomed = 0;
    updateScrollRange();
    zoomTo(m_tree.nodeAt(path));
}

void FlameWidget::zoomTo(std::size_t node)
{
    m_zoomed = node;
    if (const QRectF box = boxOf(node); box.top() < 0 || box.bottom() + 3 * rowHeight() > viewport()->height())
        verticalScrollBar()->setValue((m_tree.nodes[node].depth - 3) * rowHeight());
    viewport()->update();
    emit zoomed();
}

void FlameWidget::zoomToNextMatch(int direction)
{
    std::vector<std::size_t> matches;
    for (std::size_t node = 0; node < m_tree.nodes.size(); ++node) {
        if (m_tree.nodes[node].isMatch)
            matches.push_back(node);
    }
    if (matches.empty())
        return;
    std::ranges::stable_sort(matches, std::greater(), [this](std::size_t node) { return m_tree.nodes[node].total; });
    const auto current = std::ranges::find(matches, m_zoomed) - matches.begin();
    zoomTo(matches[static_cast<std::size_t>(
        current == std::ssize(matches) ? 0 : (current + direction + std::ssize(matches)) % std::ssize(matches))]);
}

QRectF FlameWidget::boxOf(std::size_t node) const
{
    return boxOf(node, viewport()->width(), verticalScrollBar()->value());
}

QRectF FlameWidget::boxOf(std::size_t node, double width, int scroll) const
{
    const FlameTree::Node& shown = m_tree.nodes[node];
    const FlameTree::Node& zoomedIn = m_tree.nodes[m_zoomed];
    const auto xOf = [&](Nanos offset) {
        return std::clamp(static_cast<double>(offset - zoomedIn.offset) * width
                              / static_cast<double>(std::max<Nanos>(zoomedIn.total, 1)),
                          0.0, width);
    };
    const double top = shown.depth * rowHeight() - scroll;
    return {QPointF(xOf(shown.offset), top), QPointF(xOf(shown.offset + shown.total), top + rowHeight())};
}

void FlameWidget::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), theme().surface);
    forEachBox(viewport()->rect().translated(0, verticalScrollBar()->value()),
               std::bind_front(&FlameWidget::paintNode, this, std::ref(painter)));
}

void FlameWidget::paintPicture(QPainter& painter, QSize size) const
{
    const int needed = pictureHeight(size.width());
    const bool isCut = needed > size.height();
    const int height = isCut ? (size.height() / rowHeight() - 1) * rowHeight() : needed;
    const int top = std::clamp((m_tree.nodes[m_zoomed].depth - 3) * rowHeight(), 0, needed - height);
    forEachBox({0, top, size.width(), height}, std::bind_front(&FlameWidget::paintNode, this, std::ref(painter)));
    painter.setPen(theme().muted);
    if (isCut)
        painter.drawText(QRect({}, size), Qt::AlignRight | Qt::AlignBottom,
                         tr("Only %1 of %2 levels fit.").arg(height / rowHeight()).arg(needed / rowHeight()));
}

int FlameWidget::pictureHeight(int width) const
{
    int rows = 0;
    forEachBox({0, 0, width, (m_tree.depth + 1) * rowHeight()},
               [&](std::size_t node, const QRectF& /*box*/) { rows = std::max(rows, m_tree.nodes[node].depth + 1); });
    return rows * rowHeight();
}

QList<Picture::LegendEntry> FlameWidget::legend() const
{
    if (m_tree.matchedTime)
        return {{tr("Matches the search"), colorOf(Hue::Input)}};
    return {{tr("Colour only tells names apart.")}};
}

void FlameWidget::forEachBox(const QRect& window, const std::function<void(std::size_t, const QRectF&)>& visit) const
{
    for (std::vector<std::size_t> pending{0}; !pending.empty();) {
        const std::size_t node = pending.back();
        pending.pop_back();
        const QRectF box = boxOf(node, window.width(), window.top());
        if (box.width() < 0.6 || box.top() >= window.height())
            continue;
        if (box.bottom() > 0)
            visit(node, box);
        std::ranges::copy(m_tree.nodes[node].children, std::back_inserter(pending));
    }
}

void FlameWidget::paintNode(QPainter& painter, std::size_t node, const QRectF& box) const
{
    const FlameTree::Node& shown = m_tree.nodes[node];
    const bool isFaded =
        !shown.isMatch && (node == 0 || m_tree.matchedTime || shown.depth < m_tree.nodes[m_zoomed].depth);
    const QColor tint = shown.isMatch ? colorOf(Hue::Input) : node == 0 ? theme().faint : tintOf(shown.name);
    painter.fillRect(box.adjusted(0, 0, box.width() > 3 ? -1 : 0, -1),
                     isFaded ? blend(tint, theme().surface, 0.25) : tint);
    if (box.width() < 30)
        return;
    const QString name = node == 0 ? tr("All") : toQString(shown.name).simplified();
    const QString full = name + " · " + formatDuration(shown.total);
    const int room = static_cast<int>(box.width()) - 8;
    painter.setPen(isFaded ? theme().muted : textOnTint);
    painter.drawText(box.adjusted(4, 0, -2, -1), Qt::AlignVCenter,
                     full.size() <= room && fontMetrics().horizontalAdvance(full) <= room
                         ? full
                         : elidedName(fontMetrics(), name, room));
}

std::optional<std::size_t> FlameWidget::nodeAt(QPointF position) const
{
    for (std::size_t node = 0;;) {
        if (boxOf(node).contains(position))
            return node;
        const auto& children = m_tree.nodes[node].children;
        const auto below = std::ranges::find_if(children, [&](std::size_t child) {
            return boxOf(child).left() <= position.x() && position.x() < boxOf(child).right();
        });
        if (below == children.end())
            return std::nullopt;
        node = *below;
    }
}

void FlameWidget::updateScrollRange()
{
    verticalScrollBar()->setRange(0, std::max(0, (m_tree.depth + 1) * rowHeight() - viewport()->height()));
    verticalScrollBar()->setPageStep(viewport()->height());
    verticalScrollBar()->setSingleStep(rowHeight());
}

void FlameWidget::resizeEvent(QResizeEvent* /*event*/)
{
    updateScrollRange();
}

void FlameWidget::mousePressEvent(QMouseEvent* event)
{
    if (const auto node = nodeAt(event->position()); node && event->button() == Qt::LeftButton)
        zoomTo(*node);
}

void FlameWidget::keyPressEvent(QKeyEvent* event)
{
    const FlameTree::Node& current = m_tree.nodes[m_zoomed];
    const auto& siblings = m_tree.nodes[current.parent].children;
    const auto place = std::ranges::find(siblings, m_zoomed);
    if (event->key() == Qt::Key_Escape || event->key() == Qt::Key_Home)
        zoomTo(0);
    else if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Backspace)
        zoomTo(current.parent);
    else if (event->key() == Qt::Key_Down && !current.children.empty())
        zoomTo(current.children.front());
    else if (event->key() == Qt::Key_Left && m_zoomed != 0 && place != siblings.begin())
        zoomTo(place[-1]);
    else if (event->key() == Qt::Key_Right && m_zoomed != 0 && place + 1 != siblings.end())
        zoomTo(place[1]);
    else
        QAbstractScrollArea::keyPressEvent(event);
}

bool FlameWidget::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QString text;
    if (const auto node = nodeAt(help->pos()); node > 0U) {
        const FlameTree::Node& shown = m_tree.nodes[*node];
        text = toQString(shown.name) + '\n'
             + tr("%1, %2 of all")
                   .arg(formatDuration(shown.total), formatPercent(100.0 * static_cast<double>(shown.total)
                                                                   / static_cast<double>(m_tree.nodes[0].total)));
        if (shown.count > 0)
            text += '\n' + tr("Calls: %1").arg(formatCount(shown.count));
    }
    showToolTipAt(*help, text, viewport());
    return true;
}

} // namespace oplens
