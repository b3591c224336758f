#include "ui/views/timeline/timelinepicture.h"

#include "core/base/sentences.h"
#include "core/base/units.h"
#include "ui/kit/theme/theme.h"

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
    m_scene.namesRanks = m_scene.ranks.size() > 1;
    m_unloadedRanks = static_cast<int>(std::erase_if(
        m_scene.ranks, [](const auto& entry) { return !entry.second.content && entry.second.problem.isEmpty(); }));
    m_scene.arrange();
    m_frame.hasMinimap = false;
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
    QList<Picture::LegendEntry> entries;
    std::set<Hue> used;
    bool hasSearch = false;
    for (const auto& [rank, entry] : m_scene.ranks) {
        hasSearch = hasSearch || entry.matches;
        if (!entry.content)
            continue;
        const Trace& trace = entry.content->trace();
        for (const Label& label : trace.catalogue().labels) {
            if (const auto hue = hueOfLabel(label, trace.text(label.name)))
                used.insert(*hue);
        }
    }
    for (const auto& [hue, title] : {std::pair(Hue::Input, Tr::tr("Input")),
                                     {Hue::Backward, Tr::tr("Backward")},
                                     {Hue::Optimizer, Tr::tr("Optimizer")},
                                     {Hue::Compute, Tr::tr("Kernels")},
                                     {Hue::Memory, Tr::tr("Copies")},
                                     {Hue::Communication, Tr::tr("Communication")},
                                     {Hue::Other, Tr::tr("Steps and ranges")}}) {
        if (!hasSearch && used.contains(hue))
            entries.append({title, tintOf(hue, {})});
    }
    entries.append(hasSearch ? Picture::LegendEntry{Tr::tr("Matches the search"), colorOf(Hue::Input)}
                             : Picture::LegendEntry{Tr::tr("Any other colour only tells names apart.")});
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

    // Someone who has scrolled is looking at particular rows, which then stay as they are.
    const bool dropsLanes = isCut && m_frame.scroll == 0;
    if (dropsLanes) {
        const auto fitsWith = [this](int lanes) {
            m_scene.mostLanes = lanes;
            m_scene.arrange();
            return height() <= m_frame.size.height();
        };
        // Each try arranges every track, so it takes few tries, and only one where nothing helps.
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
    if (dropsLanes && std::ranges::any_of(m_scene.rows(), [this](const Row& row) {
            return row.kind == Row::Band && !row.isFolded && std::ssize(m_scene.bandOf(row).lanes) > m_scene.mostLanes;
        }))
        omissions << Tr::tr("Only the first %1 levels of each track fit.").arg(m_scene.mostLanes);
    if (height() > m_frame.size.height())
        omissions << Tr::tr("Further tracks do not fit.");
    painter.setPen(theme().muted);
    painter.drawText(QRect(QPoint(), size), Qt::AlignRight | Qt::AlignBottom, sentencesOf(omissions));
}

} // namespace oplens
