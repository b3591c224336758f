#include "ui/views/cluster/collectivespage.h"

#include "core/analysis/tables/cluster.h"
#include "core/base/sentences.h"
#include "core/base/units.h"
#include "core/model/missing.h"
#include "ui/kit/charts/chartwidget.h"
#include "ui/kit/tables/sortedtable.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/session/asker.h"
#include "ui/views/cluster/moments.h"
#include "ui/views/common/cards.h"

namespace oplens {
namespace {

constexpr const auto& ofSize = tables::collectiveSizes;
constexpr const auto& ofCollective = tables::pairedCollectives;

QString titleOfCollective(const TableRow& size)
{
    return size.text(ofSize.name) + (size.has(ofSize.bytes) ? " · " + size.shown(ofSize.bytes) : QString());
}

ChartData chartOfSizes(const Table& sizes)
{
    constexpr std::size_t mostBars = 6;
    ChartData chart;
    chart.orientation = Qt::Horizontal;
    chart.series = {{CollectivesPage::tr("Transfer"), Hue::Communication}, {CollectivesPage::tr("Wait"), Hue::Other}};
    for (std::size_t row = 0; row < std::min(sizes.rowCount(), mostBars); ++row) {
        const TableRow size(sizes, row);
        chart.bars.push_back({titleOfCollective(size),
                              {size.integer(ofSize.transfer), size.integer(ofSize.wait)},
                              linesOf(size, {ofSize.name, ofSize.group, ofSize.bytes, ofSize.count, ofSize.transfer,
                                             ofSize.wait, ofSize.bandwidth})});
    }
    chart.leftOut = sizes.rowCount() - chart.bars.size();
    return chart;
}

QString describeSizes(const Table& sizes, Framework framework)
{
    Nanos transfer = 0;
    Nanos wait = 0;
    std::optional<TableRow> largest;
    for (const TableRow& size : sizes.rows()) {
        transfer += size.integer(ofSize.transfer);
        wait += size.integer(ofSize.wait);
        if (size.has(ofSize.bandwidth) && (!largest || size.integer(ofSize.bytes) > largest->integer(ofSize.bytes)))
            largest = size;
    }
    const QString times =
        wait == 0
            ? CollectivesPage::tr("Added up, these calls take %1.").arg(formatDuration(transfer))
            : CollectivesPage::tr(
                  "Added up, these calls spend %1 transferring and %2 waiting. Calls that overlap each count in full.")
                  .arg(formatDuration(transfer), formatDuration(wait));
    if (!largest)
        return sentencesOf({times, describeMissing(Missing::CollectiveSizes, framework)});
    return sentencesOf({times, CollectivesPage::tr("The largest call, of %1, reaches a bandwidth of %2.")
                                   .arg(largest->shown(ofSize.bytes), largest->shown(ofSize.bandwidth))});
}

} // namespace

CollectivesPage::CollectivesPage(Session& session)
    : View(session)
    , m_sentence(makeSentence("collectiveSentence"))
    , m_chart(new ChartWidget(tr("Collectives by kind and size")))
    , m_sizes(new SortedTable(session.services().config, tr("Sizes and bandwidths")))
    , m_callsTitle(makeHeading())
    , m_calls(new SortedTable(session.services().config, tr("Single collectives")))
{
    m_sizes->setObjectName("collectiveSizes");
    m_calls->setObjectName("collectiveCalls");
    const Block above = chartCard(m_sentence, m_chart);
    m_place = new Placeholder(inSplitter(
        Qt::Vertical, {{above, 5}, {tableCard(m_sizes), 3}, {titledCard(m_callsTitle, nullptr, m_calls), 4}}));
    declare({m_place});
    setFocusProxy(m_sizes);

    connect(m_chart, &ChartWidget::chosen, this, [this](int bar) {
        m_sizes->selectRow(bar);
        showCallsOf(bar);
    });
    connect(m_sizes, &TableView::picked, this, [this] { showCallsOf(m_sizes->currentRow()); });
    const auto openWorstCall = [this] {
        if (!m_calls->content().rows.empty())
            openCall(std::ranges::min(m_calls->content().rows));
    };
    connect(m_chart, &ChartWidget::activated, this, openWorstCall);
    connect(m_sizes, &TableView::rowActivated, this, openWorstCall);
    connect(m_calls, &TableView::rowActivated, this, &CollectivesPage::openCall);
}

void CollectivesPage::refresh()
{
    using Tables = std::pair<TablePtr, TablePtr>;
    if (!m_question.changeTo(session()))
        return;
    m_job.start(
        [asker = Asker(session()).bySteps().allRanks()](Task& task) -> Result<Tables> {
            OPLENS_LET(sizes, asker.table(tables::collectiveSizes, task));
            OPLENS_LET(calls, asker.table(tables::pairedCollectives, task));
            return Tables(sizes, calls);
        },
        [this](const Result<Tables>& found) {
            if (!found || found->first->rowCount() == 0)
                return found ? m_place->showMessage(tr("No collectives"),
                                                    tr("These steps have no collectives, or only sends and receives."))
                             : m_place->showError(tr("No collectives"), found.error());
            m_allCalls = found->second;
            showSizes(found->first);
        });
}

void CollectivesPage::showSizes(const TablePtr& sizes)
{
    m_place->showContent();
    m_sentence->setText(sentencesOf(
        {describeSizes(*sizes, session().facts().framework), sizes->note(), timeRangeNote(session().scope())}));
    m_chart->setData(chartOfSizes(*sizes));
    m_sizes->setRows({sizes, allRowsOf(*sizes)},
                     withoutBlankColumns({"collective_sizes",
                                          {ofSize.name, ofSize.group, ofSize.bytes, ofSize.count, ofSize.wait,
                                           ofSize.transfer, ofSize.bandwidth, ofSize.busBandwidth},
                                          {ofSize.ranks, ofSize.groupSize},
                                          ofSize.analyser},
                                         *sizes));
    showCallsOf({});
}

void CollectivesPage::showCallsOf(std::optional<std::uint32_t> row)
{
    std::vector<std::uint32_t> rows = allRowsOf(*m_allCalls);
    m_callsTitle->setText(tr("All calls, longest wait first"));
    if (row) {
        const TableRow size(*m_sizes->content().table, *row);
        std::erase_if(rows, [&](std::uint32_t other) {
            const TableRow call(*m_allCalls, other);
            return call[ofCollective.bytes].integer() != size[ofSize.bytes].integer()
                || call[ofCollective.name].text() != size[ofSize.name].text()
                || call[ofCollective.group].text() != size[ofSize.group].text();
        });
        m_callsTitle->setText(tr("Calls of %1").arg(titleOfCollective(size)));
    }
    const int bar = static_cast<int>(row.value_or(0));
    m_chart->setSelection(row && bar < std::ssize(m_chart->data().bars) ? std::optional(std::pair(bar, bar))
                                                                        : std::nullopt);
    TableView::Layout layout =
        withoutBlankColumns({"collective_calls",
                             {ofCollective.name, ofCollective.step, ofCollective.bytes, ofCollective.wait,
                              ofCollective.transfer, ofCollective.bandwidth},
                             {ofCollective.group, ofCollective.ranks, ofCollective.busBandwidth, ofCollective.start},
                             ofCollective.analyser},
                            *m_allCalls);
    layout.shown.push_back(ofCollective.lastRank); // Rank 0 is no blank.
    m_calls->setRows({m_allCalls, std::move(rows), Sort{ofCollective.wait}, session().facts().origin}, layout);
}

void CollectivesPage::openCall(std::uint32_t row)
{
    const TablePtr shown = m_allCalls;
    const TableRow call(*shown, row);
    const Nanos start = call.integer(ofCollective.start);
    // What the last rank did while the first was waiting is part of the picture.
    openMoment(session(), static_cast<int>(call.integer(ofCollective.lastRank)),
               Interval{start - call.integer(ofCollective.wait), start + call.integer(ofCollective.transfer)},
               call[ofCollective.step].integer());
}

} // namespace oplens
