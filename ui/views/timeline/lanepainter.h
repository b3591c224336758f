#pragma once

#include "core/timeline/lane.h"
#include "ui/views/timeline/viewport.h"

#include <QImage>
#include <QPainter>
#include <QStaticText>

#include <map>
#include <set>

namespace oplens {

/// Paints lanes and curves. A lane becomes one line of pixels that is stretched to its height, so a frame costs the
/// same however many bars share the screen.
class LanePainter {
public:
    static constexpr double narrowestNamedBar = 26;

    /// The tops of up to three stacked parts, each from 0 to 1.
    using Column = std::array<float, 3>;

    /// Begins a line for `target`, which spans the viewport.
    void begin(QPainter& painter, const Viewport& viewport, const QRectF& target);
    int pixels() const { return m_line.width(); }
    /// Plots over what the line has.
    template <typename ColorOf>
    void plot(const Lane& lane, ColorOf colorOf);
    void paintLine() const;
    /// In place of the line, with a column for each of its pixels.
    void paintColumns(std::span<const Column> columns, const std::array<QRgb, 3>& colors);

    /// Calls `visit(bar, box)` for the bars that have room for a name.
    template <typename Visitor>
    void forEachWideBar(const Lane& lane, Visitor visit) const;
    /// The name must live until forgetTexts().
    void paintName(std::string_view name, const QRectF& box, const QColor& color);
    static QColor textColorOn(QRgb bar);

    void forgetTexts()
    {
        m_texts.clear();
        m_stems.clear();
    }

private:
    bool isRaster() const;
    const QStaticText& textFor(std::string_view name, int width);

    QPainter* m_painter = nullptr;
    Viewport m_viewport;
    QRectF m_target;
    QImage m_line;
    QImage m_columns;
    std::set<std::string> m_stems; ///< Numbered names without their numbers.
    std::map<std::pair<const char*, int>, QStaticText> m_texts; ///< By the name's address, and the width.
};

template <typename ColorOf>
void LanePainter::plot(const Lane& lane, ColorOf colorOf)
{
    constexpr int narrowestWithGap = 4;
    const int width = pixels();
    const Interval window = m_viewport.window;
    const double scale = width / static_cast<double>(window.length());
    const auto pixelOf = [&](Nanos time) {
        return static_cast<int>(std::clamp(static_cast<double>(time - window.begin) * scale, 0.0, width + 1.0));
    };
    auto* line = reinterpret_cast<QRgb*>(m_line.bits());
    int sharedPixel = -1;
    Nanos longestThere = 0;
    for (const Bar& bar : lane.visible(window, static_cast<Nanos>(1 / scale))) {
        int first = pixelOf(bar.start);
        int end = std::max(pixelOf(bar.end), first + 1);
        if (end - first >= narrowestWithGap)
            --end;
        // Of the bars that share a pixel, the longest gets it.
        const bool yields = first == sharedPixel && bar.end - bar.start <= longestThere;
        if (!yields || end - 1 > first) {
            sharedPixel = end - 1;
            longestThere = bar.end - bar.start;
        }
        first += yields ? 1 : 0;
        if (first < std::min(end, width))
            std::fill(line + first, line + std::min(end, width), colorOf(bar));
    }
}

template <typename Visitor>
void LanePainter::forEachWideBar(const Lane& lane, Visitor visit) const
{
    // Buckets half as wide hold at most one bar that is wide enough, and it is their longest.
    const Nanos shortest = m_viewport.lengthOf(narrowestNamedBar);
    for (const Bar& bar : lane.visible(m_viewport.window, shortest / 2)) {
        if (bar.end - bar.start < shortest)
            continue;
        const QRectF box(QPointF(std::max(m_viewport.xOf(bar.start), m_target.left()), m_target.top()),
                         QPointF(std::min(m_viewport.xOf(bar.end), m_target.right()), m_target.bottom()));
        if (box.width() >= narrowestNamedBar)
            visit(bar, box);
    }
}

} // namespace oplens
