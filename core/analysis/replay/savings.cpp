#include "core/analysis/replay/savings.h"

#include "core/analysis/analysers/operators/roofs.h"
#include "core/analysis/time/account.h"
#include "core/base/names.h"

namespace oplens::replay {
namespace {

tl::unexpected<Error> unknownPeaks()
{
    return missingData(
        Tr::tr("The peaks of this device are not known. Choose its model in the run setting device_model."));
}

/// Adds each call's device work, or without a device the call itself, by `shareOf(const Workload&)`. Other work gets
/// `shareOfRest(const Launches::Work&)`.
Status addByWorkload(Chooser& chooser, const Context& context, auto shareOf, auto shareOfRest)
{
    const Query everything;
    OPLENS_LET(scope, SliceScope::of(context, everything));
    const Workloads workloads(context, everything, scope, /*countsSteps*/ true);
    std::unordered_map<SliceId, double> shares;
    for (const Workload& workload : workloads.all()) {
        const std::optional<double> share = shareOf(workload);
        if (share && !context.trace().hasDeviceWork())
            chooser.addSlices(workload.slices, {.deviceWork = false}, static_cast<float>(*share));
        for (const SliceId call : share ? workload.slices : std::vector<SliceId>())
            shares[call] = *share;
    }
    OperatorCalls calls(context, everything, scope);
    chooser.addWork([&](const Launches::Work& work) {
        const auto known = shares.find(calls.outermostWithFigures(calls.ownerOf(work)));
        return known == shares.end() ? shareOfRest(work) : known->second;
    });
    return {};
}

/// How long products take on the other model, by the first precision that both have a peak for.
std::optional<double> ratioOfProducts(const DevicePeaks& own, const DevicePeaks& other)
{
    for (const char* precision : {"bf16", "fp16", "fp32"}) {
        if (own.teraflops.contains(precision) && other.teraflops.contains(precision))
            return own.teraflops[precision] / other.teraflops[precision];
    }
    return std::nullopt;
}

} // namespace

void addHideableTransfers(Chooser& chooser, const Context& context)
{
    const auto account = TimeAccount::of(context);
    std::array<Nanos, causeCount> times{};
    std::optional<Interval> all;
    for (const PacedStep& step : account->steps()) {
        extend(all, step.period());
        account->causes(context).map().divide(step.period(), [&](const Stretch& part) {
            times[static_cast<std::size_t>(part.cause)] += part.time.length();
        });
    }
    const auto timeOf = [&times](Cause cause) { return times[static_cast<std::size_t>(cause)]; };
    const Nanos transfers = chooser.timeOf(PartKind::Communication, all.value_or(Interval()));
    const Nanos exposed = std::min(timeOf(Cause::Communication), transfers);
    const Nanos room = std::max<Nanos>(0, timeOf(Cause::Work) + timeOf(Cause::Conversion) - (transfers - exposed));
    chooser.addKind(PartKind::Communication,
                    exposed <= room ? 1 : static_cast<float>(room) / static_cast<float>(transfers));
}

void addLaunching(Chooser& chooser, const Context& context)
{
    const Trace& trace = context.trace();
    const auto longGap = static_cast<Nanos>(context.settings.number("advice.long_gap_us") * 1000);
    std::map<TrackId, std::vector<Interval>> launches;
    for (const Launches::Work& work : trace.derived<Launches>().work()) {
        if (work.launch != noSlice)
            launches[trace.track(work.launch)].push_back(trace.interval(work.launch));
    }
    for (auto& [thread, calls] : launches) {
        std::ranges::sort(calls, {}, &Interval::begin);
        std::vector<Interval> between; // The first launch of a run stays, as that of the graph.
        for (std::size_t place = 1; place < calls.size(); ++place) {
            const Interval time{std::max(calls[place - 1].end, between.empty() ? 0 : between.back().end),
                                calls[place].end};
            if (time.length() > 0 && calls[place].begin - time.begin <= longGap)
                between.push_back(time);
        }
        chooser.addOwnTime(thread, between);
    }
}

Status addTimeAboveRoof(Chooser& chooser, const Context& context)
{
    const auto peaks = peaksOf(context);
    if (!peaks)
        return unknownPeaks();
    bool isAnyKnown = false;
    const auto shareOf = [&](const Workload& workload) -> std::optional<double> {
        const auto roof = attainableRate(workload, peaks);
        isAnyKnown |= roof.has_value();
        return roof ? std::max(0.0, 1 - workload.flopsPerSecond() / *roof) : 0;
    };
    OPLENS_TRY(addByWorkload(chooser, context, shareOf, [](const Launches::Work&) { return 0.0; }));
    return isAnyKnown ? Status() : missingData(Missing::Flops, context.rank);
}

Status addTimeBeyondGpu(Chooser& chooser, const Context& context, const QString& model)
{
    QStringList models;
    std::optional<DevicePeaks> other;
    for (const DevicePeaks& peaks : DevicePeaks::all(context.settings)) {
        if (models.emplace_back(peaks.name).compare(model, Qt::CaseInsensitive) == 0 && !other)
            other = peaks;
    }
    if (!other)
        return unknownName(Tr::tr("The table of device peaks has no model \"%1\".").arg(model), model, models);
    OPLENS_TRY(checkHasDeviceRuns(context.rank));
    const auto own = peaksOf(context);
    if (!own)
        return unknownPeaks();

    const double ofMemory = own->gigabytesPerSecond / other->gigabytesPerSecond;
    const double ofProducts = ratioOfProducts(*own, *other).value_or(ofMemory);
    KernelClassifier classifier(context.settings);
    const std::vector<KernelClass> classes = classifier.classifyWithOperators(context.rank);
    const auto shareOf = [&](const Workload& workload) {
        const auto before = attainableRate(workload, own);
        const auto after = attainableRate(workload, other);
        return before && after ? std::optional(1 - *before / *after) : std::nullopt;
    };
    return addByWorkload(chooser, context, shareOf, [&](const Launches::Work& work) {
        const auto& [name, activity] = classes[context.trace().labelId(work.slice)];
        const bool multiplies = name == "gemm" || name == "convolution" || name == "attention" || name == "moe";
        return activity == Activity::Compute ? 1 - (multiplies ? ofProducts : ofMemory) : 0;
    });
}

std::vector<std::vector<float>> sharesOfStraggling(const Graph& graph, const Prediction& unhindered)
{
    std::map<std::int64_t, std::vector<Nanos>> periods; // By the step's number.
    for (const GraphRank& rank : graph.ranks) {
        for (const PacedStep& step : unhindered.steps(rank.id))
            periods[step.number].push_back(step.period().length());
    }
    for (auto& [number, ofRanks] : periods)
        std::ranges::sort(ofRanks);

    std::vector<std::vector<float>> shares;
    for (const GraphRank& rank : graph.ranks) {
        std::vector<float>& own = shares.emplace_back();
        for (const PacedStep& step : unhindered.steps(rank.id)) {
            const std::vector<Nanos>& ofRanks = periods[step.number];
            const Nanos excess = step.period().length() - ofRanks[(ofRanks.size() - 1) / 2];
            Nanos ownTime = step.period().length();
            for (const Piece& piece : excess > 0 ? unhindered.path(rank.id, own.size()) : std::vector<Piece>())
                ownTime -= piece.item->kind == PartKind::Communication ? piece.time.length() : 0;
            own.push_back(excess > 0 ? static_cast<float>(excess) / static_cast<float>(std::max(ownTime, excess)) : 0);
        }
    }
    return shares;
}

} // namespace oplens::replay
