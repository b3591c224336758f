#include "ui/views/memory/historypainter.h"

#include "core/analysis/analysers/memory/answers.h"
#include "core/base/units.h"
#include "ui/kit/charts/chartdata.h"
#include "ui/kit/widgets/labels.h"

#include <QPainter>

namespace oplens {
namespace {

int topOfHistoryLane(std::size_t lane, const QFontMetrics& metrics)
{
    return (metrics.height() + 2) * (static_cast<int>(lane) + 1) + 4;
}

class HistoryPainter {
public:
    HistoryPainter(QPainter& painter, const QFontMetrics& metrics, const HistoryData& data, const HistoryPlot& plot)
        : m_painter(painter)
        , m_metrics(metrics)
        , m_data(data)
        , m_history(*data.history)
        , m_plot(plot)
        , m_area(plot.window.area)
        , m_axis(m_history, plot.window.isTime)
        , m_line(metrics.height())
    {
    }

    void paintLegend() const
    {
        std::array<bool, snapshot::categoryCount> isShown{};
        for (const HistoryPlot::Band& band : m_plot.categories)
            isShown[static_cast<std::size_t>(band.category)] = true;
        std::vector<std::pair<QString, QColor>> entries{{Tr::tr("Reserved"), reservedColor()}};
        for (std::size_t place = isShown.size(); place-- > 0;) {
            if (const auto category = static_cast<snapshot::Category>(place); isShown[place])
                entries.emplace_back(titleOfCategory(nameOf(category)), colorOf(hueOfCategory(category)));
        }
        paintLegendRow(m_painter, m_metrics, m_area.right(), entries);
    }

    void paintReserved() const
    {
        for (int left = m_area.left(), x = left + 1; x <= m_area.right() + 1; ++x) {
            const int top = m_plot.yOf(m_plot.columnAt(left).levels.reserved);
            if (x <= m_area.right() && m_plot.yOf(m_plot.columnAt(x).levels.reserved) == top)
                continue;
            m_painter.fillRect(QRect(left, top, x - left, m_area.bottom() + 1 - top), reservedColor());
            m_painter.fillRect(QRect(left, top, x - left, top > m_area.top() ? 1 : 0), theme().muted);
            const int next = m_plot.yOf(m_plot.columnAt(x).levels.reserved);
            m_painter.fillRect(QRect(x - 1, std::min(top, next), 1, std::abs(top - next)), theme().muted);
            left = x;
        }
    }

    void paintAxes() const
    {
        m_painter.setPen(theme().muted);
        const auto rows = std::max(2, m_area.height() / (2 * m_line));
        const auto rise =
            static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(m_plot.bytes.length() / rows) + 1));
        // Close up, neighbouring levels would read the same.
        const bool isRelative =
            m_plot.bytes.begin > 0 && formatBytes(m_plot.bytes.end) == formatBytes(m_plot.bytes.end - rise / 4);
        const std::int64_t lowest = (m_plot.bytes.begin + rise - 1) / rise * rise;
        for (std::int64_t level = lowest; level <= m_plot.bytes.end; level += rise) {
            m_painter.fillRect(QRect(m_area.left() - 3, m_plot.yOf(level), 3, 1), theme().muted);
            m_painter.drawText(QRect(0, m_plot.yOf(level) - m_line / 2, m_area.left() - 6, m_line),
                               Qt::AlignRight | Qt::TextDontClip,
                               isRelative && level > lowest ? '+' + formatBytes(level - lowest) : formatBytes(level));
        }
        const Interval shown = m_plot.window.places;
        const std::int64_t origin = m_axis.isTime() ? m_data.origin : 0;
        const std::int64_t stride = std::max(roundStep(shown.length() / std::max(1, m_area.width() / (7 * m_line)) + 1),
                                             HistoryAxis::entryWidth);
        for (std::int64_t tick = (shown.begin - origin) / stride * stride; tick <= shown.end - origin; tick += stride) {
            const QString text =
                m_axis.isTime() ? formatTime(tick, stride) : formatCount(tick / HistoryAxis::entryWidth);
            const double x = m_plot.viewport.xOf(tick + origin);
            const double width = m_metrics.horizontalAdvance(text);
            if (x >= m_area.left() && x + width / 2 <= m_area.right())
                m_painter.drawText(QRectF(x - width / 2, m_area.bottom() + 4, width, m_line), Qt::TextDontClip, text);
        }
    }

