#include "ui/views/timeline/timelinepicture.h"

#include "core/base/sentences.h"
#include "core/base/units.h"
#include "ui/views/timeline/legend.h"

#include <numeric>

namespace oplens {
namespace {

int heightOfRows(const std::vector<Row>& rows)
{
    return rows.empty() ? 0 : rows.back().top + rows.back().height + 2;
}

} // namespace

TimelinePicture::TimelinePicture(Scene scene, TimelineFrame frame)
    : m_scene(std::move(scene))
    , m_frame(std::move(frame))
{
    // With one rank left, the rows would lose the heading that says which it is.
    m_scene.namesRanks = m_scene.hasManyRanks();
    m_unloadedRanks = static_cast<int>(std::erase_if(
        m_scene.ranks, [](const auto& entry) { return !entry.second.content && entry.second.problem.isEmpty(); }));
    m_scene.roomForRanks = Scene().roomForRanks;
    m_scene.arrange();
    m_scene.fit(m_frame.viewport);
    m_frame.hasMinimap = false;
    m_frame.currentRow.clear();
}

int TimelinePicture::height() const
{
    if (m_scene.rows().empty() && m_scene.pinnedRows().empty())
        return 0;
    const TimelineAreas areas(m_scene, m_frame);
    const int pinned = heightOfRows(m_scene.pinnedRows());
    // Pinned rows get at most three fifths of the room.
    return areas.ruler.height() + areas.marks.height()
         + std::max(pinned + heightOfRows(m_scene.rows()), pinned * 5 / 3 + 1);
}

QList<Picture::LegendEntry> TimelinePicture::legend() const
{
    QList<Picture::LegendEntry> entries = legendOf(m_scene);
    if (const Interval shown = m_frame.viewport.window; shown != m_scene.wholeRun())
        entries.append({Tr::tr("Zoomed to %1 of %2.")
                            .arg(formatDuration(shown.length()), formatDuration(m_scene.span().length()))});
    if (m_unloadedRanks > 0)
        entries.append({Tr::tr("Ranks not shown: %1.").arg(m_unloadedRanks)});
    return entries;
}

void TimelinePicture::paint(QPainter& painter, QSize size)
{
    constexpr int fewestLanes = 2;
    const bool isCut = height() > size.height();
    m_frame.size = size - QSize(0, isCut ? m_scene.laneHeight : 0);
    m_frame.fitViewport(painter.fontMetrics());
    m_scene.fit(m_frame.viewport);

    // Someone who has scrolled is looking at particular rows, which then stay as they are.
    const int wholeHeight = height();
    const bool dropsLanes = isCut && m_frame.scroll == 0;
    if (dropsLanes) {
        const auto fitsWith = [this](int lanes) {
            m_scene.mostLanes = lanes;
            m_scene.fit(m_frame.viewport);
            return height() <= m_frame.size.height();
        };
        // Each try fits every track, so it takes few tries, and only one where nothing helps.
        int fitting = fewestLanes;
        int tooMany = fitsWith(fitting) ? size.height() / m_scene.laneHeight + 1 : fitting;
        while (tooMany - fitting > 1) {
            const int middle = std::midpoint(fitting, tooMany);
            (fitsWith(middle) ? fitting : tooMany) = middle;
        }
        if (m_scene.mostLanes != fitting)
            fitsWith(fitting);
    }
    m_frame.scroll = std::clamp(height() - m_frame.size.height(), 0, m_frame.scroll);
    TimelinePainter().paint(painter, m_scene, m_frame);
    if (!isCut)
        return;

    QStringList omissions;
    if (height() < wholeHeight)
        omissions << Tr::tr("Only the first %1 levels of each track fit.").arg(m_scene.mostLanes);
    if (height() > m_frame.size.height())
        omissions << Tr::tr("Further tracks do not fit.");
    painter.setPen(theme().muted);
    painter.drawText(QRect(QPoint(), size), Qt::AlignRight | Qt::AlignBottom, sentencesOf(omissions));
}

} // namespace oplens
