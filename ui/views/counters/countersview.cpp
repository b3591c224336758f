#include "ui/views/counters/countersview.h"

#include "core/analysis/tables/events.h"
#include "core/base/sentences.h"
#include "ui/kit/tables/sortedtable.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/views/common/cards.h"
#include "ui/views/common/counterchart.h"

namespace oplens {
namespace {

std::pair<QString, QString> counterKey(const TableRow& counter)
{
    return {counter.text(tables::counters.name), counter.text(tables::counters.process)};
}

} // namespace

CountersView::CountersView(Session& session)
    : View(session)
    , m_title(makeHeading())
    , m_sentence(makeParagraph({}, TextStyle::Muted))
    , m_chart(new CounterChart(session))
    , m_table(named("counterTable", new SortedTable(session.services().config, tr("Counters"))))
    , m_place(new Placeholder(
          inSplitter(Qt::Vertical, {{titledCard(m_title, m_sentence, m_chart), 3}, {tableCard(m_table), 2}})))
{
    declare({m_place});
    connect(m_table, &TableView::picked, this, [this] {
        if (const auto row = m_table->currentRow())
            m_picked = counterKey({*m_table->content().table, *row});
        showSelection();
    });
}

void CountersView::refresh()
{
    session().ask(m_job, session().request(tables::counters), [this](const Result<Answer>& answer) {
        if (!answer)
            return m_place->showError(tr("No counters"), answer.error());
        const Table& table = *answer->table;
        if (table.rowCount() == 0)
            return m_place->showMessage(tr("Nothing matches"), tr("Clear the search."), "search");
        m_place->showContent();
        const auto& of = tables::counters;
        m_table->setRows({answer->table, answer->selection.rows},
                         {"counters",
                          {of.name, of.unit, of.samples, of.min, of.max, of.last, of.total},
                          {of.process, of.description}});
        if (!m_table->selectWhere([&](std::uint32_t row) { return counterKey(table[row]) == m_picked; }))
            m_table->selectWhere(
                [liveliest = CounterChart::liveliestRow(table)](std::uint32_t row) { return row == liveliest; });
        showSelection();
    });
}

void CountersView::showSelection()
{
    const auto row = m_table->currentRow();
    if (!row)
        return;
    const Table& table = *m_table->content().table;
    const QString description = table[*row].text(tables::counters.description);
    m_title->setText(table[*row].text(tables::counters.name));
    if (table[*row].integer(tables::counters.samples) == 0)
        m_sentence->setText(sentencesOf({tr("This counter has no sample in this scope."), table.note()}));
    else
        m_sentence->setText(description, description.isEmpty()
                                             ? tr("Double-click the curve to see that moment on the timeline.")
                                             : QString());
    m_chart->showCounter(table[*row], session().scope());
}

} // namespace oplens
