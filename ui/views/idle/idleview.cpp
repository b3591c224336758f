#include "ui/views/idle/idleview.h"

#include "core/base/sentences.h"
#include "core/base/units.h"
#include "ui/kit/charts/chartwidget.h"
#include "ui/kit/tables/sortedtable.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/session/asker.h"
#include "ui/views/common/cards.h"
#include "ui/views/common/cells.h"
#include "ui/views/common/devicetime.h"

namespace oplens {
namespace {

QString meaningOfIdleCause(const QString& cause)
{
    const QMap<QString, QString> meanings{
        {"input", IdleView::tr("The host was waiting for the data loader.")},
        {"compilation", IdleView::tr("The host was compiling.")},
        {"communication", IdleView::tr("The host was waiting for a collective of its own.")},
        {"pageable_copy", IdleView::tr("The host was staging a copy from pageable memory.")},
        {"fallback", IdleView::tr("The host was running an operator itself.")},
        {"sync", IdleView::tr("The host had waited for the device, so nothing was queued.")},
        {"launch", IdleView::tr("The device finished each kernel before the host had launched the next.")},
        {"host", IdleView::tr("The host launched nothing for a long time.")},
        {"queued", IdleView::tr("The next work was launched, and waited for its turn or for another stream.")},
        {"slow_launch", IdleView::tr("One launch call stalled, as the first launch of a kernel does.")},
        {"unrecorded", IdleView::tr("Something waited for the device, so it ran work that the capture lacks.")},
        {"waiting", IdleView::tr("There was no request between two steps.")},
        {"other_device", IdleView::tr("Another device of this rank was working.")},
        {"other", IdleView::tr("The launch of the next work was not recorded.")}};
    return meanings.value(cause);
}

} // namespace

IdleView::IdleView(Session& session)
    : View(session)
    , m_sentence(makeSentence("idleSentence"))
    , m_chart(new ChartWidget(tr("Idle time by cause")))
    , m_gapSentence(makeSentence("gapSentence"))
    , m_table(new SortedTable(session.services().config, tr("Longest gaps")))
    , m_place(new Placeholder(
          inSplitter(Qt::Vertical, {{titledCard(makeHeading(tr("Why the device idles")), m_sentence, m_chart), 2},
                                    {titledCard(makeHeading(tr("Longest gaps")), m_gapSentence, m_table), 3}})))
{
    m_chart->setObjectName("idleChart");
    m_table->setObjectName("gapTable");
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
            OPLENS_LET(causes, asker.table("idle_time", task, {.table = "causes"}));
            OPLENS_LET(gaps, asker.table("idle_time", task));
            OPLENS_LET(devices, asker.table("device_time", task));
            return Tables{causes, gaps, devices};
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
    Nanos idle = 0;
    for (const std::uint32_t row : allRowsOf(*m_tables.causes)) {
        const Cells cause(*m_tables.causes, row);
        idle += cause.integer(u"idle_ns");
        chart.bars.push_back({cause.shown(u"reason"),
                              {cause.integer(u"idle_ns")},
                              meaningOfIdleCause(cause.text(u"cause")) + '\n' + cause.lines({"percent", "gaps"})});
    }
    m_chart->setData(std::move(chart));
    const Cells largest(*m_tables.causes, 0);
    m_sentence->setText(
        sentencesOf({(m_tables.devices->rowCount() > 1 ? tr("The devices together idle for %1, or %2 of their time.")
                                                       : tr("The device idles for %1, or %2 of the time."))
                         .arg(formatDuration(idle), formatPercent(100 - busyPercentOf(*m_tables.devices))),
                     tr("The largest cause has %1 of that.").arg(largest.shown(u"percent")),
                     meaningOfIdleCause(largest.text(u"cause"))}));
}

void IdleView::showGaps()
{
    const Table& gaps = *m_tables.gaps;
    if (gaps.rowCount() == 0)
        m_gapSentence->setText(
            sentencesOf({gaps.note(), tr("In none of them does the host's work match the search.")}));
    else
        m_gapSentence->setText(gaps.note(), tr("Double-click one to see it on the timeline."));
    m_table->setRows({m_tables.gaps, allRowsOf(gaps), Sort{"duration_ns"}, session().facts().origin},
                     withoutBlankColumns({"idle_time",
                                          {"name", "duration_ns", "reason", "waited_in", "step", "start_ns", "next"},
                                          {"call", "annotation", "frame", "previous", "device"}},
                                         gaps));
}

void IdleView::openGap(std::uint32_t row)
{
    const Cells gap(*m_tables.gaps, row);
    const Nanos start = gap.integer(u"start_ns");
    emit session().navigationRequested(
        {.view = "timeline", .time = Interval{start, start + gap.integer(u"duration_ns")}});
}

std::optional<std::uint32_t> IdleView::longestGapOf(int bar) const
{
    const std::string_view cause = m_tables.causes->at(static_cast<std::size_t>(bar), u"cause").text();
    for (const std::uint32_t row : allRowsOf(*m_tables.gaps)) {
        if (m_tables.gaps->at(row, u"cause").text() == cause)
            return row;
    }
    return std::nullopt;
}

} // namespace oplens
