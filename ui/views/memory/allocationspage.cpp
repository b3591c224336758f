#include "ui/views/memory/allocationspage.h"

#include "core/analysis/tables/memory.h"
#include "core/base/sentences.h"
#include "core/base/units.h"
#include "ui/kit/charts/chartwidget.h"
#include "ui/kit/tables/sortedtable.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/views/common/cards.h"
#include "ui/views/common/cells.h"

#include <QComboBox>

namespace oplens {

constexpr const auto& ofPeak = tables::memoryPeaks;
constexpr const auto& ofLiveBlock = tables::memoryBlocks;

AllocationsPage::AllocationsPage(Session& session)
    : View(session)
    , m_devices(makeChoiceBox("memoryDevice", tr("Device")))
    , m_toPeak(makeToolButton(tr("Go to the peak"), "link"))
    , m_failure(named("allocationFailure", makeParagraph({})))
    , m_sentence(makeSentence("allocationSentence"))
    , m_curve(new CurveWidget(tr("Memory over time")))
    , m_growth(makeSentence("growthSentence"))
    , m_steps(new ChartWidget(tr("Memory by step")))
    , m_stepsCard(chartCard(m_growth, m_steps))
    , m_blocksTitle(makeHeading())
    , m_grouping(new Segments({{"operator", tr("Operators")}, {"module", tr("Modules")}, {"block", tr("Blocks")}}))
    , m_table(new SortedTable(session.services().config, tr("Live blocks")))
{
    m_toPeak->setObjectName("toAllocationPeak");
    m_curve->setObjectName("allocationCurve");
    m_blocksTitle->setObjectName("blocksTitle");
    m_table->setObjectName("blockTable");
    const Block charts =
        inSplitter(Qt::Horizontal, {{chartCard(m_sentence, m_curve, {m_toPeak, m_devices}), 2}, {m_stepsCard, 1}});
    m_place = new Placeholder(inColumn(
        {m_failure,
         {inSplitter(Qt::Vertical, {{charts, 1}, {titledCard(m_blocksTitle, nullptr, m_table, {m_grouping}), 1}})
              .introducedBy(m_failure),
          1}}));
    declare({m_place});
    setFocusProxy(m_curve);

    const auto choose = [this](std::optional<Nanos> moment) {
        m_moment = moment;
        askForBlocks();
    };
    connect(m_curve, &CurveWidget::chosen, this, choose);
    connect(m_toPeak, &QToolButton::clicked, this, [choose] { choose(std::nullopt); });
    connect(m_grouping, &Segments::chosen, this, &AllocationsPage::askForBlocks);
    connect(m_devices, &QComboBox::activated, this, [this] {
        m_device = m_devices->currentData().toString();
        m_moment.reset();
        invalidate();
    });
    connect(m_curve, &CurveWidget::activated, this, [this](Nanos moment) {
        const auto& points = m_curve->data().series.front().points;
        const Nanos around = (points.back().x - points.front().x) / 100 + 1;
        this->session().jump({.view = "timeline", .time = Interval{moment - around, moment + around}});
    });
    connect(m_steps, &ChartWidget::chosen, this,
            [this](int first, int last) { this->session().setSteps(stepsOfBars(*m_figures.steps, first, last)); });
    connect(m_table, &TableView::picked, this, &AllocationsPage::showLifetime);
    connect(m_table, &TableView::rowActivated, this, [this](std::uint32_t row) {
        if (const auto slice = m_table->content().table->at(row, ofLiveBlock.slice).integer())
            this->session().jump({.view = "timeline", .slice = static_cast<SliceId>(*slice)});
    });
}

QJsonObject AllocationsPage::state() const
{
    // As text, because a JSON number would round it.
    return {{"device", m_device},
            {"grouping", m_grouping->current()},
            {"moment", m_moment ? QString::number(*m_moment) : QString()}};
}

void AllocationsPage::restore(const QJsonObject& state)
{
    bool hasMoment = false;
    const Nanos moment = state["moment"].toString().toLongLong(&hasMoment);
    m_moment = hasMoment ? std::optional(moment) : std::nullopt;
    m_device = state["device"].toString();
    m_grouping->setCurrent(state["grouping"].toString("operator"));
    invalidate();
}

void AllocationsPage::refresh()
{
    m_job.start([asker = Asker(session()), device = m_device, origin = session().facts().origin](
                    Task& task) { return AllocationFigures::of(asker, device, origin, task); },
                [this](Result<AllocationFigures> figures) {
                    if (!figures)
                        return m_place->showError(tr("No allocations"), figures.error());
                    m_figures = std::move(*figures);
                    showFigures();
                });
}

void AllocationsPage::showFigures()
{
    m_place->showContent();
    QList<std::pair<QString, QVariant>> devices;
    for (const TableRow& row : m_figures.devices->rows())
        devices.emplace_back(row.text(ofPeak.device), row.text(ofPeak.device));
    offerChoices(*m_devices, devices);
    m_devices->setCurrentIndex(static_cast<int>(m_figures.deviceRow));

    const TableRow device(*m_figures.devices, m_figures.deviceRow);
    const auto ifKnown = [&device](const Field& column, const QString& sentence) {
        return device.has(column) ? sentence.arg(device.shown(column)) : QString();
    };
    m_failure->setText(m_figures.failure);
    m_failure->setVisible(!m_figures.failure.isEmpty());
    m_sentence->setText(
        sentencesOf({tr("The peak on %1 is %2.").arg(device.text(ofPeak.device), device.shown(ofPeak.peakBytes)),
                     ifKnown(ofPeak.operatorName, tr("The allocation that reached the peak came from %1.")),
                     ifKnown(ofPeak.peakReservedBytes, tr("The allocator held up to %1."))}),
        tr("Click the curve to see what is live there. Drag to zoom, and press Escape to see all."));
    const auto& points = m_figures.curve.series.front().points;
    if (m_moment < points.front().x || m_moment > points.back().x)
        m_moment.reset();
    m_curve->setData(std::move(m_figures.curve));

    m_stepsCard->setVisible(m_figures.steps != nullptr);
    m_growth->setText(m_figures.growth);
    m_steps->setData(std::move(m_figures.stepChart));
    m_steps->setSelection(m_figures.steps ? barsOfSteps(*m_figures.steps, session().scope()) : std::nullopt);
    askForBlocks();
}

void AllocationsPage::askForBlocks()
{
    const TableRow device(*m_figures.devices, m_figures.deviceRow);
    m_curve->setChosen(m_moment.value_or(device.integer(ofPeak.peakAt)));
    m_toPeak->setEnabled(m_moment.has_value());
    Query query{.groupBy = m_grouping->current(),
                .within = {{ofPeak.device, Filter::In, {device.text(ofPeak.device)}}, AllocationFigures::ofTrace()}};
    if (m_moment)
        query.within.push_back({tables::memoryCurve.time, Filter::In, {QString::number(*m_moment)}});
    const QString title = m_moment ? tr("Live at %1").arg(formatTime(*m_moment - session().facts().origin, 1000))
                                   : tr("Live at the peak");
    session().ask(m_blocksJob, Request::of(ofLiveBlock, query, session().scope(), session().settings()),
                  [this, title](Result<Answer> answer) {
                      m_blocksTitle->setText(answer ? title : answer.error().message);
                      if (!answer)
                          return;
                      m_table->setRows({answer->table, std::move(answer->selection.rows), Sort{ofLiveBlock.bytes},
                                        session().facts().origin},
                                       withoutBlankColumns({"live_blocks",
                                                            {ofLiveBlock.name, ofLiveBlock.bytes, ofLiveBlock.percent,
                                                             ofLiveBlock.count, ofLiveBlock.module, ofLiveBlock.step,
                                                             ofLiveBlock.allocatedAt, ofLiveBlock.freedAt},
                                                            {},
                                                            ofLiveBlock.analyser},
                                                           *answer->table));
                      showLifetime();
                  });
}

void AllocationsPage::showLifetime()
{
    std::optional<Interval> life;
    if (const auto row = m_table->currentRow()) {
        const TableRow block(*m_table->content().table, *row);
        if (const auto start = block[ofLiveBlock.allocatedAt].integer())
            life = Interval{
                *start, block[ofLiveBlock.freedAt].integer().value_or(m_curve->data().series.front().points.back().x)};
    }
    m_curve->setHighlight(life);
}

} // namespace oplens
