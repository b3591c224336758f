#pragma once

#include "ui/session/view.h"

#include <QListWidget>

namespace oplens {

/// The sidebar, with a heading above each group of views. Its rows move closer together before it starts to scroll.
class ViewList : public QListWidget {
    Q_OBJECT

public:
    ViewList();

    /// Does not signal.
    void setViews(const ViewRegistry& registry, const QStringList& ids);
    void setCurrentView(const QString& id);

    /// Of the view at that place among those listed. Only the first nine have one.
    static QKeySequence keyAt(qsizetype place);

signals:
    void chosen(const QString& id);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitRows();
};

} // namespace oplens
