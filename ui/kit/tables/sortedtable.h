#pragma once

#include "ui/kit/tables/tableview.h"
#include "ui/kit/widgets/job.h"

namespace oplens {

/// A TableView that sorts itself, and keeps the user's order for later content.
class SortedTable : public TableView {
    Q_OBJECT

public:
    SortedTable(ConfigManager& config, const QString& accessibleName);

    /// The rows are listed at once. Their own order holds until the user sorts, and `content.sort` only names it.
    void setRows(TableModel::Content content, const Layout& layout);
    /// Without the `picked` signal. Returns whether the row is listed.
    bool selectRow(std::optional<std::uint32_t> row);

private:
    void sortAgain();

    Layout m_sortedLayout;
    std::optional<Sort> m_chosenSort;
    Job m_sorting;
};

} // namespace oplens
