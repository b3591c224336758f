#pragma once

#include "core/model/scope.h"
#include "ui/kit/widgets/exportable.h"

#include <QAbstractScrollArea>

namespace oplens {

/// The `flame` table as a tree that is ready to draw. Node 0 is the root.
struct FlameTree {
    struct Node {
        std::string_view name; ///< In `table`.
        std::int64_t count = 0;
        Nanos total = 0;
        std::size_t parent = 0;
        int depth = 0;
        Nanos offset = 0; ///< Where it starts within the root.
        bool isMatch = false;
        std::vector<std::size_t> children = {}; ///< Largest first.
    };

    TablePtr table;
    std::vector<Node> nodes{Node()};
    int depth = 0;
    std::optional<Nanos> matchedTime; ///< With a search. Matches inside matches count once.

    FlameTree() = default;
    FlameTree(TablePtr source, const Search& search);

    QStringList pathOf(std::size_t node) const;
    /// The deepest node on that path.
    std::size_t nodeAt(const QStringList& path) const;
};

/// Draws a FlameTree with its root at the top. A click zooms to a node.
class FlameWidget : public QAbstractScrollArea, public Picture {
    Q_OBJECT

public:
    FlameWidget();

    /// Stays zoomed to the same path, as far as the new tree has it.
    void setTree(FlameTree tree);
    const FlameTree& tree() const { return m_tree; }
    std::size_t zoomedNode() const { return m_zoomed; }
    void zoomTo(std::size_t node);
    void zoomToNextMatch(int direction);
    QRectF boxOf(std::size_t node) const;

    void paintPicture(QPainter& painter, QSize size) const override;
    int pictureHeight(int width) const override;
    QList<LegendEntry> legend() const override;

signals:
    void zoomed();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    int rowHeight() const { return fontMetrics().height() + 5; }
    QRectF boxOf(std::size_t node, double width, int scroll) const;
    /// Those that can be made out in `window`, which is the part of the whole graph that is shown.
    void forEachBox(const QRect& window, const std::function<void(std::size_t, const QRectF&)>& visit) const;
    void updateScrollRange();
    std::optional<std::size_t> nodeAt(QPointF position) const;
    void paintNode(QPainter& painter, std::size_t node, const QRectF& box) const;

    FlameTree m_tree;
    std::size_t m_zoomed = 0;
};

} // namespace oplens
