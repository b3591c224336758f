#pragma once

#include "ui/views/timeline/areapage.h"
#include "ui/views/timeline/slicepage.h"

namespace oplens {

class TimelineWidget;

/// Lies below the timeline while something is selected there, and takes no room otherwise.
class SelectionPanel : public Panel {
    Q_OBJECT

public:
    SelectionPanel(ConfigManager& config, TimelineWidget& canvas);

    /// They become buttons on the page of a slice, and of an area.
    void offer(const QList<QAction*>& forSlice, const QList<QAction*>& forArea);
    /// Of the selected slice. Null until they are gathered.
    const SliceFacts* facts() const { return m_slice->facts(); }
    QString asText() const { return m_area->isHidden() ? m_slice->asText() : m_area->asText(); }

signals:
    void followed(const oplens::Link& link);

private:
    void showSelection();
    void showArrows();

    TimelineWidget& m_canvas;
    QBoxLayout* m_sliceButtons;
    QBoxLayout* m_areaButtons;
    SlicePage* m_slice;
    AreaPage* m_area;
    std::weak_ptr<const PairedCalls> m_shownCalls;
};

} // namespace oplens
