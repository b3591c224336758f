#include "ui/views/memory/memorychanges.h"

#include "core/analysis/tables/events.h"
#include "core/analysis/tables/memory.h"
#include "core/base/sentences.h"
#include "core/base/units.h"
#include "ui/kit/charts/chartwidget.h"
#include "ui/kit/tables/sortedtable.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/views/common/cards.h"
#include "ui/views/common/cells.h"
#include "ui/views/memory/snapshotfigures.h"

namespace oplens {
namespace {

ChartData chartOfMemoryChanges(const Table& changes, const std::vector<std::uint32_t>& rows)
{
    constexpr std::size_t mostBars = 8;
    const auto& of = tables::memoryChanges;
    ChartData chart;
    chart.orientation = Qt::Horizontal;
    chart.quantity = Quantity::Bytes;
    chart.series = {{Tr::tr("More"), Hue::Slower}, {Tr::tr("Less"), Hue::Faster}};
    for (const std::uint32_t index : rows) {
        const TableRow row(changes, index);
        const std::int64_t delta = row.integer(of.deltaBytes);
        if (delta != 0 && chart.bars.size() == mostBars)
            ++chart.leftOut;
        else if (delta != 0)
            chart.bars.push_back({row.shown(of.name),
                                  {std::max<std::int64_t>(delta, 0), std::min<std::int64_t>(delta, 0)},
                                  linesOf(row, {of.name, of.baseBytes, of.newBytes, of.deltaBytes})});
    }
    return chart;
}

} // namespace

MemoryChanges::MemoryChanges(Session& session, QWidget* chooser)
    : m_session(session)
    , m_baseTile(new Tile("basePeak", chooser))
    , m_newTile(new Tile("newPeak"))
    , m_verdict(named("peakVerdict", makeParagraph({})))
    , m_grouping(
          new Segments({{"source", tr("Source lines")}, {"function", tr("Functions")}, {"category", tr("Categories")}}))
    , m_chart(new ChartWidget(tr("Largest changes at the peak")))
    , m_table(named("memoryChangeTable", new SortedTable(session.services().config, tr("Changes"))))
    , m_place(new Placeholder(
          inSplitter(Qt::Vertical, {{chartCard(nullptr, m_chart, {m_grouping}), 1}, {tableCard(m_table), 1}})))
{
    declare({inRow({{m_baseTile, 1}, {m_newTile, 1}}), Block(m_verdict).introducedBy(m_verdict), {m_place, 1}});
    connect(m_grouping, &Segments::chosen, this, [this] { compareWith(m_base); });
    connect(m_table, &TableView::rowActivated, this, [this](std::uint32_t row) {
        Scope scope = m_session.scope();
        const QString name = TableRow(*m_table->content().table, row).text(columns::name);
        scope.search = {m_grouping->current() == "source" && name.contains(':') ? name : QString()};
        m_session.jump({"memory"}, scope);
    });
    hide();
}

bool MemoryChanges::suits(const Session& session)
{
    return session.offers(tables::allocatorState) && !session.offers(tables::sliceTotals);
}

void MemoryChanges::compareWith(const ProfilePtr& base)
{
    m_base = base;
    m_headline.clear();
    setVisible(base != nullptr);
    if (!base)
        return m_job.cancel();
    const Services& services = m_session.services();
    const Scope scope{{}, m_session.scope().steps}; // The fullest rank limits the job, whichever is on screen.
    m_job.start(
        [&services, before = compare::Side{base, scope, services.settingsOf(base->run())},
         after = compare::Side{m_session.profile(), scope, m_session.settings()},
         grouping = m_grouping->current()](Task& task) {
            return compare::MemoryComparison::of(services.analysers, before, after, {.groupBy = grouping}, task);
        },
        [this](const Result<compare::MemoryComparison>& comparison) {
            const auto showPeak = [&](Tile& tile, const QString& title, const Profile& profile, auto side) {
                tile.showFigure(title, comparison ? formatBytes(((*comparison).*side).bytes) : "–",
                                profile.run().name + (comparison ? " · " + ((*comparison).*side).place : QString()));
            };
            showPeak(*m_baseTile, tr("Baseline"), *m_base, &compare::MemoryComparison::base);
            showPeak(*m_newTile, tr("This run"), *m_session.profile(), &compare::MemoryComparison::changed);
            m_verdict->setVisible(comparison.has_value());
            if (comparison)
                present(*comparison);
            else
                m_place->showMessage(tr("These runs cannot be compared"), comparison.error().message);
        });
}

void MemoryChanges::present(const compare::MemoryComparison& comparison)
{
    const auto& of = tables::memoryChanges;
    m_headline = comparison.headline();
    m_verdict->setText(sentencesOf(QStringList(m_headline) + comparison.notes));
    const TablePtr changes = withReadableNames(*comparison.changes, m_grouping->current() == "category");
    std::vector<std::uint32_t> rows = allRowsOf(*changes);
    std::erase_if(rows, [&, pattern = m_session.scope().search.expression()](std::uint32_t row) {
        return !TableRow(*changes, row).shown(of.name).contains(pattern);
    });
    m_place->showContent();
    m_chart->setData(chartOfMemoryChanges(*changes, rows));
    m_table->setRows({changes, rows},
                     {"memory_changes",
                      {of.name, of.baseBytes, of.newBytes, of.deltaBytes, of.baseCount, of.newCount, of.verdict},
                      {},
                      of.analyser});
}

} // namespace oplens
