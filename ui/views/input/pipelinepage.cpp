#include "ui/views/input/pipelinepage.h"

#include "core/analysis/tables/mindinsight/input.h"
#include "core/base/sentences.h"
#include "ui/kit/charts/curvewidget.h"
#include "ui/kit/tables/treetable.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/session/asker.h"
#include "ui/views/common/cards.h"
#include "ui/views/common/cells.h"
#include "ui/views/common/scoping.h"
#include "ui/views/input/pipelinechart.h"

#include <cmath>

namespace oplens {

constexpr const auto& ofInputOperator = tables::pipeline;

struct PipelinePage::Figures {
    TableTree tree;
    std::vector<std::uint32_t> bottlenecks; ///< The one nearest to the data comes first.
    std::map<std::int64_t, CurveData> queues; ///< By operator.
    QString sentence;

    static Result<std::shared_ptr<const Figures>> of(const Asker& asker, Task& task)
    {
        OPLENS_LET(operators, asker.table(ofInputOperator, task));
        OPLENS_LET(samples, asker.table(tables::pipelineSamples, task));
        auto figures = std::make_shared<Figures>();
        figures->tree = TableTree::ofColumns(operators, ofInputOperator.opId, ofInputOperator.parentId);
        for (const std::uint32_t row : figures->tree.rows()) {
            if (operators->at(row, ofInputOperator.bottleneck).isTrue())
                figures->bottlenecks.push_back(row);
        }
        std::ranges::stable_sort(figures->bottlenecks, std::greater(),
                                 std::bind_front(&TableTree::depthOf, &figures->tree));
        figures->takeQueues(*samples);
        figures->describe();
        return figures;
    }

    void takeQueues(const Table& samples)
    {
        for (const auto& of = tables::pipelineSamples; const TableRow& sample : samples.rows()) {
            CurveData& curve = queues[sample.integer(of.opId)];
            if (curve.series.empty()) {
                curve.xQuantity = sample.has(of.time) ? Quantity::Timestamp : Quantity::Id;
                curve.series = {{tr("In the queue"), Hue::Compute, {}}, {tr("Capacity"), Hue::Other, {}}};
            }
            const std::int64_t x = curve.xQuantity == Quantity::Timestamp ? std::llround(sample.real(of.time) * 1e6)
                                                                          : sample.integer(of.sample);
            curve.series[0].points.push_back({x, sample.real(of.outputQueueSize)});
            if (const auto capacity = sample[of.outputQueueLength].real())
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
        const TableRow first(*tree.table(), bottlenecks.front());
        QStringList others;
        for (const std::uint32_t row : std::span(bottlenecks).subspan(1))
            others << TableRow(*tree.table(), row).shown(ofInputOperator.name);
        sentence = sentencesOf({tr("%1 holds the pipeline back: its queue is only %2 full.")
                                    .arg(first.shown(ofInputOperator.name), first.shown(ofInputOperator.queuePercent)),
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
    m_table->setTree(
        tree,
        withoutBlankColumns({"input_operators",
                             {ofInputOperator.name, ofInputOperator.queuePercent, ofInputOperator.outputQueueLength,
                              ofInputOperator.numWorkers, ofInputOperator.cpuPercent, ofInputOperator.bottleneck},
                             {ofInputOperator.outputQueueAverageSize},
                             ofInputOperator.analyser},
                            *tree.table()),
        std::numeric_limits<int>::max());
    m_table->setMarkedRows(m_figures->bottlenecks);

    std::uint32_t row =
        m_table->currentRow().value_or(m_figures->bottlenecks.empty() ? tree.rows().back() : m_figures->bottlenecks[0]);
    for (const std::uint32_t other : tree.rows())
        row = TableRow(*tree.table(), other).shown(ofInputOperator.name) == m_wantedOperator ? other : row;
    m_wantedOperator.clear();
    m_table->revealRow(row);
    showOperator(row);
}

void PipelinePage::showOperator(std::uint32_t row)
{
    const TableRow op(*m_figures->tree.table(), row);
    m_flow->setChosen(row);
    m_queueTitle->setText(tr("Queue of %1 over time").arg(op.shown(ofInputOperator.name)));
    const auto queue = m_figures->queues.find(op.integer(ofInputOperator.opId));
    if (queue == m_figures->queues.end())
        return m_queuePlace->showMessage(tr("No queue"), tr("No sizes were recorded for this operator."));
    m_queue->setData(queue->second);
    m_queuePlace->showContent();
}

void PipelinePage::openCpuUse(std::uint32_t row)
{
    if (session().offers(tables::cpuUse))
        session().jump({.view = "input",
                        .analyser = tables::cpuUse.analyser,
                        .name = TableRow(*m_figures->tree.table(), row).shown(ofInputOperator.name)});
}

} // namespace oplens
