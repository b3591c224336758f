#include "ui/views/operators/shapespage.h"

#include "ui/kit/charts/chartwidget.h"
#include "ui/kit/tables/treetable.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/views/common/cards.h"
#include "ui/views/common/cells.h"

namespace oplens {

ShapesPage::ShapesPage(Session& session)
    : View(session)
    , m_source(new Segments({{"dynamic_shape", tr("Operators")},
                             {"gpu_op_type_info", tr("Operators")},
                             {"gpu_cuda_type_info", tr("Kernels by grid")}}))
    , m_shapeTitle(makeHeading())
    , m_sentence(makeSentence("shapeSentence"))
    , m_byShape(new ChartWidget(tr("Time against shape")))
    , m_stepTitle(makeHeading())
    , m_byStep(new ChartWidget(tr("Time by step")))
    , m_table(new TreeTable(session.services().config, tr("Calls by shape")))
{
    m_source->markAsSections();
    m_byShape->setObjectName("shapeChart");
    m_byStep->setObjectName("shapeStepChart");
    m_table->setObjectName("shapeTable");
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
    QStringList sources{"dynamic_shape", "gpu_op_type_info", "gpu_cuda_type_info"};
    sources.removeIf([this](const QString& analyser) { return !session().offers(analyser); });
    m_source->offerOnly(sources);
    m_source->setVisible(sources.size() > 1);
    Request request = session().request(m_source->current(), {.limit = 0});
    request.scope.time.reset();
    session().ask(
        m_job, request, [sort = m_table->chosenSort()](Answer& answer) { return ShapeFigures(*answer.table, sort); },
        [this, analyser = request.type](Result<ShapeFigures> figures) {
            if (!figures)
                return m_place->showError(tr("No dynamic shapes"), figures.error());
            if (figures->tree.rows().empty())
                return m_place->showNoMatch();
            m_figures = std::move(*figures);
            const TableTree& tree = m_figures->tree;
            constexpr std::size_t fewRows = 200;
            m_place->showContent();
            m_table->setTree(
                tree,
                withoutBlankColumns({"dynamic_shapes",
                                     {"name", "count", "total", "percent", "mean", "min", "max", "elements"},
                                     {},
                                     analyser},
                                    *tree.table()),
                tree.rows().size() < fewRows ? 2 : 1);
            const std::uint32_t row = m_table->currentRow().value_or(m_figures->firstVaryingRow());
            m_table->revealRow(row);
            showRow(row);
        });
}

/// A single shape is shown among the others of its operator.
void ShapesPage::showRow(std::uint32_t row)
{
    const TableTree& tree = m_figures->tree;
    const bool isShape = tree.countUnder(row) == 0;
    const std::uint32_t owner = isShape ? tree.parentOf(row) : row;
    ShapeFigures::ByShape shapes = m_figures->byShape(owner);
    m_shapeTitle->setText(tr("Time against shape: %1").arg(Cells(*tree.table(), owner).text(u"name")));
    m_sentence->setText(shapes.sentence);
    m_rowsOfBars = std::move(shapes.rows);
    m_byShape->setData(std::move(shapes.chart));
    m_byShape->setSelection(barOfRow(m_rowsOfBars, row));
    showSteps(row);
}

/// A shape leads to its operator's other figures.
void ShapesPage::openRow(std::uint32_t row)
{
    const TableTree& tree = m_figures->tree;
    const QString analyser = m_source->current() == "gpu_cuda_type_info" ? "kernels" : "operators";
    if (tree.countUnder(row) > 0)
        m_table->setOpen(row, !m_table->isOpen(row));
    else if (session().offers(analyser))
        emit session().navigationRequested({.view = "operators",
                                            .analyser = analyser,
                                            .name = Cells(*tree.table(), tree.parentOf(row)).text(u"name")});
}

void ShapesPage::showSteps(std::uint32_t row)
{
    m_stepTitle->setText(tr("Mean time by step: %1").arg(Cells(*m_figures->tree.table(), row).text(u"name")));
    m_byStep->setData(m_figures->byStep(row));
}

} // namespace oplens
