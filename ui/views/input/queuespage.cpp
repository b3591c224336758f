#include "ui/views/input/queuespage.h"

#include "core/analysis/tables/mindinsight/input.h"
#include "core/base/sentences.h"
#include "ui/kit/charts/chartwidget.h"
#include "ui/kit/charts/curvewidget.h"
#include "ui/kit/tables/sortedtable.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/kit/widgets/tile.h"
#include "ui/session/asker.h"
#include "ui/views/common/cards.h"
#include "ui/views/common/cells.h"

#include <cmath>

namespace oplens {

constexpr const auto& ofBatch = tables::inputBatches;
constexpr const auto& ofInputQueue = tables::inputQueues;

struct QueuesPage::Figures {
    TablePtr summary;
    TablePtr batches; ///< Their steps follow one another.
    CurveData depths;
    ChartData times;

    static Result<Figures> of(const Asker& asker, Task& task)
    {
        OPLENS_LET(summary, asker.table(ofInputQueue, task));
        OPLENS_LET(batches, asker.table(ofBatch, task));
        return Figures{summary, batches, depthsIn(*batches), timesIn(*batches)};
    }

    static CurveData depthsIn(const Table& batches)
    {
        CurveData curve;
        curve.xQuantity = Quantity::Id;
        const auto add = [&](const Field& queue, const QString& title, Hue hue) {
            CurveData::Series series{title, hue, {}};
            for (const TableRow& batch : batches.rows()) {
                if (batch.has(queue))
                    series.points.push_back({batch.integer(ofBatch.step), batch.real(queue)});
            }
            if (series.points.empty())
                return;
            series.points.push_back({series.points.back().x + 1, series.points.back().y}); // The last step's width.
            curve.series.push_back(std::move(series));
        };
        add(ofBatch.deviceQueue, tr("On the host"), Hue::Input);
        add(ofBatch.getNextQueue, tr("On the device"), Hue::Compute);
        return curve;
    }

    /// The host's times add up. The device waits meanwhile, so its time is shown only in their absence.
    static ChartData timesIn(const Table& batches)
    {
        ChartData chart;
        std::vector parts{ofBatch.getCost, ofBatch.pushCost};
        chart.series = {{tr("Get from the pipeline"), Hue::Input}, {tr("Push to the device"), Hue::Communication}};
        if (!hasFigures(batches, parts[0]) && !hasFigures(batches, parts[1])) {
            parts = {ofBatch.getNextTime};
            chart.series = {{tr("Device wait"), Hue::Compute}};
            if (!hasFigures(batches, parts[0]))
                return chart;
        }
        for (const TableRow& batch : batches.rows()) {
            ChartData::Bar& bar = chart.bars.emplace_back();
            bar.label = batch.shown(ofBatch.step);
            bar.toolTip = linesOf(batch, {ofBatch.step, ofBatch.getCost, ofBatch.pushCost, ofBatch.getNextTime});
            for (const Field& part : parts)
                bar.values.push_back(std::llround(batch.real(part) * 1e6));
        }
        return chart;
    }

