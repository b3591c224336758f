#pragma once

#include "ui/views/hangs/standingcanvas.h"

namespace oplens {

/// Who waits for whom: a box for each standing, in columns that lead to the culprits on the right.
class WaitChain : public StandingCanvas {
    Q_OBJECT

public:
    WaitChain();

    /// Both tables are of all ranks.
    void setChain(const TablePtr& standings, const Table& links);

    std::vector<Box> boxes(QSize size) const override;
    void paintPicture(QPainter& painter, QSize size) const override;
    int pictureHeight(int width) const override;

protected:
    QString describe(const TableRow& row) const override;

private:
    /// The standings of each box, by column from the right. What does not fit shares a box.
    using Columns = std::vector<std::vector<std::vector<std::uint32_t>>>;

    Columns columnsIn(int width) const;
    std::vector<Box> boxesOf(const Columns& columns, QSize size) const;
    double boxHeight() const;
    void paintBox(QPainter& painter, const QRectF& rect, const std::vector<std::uint32_t>& standings) const;

    std::vector<std::vector<std::uint32_t>> m_byDistance;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> m_links;
    bool m_hasSites = false;
};

} // namespace oplens
