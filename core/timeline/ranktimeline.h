#pragma once

#include "core/analysis/engine/analyserfactory.h"
#include "core/timeline/outline.h"

namespace oplens {

/// Where the ranks of a timeline come from.
struct TimelineSource {
    const AnalyserFactory* analysers = nullptr;
    ProfilePtr profile;
    Settings settings;

    /// With all its rows.
    Result<TablePtr> table(const TableName& declared, const Scope& scope, Task& task, Query query = {}) const
    {
        query.limit = 0;
        return analysers->run(*profile, Request::of(declared, query, scope, settings), task).map(&Answer::table);
    }
};

/// Everything that a timeline draws of one rank. Build it on a worker. It points into itself.
class RankTimeline {
public:
    /// Fails unless memory has room for it.
    static Status checkRoom(const Rank& rank);
    RankTimeline(TimelineSource from, int rankId, RankPtr loaded, Task& task);
    Q_DISABLE_COPY_MOVE(RankTimeline)
    ~RankTimeline() = default;

    const Trace& trace() const { return *rank->trace; }
    /// For a bar: a kernel's short name, and any other as it was recorded.
    std::string_view nameOf(LabelId label) const;
    /// The place in `steps` of the one that is nearest to the median, of those that are not odd.
    std::optional<std::size_t> typicalStep() const { return m_typicalStep; }
    /// The one that holds that moment, or else the nearest.
    std::optional<std::size_t> stepNear(Nanos time) const;
    Interval timeOfStep(std::size_t step) const { return {steps.bars()[step].start, steps.bars()[step].end}; }
    std::int64_t numberOfStep(std::size_t step) const { return account->steps()[step].number; }
    /// Which of the strip's two lanes stands for that slice, if one does.
    std::optional<int> laneInStrip(SliceId slice) const;
    /// What the host was doing in a gap of a device.
    QString hostDuring(Interval gap) const;

    /// Calls `work(const Context&)`.
    template <typename Work>
    auto inContext(const Scope& scope, Task& task, Work work) const
    {
        Warnings warnings;
        return work(Context{*rank, scope, source.settings, m_parsers->of(rank->framework), task, warnings});
    }

    TimelineSource source;
    int id;
    RankPtr rank;
    const TimelineIndex* index;
    std::shared_ptr<const TimeAccount> account;
    Lane steps; ///< A bar's item is its place here and in the account.
    Interval span;
    std::vector<std::string> classes; ///< By label. Empty for what is no device work.
    std::vector<std::string> classesByTime; ///< Those that occur, the costliest first.
    std::vector<DeviceTracks> devices;
    Outline outline;
    /// The rank in two lanes: its device's work, or without one its main thread's, and its collectives.
    std::array<const Lane*, 2> strip{&m_work, &m_collectives};

private:
    void addSteps();
    void addDevices(const Context& context);
    void addStrip();

    std::shared_ptr<const OpParserFactories> m_parsers;
    const TimeAccount::Causes* m_causes = nullptr;
    std::vector<std::string> m_shortNames; ///< By label.
    std::vector<std::optional<int>> m_stripLanes; ///< Likewise.
    std::optional<std::size_t> m_typicalStep;
    Lane m_work;
    Lane m_collectives;
};

} // namespace oplens
