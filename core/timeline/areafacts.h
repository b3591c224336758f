#pragma once

#include "core/timeline/ranktimeline.h"

namespace oplens {

/// What one rank has of a selected area.
struct AreaPart {
    std::shared_ptr<const RankTimeline> content;
    QString title; ///< It tells the rank from others.
    Interval time; ///< By its own clock.
    std::vector<std::size_t> items = {}; ///< Of its outline.
};

/// The totals of an area, which may reach over several ranks and runs.
struct AreaFacts {
    struct Device {
        QString title;
        TimeBreakdown times;

        Nanos busy() const { return times.span() - times.idle; }
        double percent(Nanos time) const { return percentOf(time, times.span()).value_or(0); }
    };

    static constexpr Field part{"part", Quantity::Text, Tr::noop("Rank or run")};

    TablePtr totals; ///< As `area` has them, and with `part` if there are several.
    std::vector<std::uint32_t> rows = {}; ///< By self time.
    std::vector<std::size_t> partsOfRows = {};
    std::vector<Device> devices = {}; ///< Those with a stream in the area, each with all its streams.
    TablePtr idleCauses = {}; ///< These two tables of `idle_time` are only there for a single device.
    TablePtr idleGaps = {};

    static Result<AreaFacts> of(const std::vector<AreaPart>& parts, const QString& grouping, Task& task);
};

} // namespace oplens
