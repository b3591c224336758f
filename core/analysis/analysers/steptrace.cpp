#include "core/analysis/analysers/builtin.h"
#include "core/analysis/engine/slicescope.h"
#include "core/analysis/tables/steps.h"
#include "core/analysis/time/account.h"
#include "core/analysis/time/inference/stepinference.h"
#include "core/analysis/time/phases.h"
#include "core/analysis/time/steptable.h"
#include "core/analysis/time/timedsteps.h"
#include "core/base/arithmetic.h"
#include "core/base/sentences.h"
#include "core/base/statistics.h"
#include "core/base/units.h"
#include "core/model/hierarchy.h"

#include <numeric>

namespace oplens {
namespace {

std::vector<Field> recordedPhaseFields(bool isTraining)
{
    const auto& steps = tables::stepTrace;
    return isTraining ? std::vector{steps.iterationInterval, steps.fpAndBp, steps.tail, steps.other}
                      : std::vector{steps.iterationInterval, steps.fp, steps.other};
}

std::vector<Field> tracedPhaseFields()
{
    const std::vector<Field> all = fieldsOf(tables::stepTrace);
    return {std::ranges::find(all, tables::stepTrace.input), std::ranges::find(all, tables::stepTrace.unprofiled)};
}

std::vector<Nanos> recordedPhases(const StepRecord& record, bool isTraining)
{
    const Nanos other = record.time.length() - record.interval - record.compute - record.tail;
    return isTraining ? std::vector{record.interval, record.compute, record.tail, other}
                      : std::vector{record.interval, record.compute, other + record.tail};
}

constexpr std::array phasesInColumnOrder{Phase::Input, Phase::Forward, Phase::Backward, Phase::Optimizer, Phase::Other};

/// Divides a step's mark, and the work that it launched, among the phases.
class TracedPhases {
public:
    TracedPhases(const Context& context, const TimeAccount& account)
        : m_trace(context.trace())
        , m_named(context)
        , m_launched(workOfSteps(m_trace, account.marks()))
        , m_host(m_trace.derived<PhaseMap>())
    {
        if (m_named.exist() && account.steps().front().inference == noSlice)
            m_byName.emplace(m_trace, m_named);
    }

    void append(const PacedStep& step, std::size_t place, std::vector<Value>& values)
    {
        PerPhase<Nanos> times{};
        if (step.inference != noSlice)
            times[Phase::Forward] =
                m_trace.duration(step.inference) - m_trace.derived<Hierarchy>().self(step.inference);
        else
            times = (m_byName ? *m_byName : m_host).divide(step.time);
        times[Phase::Other] = step.time.length() - std::accumulate(times.begin(), times.end(), Nanos(0));
        for (const Phase phase : phasesInColumnOrder)
            values.emplace_back(times[phase]);

        const auto& span = step.launchedSpan;
        times = span ? ofLaunchedWork(step, place) : PerPhase<Nanos>();
        for (const Phase phase : phasesInColumnOrder)
            values.push_back(span ? times[phase] : Value());
        values.push_back(span ? span->length() - step.launchedBusy : Value());
    }

private:
    /// By its name, or by what the host was doing at the launch.
    PerPhase<Nanos> ofLaunchedWork(const PacedStep& step, std::size_t place)
    {
        PerPhase<std::vector<Interval>> claims;
        for (const Launches::Work* work : m_launched[place]) {
            const Phase ofLaunch = work->launch == noSlice ? Phase::Other : m_host.at(work->issued);
            claims[m_named.of(work->slice).value_or(ofLaunch)].push_back(m_trace.interval(work->slice));
        }
        // The many small steps of a server each have one phase, which needs no map.
        const auto* only = std::ranges::find(claims, m_launched[place].size(), std::ranges::size);
        if (only == claims.end())
            return PhaseMap(std::move(claims)).divide(*step.launchedSpan);
        PerPhase<Nanos> times{};
        times.at(static_cast<std::size_t>(only - claims.begin())) = step.launchedBusy;
        return times;
    }

