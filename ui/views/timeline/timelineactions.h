#pragma once

#include "ui/session/session.h"
#include "ui/views/timeline/navigator.h"
#include "ui/views/timeline/selectionpanel.h"

class QMenu;

namespace oplens {

class TimelineLayers;

/// Everything that a key, a menu or a link does on the timeline.
class TimelineActions : public QObject {
    Q_OBJECT

public:
    TimelineActions(Session& session, TimelineWidget& canvas, SelectionPanel& panel, TimelineLayers& layers);

    /// Has every action, with its keys.
    QMenu* menu() const { return m_menu; }
    QAction* action(const QString& name) const { return findChild<QAction*>(name); }
    Navigator& navigator() { return m_navigator; }

signals:
    void matchRequested(int direction);
    void marksChanged();

private:
    void addViewingActions();
    void addTrackActions();
    void addSelectingActions();
    void addLayerActions();
    void addMarkingActions();
    QAction* add(const QString& name, const QString& text, const QList<QKeySequence>& keys,
                 const std::function<void()>& act);
    void reachFromAnywhere();

    void showMenuAt(QPoint position);
    void follow(const Link& link);
    void followFirst(std::vector<SliceId> SliceFacts::*links);
    void leaveFor(const Destination& destination);
    void useAsScope();
    void addMark(bool asksForNote);
    void editMark(std::size_t index);
    void visitNextMark();
    void changeMarks(const std::function<void(std::vector<Mark>&)>& change);
    void togglePin(const QString& key);
    void hide(const QString& key);

    Session& m_session;
    TimelineWidget& m_canvas;
    SelectionPanel& m_panel;
    TimelineLayers& m_layers;
    Navigator m_navigator{m_canvas};
    QMenu* m_menu;
    QMenu* m_group = nullptr; ///< The submenu that add() fills.
    std::size_t m_nextMark = 0;
};

} // namespace oplens
