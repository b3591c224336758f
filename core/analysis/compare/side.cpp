#include "core/analysis/compare/side.h"

#include "core/analysis/tables/layers.h"
#include "core/analysis/tables/operators.h"
#include "core/analysis/tables/steps.h"
#include "core/analysis/time/steptable.h"
#include "core/base/arithmetic.h"
#include "core/base/statistics.h"
#include "core/model/digest.h"
#include "core/model/replays.h"

#include <numeric>
#include <set>

namespace oplens::compare {
namespace {

template <typename Number>
void addEach(std::vector<Number>& sums, const std::vector<Number>& more)
{
    sums.resize(std::max(sums.size(), more.size()));
    std::transform(more.begin(), more.end(), sums.begin(), sums.begin(), std::plus());
}

void addRowCosts(RunCosts& costs, std::string_view name, std::size_t sample, const Value& self, const Value& device,
                 const Value& count)
{
    Costs& ofName = costs.byName[std::string(name)];
    ofName.self.resize(costs.weights.size());
    ofName.device.resize(costs.weights.size());
    ofName.self[sample] += self.integer().value_or(0);
    ofName.device[sample] += device.integer().value_or(0);
    ofName.count = ofName.count && count.integer() ? std::optional(*ofName.count + *count.integer()) : std::nullopt;
    costs.hasDeviceTime |= !device.isNull();
}

std::int64_t sumOfCounts(const Table& table)
{
    std::int64_t sum = 0;
    for (const TableRow& row : table.rows())
        sum += row.integer(columns::count);
    return sum;
}

/// The class of operator that does the work of a class of kernel.
std::string_view operatorClassOf(std::string_view kernelClass)
{
    static const std::map<std::string_view, OpClass> renamed{{"gemm", OpClass::MatMul},
                                                             {"moe", OpClass::MatMul},
                                                             {"communication", OpClass::Collective},
                                                             {"layout", OpClass::Copy}};
    const auto found = renamed.find(kernelClass);
    return found == renamed.end() ? kernelClass : className(found->second);
}

QMap<QString, QString> factsOf(const Rank& rank, const Settings& settings)
{
    QMap<QString, QString> facts{
        {Tr::noop("Framework"), frameworkName(rank.framework)},
        {Tr::noop("Device"), rank.device == DeviceType::Unknown ? "" : deviceName(rank.device)}};
    static const QRegularExpression measuredTime(R"(\d\s(ns|µs|ms|s)\b)",
                                                 QRegularExpression::UseUnicodePropertiesOption);
    for (const auto& [title, value] : rank.details) {
        if (!value.contains(measuredTime)) // It would differ between any two runs.
            facts[title] = value.english();
    }
    for (const Setting& setting : Setting::all()) {
        if (setting.owner == Setting::Run && !setting.isFamily())
            facts[setting.key] = settings.text(setting.key);
    }
    for (const auto& [key, value] : settings.chosen().asKeyValueRange()) {
        if (const auto setting = Setting::find(key); setting && (*setting)->owner == Setting::Run)
            facts[key] = settings.text(key);
    }
    return facts;
}

StepKind kindIn(const TableRow& step)
{
    // Only the agent names these, and its recordings are compared with traces too.
    const std::string_view kind = step[tables::stepTrace.kind].text();
    return {std::string(kind == "training" || kind == "inference" ? "" : kind),
            std::string(step[tables::stepTrace.network].text())};
}

std::vector<MeasuredSide::StepTime> stepTimesIn(const Table& table)
{
    std::vector<MeasuredSide::StepTime> steps;
    for (const auto& of = tables::stepTrace; const TableRow& row : table.rows())
        steps.push_back({row.integer(of.step), std::max<Nanos>(row.integer(of.period), 0), kindIn(row),
                         row.flag(of.warmUp), row.flag(of.partial), row.flag(of.outlier), row.flag(of.partialCalls),
                         steptable::isSlowedByProfiling(row), steptable::isOnlyTimed(row), row[of.tokens].integer()});
    return steps;
}

StepDefinition definitionIn(const Table& steps)
{
    const auto& of = tables::stepTrace;
    StepDefinition definition{steps[0].text(of.source), steps[0].text(of.evidence),
                              steps[0][of.iterations].integer().value_or(1)};
    std::vector<std::size_t> rows(steps.rowCount());
    std::iota(rows.begin(), rows.end(), 0);
    definition.typicalKind = kindIn(steps[steptable::typicalRows(steps, rows).front()]);
    for (const TableRow& row : steps.rows()) {
        Nanos& gaps = row.integer(of.period) > row.integer(of.pace) ? definition.countedGaps : definition.ignoredGaps;
        gaps = saturatingSum(gaps, row.integer(of.gap));
        definition.periods = saturatingSum(definition.periods, row.integer(of.period));
    }
    return definition;
}

} // namespace

void Costs::add(const Costs& more)
{
    addEach(self, more.self);
    addEach(device, more.device);
    count = count && more.count ? std::optional(*count + *more.count) : std::nullopt;
}

MeasuredSide::MeasuredSide(const AnalyserFactory& analysers, Side side)
    : m_analysers(analysers)
    , m_side(std::move(side))
    , m_warnings(m_side.profile->run().warnings)
{
    if (m_side.scope.ranks.empty())
        m_side.scope.ranks = {m_side.profile->rankIds().front()};
}

Result<MeasuredSide> MeasuredSide::of(const AnalyserFactory& analysers, Side side, Task& task)
{
    MeasuredSide measured(analysers, std::move(side));
    std::mutex mutex;
    OPLENS_TRY(
        measured.m_side.profile->forEachRank(measured.m_side.scope.ranks, task, [&](std::size_t, const RankPtr& rank) {
            return measured.measureRank(*rank, task, mutex);
        }));
    if (std::ranges::none_of(measured.m_stepsByRank, [](const auto& entry) { return entry.second.empty(); })) {
        for (const auto& [rank, steps] : measured.m_stepsByRank)
            measured.m_steps.insert(measured.m_steps.end(), steps.begin(), steps.end());
    }
    return measured;
}

Result<TablePtr> MeasuredSide::tableOf(int rank, const TableName& declared, const QString& grouping, Task& task) const
{
    Scope scope = m_side.scope;
    scope.ranks = {rank};
    OPLENS_LET(answer,
               m_analysers.run(*m_side.profile,
                               Request::of(declared, {.groupBy = grouping, .limit = 0}, scope, m_side.settings), task));
    return answer.table;
}

Status MeasuredSide::measureRank(const Rank& rank, Task& task, std::mutex& mutex)
{
    Scope scope = m_side.scope;
    scope.ranks = {rank.id()};
    const auto answer =
        m_analysers.run(*m_side.profile, Request::of(tables::stepTrace, {.limit = 0}, scope, m_side.settings), task);
    const bool needsSteps = m_side.scope.steps || !m_side.settings.text("step_pattern").isEmpty();
    if (!answer && (needsSteps || answer.error().code != ErrorCode::MissingData))
        return fail(answer.error());
    std::vector<StepTime> steps = answer ? stepTimesIn(*answer->table) : std::vector<StepTime>();
    const StepDefinition definition = steps.empty() ? StepDefinition() : definitionIn(*answer->table);
    const std::scoped_lock lock(mutex);
    m_stepsByRank[rank.id()] = std::move(steps);
    m_spans[rank.id()] = rank.span();
    m_warnings.add(rank.warnings);
    for (const Warning& warning : answer ? answer->warnings.all() : std::vector<Warning>()) {
        if (std::ranges::find(m_warnings.all(), warning.kind, &Warning::kind) == m_warnings.all().end())
            m_warnings.add(warning.kind, warning.firstPlace, warning.count);
    }
    if (rank.id() == m_side.scope.ranks.front()) {
        m_definition = definition;
        m_framework = rank.framework;
        m_device = rank.device;
        m_hardware = rank.hardware;
        m_replaysGraphs = !rank.trace->replays().launches.empty();
        m_facts = factsOf(rank, m_side.settings);
    }
    return {};
}

bool MeasuredSide::serves() const
{
    return isServing(steptable::kindNamed(m_definition.typicalKind.kind));
}

std::vector<StepKind> MeasuredSide::kinds() const
{
    const bool areAllPartial = std::ranges::all_of(m_steps, &StepTime::isPartial);
    std::set<StepKind> known;
    for (const StepTime& step : m_steps) {
        if (!step.isPartial || areAllPartial)
            known.insert(step.kind);
    }
    std::vector<StepKind> all(known.begin(), known.end());
    std::ranges::stable_partition(all, [this](const StepKind& kind) { return kind == m_definition.typicalKind; });
    return all;
}

std::vector<TimedStep> MeasuredSide::timesOf(const StepKind& kind, bool needsDetail) const
{
    struct OfRanks {
        Nanos sum = 0;
        std::int64_t count = 0;
        bool isOdd = false;
        bool isOutlier = false;
    };
    std::map<std::int64_t, OfRanks> byNumber;
    for (const StepTime& step : m_steps) {
        const auto& batch = kind.batch;
        if (step.kind.kind == kind.kind && step.kind.network == kind.network && !(needsDetail && step.isOnlyTimed)
            && (!batch || (step.tokens > 0 && step.tokens >= batch->least && step.tokens <= batch->most))) {
            const Nanos time =
                batch && !batch->isOneSize() ? divideRounded(step.period * Batch::unit, *step.tokens) : step.period;
            OfRanks& all = byNumber[step.number];
            all = {saturatingSum(all.sum, time), all.count + 1,
                   all.isOdd || step.isWarmUp || step.isPartial || (step.isProfiled && !needsDetail),
                   all.isOutlier || step.isOutlier};
        }
    }
    const bool areAllOdd = std::ranges::all_of(byNumber, [](const auto& entry) { return entry.second.isOdd; });
    std::vector<TimedStep> times;
    for (const auto& [number, all] : byNumber) {
        if (!all.isOdd || areAllOdd)
            times.push_back({number, all.sum / all.count, all.isOutlier});
    }
    if (kind.batch) { // A step that is slow for its kind may be usual for its size.
        std::vector<Nanos> periods(times.size());
        std::ranges::transform(times, periods.begin(), &TimedStep::time);
        const Nanos usual = median(std::move(periods)).value_or(0);
        for (TimedStep& step : times)
            step.isOutlier &= step.time > usual + usual / 2;
    }
    return times;
}

std::optional<Nanos> MeasuredSide::recordedTime() const
{
    Nanos sum = 0;
    for (const auto& [rank, span] : m_spans) {
        if (!span)
            return std::nullopt;
        sum = saturatingSum(sum, span->length());
    }
    return sum / std::ssize(m_spans);
}

void MeasuredSide::chooseSteps(const StepKind& kind)
{
    m_samples.clear();
    for (const TimedStep& step : timesOf(kind, /*needsDetail*/ true))
        m_samples.emplace(step.number, m_samples.size());
}

std::optional<std::int64_t> MeasuredSide::cutOffStep(int rank) const
{
    const std::vector<StepTime>& steps = m_stepsByRank.at(rank);
    const auto found = std::ranges::find(steps, true, &StepTime::hasPartialCalls);
    return found == steps.end() ? std::nullopt : std::optional(found->number);
}

std::vector<std::int64_t> MeasuredSide::weightsOf(int rank) const
{
    std::vector<std::int64_t> weights(m_samples.size());
    for (const StepTime& step : m_stepsByRank.at(rank)) {
        if (const auto sample = m_samples.find(step.number); sample != m_samples.end())
            ++weights[sample->second];
    }
    return weights;
}

std::optional<std::size_t> MeasuredSide::sampleOf(const TableRow& row) const
{
    const auto step = row[columns::step].integer();
    const auto sample = step ? m_samples.find(*step) : m_samples.end();
    return sample == m_samples.end() ? std::nullopt : std::optional(sample->second);
}

Result<RunCosts> MeasuredSide::costs(const QString& grouping, Task& task) const
{
    RunCosts all;
    std::mutex mutex;
    OPLENS_TRY(m_side.profile->forEachRank(m_side.scope.ranks, task, [&](std::size_t, const RankPtr& rank) -> Status {
        OPLENS_LET(costs, costsOfRank(*rank, grouping, task));
        const std::scoped_lock lock(mutex);
        addEach(all.weights, costs.weights);
        for (const auto& [name, ofName] : costs.byName)
            all.byName[name].add(ofName);
        all.hasDeviceTime |= costs.hasDeviceTime;
        all.includesWarmUp |= costs.includesWarmUp;
        return {};
    }));
    return all;
}

Result<RunCosts> MeasuredSide::costsOfRank(const Rank& rank, const QString& grouping, Task& task) const
{
    if (groupsLayers(grouping))
        return costsOfLayers(rank.id(), grouping, task);
    if (m_samples.empty())
        return costsOfTotals(rank.id(), grouping, task);
    if (grouping == "phase")
        return costsOfPhases(rank.id(), task);
    const bool hasStoredTotals = rank.digest ? rank.digest->hasStoredTotals() : rank.aggregates.listsOperators();
    if (hasStoredTotals && m_side.scope.isWholeRun())
        return costsOfTotals(rank.id(), grouping, task);
    return costsOfSteps(rank.id(), grouping, task);
}

Result<RunCosts> MeasuredSide::costsOfPhases(int rank, Task& task) const
{
    OPLENS_LET(table, tableOf(rank, tables::stepTrace, {}, task));
    RunCosts costs{std::vector<std::int64_t>(m_samples.size()), {}};
    for (const TableRow& row : table->rows()) {
        const auto sample = sampleOf(row);
        if (!sample)
            continue;
        ++costs.weights[*sample];
        const auto add = [&](const char* phase, const Value& host, const Value& device) {
            if (!host.isNull() || !device.isNull())
                addRowCosts(costs, phase, *sample, host, device, {});
        };
        for (const auto& [phase, host, device] : tables::stepPhases)
            add(phase, row[host], row[device]);
        add("idle", {}, row[tables::stepTrace.deviceIdle]);
    }
    return costs;
}

Result<RunCosts> MeasuredSide::costsOfCode(Task& task) const
{
    RunCosts costs{std::vector<std::int64_t>(m_samples.size()), {}};
    if (m_samples.empty())
        return costs;
    std::mutex mutex;
    OPLENS_TRY(m_side.profile->forEachRank(m_side.scope.ranks, task, [&](std::size_t, const RankPtr& rank) {
        const auto table = tableOf(rank->id(), tables::stepCode, {}, task);
        const std::scoped_lock lock(mutex);
        addEach(costs.weights, weightsOf(rank->id()));
        for (const auto& of = tables::stepCode;
             const TableRow& row : table ? (*table)->rows() : std::vector<TableRow>()) {
            if (const auto sample = sampleOf(row))
                addRowCosts(costs, row[of.name].text(), *sample, row[of.total], {}, row[of.count]);
        }
        return task.check();
    }));
    return costs;
}

Result<RunCosts> MeasuredSide::costsOfLayers(int rank, const QString& grouping, Task& task) const
{
    const auto& of = grouping == "layer" ? tables::layerSteps : tables::layerPartSteps;
    OPLENS_LET(table, tableOf(rank, of, {}, task));
    RunCosts costs{m_samples.empty() ? std::vector<std::int64_t>{1} : weightsOf(rank), {}};
    for (const TableRow& row : table->rows()) {
        if (const auto sample = m_samples.empty() ? 0 : sampleOf(row))
            addRowCosts(costs, row[of.name].text(), *sample, row[of.device], row[of.device], row[of.count]);
    }
    return costs;
}

Result<RunCosts> MeasuredSide::costsOfSteps(int rank, const QString& grouping, Task& task) const
{
    const auto& of = tables::stepSums;
    const bool isColumn = grouping == "type" || grouping == "kernel_class";
    OPLENS_LET(table, tableOf(rank, tables::stepSums,
                              groupsKernels(grouping) ? "kernel"
                              : isColumn              ? "name"
                                                      : grouping,
                              task));
    if (table->rowCount() == 0 && groupsKernels(grouping)) // That one says why.
        OPLENS_TRY(tableOf(rank, tables::kernels, {}, task));
    RunCosts costs{std::vector<std::int64_t>(m_samples.size()), {}};
    std::vector<char> hasCalls(m_samples.size());
    const auto cutOff = cutOffStep(rank);
    for (const TableRow& row : table->rows()) {
        if (const auto sample = sampleOf(row); sample && row[columns::step].integer() != cutOff) {
            const Value label = grouping == "class" ? textOrNull(operatorClassOf(row[of.kernelClass].text()))
                                                    : row[!isColumn            ? of.name
                                                          : grouping == "type" ? of.type
                                                                               : of.kernelClass];
            addRowCosts(costs, (label.isNull() ? row[of.name] : label).text(), *sample, row[of.self], row[of.device],
                        row[of.count]);
            hasCalls[*sample] = 1;
        }
    }
    // msprof may export the calls of one step only, and that may be warm-up.
    if (costs.byName.empty() && table->rowCount() > 0 && m_side.scope.isWholeRun())
        return costsOfTotals(rank, grouping, task);
    // Some profilers stop recording calls before they stop recording steps.
    for (const StepTime& step : m_stepsByRank.at(rank)) {
        if (const auto sample = m_samples.find(step.number); sample != m_samples.end())
            costs.weights[sample->second] += hasCalls[sample->second];
    }
    return costs;
}

Result<RunCosts> MeasuredSide::costsOfTotals(int rank, const QString& grouping, Task& task) const
{
    const bool isOfKernels = groupsKernels(grouping);
    OPLENS_LET(table, isOfKernels ? tableOf(rank, tables::kernels, grouping == "kernel" ? "name" : "class", task)
                                  : tableOf(rank, tables::operators, grouping, task));
    RunCosts costs{{1}, {}, false, !m_samples.empty()};
    for (const TableRow& row : table->rows())
        addRowCosts(costs, row[columns::name].text(), 0, row[isOfKernels ? columns::total : columns::self],
                    row[isOfKernels ? columns::total : columns::device], row[columns::count]);

    // Totals without counts are those of one call. Others cover all steps, or as many as their calls would fill.
    const std::int64_t storedCalls = sumOfCounts(*table);
    if (m_samples.empty() || storedCalls == 0)
        return costs;
    const std::int64_t allSteps = costs.weights[0] = std::ssize(m_stepsByRank.at(rank));
    const auto calls = tableOf(rank, tables::stepSums, isOfKernels ? "kernel" : "name", task);
    std::set<std::int64_t> steps;
    std::int64_t callsInSteps = 0;
    const auto cutOff = cutOffStep(rank);
    for (const TableRow& row : calls ? (*calls)->rows() : std::vector<TableRow>()) {
        if (const auto step = row[columns::step].integer(); step && step != cutOff) {
            steps.insert(*step);
            callsInSteps += row.integer(columns::count);
        }
    }
    if (callsInSteps > 0)
        costs.weights[0] =
            std::clamp<std::int64_t>(divideRounded(storedCalls * std::ssize(steps), callsInSteps), 1, allSteps);
    return costs;
}

} // namespace oplens::compare