    const Trace& m_trace;
    NamedPhases m_named;
    WorkOfSteps m_launched;
    const PhaseMap& m_host;
    std::optional<PhaseMap> m_byName;
};

/// It describes the run, and decides nothing.
bool isHostAhead(const std::vector<PacedStep>& steps)
{
    std::vector<Nanos> leads;
    for (const PacedStep& step : steps) {
        if (step.launchedSpan && !step.isPartial)
            leads.push_back(step.done - step.time.end - step.time.length() / 10);
    }
    return median(std::move(leads)) > 0;
}

QString noteOnSteps(const TimeAccount& account, bool isAhead)
{
    const auto waitsItsTurn = [](const PacedStep& step) {
        return step.inference != noSlice && step.begin > step.time.begin;
    };
    return sentencesOf(
        {account.marks().origin().sentence,
         isAhead ? Tr::tr("The host runs ahead of the device, so the device decides the step time.") : QString(),
         std::ranges::any_of(account.steps(), waitsItsTurn) ? Tr::tr(
             "Inferences overlap. So the step time is the time that each one adds, and the duration is its latency.")
                                                            : QString()});
}

void setThroughput(Table& steps, const Context& context)
{
    const auto& of = tables::stepTrace;
    const std::int64_t iterations = context.settings.iterationsPerStep(context.rank.device);
    const double batchSize = context.settings.number("batch_size");
    for (const TableRow& step : steps.rows()) {
        const Nanos iteration = divideRounded(step.integer(of.period), iterations);
        steps.set(step.index(), of.iterations, iterations);
        steps.set(step.index(), of.iteration, iteration);
        steps.set(step.index(), of.samplesPerSecond,
                  batchSize > 0 && iteration > 0 ? batchSize * 1e9 / static_cast<double>(iteration) : Value());
    }
}

/// Makes the rows of the account's steps, and between them those that a watched job has only timed.
class StepRows {
public:
    StepRows(const Context& context, const TimeAccount& account)
        : m_context(context)
        , m_account(account)
        , m_log(logOf(context.rank, context.settings))
        , m_isRecorded(!account.steps().empty() && account.steps().front().record != nullptr)
        , m_isTraining(m_isRecorded && context.rank.aggregates.steps->isTraining)
        , m_isAhead(!m_isRecorded && isHostAhead(account.steps()))
        , m_evidence(account.steps().empty() ? "marks" : account.marks().origin().evidence.toStdString())
    {
        if (!m_isRecorded && !account.steps().empty())
            m_traced.emplace(context, account);
    }

    Table table()
    {
        Table table = Table::ofFields(fields());
        const std::vector<PacedStep>& steps = m_account.steps();
        const std::vector<PacedStep> timed = timedSteps(m_context, m_account);
        auto next = timed.begin();
        for (std::size_t place = 0; place <= steps.size(); ++place) {
            for (; next != timed.end() && (place == steps.size() || next->number < steps[place].number); ++next)
                table.addRow(ofTimed(*next));
            if (place < steps.size() && holds(m_context.scope, steps[place]))
                table.addRow(ofDetailed(place));
        }
        setThroughput(table, m_context);
        table.setNote(sentencesOf({noteOnSteps(m_account, m_isAhead), noteOnLog()}));
        return table;
    }

private:
    std::vector<Field> fields() const
    {
        const auto& of = tables::stepTrace;
        std::vector<Field> all = steptable::leadingFields(!m_isRecorded && m_context.trace().hasDeviceWork());
        std::ranges::move(m_isRecorded ? recordedPhaseFields(m_isTraining) : tracedPhaseFields(),
                          std::back_inserter(all));
        if (!m_log.steps.empty())
            all.insert(all.end(), {of.unprofiled, of.collecting, of.profiled});
        return all;
    }

    void beginRow(const PacedStep& step)
    {
        constexpr std::array<std::string_view, 3> sourceNames{"marked", "pattern", "inferred"};
        m_values = {step.number,
                    step.time.begin,
                    step.time.length(),
                    step.isWarmUp,
                    step.isPartial,
                    {},
                    {},
                    step.paced().length(),
                    step.gap,
                    step.period().length(),
                    sourceNames[m_account.marks().origin().source],
                    step.launchedSpan ? step.launchedSpan->length() : Value(),
                    step.launchedSpan ? step.launchedBusy : Value(),
                    steptable::kindText(step.kind),
                    {},
                    (step.isOutlier && (m_log.steps.empty() || !step.hasDetail)) || m_log.wasSlow(step.number),
                    m_isAhead,
                    step.inference == noSlice ? Value() : m_context.trace().name(step.inference),
                    step.hasPartialCalls,
                    step.begin,
                    m_evidence,
                    step.requests,
                    step.tokens,
                    steptable::perSecond(step.tokens, step.period().length())};
    }

