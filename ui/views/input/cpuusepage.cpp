#include "ui/views/input/cpuusepage.h"

#include "core/analysis/tables/mindinsight/input.h"
#include "core/base/sentences.h"
#include "ui/kit/charts/chartwidget.h"
#include "ui/kit/charts/curvewidget.h"
#include "ui/kit/tables/sortedtable.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/session/asker.h"
#include "ui/views/common/cards.h"
#include "ui/views/common/cells.h"
#include "ui/views/common/scoping.h"

#include <cmath>

namespace oplens {

constexpr const auto& ofCpuUser = tables::cpuUsers;

struct CpuUsePage::Figures {
    TablePtr table;
    ChartData chart;
    std::vector<std::uint32_t> rowsOfBars;
    std::map<std::pair<QString, std::int64_t>, CurveData> curves; ///< By source and operator.
    QString sentence;

    static Result<std::shared_ptr<const Figures>> of(Asker asker, Task& task)
    {
        // Without the times of the batches, samples belong to no step.
        const bool hasSteps = asker.table(tables::cpuUse, task).has_value();
        const QString note = hasSteps ? QString() : wholeRunNote(asker.scope());
        asker = hasSteps ? asker : asker.wholeRun();
        OPLENS_LET(summary, asker.table(tables::cpuUse, task));
        OPLENS_LET(samples, asker.table(tables::cpuSamples, task));
        OPLENS_LET(users, asker.table(ofCpuUser, task));
        auto figures = std::make_shared<Figures>();
        figures->table = users;
        if (figures->table->rowCount() == 0)
            return missingData(tr("No sample of CPU use was taken in these steps."));
        figures->rankOperators();
        figures->takeCurves(*samples, std::llround(TableRow(*summary, 0).real(tables::cpuUse.samplingInterval) * 1e6));
        figures->sentence =
            sentencesOf({figures->describe(TableRow(*summary, 0).integer(tables::cpuUse.cpuProcessorNum)), note});
        return figures;
    }

    void rankOperators()
    {
        const auto useOf = [this](std::uint32_t row) {
            const TableRow user(*table, row);
            return std::vector<std::int64_t>{user.integer(ofCpuUser.user), user.integer(ofCpuUser.system)};
        };
        std::ranges::copy_if(allRowsOf(*table), std::back_inserter(rowsOfBars),
                             [this](std::uint32_t row) { return TableRow(*table, row).has(ofCpuUser.opId); });
        std::ranges::stable_sort(rowsOfBars, std::greater(),
                                 [&](std::uint32_t row) { return useOf(row)[0] + useOf(row)[1]; });
        chart.orientation = Qt::Horizontal;
        chart.quantity = Quantity::Percent;
        chart.series = {{tr("User"), Hue::Host}, {tr("System"), Hue::Input}};
        for (const std::uint32_t row : rowsOfBars) {
            const TableRow user(*table, row);
            chart.bars.push_back(
                {user.shown(ofCpuUser.name), useOf(row),
                 linesOf(user, {ofCpuUser.name, ofCpuUser.user, ofCpuUser.system, ofCpuUser.numWorkers})});
        }
    }

    void takeCurves(const Table& samples, Nanos interval)
    {
        const QStringList metrics{ofCpuUser.user, ofCpuUser.system, ofCpuUser.io};
        for (const auto& of = tables::cpuSamples; const TableRow& sample : samples.rows()) {
            const qsizetype metric = metrics.indexOf(sample.text(of.metric));
            if (metric < 0)
                continue;
            CurveData& curve = curves[{sample.text(of.source), sample.integer(of.opId)}];
            if (curve.series.empty()) {
                curve.xQuantity = interval > 0 ? Quantity::Timestamp : Quantity::Id;
                curve.unit = "%";
                curve.series = {{tr("User"), Hue::Host, {}},
                                {tr("System"), Hue::Input, {}},
                                {tr("I/O wait"), Hue::Communication, {}}};
            }
            curve.series[metric].points.push_back(
                {sample.integer(of.sample) * std::max<Nanos>(interval, 1), sample.real(of.value)});
        }
        for (auto& [user, curve] : curves)
            std::erase_if(curve.series, [](const CurveData::Series& series) { return series.points.empty(); });
    }

