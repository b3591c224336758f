#pragma once

#include "core/analysis/compare/memorycomparison.h"
#include "ui/kit/widgets/blocks.h"
#include "ui/session/session.h"

namespace oplens {

class ChartWidget;
class Placeholder;
class SortedTable;

/// What the Compare view shows of two snapshots: their peaks, and what is live at each.
class MemoryChanges : public Panel {
    Q_OBJECT

public:
    /// `chooser` lets the user replace the baseline.
    MemoryChanges(Session& session, QWidget* chooser);

    /// Whether the session's profile has only memory to compare.
    static bool suits(const Session& session);
    /// Shows the panel, or without a baseline hides it.
    void compareWith(const ProfilePtr& base);
    /// Empty without a comparison.
    const QString& headline() const { return m_headline; }

private:
    void present(const compare::MemoryComparison& comparison);

    Session& m_session;
    Tile* m_baseTile;
    Tile* m_newTile;
    Sentence* m_verdict;
    Segments* m_grouping;
    ChartWidget* m_chart;
    SortedTable* m_table;
    Placeholder* m_place;
    ProfilePtr m_base;
    QString m_headline;
    Job m_job;
};

} // namespace oplens
