#include "ui/views/cluster/stepmappage.h"

#include "core/analysis/tables/cluster.h"
#include "core/base/sentences.h"
#include "ui/kit/charts/heatmap.h"
#include "ui/kit/tables/sortedtable.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/session/asker.h"
#include "ui/views/cluster/moments.h"
#include "ui/views/common/cards.h"

namespace oplens {

StepMapPage::StepMapPage(Session& session)
    : View(session)
    , m_measure(new Segments({{tables::stragglerSteps.waits.causedWait, tr("Caused wait")},
                              {tables::stragglerSteps.waits.wait, tr("Waited")},
                              {tables::stragglerSteps.waits.transfer, tr("Transfer")},
                              {tables::stragglerSteps.pace, tr("Pace")}}))
    , m_sentence(makeSentence("stepMapSentence"))
    , m_map(new HeatMap(tr("Ranks by steps")))
    , m_table(new SortedTable(session.services().config, tr("Each step of each rank")))
{
    m_table->setObjectName("stepMapTable");
    m_place = new Placeholder(
        inSplitter(Qt::Vertical, {{chartCard(m_sentence, m_map, {m_measure}), 5}, {tableCard(m_table), 3}}));
    declare({m_place});
    setFocusProxy(m_map);

    connect(m_measure, &Segments::chosen, this,
            [this] { layOut(m_steps && !m_job.isRunning() ? m_steps->table : nullptr); });
    connect(m_map, &HeatMap::chosen, this, [this](int row, int column) {
        m_table->selectRow(m_steps->rowAt({row, column}));
    });
    connect(m_table, &TableView::picked, this, [this] {
        const auto row = m_table->currentRow();
        m_map->setChosen(row ? std::optional(m_steps->cells[*row]) : std::nullopt);
    });
    const auto openCell = [this](int row, int column) { openRow(m_steps->rowAt({row, column})); };
    connect(m_map, &HeatMap::clicked, this, openCell);
    connect(m_map, &HeatMap::activated, this, openCell);
    connect(m_table, &TableView::rowActivated, this, &StepMapPage::openRow);
}

QJsonObject StepMapPage::state() const
{
    return {{"measure", m_measure->current()}};
}

void StepMapPage::restore(const QJsonObject& state)
{
    m_measure->setCurrent(state["measure"].toString());
    m_question = {};
    invalidate();
}

void StepMapPage::refresh()
{
    if (m_question.changeTo(session()))
        layOut(nullptr);
}

void StepMapPage::layOut(const TablePtr& steps)
{
    m_job.start(
        [steps, asker = Asker(session()).bySteps().allRanks(), measure = m_measure->current()](Task& task) {
            const auto table = steps ? Result<TablePtr>(steps) : asker.table(tables::stragglerSteps, task);
            return table.map([&measure](const TablePtr& found) { return StepMap(found, measure); });
        },
        [this](Result<StepMap> laidOut) {
            if (!laidOut)
                return m_place->showError(tr("No steps to compare"), laidOut.error());
            m_steps = std::move(*laidOut);
            showMap();
        });
}

void StepMapPage::showMap()
{
    const auto& of = tables::stragglerSteps;
    m_place->showContent();
    m_measure->offerOnly(m_steps->offered);
    m_measure->setCurrent(m_steps->measure);
    m_sentence->setText(sentencesOf({m_steps->sentence, m_steps->table->note(), timeRangeNote(session().scope())}),
                        tr("Click a cell to open that rank at that moment."));
    m_map->setData(std::move(m_steps->map));
    m_table->setRows({m_steps->table, m_steps->rows, Sort{m_steps->measure}, session().facts().origin},
                     withoutBlankColumns({"rank_steps",
                                          {of.rank, of.step, of.pace, of.waits.causedWait, of.waits.wait,
                                           of.waits.transfer, of.waits.delay},
                                          {of.period, of.waits.lastCount, of.waits.collectives, of.duration},
                                          of.analyser},
                                         *m_steps->table));
}

void StepMapPage::openRow(std::optional<std::uint32_t> row)
{
    if (const TablePtr shown = m_steps->table; row)
        openMoment(session(), TableRow(*shown, *row));
}

} // namespace oplens
