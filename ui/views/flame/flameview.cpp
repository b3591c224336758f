#include "ui/views/flame/flameview.h"

#include "core/analysis/tables/operators.h"
#include "core/base/sentences.h"
#include "core/base/units.h"
#include "ui/kit/widgets/placeholder.h"
#include "ui/views/flame/flamewidget.h"

namespace oplens {

FlameView::FlameView(Session& session)
    : View(session)
    , m_source(new Segments(
          {{"operators", tr("Operators")}, {"frames", tr("Python frames")}, {"device", tr("Device time")}}))
    , m_direction(new Segments({{tables::flame.table, tr("Top-down")}, {tables::invertedFlame.table, tr("Bottom-up")}}))
    , m_sentence(named("flameSentence", new ElidedLabel(TextStyle::Muted)))
    , m_reset(makeToolButton(tr("Zoom out"), "link"))
    , m_graph(new FlameWidget)
    , m_place(new Placeholder(m_graph))
{
    m_source->markAsSections();
    m_sentence->setMinimumHeight(m_reset->sizeHint().height());
    declare({inRow({m_source, {}, m_direction}),
             {inCard(inColumn({inRow({{m_sentence, 1}, m_reset}), {m_place, 1}})).introducedBy(m_sentence), 1}});
    setFocusProxy(m_graph);
    m_reset->hide();
    connect(m_source, &Segments::chosen, this, &FlameView::invalidate);
    connect(m_direction, &Segments::chosen, this, &FlameView::invalidate);
    connect(m_graph, &FlameWidget::zoomed, this, &FlameView::describe);
    connect(m_reset, &QToolButton::clicked, this, [this] { m_graph->zoomTo(0); });
}

void FlameView::refresh()
{
    m_source->offerOnly(session().offers(tables::kernels) ? QStringList{"operators", "frames", "device"}
                                                          : QStringList{"operators", "frames"});
    // The search lights up frames here, and leaves none out.
    Request request = session().request(isTopDown() ? tables::flame : tables::invertedFlame,
                                        {.groupBy = m_source->current(), .limit = 0});
    m_shownSearch = std::exchange(request.scope.search, {});
    session().ask(
        m_job, request, [search = m_shownSearch](Answer& answer) { return FlameTree(answer.table, search); },
        [this](Result<FlameTree> tree) {
            if (!tree || tree->nodes.size() == 1) {
                m_sentence->setText({});
                m_reset->hide();
                return tree
                         ? m_place->showMessage(tr("No calls to show"), tr("None was recorded in the current scope."))
                         : m_place->showError(tr("No calls to show"), tree.error());
            }
            m_place->showContent();
            m_graph->setTree(std::move(*tree));
            if (m_pendingMatch != 0)
                m_graph->zoomToNextMatch(std::exchange(m_pendingMatch, 0));
        });
}

void FlameView::describe()
{
    const FlameTree& tree = m_graph->tree();
    const auto withShare = [&tree](Nanos time) {
        return tr("%1 (%2)").arg(formatDuration(time),
                                 displayText(percentOf(time, tree.nodes[0].total), Quantity::Percent));
    };
    const FlameTree::Node& zoomed = tree.nodes[m_graph->zoomedNode()];
    m_reset->setVisible(m_graph->zoomedNode() != 0);
    if (tree.matchedTime)
        m_sentence->setText(tr("The matches take %1.").arg(withShare(*tree.matchedTime)),
                            tr("Enter zooms to the next."));
    else if (m_graph->zoomedNode() != 0)
        m_sentence->setText(tr("%1 in %2").arg(withShare(zoomed.total), toQString(zoomed.name)));
    else
        m_sentence->setText(
            isTopDown() ? tr("Width is time, summed over all threads. Under each call is what it called.")
                        : sentencesOf({tr("Width is self time. Under each name are the callers that led to it."),
                                       tree.table->note()}),
            tr("Click to zoom in."));
}

void FlameView::stepThroughMatches(int direction)
{
    if (m_job.isRunning() || m_shownSearch != session().scope().search)
        m_pendingMatch = direction;
    else
        m_graph->zoomToNextMatch(direction);
}

QJsonObject FlameView::state() const
{
    return {{"source", m_source->current()}, {"direction", m_direction->current()}};
}

void FlameView::restore(const QJsonObject& state)
{
    m_source->setCurrent(state["source"].toString());
    m_direction->setCurrent(state["direction"].toString());
    invalidate();
}

} // namespace oplens