    QString verdict() const
    {
        for (const TableRow& queue : summary->rows()) {
            const QString status = queue.text(ofInputQueue.status);
            if (status == "data_process")
                return tr("The host's queue is often empty, so the input pipeline is too slow.");
            if (status == "data_transmission")
                return tr("The device's queue runs empty, but there is no sign that the pipeline is slow.");
            if (status == "unknown")
                return tr("The device's queue runs empty. The host's queue was not recorded, so the cause is unknown.");
        }
        return tr("The input keeps up with the device.");
    }
};

QueuesPage::QueuesPage(Session& session)
    : View(session)
    , m_tiles{new Tile("hostEmpty"), new Tile("hostTime"), new Tile("deviceEmpty"), new Tile("deviceWait")}
    , m_depthSentence(makeSentence("queueSentence"))
    , m_depths(new CurveWidget(tr("Batches ready at each step")))
    , m_timeSentence(makeSentence("batchTimeSentence"))
    , m_times(new ChartWidget(tr("Time to feed each step")))
    , m_table(new SortedTable(session.services().config, tr("Batches")))
{
    m_depths->setObjectName("queueDepths");
    m_times->setObjectName("batchTimes");
    m_table->setObjectName("batchTable");
    m_timesCard = chartCard(m_timeSentence, m_times);
    const Block charts = inSplitter(Qt::Horizontal, {{chartCard(m_depthSentence, m_depths), 1}, {m_timesCard, 1}});
    m_place =
        new Placeholder(inColumn({inRow({{m_tiles[0], 1}, {m_tiles[1], 1}, {m_tiles[2], 1}, {m_tiles[3], 1}}, gutter),
                                  {inSplitter(Qt::Vertical, {{charts, 3}, {tableCard(m_table), 2}}), 1}},
                                 gutter));
    declare({m_place});
    setFocusProxy(m_table);

    const auto rowOfStep = [this](qint64 step) {
        const Table& batches = *m_table->content().table;
        return static_cast<std::uint32_t>(
            std::min<std::size_t>(step - batches[0].integer(ofBatch.step), batches.rowCount() - 1));
    };
    const auto choose = [this](std::uint32_t row) {
        m_table->selectRow(row);
        showBatch(row);
    };
    connect(m_depths, &CurveWidget::chosen, this, [=](qint64 step) { choose(rowOfStep(step)); });
    connect(m_times, &ChartWidget::chosen, this, [choose](int bar) { choose(bar); });
    connect(m_table, &TableView::picked, this, [this] {
        if (const auto row = m_table->currentRow())
            showBatch(*row);
    });
    connect(m_depths, &CurveWidget::activated, this, [this, rowOfStep](qint64 step) { openStep(rowOfStep(step)); });
    connect(m_times, &ChartWidget::activated, this, &QueuesPage::openStep);
    connect(m_table, &TableView::rowActivated, this, &QueuesPage::openStep);
}

void QueuesPage::refresh()
{
    m_job.start([asker = Asker(session()).bySteps()](Task& task) { return Figures::of(asker, task); },
                [this](Result<Figures> figures) {
                    if (!figures)
                        return m_place->showError(tr("No batches"), figures.error());
                    showFigures(std::move(*figures));
                });
}

void QueuesPage::showFigures(Figures figures)
{
    m_place->showContent();
    showTiles(*figures.summary);
    m_depthSentence->setText(sentencesOf({figures.verdict(), tr("At 0, the next step has to wait.")}));
    m_timeSentence->setText(figures.times.series.size() > 1
                                ? tr("If getting a batch takes long, the pipeline is slow. If pushing it takes long, "
                                     "the transfer is slow or the device's queue is full.")
                                : tr("How long the device took to get each batch."));
    m_timesCard->setVisible(!figures.times.bars.empty());
    m_depths->setData(std::move(figures.depths));
    m_depths->setChosen({});
    m_times->setData(std::move(figures.times));

    TableView::Layout layout{"input_batches", {ofBatch.step}, {ofBatch.totalCost}, ofBatch.analyser};
    for (const Field& field : {ofBatch.deviceQueue, ofBatch.deviceQueueCapacity, ofBatch.getCost, ofBatch.pushCost,
                               ofBatch.getNextQueue, ofBatch.getNextTime}) {
        if ((*figures.batches)[0].has(field)) // A queue that is always empty is worth its column.
            layout.shown.push_back(field);
    }
    m_table->setRows({figures.batches, allRowsOf(*figures.batches), Sort{ofBatch.step, true}}, layout);
}

void QueuesPage::showTiles(const Table& summary)
{
    for (Tile* tile : m_tiles)
        tile->hide();
    for (const TableRow& queue : summary.rows()) {
        const bool isOnDevice = queue.text(ofInputQueue.queue) == "get_next";
        Tile* empty = m_tiles[isOnDevice ? 2 : 0];
        Tile* time = m_tiles[isOnDevice ? 3 : 1];
        empty->showFigure(isOnDevice ? tr("Device's queue empty") : tr("Host's queue empty"),
                          queue.shown(ofInputQueue.emptyPercent),
                          tr("%1 of %2 batches")
                              .arg(queue.shown(ofInputQueue.emptyBatchCount), queue.shown(ofInputQueue.totalBatch)));
        time->showFigure(
            isOnDevice ? tr("Device wait") : tr("Get and push"), queue.shown(ofInputQueue.avgCost),
            isOnDevice
                ? tr("Mean of a batch")
                : tr("Get %1 · push %2").arg(queue.shown(ofInputQueue.getCost), queue.shown(ofInputQueue.pushCost)));
        empty->setVisible(queue.has(ofInputQueue.emptyPercent));
        time->setVisible(queue.has(ofInputQueue.avgCost));
    }
}

void QueuesPage::showBatch(std::uint32_t row)
{
    m_depths->setChosen(m_table->content().table->at(row, ofBatch.step).integer());
    m_times->setSelection(ChartWidget::Range(row, row));
}

void QueuesPage::openStep(std::uint32_t row)
{
    const std::int64_t step = *m_table->content().table->at(row, ofBatch.step).integer();
    if (const auto& steps = session().facts().steps; steps && steps->contains(step))
        session().jump({"steps"}, Scope{session().scope().ranks, StepRange{step, step}, {}, session().scope().search});
    else
        emit session().problemOccurred(tr("The profile has this batch, but not the times of step %1.").arg(step));
}

} // namespace oplens
