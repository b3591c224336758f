#pragma once

#include "ui/kit/tables/tabletree.h"
#include "ui/kit/tables/tableview.h"
#include "ui/kit/widgets/job.h"

#include <QHash>

namespace oplens {

/// A TableView whose first column folds. It lists the open rows as a flat table, so it is as quick as one, and it
/// sorts itself. Right and Left open and close a row, * opens all under it, and Space toggles it.
class TreeTable : public TableView {
    Q_OBJECT

public:
    TreeTable(ConfigManager& config, const QString& accessibleName);

    /// The first `openLevels` levels start open, except rows that the user has closed in an earlier tree. The selected
    /// row stays selected if the new tree has it. Build the tree with chosenSort(), or it is sorted once more.
    void setTree(TableTree tree, const Layout& layout, int openLevels = 1);
    const TableTree& tree() const { return *m_tree; }
    const std::optional<Sort>& chosenSort() const { return m_chosenSort; }
    /// These rows carry a warning sign, until the next tree.
    void setMarkedRows(std::vector<std::uint32_t> rows);

    bool isOpen(std::uint32_t row) const;
    void setOpen(std::uint32_t row, bool open);
    void openAll();
    void closeAll();
    /// Opens the rows above it, selects it without the `picked` signal, and scrolls to it.
    void revealRow(std::uint32_t row);

    /// Where a click opens or closes the row at this place in the view.
    QRect handleOf(int place) const;

    ShownTable shownTable() const override;

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    class Delegate;

    void sortBy(const Sort& sort);
    void listOpenRows(std::optional<std::uint32_t> selected);
    void refold();
    void pick(std::uint32_t row);
    std::optional<std::uint32_t> branchAt(QPoint position) const;

    std::shared_ptr<const TableTree> m_tree = std::make_shared<TableTree>();
    Layout m_treeLayout;
    int m_openLevels = 1;
    QHash<std::size_t, bool> m_folding; ///< What the user has opened and closed, by TableTree::keyOf().
    std::vector<std::uint32_t> m_marked;
    std::optional<Sort> m_chosenSort;
    Job m_sorting;
};

} // namespace oplens
