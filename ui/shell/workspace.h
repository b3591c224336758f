#pragma once

#include "core/live/source.h"
#include "ui/session/savedview.h"
#include "ui/session/view.h"

#include <QTimer>

class QStackedWidget;

namespace oplens {

class ScopeBar;
class ViewList;

/// An open profile: the list of its views, the scope bar, the current view and the status line.
class Workspace : public QWidget {
    Q_OBJECT

public:
    /// With a `source`, the profile is its first snapshot.
    Workspace(Services& services, const ViewRegistry& registry, ProfilePtr profile, RankFacts facts, Nanos loadTime,
              std::shared_ptr<live::Source> source = {});
    ~Workspace() override;

    Session& session() { return m_session; }
    View& currentView() const { return *m_views[m_current]; }
    const ViewType& currentType() const { return *std::ranges::find(m_registry.types(), m_current, &ViewType::id); }
    bool lists(const QString& id) const { return m_listed.contains(id); }
    const QStringList& listed() const { return m_listed; }
    void navigate(const Destination& destination);
    void focusView(const QString& id);
    /// The view that many places further down the list, which wraps round.
    void focusNeighbour(int direction);
    void focusSearch();

    /// The views' conclusions, and the marks.
    QStringList remarks() const;
    SavedView savedView() const;
    /// Starts from the view in which the profile was last closed.
    void resume(const SavedView& last);
    /// What the user made here before, such as notes, is kept.
    void restore(const SavedView& saved);

signals:
    void viewsListed();

private:
    void listViews();
    View& viewOf(const ViewType& type);
    View* showView(const QString& id);
    Status rememberView();

    Session m_session;
    const ViewRegistry& m_registry;
    ViewList* m_list;
    ScopeBar* m_scopeBar;
    Sentence* m_hint;
    QStackedWidget* m_stack;
    QMap<QString, View*> m_views; ///< Each is built when it is first shown.
    QJsonObject m_states; ///< For those that are not built yet.
    QJsonObject m_rememberedStates; ///< As this window last read or stored them.
    QStringList m_listed;
    QString m_current;
};

} // namespace oplens
