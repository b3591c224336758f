#pragma once

#include "core/model/table.h"

#include <QWidget>

class QMenu;

namespace oplens {

/// A widget that also derives from this is exported as a chart: from its context menu, with its view, and in reports.
class Picture {
public:
    /// Without a colour it is a plain remark.
    struct LegendEntry {
        QString text;
        QColor color = {};
    };

    virtual ~Picture() = default;

    /// Paints at any size, whatever the widget's own, in the colours of theme() and on its surface.
    virtual void paintPicture(QPainter& painter, QSize size) const = 0;
    /// The height that suits a picture of that width; 0 while there is nothing to show.
    virtual int pictureHeight(int /*width*/) const { return usualHeight; }
    /// What a reader needs beyond the painting itself. It is set below the picture.
    virtual QList<LegendEntry> legend() const { return {}; }

protected:
    static constexpr int usualHeight = 300;
};

/// The base of a chart that paints itself: paintPicture() serves both the screen and every export.
class Canvas : public QWidget, public Picture {
protected:
    void paintEvent(QPaintEvent* event) override;
};

/// The rows that a widget lists, in its order.
struct ShownTable {
    TablePtr table;
    std::vector<std::uint32_t> rows;
    QStringList columns; ///< Those on screen, which reports show. Data files hold all.
    std::int64_t origin = 0; ///< Timestamps are shown from here.
    QString analyser = {}; ///< Where it is not the view's own.
    std::optional<Field> alias = {}; ///< As TableModel::Content has it.
    std::vector<int> depths = {}; ///< Of each of `rows`, if they form a tree.

    bool operator==(const ShownTable&) const = default;
};

/// A widget that also derives from this is exported as a table.
class Tabular {
public:
    virtual ~Tabular() = default;

    virtual ShownTable shownTable() const = 0;
    /// Rows of the table, not of the widget.
    virtual std::vector<std::uint32_t> selectedRows() const = 0;
};

/// The child of a window that carries out its exports.
class ExportHost : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;
    virtual void addActionsFor(QWidget& source, QMenu& menu) = 0;
};

/// For a Picture or Tabular with a context menu of its own. Any other gets one without asking.
void addExportActions(QMenu& menu, QWidget& source);

} // namespace oplens
