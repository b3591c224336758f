#pragma once

#include "core/analysis/compare/stepchange.h"
#include "core/analysis/engine/analyserfactory.h"

namespace oplens::compare {

/// One of the two runs. Its scope names the ranks, which are averaged, and the steps. No rank means the lowest.
struct Side {
    ProfilePtr profile;
    Scope scope = {};
    Settings settings = {};
};

/// Whether a grouping is one of device work, and not of operators.
inline bool groupsKernels(const QString& grouping)
{
    return grouping == "kernel" || grouping == "kernel_class";
}

/// Whether it is one of the table `layers`.
inline bool groupsLayers(const QString& grouping)
{
    return grouping == "layer" || grouping == "layer_part";
}

/// What one name took. The lists have a sum for each of the run's samples.
struct Costs {
    std::vector<Nanos> self;
    std::vector<Nanos> device;
    std::optional<std::int64_t> count = 0; ///< Over all samples.

    void add(const Costs& more);
};

/// A sample is one step of all ranks, or else the whole run.
struct RunCosts {
    std::vector<std::int64_t> weights; ///< How many steps each sample has summed.
    std::map<std::string, Costs> byName;
    bool hasDeviceTime = false;
    bool includesWarmUp = false; ///< They come from totals of the whole recording.

    /// False where a profiler recorded nothing but the device's work.
    bool hasOperators() const { return byName.size() > byName.count(std::string(unattributedName)); }
};

/// What a run's steps are, as `step_trace` tells it.
struct StepDefinition {
    QString source;
    QString evidence;
    std::int64_t iterations = 1;
    StepKind typicalKind = {};
    Nanos periods = 0; ///< These three are sums over the steps.
    Nanos countedGaps = 0;
    Nanos ignoredGaps = 0;
};

/// Reduces one run to what a comparison needs. Any rank may be unloaded between the calls.
class MeasuredSide {
public:
    struct StepTime {
        std::int64_t number = 0;
        Nanos period = 0;
        StepKind kind;
        bool isWarmUp = false;
        bool isPartial = false;
        bool isOutlier = false;
        bool hasPartialCalls = false;
        bool isProfiled = false; ///< These two are of a watched job.
        bool isOnlyTimed = false;
        std::optional<std::int64_t> tokens = {};
    };

    static Result<MeasuredSide> of(const AnalyserFactory& analysers, Side side, Task& task);

    Framework framework() const { return m_framework; }
    DeviceType device() const { return m_device; }
    const QString& hardware() const { return m_hardware; }
    /// Whether its operators come from graphs, and so take no time on the host.
    bool replaysGraphs() const { return m_replaysGraphs; }
    bool serves() const;
    const Warnings& warnings() const { return m_warnings; }
    /// What the profile and its run settings say about the job.
    const QMap<QString, QString>& facts() const { return m_facts; }
    /// Those of the scope, for each rank. Empty if a rank has none.
    const std::vector<StepTime>& steps() const { return m_steps; }
    const StepDefinition& definition() const { return m_definition; }

    /// The typical one first. One that has only a cut-off step is left out.
    std::vector<StepKind> kinds() const;
    /// In order, and averaged over the ranks. Warm-up and a cut-off step are left out, and so are those that profiling
    /// slowed, unless nothing would be left.
    std::vector<TimedStep> timesOf(const StepKind& kind) const { return timesOf(kind, /*needsDetail*/ false); }
    /// Empty if a rank has neither steps nor timed events.
    std::optional<Nanos> recordedTime() const;

    /// Makes costs() cover the steps of timesOf(), or of a watched job the profiled ones.
    void chooseSteps(const StepKind& kind);
    /// Of the chosen steps; without any, of the whole recording.
    Result<RunCosts> costs(const QString& grouping, Task& task) const;
    /// The same for the user's functions and annotations, with all that they call. Without steps it has no samples.
    Result<RunCosts> costsOfCode(Task& task) const;

private:
    MeasuredSide(const AnalyserFactory& analysers, Side side);

    std::vector<TimedStep> timesOf(const StepKind& kind, bool needsDetail) const;
    Result<TablePtr> tableOf(int rank, const TableName& declared, const QString& grouping, Task& task) const;
    Status measureRank(const Rank& rank, Task& task, std::mutex& mutex);
    Result<RunCosts> costsOfRank(const Rank& rank, const QString& grouping, Task& task) const;
    Result<RunCosts> costsOfPhases(int rank, Task& task) const;
    Result<RunCosts> costsOfLayers(int rank, const QString& grouping, Task& task) const;
    Result<RunCosts> costsOfSteps(int rank, const QString& grouping, Task& task) const;
    Result<RunCosts> costsOfTotals(int rank, const QString& grouping, Task& task) const;
    /// The step in which the rank's single calls break off.
    std::optional<std::int64_t> cutOffStep(int rank) const;
    /// One for each chosen step that the rank has.
    std::vector<std::int64_t> weightsOf(int rank) const;
    std::optional<std::size_t> sampleOf(const TableRow& row) const;

    const AnalyserFactory& m_analysers;
    Side m_side;
    Framework m_framework = {};
    DeviceType m_device = DeviceType::Unknown;
    QString m_hardware;
    bool m_replaysGraphs = false;
    Warnings m_warnings;
    QMap<QString, QString> m_facts;
    StepDefinition m_definition;
    std::vector<StepTime> m_steps;
    std::map<int, std::vector<StepTime>> m_stepsByRank;
    std::map<int, std::optional<Interval>> m_spans;
    std::map<std::int64_t, std::size_t> m_samples; ///< The place of each chosen step, by its number.
};

} // namespace oplens::compare
