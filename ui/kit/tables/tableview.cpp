#include "ui/kit/tables/tableview.h"

#include "core/base/escaping.h"
#include "ui/kit/theme/theme.h"
#include "ui/kit/widgets/labels.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>

namespace oplens {
namespace {

constexpr int cellPadding = 7;

class CellDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const QRect box = option.rect.adjusted(cellPadding, 0, -cellPadding, 0);
        if (option.state & QStyle::State_Selected)
            painter->fillRect(option.rect, theme().selection);
        if (const QVariant share = index.data(TableModel::shareRole); share.isValid()) {
            QRectF bar = QRectF(box).adjusted(
                0, box.height() / 2.0 - 3, -option.fontMetrics.horizontalAdvance("_100.0 %"), 3 - box.height() / 2.0);
            painter->fillRect(bar, theme().hover);
            bar.setWidth(bar.width() * std::clamp(share.toDouble(), 0.0, 1.0));
            painter->fillRect(bar, theme().accent);
        }
        const QVariant color = index.data(Qt::ForegroundRole);
        painter->setPen(color.isValid() ? color.value<QColor>() : theme().text);
        painter->drawText(box, index.data(Qt::TextAlignmentRole).toInt() | Qt::TextSingleLine,
                          elidedName(option.fontMetrics, index.data().toString(), box.width()));
    }
};

} // namespace

TableView::TableView(ConfigManager& config, const QString& accessibleName)
    : m_config(config)
    , m_model(new TableModel(this))
{
    setAccessibleName(accessibleName);
    setModel(m_model);
    setItemDelegate(new CellDelegate(this));
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setSelectionBehavior(SelectRows);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 9);
    QHeaderView* header = horizontalHeader();
    header->setHighlightSections(false);
    header->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(header, &QHeaderView::sectionClicked, this, &TableView::toggleSort);
    connect(header, &QWidget::customContextMenuRequested, this,
            [this, header](QPoint at) { showMenu(header->mapToGlobal(at)); });
    connect(header, &QHeaderView::sectionResized, this, [this](int column, int /*old*/, int width) {
        if (!m_isArranging)
            changeColumn(m_model->columnAt(column).name, "width", width);
    });
    connect(this, &QTableView::doubleClicked, this,
            [this](const QModelIndex& index) { emit rowActivated(content().rows[index.row()]); });
}

TableView::~TableView()
{
    rememberColumns();
}

void TableView::setContent(TableModel::Content content, const Layout& layout)
{
    if (layout.id != m_layout.id) {
        rememberColumns();
        m_currentKey.clear();
        m_choices = m_config.remembered("columns." + layout.id).toObject();
    }
    m_layout = layout;
    Fields columns = layout.shown + layout.optional;
    columns.removeIf([&](const Field& field) {
        return !m_choices.value(field.name)[u"shown"].toBool(layout.shown.contains(field));
    });

    const QScopedValueRollback arranging(m_isArranging, true);
    const QScopedValueRollback selecting(m_isSelecting, true);
    m_model->setContent(std::move(content), columns);
    arrangeColumns();
}

void TableView::arrangeColumns()
{
    constexpr int narrowestText = 170;
    const QScopedValueRollback arranging(m_isArranging, true);
    std::optional<int> flexible;
    int spare = viewport()->width();
    for (int column = 0; column < m_model->columnCount(); ++column) {
        const Column& info = m_model->columnAt(column);
        const int chosenWidth = m_choices.value(info.name)[u"width"].toInt();
        if (info.name == m_layout.wide.name && chosenWidth == 0) {
            flexible = column;
            continue;
        }
        int width = fontMetrics().horizontalAdvance(info.title + " ↓");
        for (int row = 0; row < std::min(m_model->rowCount(), 30); ++row)
            width = std::max(
                width, std::min(fontMetrics().horizontalAdvance(m_model->index(row, column).data().toString()), 230));
        width = std::max(width, fontMetrics().horizontalAdvance(info.quantity == Quantity::Percent ? "______ 100.0 %"
                                                                : info.quantity == Quantity::Timestamp ? "00.000 000 s"
                                                                                                       : "000 ms"));
        setColumnWidth(column, chosenWidth > 0 ? chosenWidth : width + 2 * cellPadding + 4);
        spare -= columnWidth(column);
    }
    if (flexible)
        return setColumnWidth(*flexible, std::max(spare, narrowestText));
    constexpr int mostAir = 48;
    for (int column = 0; column < m_model->columnCount() && spare > 0; ++column) {
        if (m_choices.value(m_model->columnAt(column).name)[u"width"].toInt() == 0)
            setColumnWidth(column, columnWidth(column) + std::min(spare / m_model->columnCount(), mostAir));
    }
}

void TableView::changeColumn(const QString& name, const QString& property, const QJsonValue& value)
{
    QJsonObject choice = m_choices.value(name).toObject();
    choice[property] = value;
    m_choices[name] = choice;
    m_hasNewChoices = true;
}

void TableView::rememberColumns()
{
    if (std::exchange(m_hasNewChoices, false))
        m_config.remember("columns." + m_layout.id, m_choices);
}

std::optional<std::uint32_t> TableView::currentRow() const
{
    const QItemSelection selection = selectionModel()->selection();
    if (selection.isEmpty())
        return std::nullopt;
    return content().rows[selection.contains(currentIndex()) ? currentIndex().row() : selection.first().top()];
}

