#include "ui/views/counters/countersview.h"

#include "core/base/sentences.h"
#include "ui/kit/tables/tableview.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/views/common/cards.h"
#include "ui/views/common/counterchart.h"

namespace oplens {
namespace {

std::pair<std::string, std::string> counterKey(const Table& table, std::size_t row)
{
    return {std::string(table.at(row, u"name").text()), std::string(table.at(row, u"process").text())};
}

} // namespace

CountersView::CountersView(Session& session)
    : View(session)
    , m_title(makeHeading())
    , m_sentence(makeParagraph({}, TextStyle::Muted))
    , m_chart(new CounterChart(session))
    , m_table(new TableView(session.services().config, tr("Counters")))
    , m_place(new Placeholder(
          inSplitter(Qt::Vertical, {{titledCard(m_title, m_sentence, m_chart), 3}, {tableCard(m_table), 2}})))
{
    m_table->setObjectName("counterTable");
    declare({m_place});
    connect(m_table, &TableView::picked, this, [this] {
        if (const auto row = m_table->currentRow())
            m_picked = counterKey(*m_table->content().table, *row);
        showSelection();
    });
    connect(m_table, &TableView::sortRequested, this, [this](const Sort& sort) {
        m_sort = sort;
        refresh();
    });
}

void CountersView::refresh()
{
    session().ask(m_job, session().request("counters", {.sort = m_sort}), [this](const Result<Answer>& answer) {
        if (!answer)
            return m_place->showError(tr("No counters"), answer.error());
        const Table& table = *answer->table;
        if (table.rowCount() == 0)
            return m_place->showMessage(tr("Nothing matches"), tr("Clear the search."), "search");
        m_place->showContent();
        m_table->setContent(
            {answer->table, answer->selection.rows, m_sort},
            {"counters", {"name", "unit", "samples", "min", "max", "last", "total"}, {"process", "description"}});
        if (!m_table->selectWhere([&](std::uint32_t row) { return counterKey(table, row) == m_picked; }))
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
    const QString description = toQString(table.at(*row, u"description").text());
    m_title->setText(toQString(table.at(*row, u"name").text()));
    if (!table.at(*row, u"samples").isTrue())
        m_sentence->setText(sentencesOf({tr("It has no sample in this scope."), table.note()}));
    else
        m_sentence->setText(description, description.isEmpty()
                                             ? tr("Double-click the curve to see that moment on the timeline.")
                                             : QString());
    m_chart->showCounter(table, *row, session().scope());
}

} // namespace oplens
