#include "core/analysis/time/steptable.h"

#include "core/analysis/engine/columns.h"
#include "core/base/arithmetic.h"

namespace oplens::steptable {
namespace {

constexpr std::array<std::pair<SliceRole, std::string_view>, 3> kindNames{
    {{SliceRole::Prefill, "prefill"}, {SliceRole::Decode, "decode"}, {SliceRole::Mixed, "mixed"}}};

} // namespace

std::vector<Column> leadingColumns(bool hasHostAndDevice)
{
    return {
        columns::step(),
        columns::start(),
        {"duration_ns", Quantity::Duration, hasHostAndDevice ? Tr::tr("Host time") : Tr::tr("Duration"),
         Tr::tr("From the step's start to its end, on the host.")},
        {"warm_up", Quantity::Flag, Tr::tr("Warm-up"), Tr::tr("A slow step at the start of the recording.")},
        {"partial", Quantity::Flag, Tr::tr("Partial"), Tr::tr("The recording stopped in this step.")},
        {"iteration_ns", Quantity::Duration, Tr::tr("Iteration"),
         Tr::tr("The step time divided by the iterations in a step.")},
        {"samples_per_s", Quantity::PerSecond, Tr::tr("Samples/s"),
         Tr::tr("The batch size divided by the iteration's time.")},
        columns::pace(),
        {"gap_ns", Quantity::Duration, Tr::tr("Gap"), Tr::tr("From when the step before is done to when this begins.")},
        columns::period(),
        {"source", Quantity::Text, Tr::tr("Source"),
         Tr::tr("Whether the step is marked, matches a pattern or is inferred.")},
        {"device_span_ns", Quantity::Duration, Tr::tr("Launched span"),
         Tr::tr("From the first to the last device work that the step launched. Other steps' work may lie between.")},
        {"device_busy_ns", Quantity::Duration, Tr::tr("Launched work"),
         Tr::tr("How long any of that work was running.")},
        {"kind", Quantity::Text, Tr::tr("Kind"), Tr::tr("Prefill, decode or mixed, in a serving trace.")},
        {"iterations", Quantity::Count, Tr::tr("Iterations"), Tr::tr("In one step, from the run settings.")},
        {"outlier", Quantity::Flag, Tr::tr("Outlier"), Tr::tr("Much slower than other steps of its kind.")},
        {"host_ahead", Quantity::Flag, Tr::tr("Host ahead"),
         Tr::tr("In this run, steps are done well after their marks on the host have ended.")},
        {"network", Quantity::Text, Tr::tr("Network"), Tr::tr("The network that an inference ran.")},
        {"partial_calls", Quantity::Flag, Tr::tr("Calls cut off"),
         Tr::tr("The recording of single calls stopped in this step, though the step itself was timed.")},
        {"begin_ns", Quantity::Timestamp, Tr::tr("Begin"),
         Tr::tr("When its mark has begun and the step before is done.")},
        {"evidence", Quantity::Text, Tr::tr("Evidence"), Tr::tr("What defines the steps.")},
    };
}

std::array<Value, 3> throughputOf(Nanos period, const Settings& settings, DeviceType device)
{
    const std::int64_t iterations = settings.iterationsPerStep(device);
    const double batchSize = settings.number("batch_size");
    const Nanos iteration = divideRounded(period, iterations);
    return {iterations, iteration,
            batchSize > 0 && iteration > 0 ? batchSize * 1e9 / static_cast<double>(iteration) : Value()};
}

Value kindText(SliceRole kind)
{
    const auto* named = std::ranges::find(kindNames, kind, &decltype(kindNames)::value_type::first);
    return named == kindNames.end() ? Value() : named->second;
}

SliceRole kindNamed(std::string_view name)
{
    const auto* named = std::ranges::find(kindNames, name, &decltype(kindNames)::value_type::second);
    return named == kindNames.end() ? SliceRole::None : named->first;
}

Interval periodOf(const Table& steps, std::size_t row)
{
    const auto number = [&](QStringView column) { return steps.at(row, column).integer().value_or(0); };
    const Nanos done = saturatingSum(number(u"begin_ns"), number(u"pace_ns"));
    return {saturatingSum(done, -number(u"period_ns")), done};
}

std::vector<std::size_t> typicalRows(const Table& steps, std::vector<std::size_t> rows)
{
    const auto cellsOf = [&steps](QStringView name) {
        return
            [&steps, column = steps.find(name)](std::size_t row) { return column ? steps.at(row, *column) : Value(); };
    };
    const auto isOdd = [warmUp = cellsOf(u"warm_up"), partial = cellsOf(u"partial")](std::size_t row) {
        return warmUp(row).isTrue() || partial(row).isTrue();
    };
    if (!std::ranges::all_of(rows, isOdd))
        std::erase_if(rows, isOdd);
    std::map<std::pair<std::string_view, std::string_view>, std::vector<std::size_t>> byKind;
    for (const auto kind = cellsOf(u"kind"), network = cellsOf(u"network"); const std::size_t row : rows)
        byKind[{kind(row).text(), network(row).text()}].push_back(row);
    const auto commonest = std::ranges::max_element(byKind, {}, [](const auto& entry) { return entry.second.size(); });
    return commonest == byKind.end() ? rows : std::move(commonest->second);
}

std::vector<Nanos> periodsOf(const Table& steps, const std::vector<std::size_t>& rows)
{
    const auto column = steps.find(u"period_ns");
    std::vector<Nanos> periods(rows.size());
    std::ranges::transform(rows, periods.begin(),
                           [&](std::size_t row) { return column ? steps.at(row, *column).integer().value_or(0) : 0; });
    return periods;
}

std::optional<Nanos> typicalPeriod(const Table& steps)
{
    std::vector<std::size_t> rows(steps.rowCount());
    std::iota(rows.begin(), rows.end(), 0);
    return median(periodsOf(steps, typicalRows(steps, std::move(rows))));
}

} // namespace oplens::steptable
