#pragma once

#include "ui/kit/tables/tabletree.h"
#include "ui/kit/widgets/exportable.h"

namespace oplens {

/// The input pipeline as boxes, with data flowing from left to right. Each box shows how full its queue is. The tree
/// is of `tables::pipeline`.
class PipelineChart : public Canvas {
    Q_OBJECT

public:
    PipelineChart();

    void setTree(TableTree tree);
    void setChosen(std::optional<std::uint32_t> row);
    QRectF boxOf(std::uint32_t row) const { return boxOf(row, size()); }

    void paintPicture(QPainter& painter, QSize size) const override;
    int pictureHeight(int width) const override;
    QList<LegendEntry> legend() const override;

signals:
    /// By a click or the arrow keys.
    void chosen(std::uint32_t row);
    /// By a double click or Enter.
    void activated(std::uint32_t row);

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    int boxHeight() const { return 3 * fontMetrics().height() + 32; }
    QRectF boxOf(std::uint32_t row, QSize size) const;
    std::optional<std::uint32_t> rowAt(QPointF position) const;
    void paintBox(QPainter& painter, std::uint32_t row, const QRectF& box) const;

    TableTree m_tree;
    std::vector<double> m_lanes; ///< By row. Each source has a lane, and the others lie between their sources.
    int m_laneCount = 0;
    int m_columnCount = 0;
    std::optional<std::uint32_t> m_chosen;
};

} // namespace oplens
