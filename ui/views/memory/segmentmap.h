#pragma once

#include "core/analysis/analysers/memory/layout.h"
#include "ui/kit/widgets/exportable.h"
#include "ui/views/timeline/viewport.h"

namespace oplens {

/// A device's segments, end to end and wrapped like text, with their blocks and gaps to one scale. Ctrl with the wheel
/// or W and S zoom, the wheel or A and D pan, and Escape shows all. The arrow keys go through the blocks.
class SegmentMap : public Canvas {
    Q_OBJECT

public:
    SegmentMap();

    /// A request that failed at this moment is drawn first, to the same scale.
    void setSegments(std::shared_ptr<const snapshot::History> history, snapshot::Layout layout, std::int64_t request);
    void setSelected(std::optional<snapshot::AllocationId> allocation);

    void paintPicture(QPainter& painter, QSize size) const override;
    int pictureHeight(int /*width*/) const override { return m_regions.empty() ? 0 : usualHeight; }

signals:
    void chosen(quint32 allocation);

protected:
    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    class Rows;
    using Region = snapshot::Layout::Region;
    using Piece = snapshot::Layout::Piece;

    Rows rowsIn(QSize size) const;
    std::pair<const Region*, const Piece*> pieceAt(QPointF position) const;
    QString toolTipAt(QPointF position) const;
    QColor colorOfPiece(const Region& region, const Piece& piece) const;
    void paintLegend(QPainter& painter, int width) const;
    void showBytes(Interval window);
    void chooseNeighbour(int direction);

    std::shared_ptr<const snapshot::History> m_history;
    std::vector<Region> m_regions;
    std::vector<std::int64_t> m_starts; ///< Of each region on the tape, and the end of the last.
    std::int64_t m_request = 0;
    Interval m_window;
    std::optional<snapshot::AllocationId> m_selected;
};

} // namespace oplens