    std::span<const Value> ofDetailed(std::size_t place)
    {
        const PacedStep& step = m_account.steps()[place];
        beginRow(step);
        if (m_traced)
            m_traced->append(step, place, m_values);
        else
            std::ranges::copy(recordedPhases(*step.record, m_isTraining), std::back_inserter(m_values));
        if (!m_log.steps.empty()) {
            const LoggedStep* logged = m_log.find(step.number);
            m_values.insert(m_values.end(), {Value(), logged ? logged->collecting() : Value(), true});
        }
        return m_values;
    }

    std::span<const Value> ofTimed(const PacedStep& step)
    {
        static const std::size_t phases = tracedPhaseFields().size();
        const LoggedStep& logged = *m_log.find(step.number);
        beginRow(step);
        m_values.emplace_back(logged.dataWait());
        m_values.resize(m_values.size() + phases - 1);
        m_values.insert(m_values.end(),
                        {logged.duration() - logged.dataWait(), logged.collecting(), logged.isProfiled});
        return m_values;
    }

    QString noteOnLog() const
    {
        return m_log.steps.size() > m_log.listedSteps && !m_context.scope.steps
                 ? Tr::tr("These are the newest %1 steps, and the profiled ones.")
                       .arg(formatCount(static_cast<std::int64_t>(m_log.listedSteps)))
                 : Phrase();
    }

