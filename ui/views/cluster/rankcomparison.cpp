#include "ui/views/cluster/rankcomparison.h"

#include "core/analysis/tables/mindinsight/cluster.h"
#include "core/base/sentences.h"
#include "ui/kit/charts/chartwidget.h"
#include "ui/kit/tables/sortedtable.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/session/asker.h"
#include "ui/views/common/cards.h"
#include "ui/views/common/cells.h"
#include "ui/views/common/scoping.h"

#include <QComboBox>

#include <set>

namespace oplens {
namespace {

Segments* choiceOfMeasures(const std::vector<MeasureLook>& looks)
{
    QList<std::pair<QString, QString>> idsAndTitles;
    for (const MeasureLook& look : looks)
        idsAndTitles.emplace_back(look.id, look.title);
    return new Segments(idsAndTitles);
}

} // namespace

RankComparison::RankComparison(Session& session, Subject subject)
    : View(session)
    , m_subject(std::move(subject))
    , m_title(makeHeading())
    , m_measure(choiceOfMeasures(m_subject.looks))
    , m_stage(makeChoiceBox("clusterStage", tr("Stage")))
    , m_sentence(makeSentence("rankSentence"))
    , m_chart(new ChartWidget(tr("Ranks side by side")))
    , m_table(new SortedTable(session.services().config, tr("Ranks")))
    , m_beside(new Panel)
{
    m_measure->markAsSections();
    m_chart->setObjectName("rankChart");
    m_table->setObjectName("rankTable");
    const Block below = inSplitter(Qt::Horizontal, {{tableCard(m_table), 1}, {m_beside, 1}});
    m_beside->hide();
    m_place = new Placeholder(
        inSplitter(Qt::Vertical, {{titledCard(m_title, m_sentence, m_chart, {m_measure, m_stage}), 3}, {below, 2}}));
    declare({m_place});
    setFocusProxy(m_table);

    connect(m_measure, &Segments::chosen, this, &RankComparison::showRanks);
    connect(m_stage, &QComboBox::activated, this, &RankComparison::showRanks);
    connect(m_chart, &ChartWidget::chosen, this, [this](int first, int last) {
        // Where ranks share a bar, it is the largest of them that shows.
        const auto bars = std::span(m_chart->data().bars).subspan(first, last - first + 1);
        const std::uint32_t row =
            m_rowsOfBars[first + (std::ranges::max_element(bars, {}, &ChartData::Bar::total) - bars.begin())];
        m_table->selectRow(row);
        showSelection(row);
    });
    connect(m_table, &TableView::picked, this, [this] { showSelection(m_table->currentRow()); });
    connect(m_chart, &ChartWidget::activated, this, [this](int bar) { openRank(m_rowsOfBars[bar]); });
    connect(m_table, &TableView::rowActivated, this, &RankComparison::openRank);
}

void RankComparison::addPanel(const Block& panel)
{
    m_beside->declare({panel});
    m_beside->show();
}

void RankComparison::reveal(const Destination& destination)
{
    m_selectedRank = destination.name;
    m_stage->setCurrentIndex(0);
    invalidate();
}

QJsonObject RankComparison::state() const
{
    return m_hasMeasure ? QJsonObject{{"measure", m_measure->current()}} : QJsonObject();
}

void RankComparison::restore(const QJsonObject& state)
{
    m_hasMeasure = state.contains("measure");
    m_measure->setCurrent(state["measure"].toString());
    invalidate();
}

void RankComparison::refresh()
{
    using Loaded = std::pair<TablePtr, QString>;
    const Asker asker = (m_subject.followsSteps ? Asker(session()).bySteps() : Asker(session()).wholeRun()).allRanks();
    m_job.start(
        [asker, table = m_subject.table, query = Query{.groupBy = m_subject.followsSteps ? "steady" : ""},
         introduce = m_subject.introduce](Task& task) {
            return asker.table(table, task, query).map([&](const TablePtr& ranks) {
                return Loaded(ranks, introduce ? introduce(asker, task) : QString());
            });
        },
        [this](Result<Loaded> loaded) {
            if (!loaded)
                return m_place->showError(tr("No ranks to compare"), loaded.error());
            std::tie(m_ranks, m_introduction) = *loaded;
            offerStages();
            showRanks();
        });
}

void RankComparison::offerStages()
{
    std::set<std::int64_t> stages;
    for (const TableRow& rank : m_ranks->rows())
        stages.insert(rank.integer(columns::stageId));
    QList<std::pair<QString, QVariant>> choices{{tr("All stages"), {}}};
    for (const std::int64_t stage : stages.size() > 1 ? stages : std::set<std::int64_t>())
        choices.emplace_back(tr("Stage %1").arg(stage), qint64(stage));
    offerChoices(*m_stage, choices);
}

void RankComparison::showRanks()
{
    if (!m_ranks)
        return;
    const std::vector<RankMeasure> measures = measuresOf(*m_ranks);
    if (measures.empty())
        return m_place->showMessage(tr("No ranks to compare"), tr("Every figure of this section is zero or unknown."));
    QStringList ids;
    std::ranges::transform(measures, std::back_inserter(ids), &RankMeasure::id);
    m_measure->offerOnly(ids);
    const Table imbalances = imbalanceOf(*m_ranks);
    const auto imbalanceIn = [&imbalances](const QString& id, const QVariant& stage) -> std::optional<TableRow> {
        for (const auto& of = tables::rankImbalance; const TableRow& row : imbalances.rows()) {
            if (row.text(of.measure) == id && stage == (row.has(of.stageId) ? row.integer(of.stageId) : QVariant()))
                return row;
        }
        return std::nullopt;
    };
    if (!std::exchange(m_hasMeasure, true)) {
        m_measure->setCurrent(*std::ranges::max_element(ids, {}, [&](const QString& id) {
            const auto row = imbalanceIn(id, {});
            return row ? row->real(tables::rankImbalance.imbalance) : 0;
        }));
    }
    m_measure->setVisible(ids.size() > 1);
    const RankMeasure& measure = *std::ranges::find(measures, m_measure->current(), &RankMeasure::id);
    const MeasureLook& look = *std::ranges::find(m_subject.looks, measure.id, &MeasureLook::id);

    const QVariant stage = m_stage->currentData();
    m_rowsOfBars = allRowsOf(*m_ranks);
    std::erase_if(m_rowsOfBars, [&](std::uint32_t row) {
        return stage.isValid() && TableRow(*m_ranks, row).integer(columns::stageId) != stage.toLongLong();
    });
    RankFigures figures(*m_ranks, m_rowsOfBars, measure, look, imbalanceIn(measure.id, stage));
    const Scope& scope = session().scope();
    const bool isNarrowed = m_subject.followsSteps && !scope.time;
    m_place->showContent();
    m_title->setText(stage.isValid() ? tr("%1, by rank of stage %2").arg(look.title, stage.toString())
                                     : tr("%1, by rank").arg(look.title));
    m_sentence->setText(
        sentencesOf({m_introduction, figures.sentence, m_ranks->note(), isNarrowed ? QString() : wholeRunNote(scope)}));
    m_chart->setData(std::move(figures.chart));

    TableView::Layout layout = withoutBlankColumns(m_subject.layout, *m_ranks);
    if (m_stage->count() == 1)
        layout.shown.removeAll(columns::stageId);
    m_table->setRows({m_ranks, m_rowsOfBars, Sort{columns::rankId, true}}, layout);
    m_table->selectWhere(
        [this](std::uint32_t row) { return TableRow(*m_ranks, row).shown(columns::rankId) == m_selectedRank; });
    showSelection(m_table->currentRow());
}

void RankComparison::showSelection(std::optional<std::uint32_t> row)
{
    m_selectedRank = row ? TableRow(*m_ranks, *row).shown(columns::rankId) : QString();
    m_chart->setSelection(barOfRow(m_rowsOfBars, row));
    showRank(row ? m_selectedRank.toInt() : session().rank());
}

void RankComparison::openRank(std::uint32_t row)
{
    Scope scope = session().scope();
    scope.ranks = {static_cast<int>(TableRow(*m_ranks, row).integer(columns::rankId))};
    Destination destination = m_subject.destination;
    if (destination.view == "cluster")
        destination.name = QString::number(scope.ranks[0]);
    session().jump(destination, scope);
}

} // namespace oplens
