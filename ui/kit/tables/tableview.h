#pragma once

#include "core/config/configmanager.h"
#include "ui/kit/tables/tablemodel.h"
#include "ui/kit/widgets/exportable.h"

#include <QTableView>

namespace oplens {

/// The one widget for tables: share bars, a column menu, copying and export.
class TableView : public QTableView, public Tabular {
    Q_OBJECT

public:
    /// Which columns a kind of table has. The user's choices and widths are remembered under `id`.
    struct Layout {
        QString id;
        Fields shown;
        Fields optional = {};
        QString analyser = {}; ///< For exports, where the table is not of the view's own analyser.
        Field wide = {"name"}; ///< It takes the spare width.
    };

    TableView(ConfigManager& config, const QString& accessibleName);
    ~TableView() override;

    void setContent(TableModel::Content content, const Layout& layout);
    const TableModel::Content& content() const { return m_model->content(); }

    /// Rows of the table, not of the view.
    std::optional<std::uint32_t> currentRow() const;
    /// Selects the rows that pass, without the `picked` signal. Returns whether any did.
    bool selectWhere(const std::function<bool(std::uint32_t)>& isSelected);
    std::vector<std::uint32_t> selectedRows() const override;
    ShownTable shownTable() const override;

    /// The selected rows as tab-separated text with a header, in exact values.
    QString selectionAsText() const;

    /// Copying, export, sorting and the choice of columns.
    void fillMenu(QMenu& menu);

signals:
    /// The user changed the selection.
    void picked();
    void rowActivated(std::uint32_t row);
    /// The owner sorts, off the GUI thread, and sets the content again.
    void sortRequested(const oplens::Sort& sort);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    QModelIndex moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers) override;
    void resizeEvent(QResizeEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;

private:
    void arrangeColumns();
    void toggleSort(int column);
    void showMenu(QPoint globalPosition);
    void rememberColumns();
    void changeColumn(const QString& name, const QString& property, const QJsonValue& value);

    ConfigManager& m_config;
    TableModel* m_model;
    Layout m_layout;
    QJsonObject m_choices; ///< By column name: `shown` and `width`.
    QString m_currentKey; ///< The first cell of the row that was selected last.
    bool m_hasNewChoices = false;
    bool m_isArranging = false;
    bool m_isSelecting = false;
};

} // namespace oplens
