#include "ui/kit/tables/sortedtable.h"

namespace oplens {
namespace {

Result<TableModel::Content> inOrder(const TableModel::Content& content, const Sort& sort, const Task& task)
{
    OPLENS_LET(order, selectRows(*content.table, {.sort = sort}, task));
    std::vector<bool> isListed(content.table->rowCount());
    for (const std::uint32_t row : content.rows)
        isListed[row] = true;
    std::erase_if(order.rows, [&isListed](std::uint32_t row) { return !isListed[row]; });
    return TableModel::Content{content.table, std::move(order.rows), sort, content.origin, content.alias};
}

} // namespace

SortedTable::SortedTable(ConfigManager& config, const QString& accessibleName)
    : TableView(config, accessibleName)
{
    connect(this, &TableView::sortRequested, this, [this](const Sort& sort) {
        m_chosenSort = sort;
        sortAgain();
    });
}

void SortedTable::setRows(TableModel::Content content, const Layout& layout)
{
    m_sorting.cancel();
    m_sortedLayout = layout;
    setContent(std::move(content), layout);
    if (m_chosenSort)
        sortAgain();
}

void SortedTable::sortAgain()
{
    const auto show = [this](Result<TableModel::Content> sorted) {
        if (!sorted) // The column has no order, or this table lacks it.
            return;
        const std::vector<std::uint32_t> rows = selectedRows();
        setContent(std::move(*sorted), m_sortedLayout);
        selectWhere([selected = QSet(rows.begin(), rows.end())](std::uint32_t row) { return selected.contains(row); });
    };
    constexpr std::size_t fewRows = 10'000; // Sorted at once, so that the updates of a live job do not flicker.
    if (content().table->rowCount() <= fewRows)
        return show(inOrder(content(), *m_chosenSort, {}));
    m_sorting.start(std::bind_front(inOrder, content(), *m_chosenSort), show);
}

bool SortedTable::selectRow(std::optional<std::uint32_t> row)
{
    return selectWhere([row](std::uint32_t other) { return other == row; });
}

} // namespace oplens