std::vector<std::uint32_t> TableView::selectedRows() const
{
    QItemSelection selection = selectionModel()->selection();
    std::ranges::sort(selection, {}, &QItemSelectionRange::top);
    std::vector<std::uint32_t> rows;
    for (const QItemSelectionRange& range : selection)
        rows.insert(rows.end(), content().rows.begin() + range.top(), content().rows.begin() + range.bottom() + 1);
    return rows;
}

ShownTable TableView::shownTable() const
{
    QStringList columns;
    for (int column = 0; column < m_model->columnCount(); ++column)
        columns << m_model->columnAt(column).name;
    return {content().table, content().rows, columns, content().origin, m_layout.analyser, content().alias};
}

bool TableView::selectWhere(const std::function<bool(std::uint32_t)>& isSelected)
{
    const QScopedValueRollback selecting(m_isSelecting, true);
    const auto& rows = content().rows;
    QItemSelection selection;
    for (auto first = std::ranges::find_if(rows, isSelected); first != rows.end();) {
        const auto end = std::find_if_not(first, rows.end(), isSelected);
        selection.select(m_model->index(static_cast<int>(first - rows.begin()), 0),
                         m_model->index(static_cast<int>(end - rows.begin()) - 1, m_model->columnCount() - 1));
        first = std::find_if(end, rows.end(), isSelected);
    }
    if (!selection.isEmpty() && !selection.contains(currentIndex())) {
        // New content selects the same row again, which must not undo the user's scrolling.
        const QModelIndex first = selection.first().topLeft();
        setAutoScroll(first.data().toString() != m_currentKey);
        selectionModel()->setCurrentIndex(first, QItemSelectionModel::NoUpdate);
        setAutoScroll(true);
    }
    selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
    return !selection.isEmpty();
}

void TableView::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected)
{
    QTableView::selectionChanged(selected, deselected);
    if (const QItemSelection all = selectionModel()->selection(); !all.isEmpty())
        m_currentKey = m_model->index(all.first().top(), 0).data().toString();
    if (!m_isSelecting)
        emit picked();
}

void TableView::toggleSort(int column)
{
    const Column& info = m_model->columnAt(column);
    const auto& sort = content().sort;
    emit sortRequested({info.name, sort && sort->column == info.name ? !sort->ascending : isText(info.quantity)});
}

QString TableView::selectionAsText() const
{
    QStringList titles;
    std::vector<std::size_t> columns;
    for (int column = 0; column < m_model->columnCount(); ++column) {
        const Column& info = m_model->columnAt(column);
        titles << titleWithUnit(info.title, info.unit());
        columns.push_back(*content().table->find(info.name));
    }
    QString text = titles.join('\t') + '\n';
    for (const std::uint32_t row : selectedRows()) {
        for (const std::size_t column : columns) {
            const Quantity quantity = content().table->columns()[column].quantity;
            const std::string cell = exactText(content().table->at(row, column), quantity);
            text +=
                toQString(isText(quantity) ? tabSeparatedText(cell) : cell) + (column == columns.back() ? '\n' : '\t');
        }
    }
    return text;
}

void TableView::showMenu(QPoint globalPosition)
{
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    fillMenu(*menu);
    menu->popup(globalPosition);
}

void TableView::fillMenu(QMenu& menu)
{
    if (!content().table)
        return;
    menu.addAction(tr("&Copy"), QKeySequence::Copy, this,
                   [this] { QGuiApplication::clipboard()->setText(selectionAsText()); })
        ->setEnabled(currentRow().has_value());
    addExportActions(menu, *this);
    QMenu* sortMenu = menu.addMenu(tr("&Sort by"));
    QStringList visible;
    for (int column = 0; column < m_model->columnCount(); ++column) {
        visible << m_model->columnAt(column).name;
        sortMenu->addAction(m_model->columnAt(column).title, this, [this, column] {
            if (column < m_model->columnCount()) // New content may have arrived while the menu was open.
                toggleSort(column);
        });
    }
    QMenu* columnMenu = menu.addMenu(tr("C&olumns"));
    for (const Field& field : (m_layout.shown + m_layout.optional).mid(1)) {
        const auto column = content().table->find(field);
        if (!column)
            continue;
        QAction* action =
            columnMenu->addAction(content().table->columns()[*column].title, this, [this, field](bool shown) {
                changeColumn(field, "shown", shown);
                setContent(content(), m_layout);
            });
        action->setCheckable(true);
        action->setChecked(visible.contains(field.name));
    }
    columnMenu->addSeparator();
    columnMenu->addAction(tr("&Reset columns"), this, [this] {
        m_choices = {};
        m_hasNewChoices = true;
        setContent(content(), m_layout);
    });
}

void TableView::contextMenuEvent(QContextMenuEvent* event)
{
    showMenu(event->globalPos());
}

void TableView::keyPressEvent(QKeyEvent* event)
{
    const auto row = currentRow();
    if (row && event->matches(QKeySequence::Copy))
        QGuiApplication::clipboard()->setText(selectionAsText());
    else if (row && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter))
        emit rowActivated(*row);
    else
        QTableView::keyPressEvent(event);
}

/// Whole rows are selected, so Home and End go to the first and the last.
QModelIndex TableView::moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers)
{
    if (action != MoveHome && action != MoveEnd)
        return QTableView::moveCursor(action, modifiers);
    return m_model->index(action == MoveHome ? 0 : m_model->rowCount() - 1, std::max(currentIndex().column(), 0));
}

void TableView::resizeEvent(QResizeEvent* event)
{
    QTableView::resizeEvent(event);
    arrangeColumns();
}

} // namespace oplens
