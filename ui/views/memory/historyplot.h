#pragma once

#include "core/analysis/analysers/memory/history.h"
#include "ui/kit/theme/theme.h"
#include "ui/views/timeline/viewport.h"

#include <QRect>

namespace oplens {

Hue hueOfCategory(snapshot::Category category);

/// What the chart of a snapshot's history shows. A worker prepares it.
struct HistoryData {
    /// A step or an annotation.
    struct Range {
        Interval time;
        snapshot::IndexRange entries;
        std::string_view name = {}; ///< A step has none.
        std::int64_t step = 0;
    };

    std::shared_ptr<const snapshot::History> history; ///< It keeps its snapshot.
    Nanos origin = 0;
    std::vector<std::vector<Range>> lanes = {}; ///< The ranges of each are in order.
    snapshot::Index peak = 0;
    std::vector<bool> matches = {}; ///< By stack. Empty without a search.
};

/// Places moments by their time, or else one entry after the other.
class HistoryAxis {
public:
    static constexpr std::int64_t entryWidth = 1000;

    HistoryAxis(const snapshot::History& history, bool prefersTime)
        : m_history(&history)
        , m_isTime(prefersTime && history.device().hasTimes)
    {
    }

    bool isTime() const { return m_isTime; }
    Interval whole() const;
    /// Where that moment begins.
    std::int64_t placeOf(snapshot::Index index) const;
    snapshot::Index indexAt(std::int64_t place) const;
    Interval extentOf(const HistoryData::Range& range) const;
    Interval extentOf(const snapshot::Allocation& allocation) const;

private:
    const snapshot::History* m_history;
    bool m_isTime;
};

/// The allocations that are live in a range, from the bottom of the chart to its top: by category, then by age.
std::vector<snapshot::AllocationId> stackedIn(const snapshot::History& history, snapshot::IndexRange range);

/// The geometry of one window on a history. Its cost follows the pixels, and not the entries.
struct HistoryPlot {
    struct Window {
        QRect area;
        Interval places;
        std::optional<Interval> bytes = {}; ///< Otherwise from zero to the highest level in view.
        std::optional<snapshot::AllocationId> selected = {};
        bool isTime = false;

        bool operator==(const Window&) const = default;
    };
    /// Each pixel column shows the moment at which most was active in it, so no peak is lost.
    struct Column {
        snapshot::Index index = 0;
        snapshot::Levels levels;
    };
    struct Band {
        QRect box;
        snapshot::Category category = {};
        snapshot::AllocationId allocation = 0;
    };

    HistoryPlot(const snapshot::History& history, const Window& shown);

    int yOf(std::int64_t level) const;
    std::int64_t levelAt(double y) const;
    const Column& columnAt(double x) const;

    Window window;
    Viewport viewport;
    Interval bytes;
    std::vector<Column> columns;
    std::vector<Band> categories;
    std::vector<Band> allocations; ///< Those that can be made out, once the window holds few enough entries.

private:
    void addCategories();
    void addAllocations(const snapshot::History& history);
    /// Widens `last` if the band goes on as it was, and else begins another.
    void extendBand(std::vector<Band>& bands, std::size_t& last, int x, Interval levels, Band band) const;
};

} // namespace oplens
