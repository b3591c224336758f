#include "ui/views/input/cpuusepage.h"

#include "core/base/sentences.h"
#include "ui/kit/charts/chartwidget.h"
#include "ui/kit/charts/curvewidget.h"
#include "ui/kit/tables/sortedtable.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/session/asker.h"
#include "ui/views/common/cards.h"
#include "ui/views/common/scoping.h"
#include "ui/views/input/cpuuse.h"

#include <cmath>

namespace oplens {

struct CpuUsePage::Figures {
    TablePtr table;
    ChartData chart;
    std::vector<std::uint32_t> rowsOfBars;
    std::map<std::pair<QString, std::int64_t>, CurveData> curves; ///< By source and operator.
    QString sentence;

    static Result<std::shared_ptr<const Figures>> of(Asker asker, Task& task)
    {
        // Without the times of the batches, samples belong to no step.
        const bool hasSteps = asker.table("minddata_cpu_utilization", task).has_value();
        const QString note = hasSteps ? QString() : wholeRunNote(asker.scope());
        asker = hasSteps ? asker : asker.wholeRun();
        OPLENS_LET(summary, asker.table("minddata_cpu_utilization", task));
        OPLENS_LET(samples, asker.table("minddata_cpu_utilization", task, {.table = "samples"}));
        auto figures = std::make_shared<Figures>();
        figures->table = cpuUseTable(*summary);
        if (figures->table->rowCount() == 0)
            return missingData(tr("No sample of CPU use was taken in these steps."));
        figures->rankOperators();
        figures->takeCurves(*samples, std::llround(Cells(*summary, 0).real(u"sampling_interval") * 1e6));
        figures->sentence = sentencesOf({figures->describe(Cells(*summary, 0).integer(u"cpu_processor_num")), note});
        return figures;
    }

    void rankOperators()
    {
        const auto useOf = [this](std::uint32_t row) {
            const Cells user(*table, row);
            return std::vector{user.integer(u"user_utilization"), user.integer(u"sys_utilization")};
        };
        std::ranges::copy_if(allRowsOf(*table), std::back_inserter(rowsOfBars),
                             [this](std::uint32_t row) { return !table->at(row, u"op_id").isNull(); });
        std::ranges::stable_sort(rowsOfBars, std::greater(),
                                 [&](std::uint32_t row) { return useOf(row)[0] + useOf(row)[1]; });
        chart.orientation = Qt::Horizontal;
        chart.quantity = Quantity::Percent;
        chart.series = {{tr("User"), Hue::Host}, {tr("System"), Hue::Input}};
        for (const std::uint32_t row : rowsOfBars) {
            const Cells user(*table, row);
            chart.bars.push_back({user.text(u"name"), useOf(row),
                                  user.lines({"name", "user_utilization", "sys_utilization", "num_workers"})});
        }
    }

    void takeCurves(const Table& samples, Nanos interval)
    {
        const QStringList metrics{"user_utilization", "sys_utilization", "io_utilization"};
        for (std::size_t row = 0; row < samples.rowCount(); ++row) {
            const Cells sample(samples, row);
            const qsizetype metric = metrics.indexOf(sample.text(u"metric"));
            if (metric < 0)
                continue;
            CurveData& curve = curves[{sample.text(u"source"), sample.integer(u"op_id")}];
            if (curve.series.empty()) {
                curve.xQuantity = interval > 0 ? Quantity::Timestamp : Quantity::Id;
                curve.unit = "%";
                curve.series = {{tr("User"), Hue::Host, {}},
                                {tr("System"), Hue::Input, {}},
                                {tr("I/O wait"), Hue::Communication, {}}};
            }
            curve.series[metric].points.push_back(
                {sample.integer(u"sample") * std::max<Nanos>(interval, 1), sample.real(u"value")});
        }
        for (auto& [user, curve] : curves)
            std::erase_if(curve.series, [](const CurveData::Series& series) { return series.points.empty(); });
    }

    QString describe(std::int64_t cores) const
    {
        QStringList parts;
        if (const Cells machine(*table, 0); machine.text(u"source") == "device" && !machine[u"load_percent"].isNull())
            parts << (cores > 1 ? tr("The machine's %1 cores are %2 busy.").arg(cores) : tr("The machine is %2 busy."))
                         .arg(machine.shown(u"load_percent"));
        if (!chart.bars.empty() && chart.bars[0].total() > 0) {
            const Cells busiest(*table, rowsOfBars[0]);
            parts << (busiest[u"load_percent"].isNull()
                          ? tr("%1 uses most.").arg(busiest.text(u"name"))
                          : tr("%1 uses most, and its workers are %2 busy.")
                                .arg(busiest.text(u"name"), busiest.shown(u"load_percent")));
        }
        parts << tr("100 % is one core. More workers help an operator whose workers are busy, while cores are free.");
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
                                          {"name", "load_percent", "num_workers", "user_utilization", "sys_utilization",
                                           "io_utilization", "runnable_process", "context_switch_count"},
                                          {},
                                          "minddata_cpu_utilization"},
                                         table));
    std::uint32_t shown = 0;
    for (const std::uint32_t row : allRowsOf(table))
        shown = Cells(table, row).text(u"name") == m_user ? row : shown;
    m_table->selectRow(shown);
    showUser(shown);
}

void CpuUsePage::showUser(std::uint32_t row)
{
    const Cells user(*m_figures->table, row);
    m_user = user.text(u"name");
    m_curveTitle->setText(tr("%1 over time").arg(m_user));
    const auto curve = m_figures->curves.find({user.text(u"source"), user.integer(u"op_id")});
    m_curve->setData(curve == m_figures->curves.end() ? CurveData() : curve->second);
    m_chart->setSelection(barOfRow(m_figures->rowsOfBars, row));
}

void CpuUsePage::openOperator(std::uint32_t row)
{
    if (session().offers("minddata_pipeline"))
        emit session().navigationRequested(
            {.view = "input", .analyser = "minddata_pipeline", .name = Cells(*m_figures->table, row).text(u"name")});
}

} // namespace oplens
