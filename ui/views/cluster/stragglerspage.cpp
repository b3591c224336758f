#include "ui/views/cluster/stragglerspage.h"

#include "core/base/sentences.h"
#include "core/base/units.h"
#include "ui/kit/charts/chartwidget.h"
#include "ui/kit/tables/sortedtable.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/session/asker.h"
#include "ui/views/cluster/moments.h"
#include "ui/views/common/cards.h"

namespace oplens {
namespace {

/// `ranks` has the worst first.
QString describeWorstRank(const Table& ranks)
{
    const Cells worst(ranks, 0);
    if (worst[u"caused_wait_ns"].isNull())
        return {};
    Nanos all = 0;
    for (const std::uint32_t row : allRowsOf(ranks))
        all += Cells(ranks, row).integer(u"caused_wait_ns");
    if (all == 0)
        return StragglersPage::tr("No rank waits for another.");
    if (!worst[u"is_straggler"].isTrue()) // The table's note says so.
        return {};
    QStringList sentences{
        StragglersPage::tr("Rank %1 caused %2 of all waiting, and came last in %3 of its %4 collectives.")
            .arg(worst.shown(u"rank"), formatPercent(*percentOf(worst.integer(u"caused_wait_ns"), all)),
                 worst.shown(u"last_count"), worst.shown(u"collectives"))};
    if (worst.integer(u"delay_per_step_ns") > 0)
        sentences << StragglersPage::tr("In its median step it is %1 late.").arg(worst.shown(u"delay_per_step_ns"));
    if (worst.text(u"doing") == "(untraced)")
        sentences << StragglersPage::tr("It spends %1 more than its peers outside anything that was traced.")
                         .arg(worst.shown(u"doing_ns"));
    else if (!worst[u"doing"].isNull())
        sentences << StragglersPage::tr("It spends %1 more than its peers in %2.")
                         .arg(worst.shown(u"doing_ns"), worst.text(u"doing").left(80));
    return sentencesOf(sentences);
}

ChartData chartOfWaits(const Table& ranks, const std::vector<std::uint32_t>& rows)
{
    ChartData chart;
    chart.series = {{StragglersPage::tr("Transfer"), Hue::Communication},
                    {StragglersPage::tr("Waiting for others"), Hue::Other},
                    {StragglersPage::tr("Keeping others waiting"), Hue::Slower}};
    for (const std::uint32_t row : rows) {
        const Cells rank(ranks, row);
        chart.bars.push_back(
            {rank.shown(u"rank"),
             {rank.integer(u"transfer_ns"), rank.integer(u"wait_ns"), rank.integer(u"delay_ns")},
             rank.lines({"rank", "transfer_ns", "wait_ns", "delay_ns", "caused_wait_ns", "last_count"})});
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
        openMoment(this->session(), Cells(*shown, row));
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
    m_job.start([asker = Asker(session()).bySteps().allRanks()](Task& task) { return asker.table("stragglers", task); },
                [this](const Result<TablePtr>& ranks) {
                    if (!ranks)
                        return m_place->showError(tr("No stragglers to show"), ranks.error());
                    showRanks(*ranks);
                });
}

void StragglersPage::showRanks(const TablePtr& ranks)
{
    m_rowsOfBars = allRowsOf(*ranks);
    std::ranges::sort(m_rowsOfBars, {}, [&ranks](std::uint32_t row) { return Cells(*ranks, row).integer(u"rank"); });
    m_place->showContent();
    m_sentence->setText(sentencesOf({describeWorstRank(*ranks), ranks->note(), timeRangeNote(session().scope())}));
    m_chart->setData(chartOfWaits(*ranks, m_rowsOfBars));
    m_table->setRows({ranks, allRowsOf(*ranks), Sort{"caused_wait_ns"}},
                     {"stragglers",
                      {"rank", "caused_wait_ns", "wait_ns", "transfer_ns", "last_count"},
                      {"collectives", "delay_ns", "delay_per_step_ns", "doing", "doing_ns", "clock_offset_ns"},
                      "stragglers"});
    if (!m_table->selectWhere([&](std::uint32_t row) { return Cells(*ranks, row).shown(u"rank") == m_selectedRank; }))
        m_table->selectRow(0);
    showRank(m_table->currentRow().value_or(0));
}

void StragglersPage::showRank(std::uint32_t row)
{
    const Cells rank(*m_table->content().table, row);
    m_selectedRank = rank.shown(u"rank");
    m_chart->setSelection(row == 0 ? std::nullopt : barOfRow(m_rowsOfBars, row));
    m_meanwhileTitle->setText(tr("Where rank %1 took longer than its peers").arg(m_selectedRank));
    Request request = session().request("stragglers", {.table = "meanwhile"});
    request.scope = {{static_cast<int>(rank.integer(u"rank"))}, session().scope().steps, {}, {}};
    m_meanwhilePlace->showMessage({}, tr("Comparing it with its peers…"));
    session().ask(m_meanwhileJob, request, [this](const Result<Answer>& answer) {
        if (!answer || answer->selection.rows.empty())
            return answer ? m_meanwhilePlace->showMessage(tr("Nothing to show"),
                                                          tr("It kept no rank waiting, or has no events to tell why."))
                          : m_meanwhilePlace->showError(tr("Nothing to show"), answer.error());
        m_meanwhilePlace->showContent();
        m_meanwhile->setRows(
            {answer->table, answer->selection.rows, Sort{"excess_ns"}},
            {"meanwhile", {"name", "excess_ns", "time_ns", "peer_ns"}, {"kind", "step"}, "stragglers"});
    });
}

void StragglersPage::openRank(std::uint32_t row)
{
    const TablePtr shown = m_table->content().table;
    openMoment(session(), Cells(*shown, row));
}

} // namespace oplens