    void paintBands() const
    {
        const bool isSearching = !m_data.matches.empty() && !m_plot.allocations.empty();
        for (const HistoryPlot::Band& band : m_plot.categories)
            m_painter.fillRect(band.box, tinted(band.category, isSearching ? 0.25 : 1));
        std::map<snapshot::AllocationId, QRect> widest;
        for (const auto& [box, category, id] : m_plot.allocations) {
            if (id == m_plot.window.selected)
                m_painter.fillRect(box, theme().text);
            else if (!isSearching || m_data.matches[m_history.allocations()[id].stack])
                m_painter.fillRect(box, tinted(category, 1 - 0.12 * static_cast<double>((id * 2654435761U >> 16) % 4)));
            if (box.height() > 2 * m_line / 3 && id != m_plot.window.selected)
                m_painter.fillRect(QRect(box.left(), box.top(), box.width(), 1), tinted(category, 0.3));
            if (box.height() >= m_line && box.width() > std::max(5 * m_line, widest[id].width()))
                widest[id] = box;
        }
        for (const auto& [id, box] : widest) {
            if (box.isEmpty())
                continue;
            const snapshot::Allocation& allocation = m_history.allocations()[id];
            const bool isDark = !isSearching && qGray(tinted(allocation.category, 0.9).rgb()) < 125;
            m_painter.setPen(id == m_plot.window.selected ? theme().surface
                             : isSearching                ? theme().text
                             : isDark                     ? QColor(Qt::white)
                                                          : textOnTint);
            const QString text = formatBytes(allocation.size) + " · " + titleOfAllocation(m_history, id);
            m_painter.drawText(box.adjusted(4, 0, -2, 0), Qt::AlignVCenter,
                               m_metrics.elidedText(text, Qt::ElideRight, box.width() - 8));
        }
    }

    void paintLane(std::size_t lane) const
    {
        const std::vector<HistoryData::Range>& ranges = m_data.lanes[lane];
        const auto firstEndingAfter = [&](std::int64_t place) {
            return std::ranges::upper_bound(ranges, place, {},
                                            [this](const HistoryData::Range& one) { return m_axis.extentOf(one).end; });
        };
        for (auto range = firstEndingAfter(m_plot.window.places.begin); range < ranges.end();) {
            const Interval extent = m_axis.extentOf(*range);
            if (extent.begin >= m_plot.window.places.end)
                break;
            const int left = std::max(m_area.left(), qRound(m_plot.viewport.clampedXOf(extent.begin)));
            const int right = std::min(m_area.right() + 1, qRound(m_plot.viewport.clampedXOf(extent.end)));
            const QRect box(left, topOfHistoryLane(lane, m_metrics), std::max(right - left - 1, 1), m_line + 1);
            m_painter.fillRect(box, range->name.empty() ? theme().selection : tintOf(range->name));
            m_painter.setPen(range->name.empty() ? theme().text : textOnTint);
            if (box.width() > 2 * m_line)
                m_painter.drawText(box.adjusted(4, 0, -2, 0), Qt::AlignVCenter,
                                   elidedName(m_metrics, titleOfRange(*range), box.width() - 6));
            range = std::max(range + 1, firstEndingAfter(m_plot.viewport.timeAt(box.right() + 2)));
        }
    }

    void paintMarks(std::optional<snapshot::Index> moment) const
    {
        const auto xOf = [this](snapshot::Index index) {
            return std::min(qRound(m_plot.viewport.clampedXOf(m_axis.placeOf(index))),
                            index == m_history.end() ? qRound(m_plot.viewport.clampedXOf(m_axis.whole().end)) - 1
                                                     : INT_MAX);
        };
        const auto isInView = [this](int x) { return x >= m_area.left() && x <= m_area.right(); };
        if (moment && isInView(xOf(*moment)))
            m_painter.fillRect(QRect(xOf(*moment) - 1, m_area.top(), 2, m_area.height()), theme().accent);
        std::optional<int> last;
        for (const snapshot::Index failure : m_history.failures()) {
            if (const int x = xOf(failure); isInView(x) && std::exchange(last, x) != x)
                m_painter.fillRect(QRect(x - 1, m_area.top(), 2, m_area.height()), theme().problem);
        }
        if (last)
            paintFlag(*last, m_area.bottom() - m_line - 3, Tr::tr("Out of memory"), theme().problem);
        if (isInView(xOf(m_data.peak)))
            paintFlag(xOf(m_data.peak), m_area.top(), Tr::tr("Peak"), theme().text);
    }

private:
    static QColor reservedColor() { return blend(theme().faint, theme().surface, 0.2); }
    static QColor tinted(snapshot::Category category, double share)
    {
        return blend(colorOf(hueOfCategory(category)), theme().surface, share);
    }

