#pragma once

#include "ui/kit/tables/tableview.h"
#include "ui/session/view.h"
#include "ui/views/operators/level.h"

namespace oplens {

class ChartWidget;
class OperatorDetails;
struct OperatorListing;
class Placeholder;
class ScopesPage;

/// Answers "which operators cost most?", and leads from a type to its operators to their single calls.
/// Scopes, FLOPs and dynamic shapes are pages of their own within it.
class OperatorsView : public View {
    Q_OBJECT

public:
    explicit OperatorsView(Session& session);

    void reveal(const Destination& destination) override;
    QJsonObject state() const override;
    void restore(const QJsonObject& state) override;

protected:
    void refresh() override;

private:
    void connectParts();
    void startOver();
    void sortBy(const Sort& sort);
    void offerSources();
    void askForSides();
    /// Does nothing if it is built already, or if the source is a ranking.
    void buildPage(const QString& source);
    void showControls();
    std::vector<Filter> withinSide() const;
    bool canNarrowCalls() const;
    void goUpTo(std::size_t levels);
    void prepare(const std::function<Result<TablePtr>(Task&)>& table);
    void showUnattributed(double percent);
    bool shows(const TableName& source) const { return m_source->current() == source.analyser; }
    TableName callsTable() const;
    QString drillDownText(std::uint32_t row) const;
    void drillDown(std::uint32_t row);
    QString chartTitle(const QString& measure) const;
    void showListing(OperatorListing listing);
    bool selectRowOfLevel();
    void showTrail();
    void showSelection();

    Segments* m_source;
    AnalyserType m_operators;
    Segments* m_side;
    Segments* m_grouping;
    Block m_groupingRow;
    QBoxLayout* m_trail;
    QToolButton* m_toKernels;
    Sentence* m_unattributed;
    Sentence* m_sentence;
    ChartWidget* m_chart;
    TableView* m_table;
    Placeholder* m_place = nullptr;
    OperatorDetails* m_details;
    Block m_ranking;
    ScopesPage* m_scopes = nullptr;
    QMap<QString, View*> m_pages; ///< The sources that are not rankings, each from its first use on.

    std::vector<OperatorLevel> m_levels;
    std::vector<std::uint32_t> m_rowsOfBars;
    std::optional<Scope> m_unattributedScope; ///< In which most device time has no operator.
    bool m_isSourceChosen = false; ///< Until then, the view may lead with kernels.
    bool m_isRevealing = false;
    bool m_isTableCurrent = false;
    bool m_hasProviders = false;
    std::optional<int> m_rankOfSides;
    QStringList m_sides; ///< Those on which that rank ran operators.
    Job m_sidesJob;
    Job m_job;
};

} // namespace oplens
