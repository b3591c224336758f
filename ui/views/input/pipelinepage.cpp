#include "ui/views/input/pipelinepage.h"

#include "core/base/sentences.h"
#include "ui/kit/charts/curvewidget.h"
#include "ui/kit/tables/treetable.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/session/asker.h"
#include "ui/views/common/cards.h"
#include "ui/views/common/cells.h"
#include "ui/views/common/scoping.h"
#include "ui/views/input/cpuuse.h"
#include "ui/views/input/pipelinechart.h"

#include <cmath>

namespace oplens {

struct PipelinePage::Figures {
    TableTree tree;
    std::vector<std::uint32_t> bottlenecks; ///< The one nearest to the data comes first.
    std::map<std::int64_t, CurveData> queues; ///< By operator.
    QString sentence;

    static Result<std::shared_ptr<const Figures>> of(const Asker& asker, Task& task)
    {
        OPLENS_LET(operators, asker.table("minddata_pipeline", task));
        OPLENS_LET(samples, asker.table("minddata_pipeline", task, {.table = "samples"}));
        const auto cpu = asker.table("minddata_cpu_utilization", task);
        auto figures = std::make_shared<Figures>();
        figures->tree =
            TableTree::ofColumns(withCpuUse(*operators, cpu ? cpuUseTable(**cpu) : nullptr), u"op_id", u"parent_id");
        for (const std::uint32_t row : figures->tree.rows()) {
            if (operators->at(row, u"bottleneck").isTrue())
                figures->bottlenecks.push_back(row);
        }
        std::ranges::stable_sort(figures->bottlenecks, std::greater(),
                                 std::bind_front(&TableTree::depthOf, &figures->tree));
        figures->takeQueues(*samples);
        figures->describe();
        return figures;
    }

    static TablePtr withCpuUse(const Table& operators, const TablePtr& cpu)
    {
        std::map<std::int64_t, double> loads;
        for (std::size_t row = 0; cpu && row < cpu->rowCount(); ++row) {
            if (const Cells use(*cpu, row); !use[u"op_id"].isNull() && !use[u"load_percent"].isNull())
                loads[use.integer(u"op_id")] = use.real(u"load_percent");
        }
        const QStringList kept{
            "op_id",     "parent_id", "op_type", "num_workers", "output_queue_average_size", "output_queue_length",
            "bottleneck"};
        std::vector<Column> columns{{"name", Quantity::Text, tr("Operator"), tr("Each reads from those under it.")},
                                    {"queue_percent", Quantity::Percent, tr("Queue use"),
                                     tr("The mean size of the queue that it fills, over that queue's capacity.")},
                                    {"cpu_percent", Quantity::Percent, tr("Worker load"),
                                     tr("Its CPU time, as a share of one core for each worker.")}};
        for (const QString& name : kept)
            columns.push_back(operators.columns()[*operators.find(name)]);
        auto table = std::make_shared<Table>(columns);
        for (std::size_t row = 0; row < operators.rowCount(); ++row) {
            const Cells op(operators, row);
            const std::string name = inputOperatorName(op).toStdString();
            const auto load = loads.find(op.integer(u"op_id"));
            const bool hasQueue = !op[u"output_queue_length"].isNull() || op.real(u"output_queue_usage_rate") > 0;
            std::vector<Value> values{name, hasQueue ? 100 * op.real(u"output_queue_usage_rate") : Value(),
                                      load == loads.end() ? Value() : load->second};
            for (const QString& column : kept)
                values.push_back(op[column]);
            table->addRow(values);
        }
        return table;
    }

    void takeQueues(const Table& samples)
    {
        for (std::size_t row = 0; row < samples.rowCount(); ++row) {
            const Cells sample(samples, row);
            CurveData& curve = queues[sample.integer(u"op_id")];
            const bool isTimed = sample.real(u"time") > 0 || (curve.series.empty() && !sample[u"time"].isNull());
            if (curve.series.empty()) {
                curve.xQuantity = isTimed ? Quantity::Timestamp : Quantity::Id;
                curve.series = {{tr("In the queue"), Hue::Compute, {}}, {tr("Capacity"), Hue::Other, {}}};
            }
            const std::int64_t x = curve.xQuantity == Quantity::Timestamp ? std::llround(sample.real(u"time") * 1e6)
                                                                          : sample.integer(u"sample");
            curve.series[0].points.push_back({x, sample.real(u"output_queue_size")});
            if (const auto capacity = sample[u"output_queue_length"].real())
                curve.series[1].points.push_back({x, *capacity});
        }
    }

