#include "ui/views/query/resultpanel.h"

#include "core/analysis/tables/events.h"
#include "core/base/sentences.h"
#include "core/base/units.h"
#include "ui/kit/charts/chartwidget.h"
#include "ui/kit/tables/tableview.h"
#include "ui/views/common/cards.h"
#include "ui/views/common/cells.h"
#include "ui/views/query/resultchart.h"

#include <QComboBox>

namespace oplens {
namespace {

/// A query may have computed anything, so it must lie in a range in which the timeline can do its sums.
std::optional<Interval> timeOfResultRow(const TableRow& row)
{
    constexpr Nanos latest = Nanos(1) << 61;
    const std::vector<Column>& all = row.table().columns();
    const auto moment = std::ranges::find(all, Quantity::Timestamp, &Column::quantity);
    const auto start = row.has(columns::start) ? row[columns::start].integer()
                     : moment != all.end()     ? row.table().at(row.index(), moment - all.begin()).integer()
                                               : std::nullopt;
    if (!start || *start < -latest || *start > latest)
        return std::nullopt;
    constexpr Nanos ofAMoment = 10'000;
    return Interval{*start,
                    *start + std::clamp<Nanos>(row[columns::duration].integer().value_or(ofAMoment), 1, latest / 4)};
}

} // namespace

ResultPanel::ResultPanel(Session& session)
    : m_session(session)
    , m_summary(named("resultSummary", makeParagraph({}, TextStyle::Muted)))
    , m_open(makeLink(tr("Show on the timeline"), "showOnTimeline"))
    , m_table(named("resultTable", new TableView(session.services().config, tr("Result"))))
    , m_measure(makeChoiceBox("resultMeasure", tr("Column to chart")))
    , m_chartTitle(makeHeading())
    , m_chart(named("resultChart", new ChartWidget(tr("Chart of the result"))))
    , m_chartCard(titledCard(m_chartTitle, nullptr, m_chart, {m_measure}))
{
    const Block rows =
        inCard(inColumn({inRow({{m_summary, 1}, m_open}), {Block(m_table).introducedBy(m_summary), 1}}, 2), 8);
    declare({{inSplitter(Qt::Horizontal, {{rows, 3}, {m_chartCard, 2}}), 1}});
    connect(m_table, &TableView::sortRequested, this, &ResultPanel::sortBy);
    connect(m_table, &TableView::picked, this, &ResultPanel::followSelection);
    connect(m_table, &TableView::rowActivated, this, &ResultPanel::openRow);
    connect(m_open, &QPushButton::clicked, this, [this] { openRow(m_table->currentRow()); });
    connect(m_measure, &QComboBox::activated, this, &ResultPanel::showChart);
    connect(m_chart, &ChartWidget::activated, this, [this](int bar) { openRow(m_table->content().rows[bar]); });
    connect(m_chart, &ChartWidget::chosen, this, [this](int bar) {
        m_table->selectWhere([wanted = m_table->content().rows[bar]](std::uint32_t row) { return row == wanted; });
        followSelection();
    });
}

void ResultPanel::showAnswer(const Answer& answer, std::optional<int> rank, bool isSame)
{
    const auto sort = isSame ? m_table->content().sort : std::nullopt;
    m_sorting.cancel();
    m_answer = answer;
    m_rank = rank;
    if (!isSame) {
        m_table->clearSelection();
        m_measure->clear();
    }
    const auto count = static_cast<std::int64_t>(answer.table->rowCount());
    const QString rows = count == 1 ? tr("1 row.") : tr("%1 rows.").arg(formatCount(count));
    m_summary->setText(sentencesOf({rows, answer.table->note()}));
    offerMeasures();
    showRows(answer.selection.rows, {});
    if (sort)
        sortBy(*sort);
}

void ResultPanel::showRows(std::vector<std::uint32_t> rows, const std::optional<Sort>& sort)
{
    TableView::Layout layout{.id = "query", .shown = {}, .analyser = "sql", .wide = {}};
    for (const Column& column : m_answer.table->columns()) {
        layout.shown << Field{m_columnNames.insert(column.name.toStdString()).first->c_str(), column.quantity};
        if (isText(column.quantity) && layout.wide == Field())
            layout.wide = layout.shown.last();
    }
    const auto selected = m_table->currentRow();
    m_table->setContent({m_answer.table, std::move(rows), sort, m_answer.origin.value_or(m_session.facts().origin)},
                        layout);
    if (selected)
        m_table->selectWhere([selected](std::uint32_t row) { return row == selected; });
    showChart();
}

void ResultPanel::sortBy(const Sort& sort)
{
    m_sorting.start([table = m_answer.table, sort](Task& task) { return selectRows(*table, {.sort = sort}, task); },
                    [this, sort](Result<Selection> order) {
                        if (order)
                            showRows(std::move(order->rows), sort);
                    });
}

void ResultPanel::offerMeasures()
{
    QList<std::pair<QString, QVariant>> choices;
    for (const std::size_t column : chartableColumnsOf(*m_answer.table))
        choices.emplace_back(m_answer.table->columns()[column].name, m_answer.table->columns()[column].name);
    offerChoices(*m_measure, choices);
}

void ResultPanel::showChart()
{
    const TableModel::Content& content = m_table->content();
    const auto measure = m_measure->count() > 0 ? content.table->find(m_measure->currentText()) : std::nullopt;
    const bool hasChart = measure && content.rows.size() > 1;
    m_chartCard->setVisible(hasChart);
    m_chart->setData(hasChart ? resultChart(*content.table, content.rows, *measure, content.origin) : ChartData());
    const ChartData& chart = m_chart->data();
    m_chartTitle->setText(
        chart.orientation == Qt::Vertical && chart.leftOut > 0
            ? tr("%1 of the first %2 rows").arg(m_measure->currentText(), formatCount(std::ssize(chart.bars)))
            : tr("%1 of each row").arg(m_measure->currentText()));
    followSelection();
}

void ResultPanel::followSelection()
{
    const std::vector<std::uint32_t>& rows = m_table->content().rows;
    const auto row = m_table->currentRow();
    m_chart->setSelection(barOfRow({rows.begin(), rows.begin() + std::ssize(m_chart->data().bars)}, row));
    m_open->setVisible(!rows.empty() && m_session.offers(tables::slices));
    m_open->setEnabled(row && jumpFrom(*row));
    m_open->setToolTip(m_open->isEnabled() ? QString()
                       : m_rank            ? tr("Select a row that has a slice, start_ns, step or name.")
                                           : tr("Select a row that has a rank, and a slice, start_ns, step or name."));
}

/// By the most exact place that the row gives.
std::optional<ResultPanel::Jump> ResultPanel::jumpFrom(std::uint32_t index) const
{
    const TableRow row = (*m_answer.table)[index];
    const std::optional<std::int64_t> rank =
        row.has(columns::rank) ? row[columns::rank].integer() : Value(m_rank).integer();
    if (!rank || !std::ranges::binary_search(m_session.profile()->rankIds(), *rank))
        return std::nullopt;
    Jump jump{{.view = "timeline"}, m_session.scope()};
    jump.scope.ranks = {static_cast<int>(*rank)};
    if (const auto slice = row[columns::slice].integer(); slice >= 0 && slice < noSlice)
        jump.destination.slice = static_cast<SliceId>(*slice);
    else if (const auto time = timeOfResultRow(row))
        jump.destination.time = time;
    else if (const auto step = row[columns::step].integer())
        jump.scope.steps = StepRange{*step, *step};
    else if (const QString name = row.text(columns::name); !name.isEmpty())
        jump.scope.search = {name};
    else
        return std::nullopt;
    return jump;
}

void ResultPanel::openRow(std::optional<std::uint32_t> row)
{
    if (const auto jump = row ? jumpFrom(*row) : std::nullopt)
        m_session.jump(jump->destination, jump->scope);
}

} // namespace oplens