    QString describe(std::int64_t cores) const
    {
        QStringList parts;
        if (const TableRow machine(*table, 0);
            machine.text(ofCpuUser.source) == "device" && machine.has(ofCpuUser.load))
            parts << (cores > 1 ? tr("The machine's %1 cores are %2 busy.").arg(cores) : tr("The machine is %2 busy."))
                         .arg(machine.shown(ofCpuUser.load));
        if (!chart.bars.empty() && chart.bars[0].total() > 0) {
            const TableRow busiest(*table, rowsOfBars[0]);
            parts << (!busiest.has(ofCpuUser.load)
                          ? tr("%1 uses the most CPU.").arg(busiest.shown(ofCpuUser.name))
                          : tr("%1 uses the most CPU, and its workers are %2 busy.")
                                .arg(busiest.shown(ofCpuUser.name), busiest.shown(ofCpuUser.load)));
        }
        parts << tr("100 % is one core. If an operator's workers are busy and cores are free, give it more workers.");
        return sentencesOf(parts);
    }
};

CpuUsePage::CpuUsePage(Session& session)
    : View(session)
    , m_sentence(makeSentence("cpuSentence"))
    , m_chart(new ChartWidget(tr("CPU use by operator")))
    , m_curveTitle(makeHeading())
    , m_curve(new CurveWidget(tr("CPU use over time")))
    , m_table(new SortedTable(session.services().config, tr("CPU use")))
{
    m_chart->setObjectName("cpuChart");
    m_curveTitle->setObjectName("cpuCurveTitle");
    m_table->setObjectName("cpuTable");
    m_curve->setFocusPolicy(Qt::NoFocus);
    const Block charts = inSplitter(
        Qt::Horizontal, {{chartCard(m_sentence, m_chart), 1}, {titledCard(m_curveTitle, nullptr, m_curve), 1}});
    m_place = new Placeholder(inSplitter(Qt::Vertical, {{charts, 1}, {tableCard(m_table), 1}}));
    declare({m_place});
    setFocusProxy(m_table);

    connect(m_chart, &ChartWidget::chosen, this, [this](int bar) {
        m_table->selectRow(m_figures->rowsOfBars[bar]);
        showUser(m_figures->rowsOfBars[bar]);
    });
    connect(m_table, &TableView::picked, this, [this] {
        if (const auto row = m_table->currentRow())
            showUser(*row);
    });
    connect(m_chart, &ChartWidget::activated, this, [this](int bar) { openOperator(m_figures->rowsOfBars[bar]); });
    connect(m_table, &TableView::rowActivated, this, &CpuUsePage::openOperator);
}

void CpuUsePage::reveal(const Destination& destination)
{
    m_user = destination.name;
    invalidate();
}

void CpuUsePage::refresh()
{
    m_job.start([asker = Asker(session()).bySteps()](Task& task) { return Figures::of(asker, task); },
                [this](const Result<std::shared_ptr<const Figures>>& figures) {
                    if (!figures)
                        return m_place->showError(tr("No CPU use"), figures.error());
                    showFigures(*figures);
                });
}

void CpuUsePage::showFigures(std::shared_ptr<const Figures> figures)
{
    m_figures = std::move(figures);
    const Table& table = *m_figures->table;
    m_place->showContent();
    m_sentence->setText(m_figures->sentence);
    m_chart->setData(m_figures->chart);
    m_table->setRows({m_figures->table, allRowsOf(table)},
                     withoutBlankColumns({"input_cpu",
                                          {ofCpuUser.name, ofCpuUser.load, ofCpuUser.numWorkers, ofCpuUser.user,
                                           ofCpuUser.system, ofCpuUser.io, ofCpuUser.runnable, ofCpuUser.switches},
                                          {},
                                          ofCpuUser.analyser},
                                         table));
    std::uint32_t shown = 0;
    for (const TableRow& user : table.rows())
        shown = user.shown(ofCpuUser.name) == m_user ? user.index() : shown;
    m_table->selectRow(shown);
    showUser(shown);
}

void CpuUsePage::showUser(std::uint32_t row)
{
    const TableRow user(*m_figures->table, row);
    m_user = user.shown(ofCpuUser.name);
    m_curveTitle->setText(tr("%1 over time").arg(m_user));
    const auto curve = m_figures->curves.find({user.text(ofCpuUser.source), user.integer(ofCpuUser.opId)});
    m_curve->setData(curve == m_figures->curves.end() ? CurveData() : curve->second);
    m_chart->setSelection(barOfRow(m_figures->rowsOfBars, row));
}

void CpuUsePage::openOperator(std::uint32_t row)
{
    if (session().offers(tables::pipeline))
        session().jump({.view = "input",
                        .analyser = tables::pipeline.analyser,
                        .name = TableRow(*m_figures->table, row).shown(ofCpuUser.name)});
}

} // namespace oplens