    void describe()
    {
        const QString rule = tr("A slow operator empties the queues after it, and lets those before it fill up.");
        if (bottlenecks.empty()) {
            sentence = sentencesOf({tr("No operator holds the pipeline back."), rule});
            return;
        }
        const Cells first(*tree.table(), bottlenecks.front());
        QStringList others;
        for (const std::uint32_t row : std::span(bottlenecks).subspan(1))
            others << Cells(*tree.table(), row).text(u"name");
        sentence = sentencesOf({tr("%1 holds the pipeline back: its queue is only %2 full.")
                                    .arg(first.text(u"name"), first.shown(u"queue_percent")),
                                others.isEmpty() ? QString() : tr("Also slow: %1.").arg(others.join(", ")), rule});
    }
};

PipelinePage::PipelinePage(Session& session)
    : View(session)
    , m_sentence(makeSentence("pipelineSentence"))
    , m_flow(new PipelineChart)
    , m_table(new TreeTable(session.services().config, tr("Operators of the input pipeline")))
    , m_queueTitle(makeHeading())
    , m_queue(new CurveWidget(tr("Queue over time")))
    , m_queuePlace(new Placeholder(m_queue))
{
    m_table->setObjectName("pipelineTable");
    m_queueTitle->setObjectName("queueTitle");
    m_queue->setFocusPolicy(Qt::NoFocus);
    const Block below =
        inSplitter(Qt::Horizontal, {{tableCard(m_table), 13}, {titledCard(m_queueTitle, nullptr, m_queuePlace), 7}});
    m_place = new Placeholder(inSplitter(Qt::Vertical, {{chartCard(m_sentence, m_flow), 2}, {below, 3}}));
    declare({m_place});
    setFocusProxy(m_table);

    connect(m_flow, &PipelineChart::chosen, this, [this](std::uint32_t row) {
        m_table->revealRow(row);
        showOperator(row);
    });
    connect(m_table, &TableView::picked, this, [this] {
        if (const auto row = m_table->currentRow())
            showOperator(*row);
    });
    connect(m_flow, &PipelineChart::activated, this, &PipelinePage::openCpuUse);
    connect(m_table, &TableView::rowActivated, this, &PipelinePage::openCpuUse);
}

void PipelinePage::reveal(const Destination& destination)
{
    m_wantedOperator = destination.name;
    m_table->clearSelection();
    invalidate();
}

void PipelinePage::refresh()
{
    m_job.start([asker = Asker(session()).wholeRun()](Task& task) { return Figures::of(asker, task); },
                [this](const Result<std::shared_ptr<const Figures>>& figures) {
                    if (!figures || (*figures)->tree.rows().empty())
                        return figures
                                 ? m_place->showMessage(tr("No input pipeline"), tr("Its file lists no operators."))
                                 : m_place->showError(tr("No input pipeline"), figures.error());
                    showFigures(*figures);
                });
}

void PipelinePage::showFigures(std::shared_ptr<const Figures> figures)
{
    m_figures = std::move(figures);
    const TableTree& tree = m_figures->tree;
    m_place->showContent();
    m_sentence->setText(sentencesOf({m_figures->sentence, wholeRunNote(session().scope())}));
    m_flow->setTree(tree);
    m_table->setTree(tree,
                     withoutBlankColumns(
                         {"input_operators",
                          {"name", "queue_percent", "output_queue_length", "num_workers", "cpu_percent", "bottleneck"},
                          {"output_queue_average_size"},
                          "minddata_pipeline"},
                         *tree.table()),
                     std::numeric_limits<int>::max());
    m_table->setMarkedRows(m_figures->bottlenecks);

    std::uint32_t row =
        m_table->currentRow().value_or(m_figures->bottlenecks.empty() ? tree.rows().back() : m_figures->bottlenecks[0]);
    for (const std::uint32_t other : tree.rows())
        row = Cells(*tree.table(), other).text(u"name") == m_wantedOperator ? other : row;
    m_wantedOperator.clear();
    m_table->revealRow(row);
    showOperator(row);
}

void PipelinePage::showOperator(std::uint32_t row)
{
    const Cells op(*m_figures->tree.table(), row);
    m_flow->setChosen(row);
    m_queueTitle->setText(tr("Queue of %1 over time").arg(op.text(u"name")));
    const auto queue = m_figures->queues.find(op.integer(u"op_id"));
    if (queue == m_figures->queues.end())
        return m_queuePlace->showMessage(tr("No queue"), tr("No sizes were recorded for this operator."));
    m_queue->setData(queue->second);
    m_queuePlace->showContent();
}

void PipelinePage::openCpuUse(std::uint32_t row)
{
    if (session().offers("minddata_cpu_utilization"))
        emit session().navigationRequested({.view = "input",
                                            .analyser = "minddata_cpu_utilization",
                                            .name = Cells(*m_figures->tree.table(), row).text(u"name")});
}

} // namespace oplens
