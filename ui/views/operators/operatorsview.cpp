#include "ui/views/operators/operatorsview.h"

#include "core/analysis/tables/events.h"
#include "core/analysis/tables/mindinsight/cluster.h"
#include "core/analysis/tables/mindinsight/operators.h"
#include "core/analysis/tables/operators.h"
#include "core/base/units.h"
#include "ui/kit/charts/chartwidget.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/session/asker.h"
#include "ui/views/common/cards.h"
#include "ui/views/common/cells.h"
#include "ui/views/common/operatordetails.h"
#include "ui/views/operators/listing.h"
#include "ui/views/operators/scopespage.h"
#include "ui/views/operators/shapespage.h"
#include "ui/views/operators/tablelayouts.h"

#include <QShortcut>

namespace oplens {

namespace {

constexpr auto plainSources =
    std::to_array<TableName>({tables::operators, tables::kernels, tables::sliceTotals, tables::scopes});

/// A grouping that has no title here yet is offered all the same.
Segments* choiceOfGroupings(const QStringList& groupings)
{
    const QMap<QString, QString> titles{{"name", OperatorsView::tr("Name")},
                                        {"type", OperatorsView::tr("Type")},
                                        {"shape", OperatorsView::tr("Input shape")},
                                        {"side", OperatorsView::tr("Side")},
                                        {"class", OperatorsView::tr("Class")},
                                        {"module", OperatorsView::tr("Module")},
                                        {"annotation", OperatorsView::tr("Annotation")},
                                        {"source", OperatorsView::tr("Source line")},
                                        {"phase", OperatorsView::tr("Phase")},
                                        {"provider", OperatorsView::tr("Provider")}};
    QList<std::pair<QString, QString>> idsAndTitles;
    for (const QString& grouping : groupings)
        idsAndTitles.emplace_back(grouping, titles.value(grouping, grouping));
    return new Segments(idsAndTitles);
}

} // namespace

OperatorsView::OperatorsView(Session& session)
    : View(session)
    , m_source(new Segments({{tables::operators.analyser, tr("Operators")},
                             {tables::kernels.analyser, tr("Kernels")},
                             {tables::sliceTotals.analyser, tr("All slices")},
                             {tables::scopes.analyser, tr("Scopes")},
                             {tables::flops.analyser, tr("FLOPs")},
                             {"shapes", tr("Dynamic shapes")}}))
    , m_operators(session.services().analysers.type(tables::operators.analyser).value())
    , m_side(new Segments({{"all_sides", tr("All sides")},
                           {"ai_core", tr("AI Core")},
                           {"ai_cpu", tr("AI CPU")},
                           {"gpu", tr("GPU")},
                           {"host", tr("Host")}}))
    , m_grouping(choiceOfGroupings(m_operators.groupings))
    , m_groupingRow(inRow({makeLabel(tr("Group by"), TextStyle::Muted), m_grouping, {}}).asWidget())
    , m_trail(makeRow({}, 4))
    , m_toKernels(named("toKernels", makeToolButton(tr("Classes and launches"), "link")))
    , m_unattributed(named("unattributed", makeParagraph({})))
    , m_sentence(makeSentence("operatorSentence"))
    , m_chart(named("operatorChart", new ChartWidget(tr("The largest rows"))))
    , m_table(named("operatorTable", new TableView(session.services().config, tr("Operators"))))
    , m_details(new OperatorDetails(session))
{
    m_source->markAsSections();
    m_unattributed->setProperty("role", "note");
    m_place = new Placeholder(
        inSplitter(Qt::Vertical, {{inCard(inColumn({m_sentence, {m_chart, 1}})).introducedBy(m_sentence), 2},
                                  {tableCard(m_table), 3}}));
    m_ranking = inSplitter(Qt::Horizontal, {{m_place, 8}, {m_details, 3}});
    declare({inRow({m_source, Block::holding(m_trail, {}), {}, m_toKernels, m_side}),
             m_groupingRow,
             m_unattributed,
             {m_ranking.introducedBy(m_unattributed), 1}},
            6);
    m_side->hide();
    m_unattributed->hide();
    setFocusProxy(m_table);
    connectParts();
    startOver();
}

void OperatorsView::connectParts()
{
    connect(m_source, &Segments::chosen, this, [this] {
        m_isSourceChosen = true;
        startOver();
    });
    connect(m_toKernels, &QToolButton::clicked, this,
            [this] { session().jump({.view = "kernels", .name = m_levels.front().selectedName}); });
    connect(m_side, &Segments::chosen, this, &OperatorsView::startOver);
    connect(m_grouping, &Segments::chosen, this, &OperatorsView::startOver);
    connect(m_table, &TableView::picked, this, &OperatorsView::showSelection);
    connect(m_table, &TableView::rowActivated, this, &OperatorsView::drillDown);
    connect(m_table, &TableView::sortRequested, this, &OperatorsView::sortBy);
    connect(m_details, &OperatorDetails::drillDownRequested, this, [this] {
        if (const auto row = m_table->currentRow())
            drillDown(*row);
    });
    connect(m_chart, &ChartWidget::chosen, this, [this](int bar) {
        m_table->selectWhere([&](std::uint32_t row) { return row == m_rowsOfBars[bar]; });
        showSelection();
    });
    connect(m_chart, &ChartWidget::activated, this, [this](int bar) { drillDown(m_rowsOfBars[bar]); });
    new QShortcut(
        Qt::Key_Backspace, this, this, [this] { goUpTo(m_levels.size() - 1); }, Qt::WidgetWithChildrenShortcut);
}

void OperatorsView::startOver()
{
    m_levels = {{tr("All"), shows(tables::operators) ? m_grouping->current() : "name", withinSide()}};
    if (m_scopes)
        m_scopes->setWithin(withinSide());
    m_job.cancel();
    invalidate();
}

void OperatorsView::sortBy(const Sort& sort)
{
    m_levels.back().sort = sort;
    if (m_isTableCurrent)
        prepare([table = m_table->content().table](Task&) { return Result<TablePtr>(table); });
    else
        invalidate();
}

void OperatorsView::goUpTo(std::size_t levels)
{
    m_levels.resize(std::max<std::size_t>(levels, 1));
    m_job.cancel();
    invalidate();
}

void OperatorsView::reveal(const Destination& destination)
{
    m_isSourceChosen = !destination.analyser.isEmpty();
    m_source->setCurrent(m_isSourceChosen ? destination.analyser : tables::operators.analyser);
    m_side->setCurrent("all_sides");
    m_grouping->setCurrent("name");
    startOver();
    m_levels.back().selectedName = destination.name;
    m_isRevealing = !destination.name.isEmpty();
    showControls();
    setFocus();
}

QJsonObject OperatorsView::state() const
{
    return {{"source", m_isSourceChosen ? m_source->current() : QString()},
            {"side", m_side->current()},
            {"grouping", m_grouping->current()}};
}

void OperatorsView::restore(const QJsonObject& state)
{
    m_isSourceChosen = !state["source"].toString().isEmpty();
    m_source->setCurrent(state["source"].toString());
    m_side->setCurrent(state["side"].toString());
    m_grouping->setCurrent(state["grouping"].toString());
    startOver();
}

TableName OperatorsView::callsTable() const
{
    return shows(tables::operators) ? TableName(tables::calls) : TableName(tables::slices);
}

std::vector<Filter> OperatorsView::withinSide() const
{
    if (m_side->current() == "all_sides" || (!shows(tables::operators) && !shows(tables::scopes)))
        return {};
    return {{tables::operators.side, Filter::In, {m_side->current()}}};
}

void OperatorsView::offerSources()
{
    QStringList sources;
    for (const TableName& source : plainSources) {
        if (session().offers(source))
            sources << source.analyser;
    }
    if (session().offers(tables::flops)
        || (session().offers(tables::scopes) && session().offers(tables::aiCoreOperators)))
        sources << tables::flops.analyser;
    if (std::ranges::any_of(tables::shapeTables, [this](const auto& of) { return session().offers(of.calls); }))
        sources << "shapes";
    m_source->offerOnly(sources);
}

/// Only MindSpore's operators run on several sides. Elsewhere they run on the host, and launch kernels.
void OperatorsView::askForSides()
{
    const int rank = session().facts().rank;
    if (rank != session().rank() || std::exchange(m_rankOfSides, rank) == rank)
        return;
    const auto offer = [this](const Result<TablePtr>& sides) {
        const auto before = std::pair(m_side->current(), m_grouping->current());
        m_sides.clear();
        for (std::size_t row = 0; sides && row < (*sides)->rowCount(); ++row)
            m_sides << (**sides)[row].text(tables::operators.side);
        m_sides.removeAll(QString());
        m_side->offerOnly(QStringList("all_sides") + m_sides);
        showControls();
        if (before != std::pair(m_side->current(), m_grouping->current()))
            startOver();
    };
    if (session().offers(tables::scopes))
        return Asker(session()).wholeRun().ask(m_sidesJob, tables::operators, offer, {.groupBy = "side"});
    m_sidesJob.cancel();
    offer(fail(Error()));
}

void OperatorsView::buildPage(const QString& source)
{
    if (m_pages.contains(source))
        return;
    if (shows(tables::scopes)) {
        m_pages[source] = m_scopes = makeView<ScopesPage>(session());
        m_scopes->setWithin(withinSide());
    } else if (shows(tables::flops)) {
        m_pages[source] = makeView<FlopsPage>(session());
    } else if (source == "shapes") {
        m_pages[source] = makeView<ShapesPage>(session());
    } else {
        return;
    }
    declare({{m_pages[source], 1}});
}

void OperatorsView::showControls()
{
    const QString source = m_source->current();
    QStringList groupings = m_operators.groupings;
    const bool isGraph = session().offers(tables::scopes); // Its operators run apart from the Python that made them.
    groupings.removeIf([&](const QString& grouping) {
        return grouping != m_grouping->current()
            && ((grouping == "side" && m_sides.size() < 2) || (grouping == "provider" && !m_hasProviders)
                || ((grouping == "annotation" || grouping == "source") && isGraph));
    });
    m_grouping->offerOnly(groupings);
    m_side->setVisible(m_sides.size() > 1 && (shows(tables::operators) || shows(tables::scopes)));
    m_groupingRow->setVisible(shows(tables::operators));
    m_toKernels->setVisible(shows(tables::kernels));
    m_unattributed->setVisible(m_unattributedScope == session().scope() && m_levels.size() == 1
                               && (shows(tables::operators) || shows(tables::kernels)));
    buildPage(source);
    m_ranking->setVisible(!m_pages.contains(source));
    setFocusProxy(m_pages.contains(source) ? static_cast<QWidget*>(m_pages[source]) : m_table);
    for (const auto& [id, page] : m_pages.asKeyValueRange())
        page->setVisible(id == source);
}

void OperatorsView::refresh()
{
    const QString source = m_source->current();
    offerSources();
    if (m_source->current() != source)
        return startOver();
    askForSides();
    showControls();
    showTrail();
    if (m_pages.contains(source))
        return;

    const OperatorLevel& level = m_levels.back();
    m_isTableCurrent = false;
    const TableName groups = *std::ranges::find_if(plainSources, std::bind_front(&OperatorsView::shows, this));
    prepare([asker = Asker(session()), declared = level.grouping.isEmpty() ? callsTable() : groups,
             query = Query{.groupBy = level.grouping, .within = level.within}](Task& task) {
        return asker.table(declared, task, query);
    });
}

void OperatorsView::prepare(const std::function<Result<TablePtr>(Task&)>& table)
{
    m_job.start(
        [table, level = m_levels.back()](Task& task) {
            return table(task).map([&](const TablePtr& found) {
                return (level.grouping.isEmpty() ? OperatorListing::ofCalls : OperatorListing::ofGroups)(found,
                                                                                                         level.sort);
            });
        },
        [this](Result<OperatorListing> listing) {
            m_isTableCurrent = listing.has_value();
            if (listing && !listing->content.rows.empty())
                return showListing(std::move(*listing));
            m_isRevealing = false;
            m_details->clear();
            m_details->hide();
            if (listing)
                m_place->showNoMatch();
            else
                m_place->showMessage(tr("Not available"), listing.error().message);
        });
}

QString OperatorsView::chartTitle(const QString& measure) const
{
    const QString& grouping = m_levels.back().grouping;
    const QString title = grouping.isEmpty()                        ? tr("%1 of each call")
                        : shows(tables::kernels)                    ? tr("Top kernels by %1")
                        : shows(tables::sliceTotals)                ? tr("Top slices by %1")
                        : grouping == "type"                        ? tr("Top operator types by %1")
                        : grouping == "name" || grouping == "shape" ? tr("Top operators by %1")
                                                                    : tr("Top groups of operators by %1");
    return m_levels.size() > 1 ? title.arg(measure) + ": " + m_levels.back().title : title.arg(measure);
}

void OperatorsView::showUnattributed(double percent)
{
    constexpr double mostPercent = 50;
    const bool isMost = percent > mostPercent && session().offers(tables::kernels);
    m_unattributedScope = isMost ? std::optional(session().scope()) : std::nullopt;
    m_unattributed->setText(tr("%1 of the device time belongs to no operator, so look at the kernels instead. That "
                               "happens when graphs are replayed, and with collectives that the runtime starts.")
                                .arg(formatPercent(percent)));
    if (isMost && !m_isSourceChosen && !m_isRevealing)
        m_source->setCurrent(tables::kernels.analyser);
}

void OperatorsView::showListing(OperatorListing listing)
{
    m_hasProviders |= hasFigures(*listing.content.table, tables::operators.provider);
    if (shows(tables::operators) && m_levels.size() == 1 && m_levels[0].grouping == "name" && !m_levels[0].sort
        && session().scope().search.text.isEmpty()) {
        showUnattributed(listing.unattributedPercent);
        if (!shows(tables::operators))
            return startOver();
    }
    showControls();

    const TableView::Layout layout = m_levels.back().grouping.isEmpty()
                                       ? layoutOfCalls(*listing.content.table, callsTable().analyser)
                                       : layoutOfGroups(listing, m_source->current());
    const std::uint32_t firstRow = listing.content.rows.front();
    listing.content.origin = session().facts().origin;
    listing.content.alias = columns::familiarName;
    m_place->showContent();
    m_details->show();
    m_sentence->setText(listing.sentence, m_levels.back().grouping.isEmpty()
                                              ? Tr::tr("Double-click one to see it on the timeline.")
                                              : QString());
    m_chart->setAccessibleName(chartTitle(listing.measure));
    m_rowsOfBars = std::move(listing.rowsOfBars);
    m_chart->setData(std::move(listing.chart));
    m_table->setContent(std::move(listing.content), layout);

    const QString wanted = m_levels.back().selectedName;
    const bool isFound = selectRowOfLevel();
    if (!isFound)
        m_table->selectWhere([firstRow](std::uint32_t row) { return row == firstRow; });
    if (std::exchange(m_isRevealing, false) && !isFound)
        emit session().problemOccurred(tr("No time was recorded for %1 in this scope.").arg(wanted));
    showSelection();
    if (wanted.isEmpty()) // The first row is only a default, which must not stick when the order changes.
        m_levels.back().selectedName.clear();
}

bool OperatorsView::selectRowOfLevel()
{
    const Table& table = *m_table->content().table;
    const std::string name = m_levels.back().selectedName.toStdString();
    const auto isNamedSo = [&, start = m_levels.back().selectedStart](std::uint32_t row) {
        return table.at(row, columns::start).integer() == start && table.at(row, columns::name).text() == name;
    };
    // Other files of a profile may name an operator without its scope.
    const auto endsSo = [&table, tail = '/' + name](std::uint32_t row) {
        return table.at(row, columns::name).text().ends_with(tail);
    };
    return !name.empty() && (m_table->selectWhere(isNamedSo) || (m_isRevealing && m_table->selectWhere(endsSo)));
}

void OperatorsView::showTrail()
{
    clearLayout(m_trail);
    for (std::size_t depth = 0; m_levels.size() > 1 && depth < m_levels.size(); ++depth) {
        QToolButton* crumb = makeToolButton(elidedName(fontMetrics(), m_levels[depth].title, 190),
                                            depth + 1 < m_levels.size() ? "link" : "");
        crumb->setObjectName(QString("level%1").arg(depth));
        connect(crumb, &QToolButton::clicked, this, [this, depth] { goUpTo(depth + 1); });
        m_trail->addWidget(makeLabel(depth == 0 ? "  |  " : "›", TextStyle::Muted));
        m_trail->addWidget(crumb);
    }
}

/// Whether the analyser can pick out the calls of one group.
bool OperatorsView::canNarrowCalls() const
{
    const QString& grouping = m_levels.back().grouping;
    return grouping.isEmpty() || m_operators.callProperties.contains(grouping);
}

QString OperatorsView::drillDownText(std::uint32_t row) const
{
    if (m_levels.back().grouping.isEmpty())
        return tr("Show on the timeline");
    if (m_table->content().table->at(row, columns::name).text() == unattributedName)
        return tr("Show the kernels");
    if (!canNarrowCalls())
        return {};
    if (m_levels.back().leadsToOperators((*m_table->content().table)[row]))
        return tr("Show its operators");
    return session().offers(callsTable()) ? tr("Show its calls") : QString();
}

void OperatorsView::showSelection()
{
    const auto row = m_table->currentRow();
    if (m_job.isRunning())
        return;
    if (!row)
        return m_details->clear();
    const Table& table = *m_table->content().table;
    m_levels.back().selectedName = table[*row].text(columns::name);
    m_levels.back().selectedStart = table.at(*row, columns::start).integer();
    const bool marksBar = m_chart->data().orientation == Qt::Horizontal || m_chart->hasFocus();
    m_chart->setSelection(barOfRow(m_rowsOfBars, marksBar ? row : std::nullopt));
    m_details->showRow(table[*row], callsTable(), m_levels.back().callsOf(table[*row]));
    m_details->setDrillDownText(drillDownText(*row));
}

void OperatorsView::drillDown(std::uint32_t row)
{
    if (m_job.isRunning() || drillDownText(row).isEmpty())
        return;
    const Table& table = *m_table->content().table;
    const QString name = table[row].text(columns::name);
    if (m_levels.back().grouping.isEmpty())
        return session().jump({.view = "timeline", .slice = table.at(row, columns::slice).integer()});
    if (table.at(row, columns::name).text() == unattributedName)
        return reveal({.view = "operators", .analyser = tables::kernels.analyser});
    OperatorLevel& level = m_levels.back();
    level.selectedName = name;
    m_levels.push_back({name, level.leadsToOperators(table[row]) ? "name" : "", level.callsOf(table[row])});
    refresh();
}

} // namespace oplens
