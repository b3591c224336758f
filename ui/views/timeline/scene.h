#pragma once

#include "core/timeline/areafacts.h"
#include "core/timeline/joblayers.h"
#include "core/timeline/matches.h"
#include "ui/views/timeline/rankscene.h"
#include "ui/views/timeline/viewport.h"

#include <QSet>

namespace oplens {

/// A line of the timeline.
struct Row {
    enum Kind {
        Steps,
        Path, ///< The critical one.
        Ranks, ///< The heading of the next kind.
        Rank, ///< A whole rank in one row. Unfolding it lists the rank's groups further down.
        Group, ///< A process's heading. A device's shows how busy it is.
        Track,
    };

    Kind kind = Track;
    QString key; ///< Made of names, so that it means the same when the profile is opened again.
    QString title;
    int rank = 0;
    std::size_t item = 0; ///< A place among the groups or the items of the rank's outline.
    int indent = 0;
    bool canFold = false;
    bool isFolded = false;
    bool isHidden = false;
    bool isPinned = false;

    // These follow the time in view.
    std::vector<int> lanes = {}; ///< Those that are drawn, from the top.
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

/// Some rows in a range of time on the axis.
struct Area {
    Interval time;
    QSet<QString> rows = {}; ///< Their keys.
};

struct Mark {
    Interval time;
    QString note;
};

/// What the user has done to rows, by their keys. The others are as the outline has them.
struct Arrangement {
    QSet<QString> folded;
    QSet<QString> unfolded;
    QSet<QString> hidden;
    QSet<QString> shown;
    QStringList pinned;

    bool isFolded(const QString& key, bool atFirst) const
    {
        return atFirst ? !unfolded.contains(key) : folded.contains(key);
    }
    bool isHidden(const QString& key, bool atFirst) const
    {
        return atFirst ? !shown.contains(key) : hidden.contains(key);
    }
    void setFolded(const QString& key, bool is) { move(key, is ? unfolded : folded, is ? folded : unfolded); }
    void setHidden(const QString& key, bool is) { move(key, is ? shown : hidden, is ? hidden : shown); }

private:
    static void move(const QString& key, QSet<QString>& from, QSet<QString>& to)
    {
        from.remove(key);
        to << key;
    }
};

/// What a timeline shows: ranks on one time axis, and their rows.
class Scene {
public:
    struct Entry {
        RankScenePtr content; ///< Null until the rank is loaded.
        std::shared_ptr<const Matches> matches;
        QString problem;
        bool isLoading = false;
        Nanos offset = 0; ///< Added to the rank's times to give those of the axis.
        std::optional<Nanos> firstBegin = {}; ///< So that times stay while a live rank drops its oldest slices.
    };
    /// The numbers of the two steps that begin together.
    struct Alignment {
        std::int64_t step = 0;
        std::int64_t baselineStep = 0;
    };

    /// Among `ranks`, this stands for a rank of another run.
    static constexpr int baseline = std::numeric_limits<int>::max();
    static constexpr int rowPadding = 2;

    std::map<int, Entry> ranks;
    int lead = 0; ///< The scope's rank. It starts unfolded, and its steps stay in sight.
    std::optional<Alignment> alignment; ///< Without one, the baseline begins where the lead does.
    std::shared_ptr<const PairedCalls> pairedCalls; ///< With these, clocks are set by the collectives.
    std::shared_ptr<const PathOverlay> path;
    Arrangement arrangement;
    std::vector<Mark> marks; ///< On the axis.
    bool sharesClock = true; ///< Otherwise every rank starts at zero.
    bool namesRanks = false; ///< Even a single one.
    int laneHeight = 18;
    int roomForRanks = 600; ///< Their rows shrink until all fit into this.
    int mostLanes = std::numeric_limits<int>::max(); ///< Of each track.

    /// Call it after changing any of the above, and then fit().
    void arrange();
    /// Gives each row the lanes that have something in view, and its place.
    void fit(const Viewport& viewport);

    /// The steps and the critical path, and then the user's.
    const std::vector<Row>& pinnedRows() const { return m_pinned; }
    const std::vector<Row>& rows() const { return m_rows; }
    /// Also those that are folded away or hidden, with their full paths as titles.
    const std::vector<Row>& allTracks() const { return m_allTracks; }
    /// These give null for a row that is folded away or hidden.
    const Row* rowOf(const QString& key) const;
    const Row* rowOf(Row::Kind kind, int rank, std::size_t item = 0) const;
    /// Unfolds and unhides a track, and what covers it.
    void uncover(int rank, std::size_t item);
    bool isUnfolded(int rank) const;

    /// The rows of a device or a rank stand for their streams, and those of steps for the rank's.
    Area areaOver(Interval time, const std::vector<const Row*>& rows) const;
    /// On a rank's streams, or without any on its main thread.
    Area usualArea(Interval time, int rank) const;
    /// Where a device is mostly idle, what the host does meanwhile is the answer, so its threads are added.
    Area withHostIfIdle(Area area, int rank) const;
    std::vector<AreaPart> partsOf(const Area& area) const;

    /// Of the job's slices and steps.
    Interval span() const { return m_span; }
    Interval wholeRun() const { return keptInside(withMargin(m_span, 100), m_bounds); }
    /// As far as one can zoom out. It also holds the profiler's own span, instants, counters and the baseline.
    Interval bounds() const { return m_bounds; }
    /// The time that reads as zero.
    Nanos origin() const { return m_origin; }

    bool isLoaded(int rank) const { return ranks.contains(rank) && ranks.at(rank).content; }
    const RankScene& contentOf(int rank) const { return *ranks.at(rank).content; }
    const Outline::Item& itemOf(const Row& row) const { return contentOf(row.rank).outline.items[row.item]; }
    /// Of a group's heading. Null for any other row.
    const DeviceTracks* deviceOf(const Row& row) const;
    /// One of `row.lanes`. That of a device's heading holds its gaps.
    const Lane& laneOf(const Row& row, int lane) const;
    /// The top and the height, within the row, of the one at this place in `row.lanes`.
    std::pair<int, int> extentOf(const Row& row, std::size_t place) const;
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

    bool hasManyRanks() const { return ranks.size() - ranks.count(baseline) > 1; }
    QString titleOfRank(int rank) const;
    static QString keyOfRank(int rank) { return rank == baseline ? "baseline" : QString("rank %1").arg(rank); }

private:
    void placeRanks();
    void placeBaseline();
    void addRanks();
    void addGroups(int rank, bool withWork);
    QString prefixed(int rank, const QString& title) const;
    QString keyIn(int rank, const QString& key) const { return keyOfRank(rank) + '\n' + key; }
    void fitRow(Row& row, const Viewport& viewport) const;

    std::vector<Row> m_pinned;
    std::vector<Row> m_rows;
    std::vector<Row> m_allTracks;
    Interval m_span{0, 1};
    Interval m_bounds{0, 1};
    Nanos m_origin = 0;
};

} // namespace oplens