    const Context& m_context;
    const TimeAccount& m_account;
    const StepLog& m_log;
    bool m_isRecorded;
    bool m_isTraining;
    bool m_isAhead;
    std::string m_evidence;
    std::optional<TracedPhases> m_traced;
    std::vector<Value> m_values;
};

Result<Table> candidateTable(const Context& context, const Steps& steps)
{
    if (!Steps::areUnmarked(context.rank))
        return missingData(Tr::tr(
            "Steps are not inferred for this profile. To choose other steps, set the run setting step_pattern."));
    Table table(tables::stepCandidates);
    for (const auto candidates = stepCandidates(context.rank); const StepCandidate& candidate : *candidates) {
        std::vector<Nanos> durations(candidate.marks.size());
        std::ranges::transform(candidate.marks, durations.begin(), &Interval::length);
        table.addRow(
            {candidate.source.toStdString(), table.worded(candidate.description()), candidate.marks.size(),
             median(std::move(durations)),
             steps.origin().source == StepOrigin::Inferred && steps.origin().evidence == candidate.evidence()});
    }
    return table;
}

/// Bars relative to a step's start: the whole, its phases, and the collectives of each stream in order of their end.
void addLanes(Table& table, const StepRecords& records, const StepRecord& step)
{
    const auto add = [&](std::string_view lane, const QString& name, Nanos start, Nanos duration) {
        table.addRow({step.number == 0 ? Value() : step.number, lane, name.toStdString(), start, duration,
                      percentOf(duration, step.time.length())});
    };
    add("step", "total", 0, step.time.length());
    const std::vector<Field> phases = recordedPhaseFields(records.isTraining);
    const std::vector<Nanos> times = recordedPhases(step, records.isTraining);
    for (std::size_t phase = 0; phase + 1 < phases.size(); ++phase)
        add("phases", QString(phases[phase]).chopped(3), std::accumulate(times.data(), &times[phase], Nanos(0)),
            times[phase]);

    QStringList streams;
    for (const auto& collective : records.collectives)
        streams << collective.stream;
    auto collectives = step.collectives;
    std::ranges::stable_sort(collectives, {}, [&](const auto& c) {
        return std::pair(streams.indexOf(streams[static_cast<qsizetype>(c.column)]), c.time.end);
    });
    for (const auto& [column, time] : collectives) {
        const auto& [stream, name] = records.collectives[column];
        add("stream " + stream.toStdString(), name, time.begin - step.time.begin, time.length());
    }
}

Result<Table> laneTable(const Context& context, const SliceScope& scope)
{
    if (scope.steps().all().empty() || !scope.steps().all().front().record)
        return missingData(
            Tr::tr("Lanes need the steps of MindSpore's step table, and these steps come from elsewhere."));
    Table table(tables::stepLanes);
    const StepRecords& records = *context.rank.aggregates.steps;
    if (context.scope.isWholeRun())
        addLanes(table, records, records.average);
    for (const Step& step : scope.steps().all()) {
        if (!context.scope.isWholeRun() && scope.holds(step))
            addLanes(table, records, *step.record);
    }
    return table;
}

/// An ONNX Runtime session loads and prepares its model before any run, and its first run allocates and tunes.
Table latencyTable(const Context& context, const SliceScope& scope, const std::vector<PacedStep>& steps)
{
    enum Part : std::uint8_t { SessionStart, FirstRun, WarmUp, Steady };
    constexpr std::array<std::string_view, 4> partNames{"session_start", "first_run", "warm_up", "steady"};
    const Trace& trace = context.trace();
    const bool hasSession = context.rank.traits().runsSession;
    std::map<std::pair<Part, std::string_view>, std::vector<Nanos>> groups;
    if (hasSession) {
        scope.forEach([](SliceKind kind) { return kind == SliceKind::Annotation; },
                      [&](SliceId slice) {
                          groups[{SessionStart, trace.name(slice)}].push_back(trace.duration(slice));
                      });
    }
    for (const PacedStep& step : steps) {
        const Part part = hasSession && &step == steps.data() ? FirstRun
                        : !hasSession && step.isWarmUp        ? WarmUp
                                                              : Steady;
        if (!holds(context.scope, step) || (!hasSession && step.isPartial))
            continue;
        if (step.inference == noSlice)
            groups[{part, steptable::kindText(step.kind).text()}].push_back(step.period().length());
        else
            groups[{part, trace.name(step.inference)}].push_back(step.time.length());
    }

    Table table(tables::latency);
    for (auto& [key, times] : groups) {
        const Nanos total = std::accumulate(times.begin(), times.end(), Nanos(0), saturatingSum);
        table.addRow({partNames[key.first], textOrNull(key.second), times.size(), total,
                      divideRounded(total, std::ssize(times)), percentile(times, 0), percentile(times, 50),
                      percentile(times, 90), percentile(times, 99), percentile(times, 100)});
    }
    return table;
}

/// Throughput follows from run settings, which can change after the digest was made.
Result<Table> stepsOfDigest(const Context& context, const Query& query, Table stored)
{
    setThroughput(stored, context);
    return rowsInScope(context, query, std::move(stored));
}

class StepTrace final : public Analyser {
public:
    Status check(const Rank& rank, const Settings& settings) const override
    {
        return logOf(rank, settings).steps.empty() ? Steps::check(rank, settings) : Status();
    }

    Result<Table> run(const Context& context, const Query& query) const override
    {
        OPLENS_LET(scope, SliceScope::of(context, query, SliceScope::Times));
        if (query.asks(tables::stepLanes))
            return laneTable(context, scope);
        if (query.asks(tables::stepCandidates))
            return candidateTable(context, scope.steps());
        const auto account = TimeAccount::of(context);
        if (!query.asks(tables::latency))
            return StepRows(context, *account).table();
        const StepLog& log = logOf(context.rank, context.settings);
        std::vector<PacedStep> unslowed = timedSteps(context, *account);
        std::erase_if(unslowed, [&log](const PacedStep& step) { return log.find(step.number)->isProfiled; });
        return latencyTable(context, scope, unslowed.empty() ? account->steps() : unslowed);
    }
};

} // namespace

void addStepTrace(AnalyserFactory& factory)
{
    factory
        .add({.declared = {tables::stepTrace, tables::stepLanes, tables::latency, tables::stepCandidates},
              .description = Tr::tr("Each step's time, its phases and the device work that it launched"),
              .groupings = {"step"},
              .onDigests = stepsOfDigest})
        .add<StepTrace>();
}

} // namespace oplens
