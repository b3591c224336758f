#include "ui/views/timeline/legend.h"

#include "ui/kit/widgets/labels.h"
#include "ui/views/timeline/rowpainter.h"

namespace oplens {
namespace {

using LegendEntries = QList<Picture::LegendEntry>;

/// Classes that share a colour share an entry.
LegendEntries classesIn(const Scene& scene)
{
    std::vector<std::string_view> names;
    for (const int rank : {scene.lead, Scene::baseline}) {
        if (scene.isLoaded(rank))
            names.insert(names.end(), scene.contentOf(rank).classesByTime.begin(),
                         scene.contentOf(rank).classesByTime.end());
    }
    LegendEntries entries;
    for (auto name = names.begin(); name != names.end(); ++name) {
        const QColor color(colorOfWork(hueOfClass(*name)));
        const auto same = std::ranges::find(entries, color, &Picture::LegendEntry::color);
        if (same == entries.end())
            entries.append({toQString(*name), color});
        else if (std::find(names.begin(), name, *name) == name)
            same->text += ", " + toQString(*name);
    }
    if (!entries.isEmpty())
        entries.prepend({Tr::tr("Kernels:")});
    return entries;
}

LegendEntries rolesIn(const RankScene& content)
{
    std::set<std::optional<Hue>> used;
    for (const Label& label : content.trace().catalogue().labels)
        used.insert(hueOfRole(label, content.trace().text(label.name)));
    LegendEntries entries;
    for (const auto& [hue, title] : {std::pair(Hue::Input, Tr::tr("Input")),
                                     {Hue::Backward, Tr::tr("Backward")},
                                     {Hue::Optimizer, Tr::tr("Optimizer")},
                                     {Hue::Other, Tr::tr("Steps and ranges")}}) {
        if (used.contains(hue))
            entries.append({title, QColor(paleColor(hue, {}))});
    }
    if (!content.strip[1]->bars().empty())
        entries.append({Tr::tr("Communication"), QColor(colorOfWork(Hue::Communication))});
    return entries;
}

} // namespace

LegendEntries legendOf(const Scene& scene)
{
    if (!scene.isLoaded(scene.lead))
        return {};
    if (scene.ranks.at(scene.lead).matches)
        return {{Tr::tr("Matches the search"), colorOf(Hue::Input)}};
    LegendEntries entries = classesIn(scene);
    const bool hasClasses = !entries.isEmpty();
    if (!hasClasses)
        entries = rolesIn(scene.contentOf(scene.lead));
    if (scene.pairedCalls)
        entries.append({Tr::tr("waiting for a rank"), QColor(colorOfWaiting())});
    if (scene.path)
        entries.append({Tr::tr("critical path"), theme().text});
    if (!hasClasses)
        entries.append({Tr::tr("Any other colour only tells names apart.")});
    return entries;
}

LegendStrip::LegendStrip(const Scene& scene)
    : m_scene(scene)
{
    setObjectName("timelineLegend");
    setAccessibleName(Tr::tr("Legend"));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void LegendStrip::refresh()
{
    QStringList texts;
    for (const Picture::LegendEntry& entry : legendOf(m_scene))
        texts << entry.text;
    setAccessibleDescription(texts.join('\n'));
    setToolTip(plainToolTip(accessibleDescription()));
    update();
}

void LegendStrip::paintEvent(QPaintEvent* /*event*/)
{
    constexpr int swatch = 10;
    constexpr int spacing = 14;
    LegendEntries entries = legendOf(m_scene);
    const auto widthOf = [this](const Picture::LegendEntry& entry) {
        return (entry.color.isValid() ? swatch + 4 : 0) + fontMetrics().horizontalAdvance(entry.text) + spacing;
    };
    int needed = 0;
    for (const Picture::LegendEntry& entry : entries)
        needed += widthOf(entry);
    // Where room is short, the cheapest entries name only their first class.
    for (auto entry = entries.rbegin(); entry != entries.rend() && needed > width(); ++entry) {
        needed -= widthOf(*entry);
        if (entry->color.isValid() && entry->text.contains(", "))
            entry->text = entry->text.section(", ", 0, 0) + "…";
        needed += widthOf(*entry);
    }
    QPainter painter(this);
    painter.setPen(theme().muted);
    int x = 6;
    for (const Picture::LegendEntry& entry : std::as_const(entries)) {
        if (x + widthOf(entry) - spacing > width())
            break;
        if (entry.color.isValid())
            painter.fillRect(QRect(x, (height() - swatch) / 2, swatch, swatch), entry.color);
        painter.drawText(rect().adjusted(x + (entry.color.isValid() ? swatch + 4 : 0), 0, 0, 0), Qt::AlignVCenter,
                         entry.text);
        x += widthOf(entry);
    }
}

} // namespace oplens
