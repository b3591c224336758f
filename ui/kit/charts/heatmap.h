#pragma once

#include "ui/kit/charts/heatmapdata.h"
#include "ui/kit/widgets/exportable.h"

#include <QImage>

namespace oplens {

/// The one widget for heat maps. Where cells are smaller than two pixels, the worst of each block stands for it.
class HeatMap : public Canvas {
    Q_OBJECT

public:
    explicit HeatMap(const QString& accessibleName);

    void setData(HeatMapData data);
    const HeatMapData& data() const { return m_data; }
    /// Draws a frame around it.
    void setChosen(std::optional<HeatCell> cell);
    const std::optional<HeatCell>& chosenCell() const { return m_chosen; }

    QRectF boxOf(HeatCell cell) const;

    void paintPicture(QPainter& painter, QSize size) const override;
    int pictureHeight(int width) const override;

signals:
    /// By a click or the arrow keys.
    void chosen(int row, int column);
    /// After `chosen`, if that came from the mouse.
    void clicked(int row, int column);
    /// By a double click or Enter.
    void activated(int row, int column);

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    class Grid;

    void choose(HeatCell cell);
    void paintCells(QPainter& painter, const Grid& grid) const;
    void paintBlocks(QPainter& painter, const Grid& grid) const;
    void paintLabels(QPainter& painter, const Grid& grid) const;
    void paintScale(QPainter& painter, const Grid& grid) const;

    HeatMapData m_data;
    HeatScale m_scale;
    int m_widestRow = 0;
    int m_widestColumn = 0;
    std::optional<HeatCell> m_chosen;
    mutable QImage m_blocks; ///< A pixel for each block, as last painted on a surface of m_blocksSurface.
    mutable QColor m_blocksSurface;
};

} // namespace oplens
