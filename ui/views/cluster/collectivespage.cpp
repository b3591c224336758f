#include "ui/views/cluster/collectivespage.h"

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

QString titleOfCollective(const Cells& size)
{
    return size[u"bytes"].isNull() ? size.text(u"name") : size.text(u"name") + " · " + size.shown(u"bytes");
}

ChartData chartOfSizes(const Table& sizes)
{
    constexpr std::size_t mostBars = 6;
    ChartData chart;
    chart.orientation = Qt::Horizontal;
    chart.series = {{CollectivesPage::tr("Transfer"), Hue::Communication}, {CollectivesPage::tr("Wait"), Hue::Other}};
    for (std::size_t row = 0; row < std::min(sizes.rowCount(), mostBars); ++row) {
        const Cells size(sizes, row);
        chart.bars.push_back({titleOfCollective(size),
                              {size.integer(u"transfer_ns"), size.integer(u"wait_ns")},
                              size.lines({"name", "group", "bytes", "count", "transfer_ns", "wait_ns", "bandwidth"})});
    }
    return chart;
}

QString describeSizes(const Table& sizes, Framework framework)
{
    Nanos transfer = 0;
    Nanos wait = 0;
    std::optional<std::uint32_t> largest;
    for (const std::uint32_t row : allRowsOf(sizes)) {
        const Cells size(sizes, row);
        transfer += size.integer(u"transfer_ns");
        wait += size.integer(u"wait_ns");
        if (!size[u"bandwidth"].isNull()
            && (!largest || size.integer(u"bytes") > Cells(sizes, *largest).integer(u"bytes")))
            largest = row;
    }
    const QString times =
        wait == 0
            ? CollectivesPage::tr("Added up, these calls take %1.").arg(formatDuration(transfer))
            : CollectivesPage::tr("Added up, even where they overlap, these calls transfer for %1 and wait for %2.")
                  .arg(formatDuration(transfer), formatDuration(wait));
    if (!largest)
        return sentencesOf({times, describeMissing(Missing::CollectiveSizes, framework)});
    const Cells size(sizes, *largest);
    return sentencesOf(
        {times,
         CollectivesPage::tr("The largest, of %1, reaches %2.").arg(size.shown(u"bytes"), size.shown(u"bandwidth"))});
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
            OPLENS_LET(sizes, asker.table("stragglers", task, {.table = "sizes"}));
            OPLENS_LET(calls, asker.table("stragglers", task, {.table = "collectives"}));
            return Tables(sizes, calls);
        },
        [this](const Result<Tables>& tables) {
            if (!tables || tables->first->rowCount() == 0)
                return tables ? m_place->showMessage(tr("No collectives"),
                                                     tr("These steps have none, or only sends and receives."))
                              : m_place->showError(tr("No collectives"), tables.error());
            m_allCalls = tables->second;
            showSizes(tables->first);
        });
}

void CollectivesPage::showSizes(const TablePtr& sizes)
{
    m_place->showContent();
    m_sentence->setText(sentencesOf(
        {describeSizes(*sizes, session().facts().framework), sizes->note(), timeRangeNote(session().scope())}));
    m_chart->setData(chartOfSizes(*sizes));
    m_sizes->setRows({sizes, allRowsOf(*sizes)}, withoutBlankColumns({"collective_sizes",
                                                                      {"name", "group", "bytes", "count", "wait_ns",
                                                                       "transfer_ns", "bandwidth", "bus_bandwidth"},
                                                                      {"ranks", "group_size"},
                                                                      "stragglers"},
                                                                     *sizes));
    showCallsOf({});
}

void CollectivesPage::showCallsOf(std::optional<std::uint32_t> row)
{
    std::vector<std::uint32_t> rows = allRowsOf(*m_allCalls);
    m_callsTitle->setText(tr("All calls, longest wait first"));
    if (row) {
        const Cells size(*m_sizes->content().table, *row);
        std::erase_if(rows, [&](std::uint32_t other) {
            const Cells call(*m_allCalls, other);
            return call[u"bytes"].integer() != size[u"bytes"].integer() || call[u"name"].text() != size[u"name"].text()
                || call[u"group"].text() != size[u"group"].text();
        });
        m_callsTitle->setText(tr("Calls of %1").arg(titleOfCollective(size)));
    }
    const int bar = static_cast<int>(row.value_or(0));
    m_chart->setSelection(row && bar < std::ssize(m_chart->data().bars) ? std::optional(std::pair(bar, bar))
                                                                        : std::nullopt);
    TableView::Layout layout = withoutBlankColumns({"collective_calls",
                                                    {"name", "step", "bytes", "wait_ns", "transfer_ns", "bandwidth"},
                                                    {"group", "ranks", "bus_bandwidth", "start_ns"},
                                                    "stragglers"},
                                                   *m_allCalls);
    layout.shown << "last_rank"; // Rank 0 is no blank.
    m_calls->setRows({m_allCalls, std::move(rows), Sort{"wait_ns"}, session().facts().origin}, layout);
}

void CollectivesPage::openCall(std::uint32_t row)
{
    const TablePtr shown = m_allCalls;
    const Cells call(*shown, row);
    const Nanos start = call.integer(u"start_ns");
    // What the last rank did while the first was waiting is part of the picture.
    openMoment(session(), static_cast<int>(call.integer(u"last_rank")),
               Interval{start - call.integer(u"wait_ns"), start + call.integer(u"transfer_ns")},
               call[u"step"].integer());
}

} // namespace oplens
