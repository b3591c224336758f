#include "core/analysis/analysers/builtin.h"
#include "core/analysis/analysers/operators/operators.h"
#include "core/analysis/analysers/operators/roofs.h"
#include "core/analysis/tables/operators.h"
#include "core/analysis/time/account.h"
#include "core/base/arithmetic.h"
#include "core/base/sentences.h"
#include "core/base/units.h"

namespace oplens {
namespace {

Table workloadTable(const std::deque<Workload>& workloads, const std::optional<DevicePeaks>& peaks)
{
    std::vector<std::pair<Nanos, std::size_t>> longestFirst(workloads.size());
    for (std::size_t place = 0; place < workloads.size(); ++place)
        longestFirst[place] = {-workloads[place].time, place};
    std::ranges::sort(longestFirst);
    Table table(tables::roofline);
    for (const auto& [time, place] : longestFirst) {
        const Workload& workload = workloads[place];
        const OperatorVariant& variant = workload.variant;
        std::array<Value, 4> againstRoof;
        if (const auto roof = attainableRate(workload, peaks)) {
            const double share = workload.flopsPerSecond() / *roof;
            againstRoof = {*roof, 100 * share, std::string_view(roof < peakOf(workload, peaks) ? "memory" : "compute"),
                           std::llround(static_cast<double>(workload.time) * std::max(1 - share, 0.0))};
        }
        table.addRow({variant.name, textOrNull(variant.shape), className(variant.opClass),
                      textOrNull(roofOf(workload, peaks).toStdString()), workload.calls, workload.time,
                      checkedProduct(variant.flops, workload.calls), checkedProduct(workload.bytes(), workload.calls),
                      workload.intensity(), workload.flopsPerSecond(), againstRoof[0], againstRoof[1], againstRoof[2],
                      againstRoof[3], workload.slowest == noSlice ? Value() : workload.slowest});
    }
    return table;
}

Table stepShareTable(const Context& context, const SliceScope& scope, const Workloads& workloads,
                     const std::optional<DevicePeaks>& peaks)
{
    struct Sums {
        std::int64_t flops = 0;
        double secondsAtPeak = 0;
    };
    std::map<std::int64_t, Sums> byStep;
    for (const Workload& workload : workloads.all()) {
        const auto peak = peakOf(workload, peaks);
        for (const auto& [step, calls] : workload.callsByStep) {
            const std::int64_t flops = checkedProduct(workload.variant.flops, calls).value_or(0);
            byStep[step].flops = saturatingSum(byStep[step].flops, flops);
            byStep[step].secondsAtPeak += peak ? static_cast<double>(flops) / *peak : 0;
        }
    }
    Table table(tables::rooflineSteps);
    for (const auto account = TimeAccount::of(context); const PacedStep& step : account->steps()) {
        const auto sums = byStep.find(step.number);
        const Nanos period = step.period().length();
        if (sums == byStep.end() || period <= 0 || step.isPartial || step.hasPartialCalls || !scope.holds(step))
            continue;
        const double seconds = static_cast<double>(period) / 1e9;
        const auto& [flops, secondsAtPeak] = sums->second;
        table.addRow({step.number, step.paced().length(), period, flops, static_cast<double>(flops) / seconds,
                      secondsAtPeak > 0 ? 100 * secondsAtPeak / seconds : Value(),
                      workloads.coverageOf(step.number).percent()});
    }
    return table;
}

Table roofTable(const std::optional<DevicePeaks>& peaks)
{
    Table table(tables::roofs);
    for (const QString& precision : DevicePeaks::precisions) {
        if (peaks && peaks->teraflops.contains(precision))
            table.addRow({peaks->name.toStdString(), precision.toStdString(), peakRate(*peaks, precision),
                          peakBandwidth(*peaks), table.worded(peaks->source)});
    }
    return table;
}

/// What the figures leave out.
QString rooflineNote(const Workloads& workloads, const std::optional<DevicePeaks>& peaks)
{
    constexpr double nearlyAll = 99;
    QStringList sentences;
    if (const auto percent = workloads.coverage().percent(); percent && *percent < nearlyAll)
        sentences << Tr::tr("FLOPs are known for %1 of the computing time, and the rest is left out.")
                         .arg(formatPercent(*percent));

    const auto hasBytes = [](const Workload& workload) { return workload.variant.bytes > 0; };
    const auto& all = workloads.all();
    if (const auto count = std::ranges::count_if(all, std::not_fn(hasBytes)); count > 0)
        sentences
            << Tr::tr("%1 of %2 operators have no arithmetic intensity, because their data type or sizes are unknown.")
                   .arg(formatCount(count), formatCount(std::ssize(all)));
    const auto lacksPeak = [&](const Workload& workload) { return hasBytes(workload) && !peakOf(workload, peaks); };
    if (!peaks)
        sentences << Tr::tr("The device's peaks are not known, so there is no roof. Choose a device model, or add "
                            "one to the table of peaks.");
    else if (const auto count = std::ranges::count_if(all, lacksPeak); count > 0)
        sentences << Tr::tr(
                         "%1 of %2 operators have no roof, because the device's peak for their data type is unknown.")
                         .arg(formatCount(count), formatCount(std::ssize(all)));
    return sentencesOf(sentences);
}

bool hasOperatorShapes(const Trace& trace)
{
    const Catalogue& catalogue = trace.catalogue();
    return catalogue.signatures.size() > 1 && std::ranges::any_of(trace.allSegments(), [&](const auto& segment) {
               for (std::uint32_t row = 0; row < segment->size(); ++row) {
                   if (catalogue.signatures[segment->signature[row]].shapes != 0
                       && isOperator(catalogue.labels[segment->label[row]].kind))
                       return true;
               }
               return false;
           });
}

class Roofline final : public Analyser {
public:
    Status check(const Rank& rank, const Settings& /*settings*/) const override
    {
        OPLENS_TRY(checkHasOperators(rank));

        const auto hasTensors = [](const auto& site) {
            return site.second.operators
                && std::ranges::any_of(*site.second.operators, [](const OperatorRecord& r) { return r.tensors != 0; });
        };
        return hasOperatorShapes(*rank.trace) || !rank.aggregates.flops.empty()
                    || std::ranges::any_of(rank.aggregates.sites, hasTensors)
                 ? Status()
                 : missingData(Missing::Flops, rank);
    }

