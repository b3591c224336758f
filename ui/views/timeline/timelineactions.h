#pragma once

#include "ui/session/session.h"
#include "ui/views/timeline/slicepanel.h"

class QMenu;

namespace oplens {

class TimelineWidget;

/// Everything that a key or a menu does on the timeline, and what follows from a selection.
class TimelineActions : public QObject {
    Q_OBJECT

public:
    TimelineActions(Session& session, TimelineWidget& canvas, SlicePanel& panel);

    /// Has every action, with its keys.
    QMenu* menu() const { return m_menu; }
    QAction* action(const QString& name) const { return findChild<QAction*>(name); }

signals:
    void matchRequested(int direction);
    void marksChanged();

private:
    void addViewingActions();
    void addSelectingActions();
    void addMarkingActions();
    void add(const QString& name, const QString& text, const QList<QKeySequence>& keys,
             const std::function<void()>& act);

    void showSelection();
    void showMenuAt(QPoint position);
    void focusSelection();
    void selectNeighbour(int direction);
    void selectSameName(int direction);
    void follow(std::vector<SliceId> PickFacts::*links);
    void showInTable();
    void useAsScope();
    void addMark(bool asksForNote);
    void editMark(std::size_t index);
    void visitNextMark();
    void changeMarks(const std::function<void(std::vector<Mark>&)>& change);
    void togglePin(const QString& key);
    void hide(const QString& key);
    std::optional<Pick> pickedSlice() const;
    std::optional<QString> pickedRowKey() const;

    Session& m_session;
    TimelineWidget& m_canvas;
    SlicePanel& m_panel;
    QMenu* m_menu;
    std::optional<PickFacts> m_facts;
    std::size_t m_nextMark = 0;
    Job m_factsJob;
    Job m_seekJob;
};

} // namespace oplens
