#include "ui/kit/tables/treetable.h"

#include "ui/kit/theme/theme.h"
#include "ui/kit/widgets/labels.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace oplens {

class TreeTable::Delegate final : public QStyledItemDelegate {
public:
    explicit Delegate(TreeTable& table)
        : QStyledItemDelegate(&table)
        , m_table(table)
    {
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const std::uint32_t row = m_table.content().rows[index.row()];
        const QRect handle = m_table.handleOf(index.row());
        if (option.state & QStyle::State_Selected)
            painter->fillRect(option.rect, theme().selection);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        if (m_table.tree().countUnder(row) > 0) {
            const QTransform place = QTransform::fromTranslate(QRectF(handle).center().x(), QRectF(handle).center().y())
                                         .rotate(m_table.isOpen(row) ? 90 : 0);
            painter->setPen(QPen(theme().muted, 1.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
            painter->drawPolyline(place.map(QPolygonF({{-2, -4}, {2, 0}, {-2, 4}})));
        }
        QRect box = option.rect.adjusted(0, 0, -7, 0);
        box.setLeft(handle.right() + 1);
        const bool isMarked = std::ranges::binary_search(m_table.m_marked, row);
        if (isMarked) {
            m_sign.paint(painter, QRect(box.left(), box.center().y() - 7, 15, 15));
            box.setLeft(box.left() + 19);
        }
        painter->setPen(isMarked ? theme().problem : theme().text);
        painter->drawText(box, Qt::AlignVCenter | Qt::TextSingleLine,
                          elidedName(option.fontMetrics, index.data().toString(), box.width()));
        painter->restore();
    }

private:
    const TreeTable& m_table;
    QIcon m_sign = icon("warning");
};

TreeTable::TreeTable(ConfigManager& config, const QString& accessibleName)
    : TableView(config, accessibleName)
{
    setItemDelegateForColumn(0, new Delegate(*this));
    setAccessibleDescription(tr("A tree. Right opens a row, Left closes it, and * opens all under it."));
    connect(this, &TableView::sortRequested, this, &TreeTable::sortBy);
}

void TreeTable::setTree(TableTree tree, const Layout& layout, int openLevels)
{
    m_sorting.cancel();
    std::optional<std::uint32_t> selected;
    if (const auto old = currentRow()) {
        const auto same =
            std::ranges::find(tree.rows(), m_tree->keyOf(*old), std::bind_front(&TableTree::keyOf, &tree));
        selected = same == tree.rows().end() ? std::nullopt : std::optional(*same);
    }
    m_tree = std::make_shared<TableTree>(std::move(tree));
    m_treeLayout = layout;
    m_openLevels = openLevels;
    m_marked.clear();
    listOpenRows(selected);

    const auto& sort = m_tree->sort();
    if (m_chosenSort && (!sort || sort->column != m_chosenSort->column || sort->ascending != m_chosenSort->ascending))
        sortBy(*m_chosenSort);
}

void TreeTable::setMarkedRows(std::vector<std::uint32_t> rows)
{
    m_marked = std::move(rows);
    std::ranges::sort(m_marked);
    viewport()->update();
}

void TreeTable::sortBy(const Sort& sort)
{
    m_chosenSort = sort;
    m_sorting.start([tree = m_tree, sort](Task&) { return Result<TableTree>(tree->sorted(sort)); },
                    [this](Result<TableTree> sorted) {
                        if (!sorted)
                            return;
                        m_tree = std::make_shared<TableTree>(std::move(*sorted));
                        listOpenRows(currentRow());
                    });
}

bool TreeTable::isOpen(std::uint32_t row) const
{
    return m_tree->countUnder(row) > 0 && m_folding.value(m_tree->keyOf(row), m_tree->depthOf(row) < m_openLevels);
}

void TreeTable::listOpenRows(std::optional<std::uint32_t> selected)
{
    const std::vector<std::uint32_t>& all = m_tree->rows();
    std::vector<std::uint32_t> listed;
    for (std::size_t place = 0; place < all.size();
         place += isOpen(all[place]) ? 1 : m_tree->countUnder(all[place]) + 1)
        listed.push_back(all[place]);
    setContent({m_tree->table(), std::move(listed), m_tree->sort()}, m_treeLayout);
    if (selected)
        selectWhere([selected](std::uint32_t row) { return row == *selected; });
}

/// A selected row that has been folded away hands the selection to the row that hides it.
void TreeTable::refold()
{
    if (!m_tree->table())
        return;
    const auto before = currentRow();
    auto selected = before;
    for (auto above = before.value_or(TableTree::noRow); above != TableTree::noRow; above = m_tree->parentOf(above))
        selected = isOpen(above) ? selected : above;
    const int scrolled = verticalScrollBar()->value();
    listOpenRows(selected);
    updateGeometries();
    verticalScrollBar()->setValue(scrolled);
    if (selected != before)
        emit picked();
}

void TreeTable::setOpen(std::uint32_t row, bool open)
{
    m_folding[m_tree->keyOf(row)] = open;
    refold();
}

void TreeTable::openAll()
{
    m_folding.clear();
    m_openLevels = std::numeric_limits<int>::max();
    refold();
}

void TreeTable::closeAll()
{
    m_folding.clear();
    m_openLevels = 0;
    refold();
}

void TreeTable::revealRow(std::uint32_t row)
{
    for (auto above = m_tree->parentOf(row); above != TableTree::noRow; above = m_tree->parentOf(above))
        m_folding[m_tree->keyOf(above)] = true;
    listOpenRows(row);
    updateGeometries();
    scrollTo(currentIndex());
}

void TreeTable::pick(std::uint32_t row)
{
    selectWhere([row](std::uint32_t other) { return other == row; });
    scrollTo(currentIndex());
    emit picked();
}

QRect TreeTable::handleOf(int place) const
{
    constexpr int indent = 14;
    const QRect cell = visualRect(model()->index(place, 0));
    // Names stay legible however deep the tree is.
    const int depth = std::min(m_tree->depthOf(content().rows[place]), cell.width() * 3 / 5 / indent);
    return {cell.left() + 2 + depth * indent, cell.top(), 18, cell.height()};
}

ShownTable TreeTable::shownTable() const
{
    ShownTable shown = TableView::shownTable();
    shown.rows = m_tree->rows(); // Folding is a way to look, and no filter.
    for (const std::uint32_t row : shown.rows)
        shown.depths.push_back(m_tree->depthOf(row));
    return shown;
}

void TreeTable::keyPressEvent(QKeyEvent* event)
{
    const auto row = currentRow();
    if (!row || (event->modifiers() & (Qt::ControlModifier | Qt::AltModifier)))
        return TableView::keyPressEvent(event);
    const int key = event->key();
    const bool canOpen = m_tree->countUnder(*row) > 0 && !isOpen(*row);
    const bool toggles = key == Qt::Key_Space
                      || (canOpen ? key == Qt::Key_Right || key == Qt::Key_Plus
                                  : isOpen(*row) && (key == Qt::Key_Left || key == Qt::Key_Minus));
    if (toggles) {
        setOpen(*row, canOpen);
    } else if (key == Qt::Key_Asterisk) {
        for (const std::uint32_t under : m_tree->branchOf(*row)) {
            if (m_tree->countUnder(under) > 0)
                m_folding[m_tree->keyOf(under)] = true;
        }
        refold();
    } else if (key == Qt::Key_Right) {
        pick(isOpen(*row) ? m_tree->branchOf(*row)[1] : *row);
    } else if (key == Qt::Key_Left) {
        pick(m_tree->depthOf(*row) > 0 ? m_tree->parentOf(*row) : *row);
    } else {
        TableView::keyPressEvent(event);
    }
}

std::optional<std::uint32_t> TreeTable::branchAt(QPoint position) const
{
    const int place = rowAt(position.y());
    if (place < 0 || m_tree->countUnder(content().rows[place]) == 0)
        return std::nullopt;
    return content().rows[place];
}

void TreeTable::mousePressEvent(QMouseEvent* event)
{
    const auto row = branchAt(event->pos());
    if (row && event->button() == Qt::LeftButton && handleOf(rowAt(event->pos().y())).contains(event->pos()))
        setOpen(*row, !isOpen(*row));
    else
        TableView::mousePressEvent(event);
}

void TreeTable::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (const auto row = branchAt(event->pos()); row && event->button() == Qt::LeftButton)
        setOpen(*row, !isOpen(*row));
    else
        TableView::mouseDoubleClickEvent(event);
}

} // namespace oplens
