#include "ui/views/cluster/stragglerspage.h"

#include "core/analysis/tables/cluster.h"
#include "core/base/sentences.h"
#include "ui/kit/charts/chartwidget.h"
#include "ui/kit/tables/sortedtable.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/session/asker.h"
#include "ui/views/cluster/moments.h"
#include "ui/views/common/cards.h"

namespace oplens {
namespace {

constexpr const auto& ofStraggler = tables::stragglers;

/// `ranks` has the worst first.
QString describeWorstRank(const Table& ranks)
{
    const TableRow worst(ranks, 0);
    if (!worst.has(ofStraggler.waits.causedWait))
        return {};
    if (!worst.has(ofStraggler.causedPercent))
        return StragglersPage::tr("No rank waits for another.");
    if (!worst.flag(ofStraggler.isStraggler)) // The table's note says so.
        return {};
    QStringList sentences{
        StragglersPage::tr("Rank %1 caused %2 of all waiting, and came last in %3 of its %4 collectives.")
            .arg(worst.shown(ofStraggler.rank), worst.shown(ofStraggler.causedPercent),
                 worst.shown(ofStraggler.waits.lastCount), worst.shown(ofStraggler.waits.collectives))};
    if (worst.integer(ofStraggler.delayPerStep) > 0)
        sentences << StragglersPage::tr("In a median step, it joins collectives %1 late in total.")
                         .arg(worst.shown(ofStraggler.delayPerStep));
    if (worst.text(ofStraggler.doing) == "(untraced)")
        sentences << StragglersPage::tr("Over all steps, it spends %1 more than its peers in code that was not traced.")
                         .arg(worst.shown(ofStraggler.doingTime));
    else if (worst.has(ofStraggler.doing))
        sentences << StragglersPage::tr("Over all steps, it spends %1 more than its peers in %2.")
                         .arg(worst.shown(ofStraggler.doingTime), worst.text(ofStraggler.doing).left(80));
    return sentencesOf(sentences);
}

ChartData chartOfWaits(const Table& ranks, const std::vector<std::uint32_t>& rows)
{
    ChartData chart;
    chart.series = {{StragglersPage::tr("Transfer"), Hue::Communication},
                    {StragglersPage::tr("Waiting for others"), Hue::Other},
                    {StragglersPage::tr("Coming late"), Hue::Slower}};
    for (const std::uint32_t row : rows) {
        const TableRow rank(ranks, row);
        chart.bars.push_back(
            {rank.shown(ofStraggler.rank),
             {rank.integer(ofStraggler.waits.transfer), rank.integer(ofStraggler.waits.wait),
              rank.integer(ofStraggler.waits.delay)},
             linesOf(rank, {ofStraggler.rank, ofStraggler.waits.transfer, ofStraggler.waits.wait,
                            ofStraggler.waits.delay, ofStraggler.waits.causedWait, ofStraggler.waits.lastCount})});
    }
    return chart;
}

} // namespace

StragglersPage::StragglersPage(Session& session)
    : View(session)
    , m_sentence(makeSentence("stragglerSentence"))
    , m_chart(new ChartWidget(tr("Waiting in collectives, by rank")))
    , m_table(new SortedTable(session.services().config, tr("Ranks, worst first")))
    , m_meanwhileTitle(makeHeading())
    , m_meanwhile(new SortedTable(session.services().config, tr("What the rank did meanwhile")))
    , m_meanwhilePlace(new Placeholder(m_meanwhile))
{
    m_table->setObjectName("stragglerTable");
    m_meanwhile->setObjectName("meanwhileTable");
    m_meanwhileTitle->setObjectName("meanwhileTitle");
    const Block below = inSplitter(
        Qt::Horizontal, {{tableCard(m_table), 1}, {titledCard(m_meanwhileTitle, nullptr, m_meanwhilePlace), 1}});
    m_place = new Placeholder(inSplitter(Qt::Vertical, {{chartCard(m_sentence, m_chart), 1}, {below, 1}}));
    declare({m_place});
    setFocusProxy(m_table);

    connect(m_chart, &ChartWidget::chosen, this, [this](int first, int last) {
        // Where ranks share a bar, the worst of them is meant.
        const std::uint32_t row = std::ranges::min(std::span(m_rowsOfBars).subspan(first, last - first + 1));
        m_table->selectRow(row);
        showRank(row);
    });
    connect(m_table, &TableView::picked, this, [this] {
        if (const auto row = m_table->currentRow())
            showRank(*row);
    });
    connect(m_chart, &ChartWidget::activated, this, [this] { openRank(m_table->currentRow().value_or(0)); });
    connect(m_table, &TableView::rowActivated, this, &StragglersPage::openRank);
    connect(m_meanwhile, &TableView::rowActivated, this, [this](std::uint32_t row) {
        const TablePtr shown = m_meanwhile->content().table;
        openMoment(this->session(), TableRow(*shown, row));
    });
}

void StragglersPage::reveal(const Destination& destination)
{
    m_selectedRank = destination.name;
    m_question = {};
    invalidate();
}

void StragglersPage::refresh()
{
    if (!m_question.changeTo(session()))
        return;
    m_meanwhileJob.cancel();
    m_job.start([asker = Asker(session()).bySteps().allRanks()](Task& task) { return asker.table(ofStraggler, task); },
                [this](const Result<TablePtr>& ranks) {
                    if (!ranks)
                        return m_place->showError(tr("No stragglers to show"), ranks.error());
                    showRanks(*ranks);
                });
}

void StragglersPage::showRanks(const TablePtr& ranks)
{
    m_rowsOfBars = allRowsOf(*ranks);
    std::ranges::sort(m_rowsOfBars, {},
                      [&ranks](std::uint32_t row) { return TableRow(*ranks, row).integer(ofStraggler.rank); });
    m_place->showContent();
    m_sentence->setText(sentencesOf({describeWorstRank(*ranks), ranks->note(), timeRangeNote(session().scope())}));
    m_chart->setData(chartOfWaits(*ranks, m_rowsOfBars));
    m_table->setRows({ranks, allRowsOf(*ranks), Sort{ofStraggler.waits.causedWait}},
                     {"stragglers",
                      {ofStraggler.rank, ofStraggler.waits.causedWait, ofStraggler.waits.wait,
                       ofStraggler.waits.transfer, ofStraggler.waits.lastCount},
                      {ofStraggler.waits.collectives, ofStraggler.waits.delay, ofStraggler.delayPerStep,
                       ofStraggler.doing, ofStraggler.doingTime, ofStraggler.clockOffset},
                      ofStraggler.analyser});
    if (!m_table->selectWhere(
            [&](std::uint32_t row) { return TableRow(*ranks, row).shown(ofStraggler.rank) == m_selectedRank; }))
        m_table->selectRow(0);
    showRank(m_table->currentRow().value_or(0));
}

void StragglersPage::showRank(std::uint32_t row)
{
    m_selectedRank = TableRow(*m_table->content().table, row).shown(ofStraggler.rank);
    m_chart->setSelection(row == 0 ? std::nullopt : barOfRow(m_rowsOfBars, row));
    m_meanwhileTitle->setText(tr("Where rank %1 took longer than its peers").arg(m_selectedRank));
    static constexpr const auto& of = tables::meanwhile;
    const Scope scope{{m_selectedRank.toInt()}, session().scope().steps};
    m_meanwhilePlace->showMessage({}, tr("Comparing it with its peers…"));
    session().ask(m_meanwhileJob, Request::of(of, {}, scope, session().settings()),
                  [this](const Result<Answer>& answer) {
                      if (!answer || answer->selection.rows.empty())
                          return answer ? m_meanwhilePlace->showMessage(
                                     tr("Nothing to show"),
                                     tr("This rank kept no other waiting, or has no events that show why."))
                                        : m_meanwhilePlace->showError(tr("Nothing to show"), answer.error());
                      m_meanwhilePlace->showContent();
                      m_meanwhile->setRows(
                          {answer->table, answer->selection.rows, Sort{of.excess}},
                          {"meanwhile", {of.name, of.excess, of.time, of.peer}, {of.kind, of.step}, of.analyser});
                  });
}

void StragglersPage::openRank(std::uint32_t row)
{
    const TablePtr shown = m_table->content().table;
    openMoment(session(), TableRow(*shown, row));
}

} // namespace oplens
