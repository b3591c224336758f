#pragma once

#include "core/timeline/ranktimeline.h"
#include "ui/kit/theme/theme.h"

namespace oplens {

/// Empty for slices of the host whose colour only follows their name.
std::optional<Hue> hueOfRole(const Label& label, std::string_view name);

/// Device work has the full colour of its class. All else is paler, so that the device stands out.
QRgb colorOfWork(Hue hue);
QRgb paleColor(std::optional<Hue> hue, std::string_view name);

/// One loaded rank with its colours, ready to draw. Build it on a worker.
class RankScene : public RankTimeline {
public:
    static Result<std::shared_ptr<const RankScene>> build(const TimelineSource& from, int rankId, const RankPtr& loaded,
                                                          Task& task);
    RankScene(const TimelineSource& from, int rankId, const RankPtr& loaded, Task& task);

    /// By label, in the theme that is in use.
    const std::vector<QRgb>& colors() const;

private:
    std::array<std::vector<QRgb>, 2> m_colors; ///< Light and dark.
};

using RankScenePtr = std::shared_ptr<const RankScene>;

} // namespace oplens
