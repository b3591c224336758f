#include "ui/views/timeline/rankscene.h"

#include "core/analysis/cluster/collectives.h"

namespace oplens {
namespace {

bool isThemeDark()
{
    return &theme() == &themeColors(true);
}

QRgb fullColorIn(bool dark, Hue hue)
{
    const ThemeColors& colors = themeColors(dark);
    return (hue == Hue::Other ? colors.faint : blend(colorOf(hue), colors.surface, dark ? 0.88 : 1)).rgb();
}

QRgb paleColorIn(bool dark, std::optional<Hue> hue, std::string_view name)
{
    return blend(hue ? tintOf(*hue, name) : tintOf(name), themeColors(dark).surface, dark ? 0.38 : 0.7).rgb();
}

} // namespace

std::optional<Hue> hueOfRole(const Label& label, std::string_view name)
{
    switch (label.role) {
    case SliceRole::Input:
        return Hue::Input;
    case SliceRole::Backward:
        return Hue::Backward;
    case SliceRole::Optimizer:
        return Hue::Optimizer;
    default:
        break;
    }
    switch (label.kind) {
    case SliceKind::DeviceRange:
        return name.starts_with("stream_") ? Hue::Communication : Hue::Other;
    case SliceKind::Step:
    case SliceKind::Inference:
    case SliceKind::ProfilerSpan:
        return Hue::Other;
    default:
        return std::nullopt;
    }
}

QRgb colorOfWork(Hue hue)
{
    return fullColorIn(isThemeDark(), hue);
}

QRgb paleColor(std::optional<Hue> hue, std::string_view name)
{
    return paleColorIn(isThemeDark(), hue, name);
}

Result<RankScenePtr> RankScene::build(const TimelineSource& from, int rankId, const RankPtr& loaded, Task& task)
{
    OPLENS_TRY(checkRoom(*loaded));
    return std::make_shared<const RankScene>(from, rankId, loaded, task);
}

RankScene::RankScene(const TimelineSource& from, int rankId, const RankPtr& loaded, Task& task)
    : RankTimeline(from, rankId, loaded, task)
{
    for (const Label& label : trace().catalogue().labels) {
        const std::string_view name = trace().text(label.name);
        const std::string& own = classes[m_colors[0].size()];
        const bool isFull = !own.empty() || cluster::isCollective(trace(), label);
        for (const bool dark : {false, true})
            m_colors[dark].push_back(isFull ? fullColorIn(dark, own.empty() ? Hue::Communication : hueOfClass(own))
                                            : paleColorIn(dark, hueOfRole(label, name), name));
    }
}

const std::vector<QRgb>& RankScene::colors() const
{
    return m_colors[isThemeDark()];
}

} // namespace oplens
