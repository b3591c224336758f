#include "ui/views/timeline/selectionpanel.h"

#include "ui/views/timeline/timelinewidget.h"

namespace oplens {

SelectionPanel::SelectionPanel(ConfigManager& config, TimelineWidget& canvas)
    : m_canvas(canvas)
    , m_sliceButtons(makeRow({}, 0))
    , m_areaButtons(makeRow({}, 0))
    , m_slice(new SlicePage(canvas.scene(), m_sliceButtons))
    , m_area(new AreaPage(config, canvas.scene(), m_areaButtons))
{
    setObjectName("selectionPanel");
    declare({inCard(inColumn({m_slice, m_area}), 6)});
    connect(m_slice, &SlicePage::followed, this, &SelectionPanel::followed);
    connect(m_area, &AreaPage::followed, this, &SelectionPanel::followed);
    connect(m_slice, &SlicePage::factsGathered, this, &SelectionPanel::showArrows);
    connect(&canvas, &TimelineWidget::selectionChanged, this, &SelectionPanel::showSelection);
    connect(&canvas, &TimelineWidget::sceneChanged, this, [this] {
        const auto& calls = m_canvas.scene().pairedCalls;
        if (std::exchange(m_shownCalls, calls).lock() != calls && calls)
            m_slice->refresh();
    });
    hide();
}

void SelectionPanel::offer(const QList<QAction*>& forSlice, const QList<QAction*>& forArea)
{
    for (const auto& [row, actions] : {std::pair(m_sliceButtons, forSlice), {m_areaButtons, forArea}}) {
        for (QAction* action : actions)
            row->addWidget(makeToolButton(action));
    }
}

void SelectionPanel::showSelection()
{
    const TimelineFrame& frame = m_canvas.frame();
    const bool isOfArea = frame.area && frame.area->time.length() > 0;
    if (isAncestorOf(focusWidget()) && focusWidget()->hasFocus()) // It may be about to go.
        m_canvas.setFocus();
    m_slice->setPick(frame.pick);
    m_area->setArea(isOfArea ? frame.area : std::nullopt);
    m_slice->setVisible(frame.pick.has_value());
    m_area->setVisible(isOfArea);
    setVisible(frame.pick || isOfArea);
}

void SelectionPanel::showArrows()
{
    // More would hide the tracks, as with a frame around a whole step.
    constexpr std::size_t mostArrows = 32;
    const SliceFacts& of = *facts();
    std::vector<std::pair<SliceId, SliceId>> arrows;
    for (const SliceId source : std::span(of.incoming).first(std::min(of.incoming.size(), mostArrows)))
        arrows.emplace_back(source, of.slice);
    const std::size_t stride = of.outgoing.size() / mostArrows + 1;
    for (std::size_t place = 0; place < of.outgoing.size(); place += stride)
        arrows.emplace_back(of.slice, of.outgoing[place]);
    m_canvas.setArrows(std::move(arrows));
}

} // namespace oplens
