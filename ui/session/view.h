#pragma once

#include "ui/kit/widgets/blocks.h"
#include "ui/session/session.h"

namespace oplens {

/// One page of a profile. It needs only a Session, and recomputes only while it is shown. It declares its blocks, and
/// exports take their content().
class View : public Panel {
    Q_OBJECT

public:
    explicit View(Session& session);

    virtual void reveal(const Destination& /*destination*/) { }
    /// Otherwise a destination's hint is shown above the view.
    virtual bool showsHints() const { return false; }
    /// Enter or Shift+Enter in the search field.
    virtual void stepThroughMatches(int /*direction*/) { }

    /// What a summary must say of the user's own question here, such as a comparison.
    virtual QString conclusion() const { return {}; }

    /// What a saved view keeps of this page.
    virtual QJsonObject state() const { return {}; }
    virtual void restore(const QJsonObject& /*state*/) { }

signals:
    /// The user made something that should not be lost, such as a note.
    void edited();
    /// No answer or refresh is pending any more, here or in another view of the session, so the content is complete.
    void settled();

protected:
    Session& session() const { return m_session; }
    virtual void refresh() = 0;
    /// Refreshes soon if the view is shown, and else when it is.
    void invalidate();
    void showEvent(QShowEvent* event) override;

private:
    void refreshIfStale();

    Session& m_session;
    bool m_isStale = true;
};

/// Counts the view's jobs as the session's.
template <typename Implementation>
Implementation* makeView(Session& session)
{
    const JobTally::Counting counting(session.jobs());
    return new Implementation(session);
}

struct ViewType {
    QString id; ///< Also the name of its icon.
    QString title;
    QStringList analysers; ///< It is listed if the profile supports any of them; without any, if the profile is live.
    std::function<View*(Session&)> create;
    QString group = {}; ///< The heading above it in the list.
    QStringList remedies = {}; ///< With any of these it is listed too, but only to help the user get its data.

    std::function<bool(const Session&)> condition = {}; ///< That must hold besides.
    QString groupedTable = {}; ///< The table of its analyser that groupings apply to, if not the first.
    bool needsQuestion = false; ///< It shows what the user asks, so a report has it only if they have.

    bool hasDataIn(const Session& session) const { return offersAny(session, analysers) && meetsCondition(session); }
    bool suits(const Session& session) const
    {
        return analysers.isEmpty() ? session.live() != nullptr
                                   : offersAny(session, analysers + remedies) && meetsCondition(session);
    }

private:
    bool meetsCondition(const Session& session) const { return !condition || condition(session); }
    static bool offersAny(const Session& session, const QStringList& names)
    {
        return std::ranges::any_of(names,
                                   [&](const QString& name) { return session.facts().available.contains(name); });
    }
};

/// The views of the window, which are also those of `oplens export` and of reports.
class ViewRegistry {
public:
    template <typename Implementation>
    ViewType& add(const QString& id, const QString& title, const std::vector<TableName>& shown,
                  const std::vector<TableName>& remedies = {})
    {
        return m_types.emplace_back(
            ViewType{id, title, analysersOf(shown), makeView<Implementation>, m_group, analysersOf(remedies)});
    }

    /// For the views that are added from now on.
    void beginGroup(const QString& title) { m_group = title; }

    const std::vector<ViewType>& types() const { return m_types; }

private:
    static QStringList analysersOf(const std::vector<TableName>& tables);

    std::vector<ViewType> m_types;
    QString m_group;
};

} // namespace oplens
