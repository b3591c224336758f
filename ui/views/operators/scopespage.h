#pragma once

#include "ui/kit/tables/tabletree.h"
#include "ui/kit/tables/tableview.h"
#include "ui/session/view.h"

#include <array>

namespace oplens {

class ChartWidget;
class Placeholder;
class TreeTable;

/// A tree of scopes under a chart of what lies in the selected one.
class ScopeBrowser : public Panel {
    Q_OBJECT

public:
    explicit ScopeBrowser(Session& session);

    /// `scopes` runs on a worker, and its table has a `measure` that adds up.
    void browse(const std::function<Result<TablePtr>(Task&)>& scopes, const Field& measure,
                const TableView::Layout& layout);

private:
    void showTree(const TableTree& tree, const TableView::Layout& layout);
    void showScope(std::uint32_t scope);
    void showRow(std::uint32_t row);
    void openRow(std::uint32_t row);

    Session& m_session;
    QLabel* m_title;
    Sentence* m_sentence;
    ChartWidget* m_chart;
    TreeTable* m_table;
    Placeholder* m_place = nullptr;

    Field m_measure;
    std::optional<std::uint32_t> m_scope;
    std::vector<std::uint32_t> m_rowsOfBars;
    Job m_job;
};

/// Time by the scopes in the operators' names.
class ScopesPage : public View {
    Q_OBJECT

public:
    explicit ScopesPage(Session& session);

    /// Tests on the operators that count.
    void setWithin(const std::vector<Filter>& within);

protected:
    void refresh() override;

private:
    ScopeBrowser* m_browser;
    std::vector<Filter> m_within;
};

/// The FLOPs of a step, and the scopes that they come from.
class FlopsPage : public View {
    Q_OBJECT

public:
    explicit FlopsPage(Session& session);

protected:
    void refresh() override;

private:
    void showTiles(const Result<TablePtr>& summary);

    std::array<Tile*, 3> m_tiles;
    Block m_tileRow;
    ScopeBrowser* m_browser;
    Job m_summaryJob;
};

} // namespace oplens