    void paintFlag(int x, int top, const QString& text, const QColor& color) const
    {
        const int width = m_metrics.horizontalAdvance(text) + 8;
        const QRect box(x + width > m_area.right() ? x - width : x, top, width, m_line);
        m_painter.fillRect(box, color);
        m_painter.setPen(theme().surface);
        m_painter.drawText(box, Qt::AlignCenter, text);
    }

    QPainter& m_painter;
    const QFontMetrics& m_metrics;
    const HistoryData& m_data;
    const snapshot::History& m_history;
    const HistoryPlot& m_plot;
    QRect m_area;
    HistoryAxis m_axis;
    int m_line;
};

} // namespace

QRect historyAreaIn(QSize size, const QFontMetrics& metrics, const HistoryData& data)
{
    const int left = metrics.horizontalAdvance("+000.0 MiB") + 8;
    const int top = topOfHistoryLane(data.lanes.size(), metrics) + 2;
    return {left, top, std::max(size.width() - left - 2, 1), std::max(size.height() - top - metrics.height() - 4, 1)};
}

const HistoryData::Range* historyRangeAt(QPointF position, const QFontMetrics& metrics, const HistoryData& data,
                                         const HistoryPlot& plot)
{
    const HistoryAxis axis(*data.history, plot.window.isTime);
    for (std::size_t lane = 0; lane < data.lanes.size(); ++lane) {
        if (position.y() < topOfHistoryLane(lane, metrics) || position.y() >= topOfHistoryLane(lane + 1, metrics))
            continue;
        const auto found = std::ranges::lower_bound(data.lanes[lane], plot.viewport.timeAt(position.x() - 1), {},
                                                    [&axis](const auto& range) { return axis.extentOf(range).end; });
        if (found != data.lanes[lane].end() && axis.extentOf(*found).begin <= plot.viewport.timeAt(position.x() + 1))
            return &*found;
    }
    return nullptr;
}

QString titleOfRange(const HistoryData::Range& range)
{
    return range.name.empty() ? QString(Tr::tr("Step %1").arg(range.step)) : toQString(range.name).simplified();
}

QString titleOfAllocation(const snapshot::History& history, snapshot::AllocationId id)
{
    const snapshot::Allocation& allocation = history.allocations()[id];
    const snapshot::Stack& stack = history.stackOf(allocation);
    const StringId name = stack.site != 0 ? stack.site : stack.operatorName;
    return name != 0 ? toQString(history.text(name)).simplified()
                     : QString(titleOfCategory(nameOf(allocation.category)));
}

void paintLegendRow(QPainter& painter, const QFontMetrics& metrics, int width,
                    const std::vector<std::pair<QString, QColor>>& entries)
{
    painter.setPen(theme().muted);
    for (int x = 1; const auto& [text, color] : entries) {
        const int room = metrics.horizontalAdvance(text) + 14;
        if (x + room > width)
            break;
        painter.fillRect(QRect(x, metrics.height() / 2 - 4, 9, 9), color);
        painter.drawText(QRect(x + 14, 0, room, metrics.height()), Qt::AlignVCenter, text);
        x += room + 12;
    }
}

void paintHistory(QPainter& painter, const QFontMetrics& metrics, const HistoryData& data, const HistoryPlot& plot,
                  std::optional<snapshot::Index> moment)
{
    const HistoryPainter parts(painter, metrics, data, plot);
    parts.paintLegend();
    for (std::size_t lane = 0; lane < data.lanes.size(); ++lane)
        parts.paintLane(lane);
    parts.paintReserved();
    parts.paintBands();
    parts.paintAxes();
    parts.paintMarks(moment);
}

} // namespace oplens
