#pragma once

#include "ui/views/timeline/scene.h"
#include "ui/views/timeline/viewport.h"

#include <QImage>
#include <QPainter>
#include <QStaticText>

#include <set>

namespace oplens {

/// Paints the timeline's rows. A lane becomes one line of pixels that is stretched to its height, so a frame costs the
/// same however many bars share the screen.
class RowPainter {
public:
    static constexpr int indentWidth = 12;
    static constexpr int topPadding = 2;

    /// `area` is the whole row, with its title left of the viewport. Only what lies in `clip` is painted.
    void paint(QPainter& painter, const Scene& scene, const Row& row, const Viewport& viewport, const QRect& area,
               const QRect& clip);

    /// One lane as a strip without names, as the minimap shows it.
    void paintStrip(QPainter& painter, const Lane& lane, const RankScene& content, const Viewport& viewport,
                    const QRectF& target);

    void forgetTexts()
    {
        m_texts.clear();
        m_stems.clear();
    }

private:
    void paintTitle(QPainter& painter, const Row& row, const QRect& box, const QRect& clip) const;
    void paintBand(QPainter& painter, const Scene& scene, const Row& row, const Viewport& viewport, const QRect& area,
                   const QRect& clip);
    void paintSteps(QPainter& painter, const RankScene& content, const Viewport& viewport, const QRectF& target);
    void paintNames(QPainter& painter, const Lane& lane, const Trace& trace, const Viewport& viewport,
                    const QRectF& target);
    void paintInstants(QPainter& painter, const Lane& lane, const Trace& trace, const Viewport& viewport,
                       const QRectF& target);
    static void paintCounter(QPainter& painter, const CounterSeries& series, const Counter& counter,
                             const Viewport& viewport, const QRectF& target);

    void clearLine(const QPainter& painter, const Viewport& viewport);
    void paintLine(QPainter& painter, const QRectF& target) const;
    template <typename ColorOf>
    void plot(const Lane& lane, const Viewport& viewport, ColorOf colorOf);
    const QStaticText& textFor(const QPainter& painter, std::string_view name, int width);

    std::set<std::string> m_stems; ///< Numbered names without their numbers.
    QImage m_line;

    std::map<std::pair<const char*, int>, QStaticText> m_texts; ///< By the name's address in its pool, and the width.
};

QString formatCounterValue(double value, const Counter& counter);

} // namespace oplens
