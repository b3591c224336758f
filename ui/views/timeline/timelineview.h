#pragma once

#include "ui/session/view.h"
#include "ui/views/timeline/scene.h"

#include <set>

namespace oplens {

class TimelineActions;
class TimelineLayers;
class TimelineWidget;

/// Answers "what happened when?". It loads the ranks, and keeps the canvas in step with the scope.
class TimelineView : public View {
    Q_OBJECT

public:
    explicit TimelineView(Session& session);

    bool showsHints() const override { return true; }
    void reveal(const Destination& destination) override;
    void stepThroughMatches(int direction) override;
    QJsonObject state() const override;
    void restore(const QJsonObject& state) override;

protected:
    void refresh() override;

private:
    Block makeToolBar();
    /// A live profile gains and changes ranks.
    void listRanks();
    /// Those that should be loaded next.
    std::vector<int> dueRanks() const;
    bool loadsAllRanks() const;
    void loadRanks();
    void search();
    /// Does what had to wait for the ranks or the matches.
    void catchUp();
    void goTo(const Destination& destination);
    void showScope();
    void showStatus(std::optional<std::size_t> match = {});
    bool isLoaded() const;

    TimelineWidget* m_canvas;
    Sentence* m_status;
    Sentence* m_hint;
    TimelineLayers* m_layers;
    TimelineActions* m_actions = nullptr;

    ProfilePtr m_shownProfile;
    std::set<int> m_outdatedRanks;
    QMap<QString, QString> m_shownSettings;
    std::optional<int> m_shownRank;
    std::optional<StepRange> m_shownSteps;
    Search m_search;
    std::optional<Destination> m_destination;
    std::optional<Interval> m_restoredTime;
    bool m_hasOpened = false; ///< It has chosen its first zoom.
    int m_pendingMatch = 0;
    Job m_loadJob;
    Job m_searchJob;
};

} // namespace oplens
