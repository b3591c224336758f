#pragma once

#include "ui/kit/widgets/job.h"
#include "ui/views/timeline/timelinewidget.h"

namespace oplens {

/// Moves a timeline's view, current row and selection, as its keys do. A direction is 1 or -1.
class Navigator {
public:
    explicit Navigator(TimelineWidget& canvas)
        : m_canvas(canvas)
        , m_scene(canvas.scene())
    {
    }

    /// Does nothing without steps.
    void showTypicalStep();
    void showNextStep(int direction);
    /// Centres the selection, or if it is centred fits it.
    void focusSelection();

    /// With `widens`, the selected area takes that row in.
    void moveRow(int direction, bool widens);
    /// In the selection's lane. Without a selection, it is the current row's first or last in view.
    void selectNeighbour(int direction);
    void selectFirstChild();
    void selectSameName(int direction);
    /// The time in view, on the current row or else on the device.
    void selectAllInView();
    void selectLongestGap();
    /// Of all ranks, in order of time. Returns its place among them, if there are any.
    std::optional<std::size_t> selectNextMatch(int direction);
    /// For a slice that is being sought.
    void cancel() { m_seekJob.cancel(); }

private:
    void showStep(std::size_t step);
    void selectBar(const Row& row, const Bar& bar);

    TimelineWidget& m_canvas;
    const Scene& m_scene;
    Interval m_walked; ///< The bar that was stepped to last, in a row that is no track of slices.
    Job m_seekJob;
};

} // namespace oplens
