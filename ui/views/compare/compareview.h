#pragma once

#include "core/analysis/compare/comparison.h"
#include "ui/session/view.h"

namespace oplens {

class ChartWidget;
class MemoryChanges;
class Placeholder;
class SortedTable;

/// Answers "what changed since that other run?" The session's profile is the new run.
class CompareView : public View {
    Q_OBJECT

public:
    explicit CompareView(Session& session);

    QString conclusion() const override;
    /// What restore() takes in order to compare with the run at `place`.
    static QJsonObject stateWith(const QString& place);

    /// The destination's name is the place of the baseline.
    void reveal(const Destination& destination) override;
    QJsonObject state() const override;
    void restore(const QJsonObject& state) override;

protected:
    void refresh() override;

private:
    QWidget* makeBaselineButton(const QString& text);
    void connectParts();
    void setBaseline(const QString& place);
    void showHeadlines();
    void showChanges();
    void showSettings();
    void openRow(std::uint32_t row);

    Tile* m_baseTile;
    Tile* m_newTile;
    Tile* m_changeTile;
    Sentence* m_verdict;
    Segments* m_grouping;
    Segments* m_measure;
    Sentence* m_sentence;
    ChartWidget* m_chart;
    SortedTable* m_table;
    FactList* m_settings;
    Block m_settingsCard;
    Placeholder* m_changesPlace = nullptr;
    Placeholder* m_place = nullptr;
    MemoryChanges* m_memory = nullptr; ///< In its place, for a memory snapshot.

    QString m_basePlace;
    ProfilePtr m_base; ///< Kept open, so that another grouping or scope needs no new load.
    QString m_chosenGrouping; ///< Empty leaves it to the comparison.
    bool m_hasChosenMeasure = false;
    std::optional<compare::Comparison> m_comparison;
    std::vector<std::uint32_t> m_rows; ///< Those that the search keeps, largest change first.
    Job m_job;
};

} // namespace oplens
