#pragma once

#include "ui/session/view.h"
#include "ui/views/common/stepkinds.h"

namespace oplens {

class ChartWidget;
class Placeholder;
class SortedTable;
class Tile;

/// Answers "what does a token cost this LLM server, and what is it waiting for?".
class ServingView : public View {
    Q_OBJECT

public:
    explicit ServingView(Session& session);

    QJsonObject state() const override;
    void restore(const QJsonObject& state) override;

protected:
    void refresh() override;

private:
    struct Tables {
        TablePtr kinds;
        TablePtr batches;
        TablePtr contexts;
        TablePtr tokenGaps;
    };
    /// Each of its bars has a step as an example.
    struct ExampleChart {
        Sentence* sentence;
        ChartWidget* chart;
        std::vector<std::int64_t> steps = {};
    };

    void showKind();
    void showTiles(const TableRow& kind);
    void showTokenGaps();
    static void showSizes(ExampleChart& shown, const Table& sizes, const QString& kind, const QString& clause);

    Segments* m_kindChoice;
    Sentence* m_sentence;
    Tile* m_tokenTile;
    Tile* m_betweenTile;
    Tile* m_graphTile;
    Tile* m_bandwidthTile;
    ExampleChart m_batches;
    ExampleChart m_contexts;
    ExampleChart m_tokenGaps;
    SortedTable* m_table;
    Placeholder* m_place;

    QString m_kind;
    Tables m_tables;
    Job m_job;
};

} // namespace oplens
