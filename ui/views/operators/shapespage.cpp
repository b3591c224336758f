#include "ui/views/operators/shapespage.h"

#include "core/analysis/tables/derived.h"
#include "core/analysis/tables/mindinsight/timelines.h"
#include "core/analysis/tables/operators.h"
#include "core/base/sentences.h"
#include "core/base/units.h"
#include "ui/kit/charts/chartwidget.h"
#include "ui/kit/tables/treetable.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/views/common/cards.h"
#include "ui/views/common/cells.h"

#include <cmath>

namespace oplens {
namespace {

std::vector<TableRow> rowsOfNode(const Table& table, std::uint32_t node)
{
    std::vector<TableRow> rows = table.rows();
    std::erase_if(rows, [node](const TableRow& row) { return row.integer(columns::node) != node; });
    return rows;
}

/// `toolTip` takes the label, the mean and the calls.
ChartData chartOfMeans(const std::vector<TableRow>& rows, const Field& label, const Field& mean, const QString& toolTip)
{
    ChartData chart;
    chart.quantity = mean.quantity;
    chart.unit = 1e-6; // Charts hold whole numbers.
    chart.series = {{Tr::tr("Mean time of a call"), Hue::Compute}};
    for (const TableRow& row : rows)
        chart.bars.push_back({row.shown(label).section(',', 0, 0),
                              {std::llround(std::clamp(row.real(mean) / chart.unit, 0.0, 1e18))},
                              toolTip.arg(row.shown(label), row.shown(mean), row.shown(columns::count))});
    return chart;
}

QString growthSentence(const std::vector<TableRow>& shapes, const tables::NodesByShape& of)
{
    const TableRow& largest = shapes.back();
    if (shapes.size() == 1)
        return largest[of.shape].text() == derived::ShapeSums::noShape
                 ? Tr::tr("No shape was recorded for these calls.")
                 : Tr::tr("Every call has the same shape.");
    const auto smallest =
        std::ranges::find_if(shapes, [&](const TableRow& row) { return row.integer(of.elements) > 0; });
    if (smallest == shapes.end() || smallest->integer(of.elements) == largest.integer(of.elements)
        || smallest->real(of.mean) <= 0)
        return Tr::tr("The calls have %1 different shapes.").arg(formatCount(std::ssize(shapes)));
    return Tr::tr(
               "From the smallest of %1 shapes to the largest, the input grows by a factor of %2, and the time by %3.")
        .arg(formatCount(std::ssize(shapes)), formatReal(largest.real(of.elements) / smallest->real(of.elements)),
             formatReal(largest.real(of.mean) / smallest->real(of.mean)));
}

/// The first type with an operator of several shapes, or else of a known one.
std::uint32_t firstVaryingRow(const TableTree& tree)
{
    const std::uint32_t shape = std::ranges::max(tree.rows(), {}, [&](std::uint32_t row) {
        const bool isShape = tree.countUnder(row) == 0;
        return std::tuple(isShape, isShape && tree.countUnder(tree.parentOf(row)) > 1,
                          (*tree.table())[row].has(tables::shapedCall.elements));
    });
    return tree.parentOf(tree.parentOf(shape));
}

} // namespace

ShapesPage::ShapesPage(Session& session)
    : View(session)
    , m_source(new Segments({{tables::ascendShapes.analyser, tr("Operators")},
                             {tables::gpuOperatorShapes.analyser, tr("Operators")},
                             {tables::gpuKernelShapes.analyser, tr("Kernels by grid")}}))
    , m_shapeTitle(makeHeading())
    , m_sentence(makeSentence("shapeSentence"))
    , m_byShape(named("shapeChart", new ChartWidget(tr("Time against shape"))))
    , m_stepTitle(makeHeading())
    , m_byStep(named("shapeStepChart", new ChartWidget(tr("Time by step"))))
    , m_table(named("shapeTable", new TreeTable(session.services().config, tr("Calls by shape"))))
{
    m_source->markAsSections();
    const Block charts = inSplitter(Qt::Horizontal, {{titledCard(m_shapeTitle, m_sentence, m_byShape), 3},
                                                     {titledCard(m_stepTitle, nullptr, m_byStep), 2}});
    m_place = new Placeholder(inSplitter(Qt::Vertical, {{charts, 1}, {tableCard(m_table), 1}}));
    declare({inRow({m_source, {}}), {m_place, 1}});
    setFocusProxy(m_table);

    connect(m_source, &Segments::chosen, this, &ShapesPage::invalidate);
    connect(m_table, &TableView::picked, this, [this] {
        if (const auto row = m_table->currentRow())
            showRow(*row);
    });
    connect(m_table, &TableView::rowActivated, this, &ShapesPage::openRow);
    connect(m_byShape, &ChartWidget::activated, this, [this](int bar) { openRow(m_rowsOfBars[bar]); });
    connect(m_byShape, &ChartWidget::chosen, this, [this](int bar) {
        m_table->revealRow(m_rowsOfBars[bar]);
        showSteps(m_rowsOfBars[bar]);
    });
    connect(m_byStep, &ChartWidget::activated, this, [this](int bar) {
        const std::int64_t step = m_byStep->data().bars[bar].label.toLongLong();
        this->session().setSteps(StepRange{step, step});
    });
}

void ShapesPage::refresh()
{
    QStringList sources;
    for (const tables::ShapeTables& source : tables::shapeTables) {
        if (session().offers(source.calls))
            sources << source.calls.analyser;
    }
    m_source->offerOnly(sources);
    m_source->setVisible(sources.size() > 1);
    const auto* declared = std::ranges::find(tables::shapeTables, m_source->current(),
                                             [](const auto& source) { return QString(source.calls.analyser); });
    Request request = session().request(declared->calls, {.limit = 0});
    request.scope.time.reset();
    const auto& of = declared->tree;
    session().ask(
        m_job, request,
        [declared, &of, sort = m_table->chosenSort().value_or(Sort{of.total})](Answer& answer) {
            const auto sums = std::make_shared<const derived::ShapeSums>(*answer.table, *declared);
            return std::pair(sums, TableTree::ofColumns(TablePtr(sums, &sums->tree), of.node, of.parent, sort));
        },
        [this, declared, &of](const auto& figures) {
            if (!figures)
                return m_place->showError(tr("No dynamic shapes"), figures.error());
            const auto& [sums, tree] = *figures;
            if (tree.rows().empty())
                return m_place->showNoMatch();
            m_declared = declared;
            m_sums = sums;
            constexpr std::size_t fewRows = 200;
            m_place->showContent();
            const Fields shown{of.name, of.count, of.total, of.percent, of.mean, of.min, of.max, of.elements};
            m_table->setTree(tree, withoutBlankColumns({"dynamic_shapes", shown, {}, of.analyser}, *tree.table()),
                             tree.rows().size() < fewRows ? 2 : 1);
            const std::uint32_t row = m_table->currentRow().value_or(firstVaryingRow(tree));
            m_table->revealRow(row);
            showRow(row);
        });
}

/// A single shape is shown among the others of its operator.
void ShapesPage::showRow(std::uint32_t row)
{
    const TableTree& tree = m_table->tree();
    const bool isShape = tree.countUnder(row) == 0;
    const std::uint32_t owner = isShape ? tree.parentOf(row) : row;
    const auto& of = m_declared->byShape;
    const std::vector<TableRow> shapes = rowsOfNode(m_sums->byShape, owner);
    m_shapeTitle->setText(tr("Time against shape: %1").arg(m_sums->tree[owner].shown(columns::name)));
    m_sentence->setText(sentencesOf(
        {growthSentence(shapes, of),
         of.mean.quantity == Quantity::Real ? tr("Times are in the unit that MindSpore stored.") : QString()}));
    m_rowsOfBars.clear();
    for (const TableRow& shape : shapes)
        m_rowsOfBars.push_back(static_cast<std::uint32_t>(shape.integer(of.largest)));
    m_byShape->setData(chartOfMeans(shapes, of.shape, of.mean, tr("%1\nMean: %2\nCalls: %3")));
    m_byShape->setSelection(barOfRow(m_rowsOfBars, row));
    showSteps(row);
}

/// A shape leads to its operator's other figures.
void ShapesPage::openRow(std::uint32_t row)
{
    const TableTree& tree = m_table->tree();
    const TableName source = m_source->current() == tables::gpuKernelShapes.analyser ? TableName(tables::kernels)
                                                                                     : TableName(tables::operators);
    if (tree.countUnder(row) > 0)
        m_table->setOpen(row, !m_table->isOpen(row));
    else if (session().offers(source))
        session().jump({.view = "operators",
                        .analyser = source.analyser,
                        .name = TableRow(*tree.table(), tree.parentOf(row)).text(columns::name)});
}

void ShapesPage::showSteps(std::uint32_t row)
{
    m_stepTitle->setText(tr("Mean time by step: %1").arg(m_sums->tree[row].shown(columns::name)));
    m_byStep->setData(chartOfMeans(rowsOfNode(m_sums->byStep, row), columns::step, m_declared->byStep.mean,
                                   tr("Step %1\nMean: %2\nCalls: %3")));
}

} // namespace oplens
