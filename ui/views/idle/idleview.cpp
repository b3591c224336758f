#include "ui/views/idle/idleview.h"

#include "core/analysis/tables/derived.h"
#include "core/analysis/tables/steps.h"
#include "core/base/sentences.h"
#include "ui/kit/charts/chartwidget.h"
#include "ui/kit/tables/sortedtable.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/session/asker.h"
#include "ui/views/common/cards.h"
#include "ui/views/common/cells.h"

namespace oplens {
namespace {

QString meaningOfIdleCause(const QString& cause)
{
    const QMap<QString, QString> meanings{
        {"input", IdleView::tr("The host was waiting for the data loader.")},
        {"compilation", IdleView::tr("The host was compiling.")},
        {"communication", IdleView::tr("The host was waiting for a collective that runs on the CPU.")},
        {"pageable_copy", IdleView::tr("The host was preparing a copy from pageable (not pinned) memory.")},
        {"fallback", IdleView::tr("The host was running an operator on the CPU.")},
        {"sync", IdleView::tr("The host had waited for the device, so nothing was queued.")},
        {"launch", IdleView::tr("The device finished each kernel before the host had launched the next.")},
        {"host", IdleView::tr("The host launched nothing for a long time.")},
        {"queued", IdleView::tr("The next work was launched, and waited for its turn or for another stream.")},
        {"slow_launch", IdleView::tr("One launch call stalled, as the first launch of a kernel does.")},
        {"unrecorded",
         IdleView::tr("The host waited for the device, so the device was running work that was not recorded.")},
        {"waiting", IdleView::tr("There was no request between two steps.")},
        {"other_device", IdleView::tr("Another device of this rank was working.")},
        {"other", IdleView::tr("The launch of the next work was not recorded.")}};
    return meanings.value(cause);
}

} // namespace

IdleView::IdleView(Session& session)
    : View(session)
    , m_sentence(makeSentence("idleSentence"))
    , m_chart(named("idleChart", new ChartWidget(tr("Idle time by cause"))))
    , m_gapSentence(makeSentence("gapSentence"))
    , m_table(named("gapTable", new SortedTable(session.services().config, tr("Longest gaps"))))
    , m_place(new Placeholder(
          inSplitter(Qt::Vertical, {{titledCard(makeHeading(tr("Why the device idles")), m_sentence, m_chart), 2},
                                    {titledCard(makeHeading(tr("Longest gaps")), m_gapSentence, m_table), 3}})))
{
    declare({m_place});
    setFocusProxy(m_table);
    connect(m_table, &TableView::rowActivated, this, &IdleView::openGap);
    connect(m_chart, &ChartWidget::chosen, this, [this](int bar) { m_table->selectRow(longestGapOf(bar)); });
    connect(m_chart, &ChartWidget::activated, this, [this](int bar) {
        if (const auto row = longestGapOf(bar))
            openGap(*row);
    });
}

void IdleView::refresh()
{
    m_job.start(
        [asker = Asker(session())](Task& task) -> Result<Tables> {
            OPLENS_LET(causes, asker.table(tables::idleCauses, task));
            OPLENS_LET(gaps, asker.table(tables::idleGaps, task));
            OPLENS_LET(total, asker.table(tables::deviceTotal, task));
            return Tables{causes, gaps, total};
        },
        [this](const Result<Tables>& tables) {
            if (!tables)
                return m_place->showError(tr("No idle time"), tables.error());
            if (tables->causes->rowCount() == 0)
                return m_place->showMessage(tr("The device never idles"), tr("Its work has no gap in this scope."),
                                            "healthy");
            m_tables = *tables;
            showCauses();
            showGaps();
            m_place->showContent();
        });
}

void IdleView::showCauses()
{
    ChartData chart;
    chart.orientation = Qt::Horizontal;
    chart.series = {{tr("Idle"), Hue::Host}};
    const auto& of = tables::idleCauses;
    for (const TableRow& cause : m_tables.causes->rows()) {
        chart.bars.push_back({cause.shown(of.reason),
                              {cause.integer(of.idle)},
                              meaningOfIdleCause(cause.text(of.cause)) + '\n' + linesOf(cause, {of.percent, of.gaps})});
    }
    m_chart->setData(std::move(chart));
    const TableRow largest(*m_tables.causes, 0);
    const TableRow total(*m_tables.total, 0);
    m_sentence->setText(sentencesOf(
        {(total.integer(tables::deviceTotal.count) > 1 ? tr("The devices together idle for %1, or %2 of their time.")
                                                       : tr("The device idles for %1, or %2 of the time."))
             .arg(total.shown(tables::deviceTotal.idle), total.shown(tables::deviceTotal.idlePercent)),
         tr("The largest cause accounts for %1 of that.").arg(largest.shown(of.percent)),
         meaningOfIdleCause(largest.text(of.cause))}));
}

void IdleView::showGaps()
{
    const Table& gaps = *m_tables.gaps;
    if (gaps.rowCount() == 0)
        m_gapSentence->setText(
            sentencesOf({gaps.note(), tr("The search matches nothing that the host did in these gaps.")}));
    else
        m_gapSentence->setText(gaps.note(), tr("Double-click one to see it on the timeline."));
    const auto& of = tables::idleGaps;
    m_table->setRows({m_tables.gaps, allRowsOf(gaps), Sort{of.duration}, session().facts().origin},
                     withoutBlankColumns({"idle_time",
                                          {of.name, of.duration, of.reason, of.waitedIn, of.step, of.start, of.next},
                                          {of.call, of.annotation, of.frame, of.previous, of.device}},
                                         gaps));
}

void IdleView::openGap(std::uint32_t row)
{
    const TableRow gap(*m_tables.gaps, row);
    const Nanos start = gap.integer(tables::idleGaps.start);
    session().jump({.view = "timeline",
                    .time = Interval{start, start + gap.integer(tables::idleGaps.duration)},
                    .hint = sentencesOf({tr("The device idles for %1 here.").arg(gap.shown(tables::idleGaps.duration)),
                                         meaningOfIdleCause(gap.text(tables::idleGaps.cause))})});
}

std::optional<std::uint32_t> IdleView::longestGapOf(int bar) const
{
    for (const TableRow& gap : m_tables.gaps->rows()) {
        if (gap[tables::idleGaps.cause].text() == (*m_tables.causes)[bar][tables::idleCauses.cause].text())
            return gap.index();
    }
    return std::nullopt;
}

} // namespace oplens
