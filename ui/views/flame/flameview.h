#pragma once

#include "core/analysis/tables/events.h"
#include "ui/session/view.h"

namespace oplens {

class FlameWidget;
class Placeholder;

/// Answers "through which calls is the time spent?" for the current scope.
class FlameView : public View {
    Q_OBJECT

public:
    explicit FlameView(Session& session);

    void stepThroughMatches(int direction) override;
    QJsonObject state() const override;
    void restore(const QJsonObject& state) override;

protected:
    void refresh() override;

private:
    void describe();
    bool isTopDown() const { return m_direction->current() == tables::flame.table; }

    Segments* m_source;
    Segments* m_direction;
    Sentence* m_sentence;
    QToolButton* m_reset;
    FlameWidget* m_graph;
    Placeholder* m_place;
    Search m_shownSearch;
    int m_pendingMatch = 0;
    Job m_job;
};

} // namespace oplens
