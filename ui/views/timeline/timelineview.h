#pragma once

#include "ui/session/view.h"
#include "ui/views/timeline/scene.h"

#include <set>

namespace oplens {

class TimelineWidget;

/// Answers "what happened when?". It loads the ranks that are unfolded, and keeps the canvas in step with the scope.
class TimelineView : public View {
    Q_OBJECT

public:
    explicit TimelineView(Session& session);

    void reveal(const Destination& destination) override;
    void stepThroughMatches(int direction) override;
    QJsonObject state() const override;
    void restore(const QJsonObject& state) override;

protected:
    void refresh() override;

private:
    /// A live profile gains and changes ranks.
    void listRanks();
    void loadRanks();
    void search();
    /// Does what had to wait for the ranks or the matches.
    void catchUp();
    void scrollToRank();
    void showScope();
    void showMatchCount(std::optional<std::size_t> position);
    bool isLoaded() const;

    TimelineWidget* m_canvas;
    Sentence* m_status;

    ProfilePtr m_shownProfile;
    std::set<int> m_outdatedRanks;
    QStringList m_stepDefinition;
    std::optional<int> m_shownRank;
    std::optional<StepRange> m_shownSteps;
    Search m_search;
    std::optional<Destination> m_destination;
    std::optional<Interval> m_restoredTime;
    bool m_scrollsToRank = false;
    int m_pendingMatch = 0;
    Job m_loadJob;
    Job m_searchJob;
};

} // namespace oplens
