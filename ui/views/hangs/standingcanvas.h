#pragma once

#include "core/analysis/tables/hangs.h"
#include "ui/kit/widgets/exportable.h"

namespace oplens {

/// As in "all_reduce #13". Empty without a call.
QString briefCallOf(const TableRow& row, const tables::FlightCall& of);
/// As in "Ranks 0-2". `ranks` is the text of that column.
QString ranksTitleOf(const QString& ranks);

/// A picture whose boxes each belong to a standing. It is as high as its content.
class StandingCanvas : public Canvas {
    Q_OBJECT

public:
    struct Box {
        QRectF rect;
        std::optional<std::uint32_t> row; ///< Of the picture's table.
    };

    void setChosen(std::optional<qint64> standing);
    virtual std::vector<Box> boxes(QSize size) const = 0;

signals:
    void chosen(qint64 standing);

protected:
    explicit StandingCanvas(const QString& accessibleName);

    void setTable(TablePtr table);
    const TablePtr& table() const { return m_table; }
    virtual QString describe(const TableRow& row) const = 0;

    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

    bool isChosen(const TableRow& row) const
    {
        return m_isOnScreen && row[tables::hangRanks.standing].integer() == m_chosen;
    }

private:
    std::optional<TableRow> rowAt(QPointF position) const;

    TablePtr m_table;
    std::optional<qint64> m_chosen;
    bool m_isOnScreen = false; ///< Exports show no selection.
};

} // namespace oplens
