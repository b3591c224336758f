#pragma once

#include "core/analysis/engine/analyser.h"
#include "core/model/hierarchy.h"

namespace oplens {

struct TrackLayer {
    TrackId track = 0;
    Layer layer = Layer::Host;
};

inline const QStringList areaGroupings{"name", "class", "module"};

/// The table `area` of these layers. Slices are cut to the scope's range of time, so that those of one lane never add
/// up to more than its length.
Result<Table> totalArea(const Context& context, std::span<const TrackLayer> layers, const QString& grouping);

} // namespace oplens
