#pragma once

#include "core/config/settings.h"
#include "core/model/rank.h"
#include "core/timeline/matches.h"
#include "ui/kit/theme/theme.h"
#include "ui/views/timeline/viewport.h"

#include <QRgb>
#include <QSet>

namespace oplens {

/// Empty for slices whose colour only follows their name.
std::optional<Hue> hueOfLabel(const Label& label, std::string_view name);

/// One loaded rank, ready to draw. Build it on a worker.
struct RankScene {
    RankPtr rank;
    const TimelineIndex* index;
    Lane steps; ///< A bar's item is its place in `stepNumbers`.
    std::vector<std::int64_t> stepNumbers;
    std::vector<QRgb> tints; ///< By label.
    Interval span;

    static Result<std::shared_ptr<const RankScene>> build(const RankPtr& rank, const Settings& settings);
    RankScene(RankPtr loaded, const Settings& settings);
    const Trace& trace() const { return *rank->trace; }
};

/// A line of the timeline: a heading that folds, or a band.
struct Row {
    enum Kind { Rank, Process, Steps, Band };

    Kind kind = Rank;
    QString key; ///< Made of names, so that it means the same when the profile is opened again.
    QString title;
    int rank = 0;
    std::size_t band = 0;
    int indent = 0;
    bool canFold = false;
    bool isFolded = false;
    bool isPinned = false;
    int top = 0; ///< Within its own area: the pinned rows, or the others.
    int height = 0;
};

/// A slice or an instant.
struct Pick {
    int rank = 0;
    std::uint32_t item = 0;
    bool isInstant = false;

    bool operator==(const Pick&) const = default;
};

struct Mark {
    Interval time;
    QString note;
};

/// What a timeline shows: the ranks on one time axis, and the user's arrangement of their rows.
class Scene {
public:
    struct Entry {
        std::shared_ptr<const RankScene> content; ///< Null until the rank is loaded.
        std::shared_ptr<const Matches> matches;
        QString problem;
        Nanos offset = 0; ///< Added to the rank's times to give those of the axis.
        std::optional<Nanos> firstBegin = {}; ///< So that times stay while a live rank drops its oldest slices.
    };
    /// Row keys.
    struct Arrangement {
        QSet<QString> folded;
        QSet<QString> hidden;
        QStringList pinned;
    };

    std::map<int, Entry> ranks;
    Arrangement arrangement;
    std::vector<Mark> marks; ///< On the axis.
    bool sharesClock = true; ///< Otherwise every rank starts at zero.
    bool namesRanks = false; ///< Even a single one.
    int laneHeight = 18;
    int mostLanes = std::numeric_limits<int>::max(); ///< Of each track.

    /// Call it after changing any of the above.
    void arrange();

    const std::vector<Row>& pinnedRows() const { return m_pinned; }
    const std::vector<Row>& rows() const { return m_rows; }
    /// Also those that are folded away or hidden, with their full paths as titles.
    const std::vector<Row>& allBands() const { return m_allBands; }
    const Row* rowOf(int rank, std::size_t band) const;
    /// Unfolds and unhides what covers a band.
    void uncover(int rank, std::size_t band);

    /// Of the job's slices and steps.
    Interval span() const { return m_span; }
    Interval wholeRun() const { return keptInside(withMargin(m_span, 100), m_bounds); }
    /// As far as one can zoom out. It also holds the profiler's own span, instants and counters.
    Interval bounds() const { return m_bounds; }
    /// The time that reads as zero.
    Nanos origin() const { return m_origin; }

    const RankScene& contentOf(int rank) const { return *ranks.at(rank).content; }
    const TimelineIndex::Band& bandOf(const Row& row) const { return contentOf(row.rank).index->bands()[row.band]; }
    int lanesOf(const Row& row) const
    {
        return row.isFolded ? 1 : std::min(static_cast<int>(bandOf(row).lanes.size()), mostLanes);
    }
    TimelineIndex::Place placeOf(const Pick& pick) const;
    /// On the axis.
    Interval timeOf(const Pick& pick) const;
    Interval onAxis(int rank, Interval time) const
    {
        return {time.begin + ranks.at(rank).offset, time.end + ranks.at(rank).offset};
    }
    Interval inRank(int rank, Interval time) const
    {
        return {time.begin - ranks.at(rank).offset, time.end - ranks.at(rank).offset};
    }

    static QString keyOfRank(int rank) { return QString("rank %1").arg(rank); }

private:
    bool hasRankHeadings() const { return namesRanks || ranks.size() > 1; }
    void addRank(int rank, const Entry& entry);
    void addBands(int rank, const RankScene& content, bool isShown);
    static void append(std::vector<Row>& rows, Row row);

    std::vector<Row> m_pinned;
    std::vector<Row> m_rows;
    std::vector<Row> m_allBands;
    Interval m_span{0, 1};
    Interval m_bounds{0, 1};
    Nanos m_origin = 0;
};

} // namespace oplens
