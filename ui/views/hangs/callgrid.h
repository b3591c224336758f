#pragma once

#include "ui/views/hangs/standingcanvas.h"

namespace oplens {

/// The calls of one group: a line for each rank, or for all that are alike, and a column for each call.
class CallGrid : public StandingCanvas {
    Q_OBJECT

public:
    CallGrid();

    void setGrid(const TablePtr& cells);

    std::vector<Box> boxes(QSize size) const override;
    void paintPicture(QPainter& painter, QSize size) const override;
    int pictureHeight(int width) const override;

protected:
    QString describe(const TableRow& row) const override;

private:
    double lineHeight() const { return fontMetrics().height() + 5; }
    double labelWidth(QSize size) const;
    void paintCell(QPainter& painter, const Box& box) const;
    void paintKey(QPainter& painter, QSize size) const;

    std::vector<std::vector<std::uint32_t>> m_lines; ///< The rows of each.
    std::size_t m_hiddenLines = 0;
    std::map<qint64, int> m_columns; ///< By position.
    int m_widestLabel = 0;
};

} // namespace oplens