    Result<Table> run(const Context& context, const Query& query) const override
    {
        OPLENS_LET(scope, SliceScope::of(context, query));
        const auto peaks = peaksOf(context);
        if (const QString model = context.settings.text("device_model").trimmed(); !peaks && !model.isEmpty())
            return fail(ErrorCode::WrongCall, Tr::tr("The table of device peaks has no model \"%1\".").arg(model));
        const bool isOfSteps = query.asks(tables::rooflineSteps);
        if (isOfSteps)
            OPLENS_TRY(Steps::check(context.rank, context.settings));
        OPLENS_TRY(checkCallsInScope(context, scope, isOperator));
        if (query.asks(tables::roofs))
            return roofTable(peaks);
        OPLENS_TRY(context.parsers.rulesStatus());

        // A step's rate is of all of its work, however little of the step a range of time holds.
        Scope counted = context.scope;
        if (isOfSteps)
            counted.time.reset();
        const Context ofCalls{context.rank, counted, context.settings, context.parsers, context.task, context.warnings};
        OPLENS_LET(calls, SliceScope::of(ofCalls, query));
        const Workloads workloads(ofCalls, query, calls, isOfSteps);
        OPLENS_TRY(context.task.check());
        if (workloads.all().empty() && context.scope.isWholeRun() && context.scope.search.text.isEmpty())
            return isOfSteps && !context.trace().hasOperators() ? missingData(Missing::SingleCalls, context.rank)
                                                                : missingData(Missing::Flops, context.rank);
        Table table =
            isOfSteps ? stepShareTable(context, scope, workloads, peaks) : workloadTable(workloads.all(), peaks);
        table.setNote(rooflineNote(workloads, peaks));
        return table;
    }
};

} // namespace

void addRoofline(AnalyserFactory& factory)
{
    factory
        .add({{tables::roofline, tables::rooflineSteps, tables::roofs},
              Tr::tr("Achieved FLOP/s against arithmetic intensity and the device's peaks")})
        .add<Roofline>();
}

} // namespace oplens
