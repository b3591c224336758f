#include "core/analysis/analysers/memory/snapshotscope.h"

#include "core/analysis/engine/slicescope.h"
#include "core/analysis/tables/memory.h"
#include "core/base/decimal.h"

namespace oplens::snapshot {
namespace {

/// By the first step of the trace in which one of the snapshot's ends.
std::int64_t firstStepBeside(const History& history, const Steps& steps)
{
    const std::vector<Nanos>& ends = history.device().stepEnds;
    for (const Step& step : steps.all()) {
        if (const auto end = std::ranges::lower_bound(ends, step.time.begin);
            end != ends.end() && *end <= step.time.end)
            return step.number - (end - ends.begin());
    }
    return 1;
}

/// With the moment before the first step. Empty if the device has none of them.
std::optional<IndexRange> rangeOfSteps(const History& history, StepRange wanted)
{
    const std::int64_t first = std::max<std::int64_t>(wanted.first, 1);
    const std::int64_t last = std::min(wanted.last, std::ssize(history.steps()));
    if (first > last)
        return std::nullopt;
    return IndexRange{history.steps()[first - 1].first - 1, history.steps()[last - 1].last};
}

Result<Index> momentIn(const DeviceScope& device, const Query& query)
{
    const History& history = *device.history;
    const auto isEnd = [](const Filter& filter) {
        return filter.column == columns::entry.name && filter.test == Filter::In && filter.values == QStringList("end");
    };
    if (std::ranges::any_of(query.within, isEnd))
        return history.end();
    OPLENS_LET(entry, numberWithin(query, columns::entry));
    OPLENS_LET(time, numberWithin(query, columns::moment));
    if (entry && (*entry < -1 || *entry > history.end()))
        return fail(ErrorCode::WrongCall, Tr::tr("%1 takes an entry from -1 to %2, or \"end\".")
                                              .arg(history.device().name, QString::number(history.end() - 1)));
    if (time && !history.device().hasTimes)
        return missingData(Tr::tr("This snapshot has no times. Name an entry instead, as in entry=100."));
    return entry ? static_cast<Index>(*entry) : time ? history.indexAt(*time) : history.peakIn(device.range).index;
}

tl::unexpected<Error> noSuchSteps(const Histories& histories, StepRange wanted)
{
    std::size_t count = 0;
    for (const History& history : histories.devices)
        count = std::max(count, history.steps().size());
    if (count == 0)
        return missingData(howToRecordSteps());
    return fail(ErrorCode::WrongCall, Tr::tr("There is no step from %1 to %2. The recorded steps are %3 to %4.")
                                          .arg(wanted.first)
                                          .arg(wanted.last)
                                          .arg(1)
                                          .arg(count));
}

} // namespace

Value DeviceScope::stepAt(Index index) const
{
    const auto place = history->stepAt(index);
    return place ? firstStep + static_cast<std::int64_t>(*place) : Value();
}

Status checkHasSnapshot(const Rank& rank)
{
    const auto& snapshot = rank.attachments[recorded];
    if (!snapshot)
        return missingData(Tr::tr("This profile has no memory snapshot. %1").arg(howToRecordHistory()));
    if (snapshot->devices.empty())
        return missingData(Tr::tr("This snapshot is empty: its process had taken no memory from a device."));
    return {};
}

Phrase howToRecordHistory()
{
    return Tr::tr("Call torch.cuda.memory._record_memory_history() before the model is built, and "
                  "torch.cuda.memory._dump_snapshot(\"snapshot.pickle\") afterwards.");
}

Phrase whyNoHistory(const Rank& rank)
{
    const auto& warnings = rank.warnings.all();
    if (rank.format == formatName && std::ranges::count(warnings, WarningKind::TruncatedFile, &Warning::kind) > 0)
        return Tr::tr("The file is cut off, so it has no history. Copy it again, or let _dump_snapshot() finish before "
                      "the job ends.");
    return Tr::tr("This snapshot has no history. %1").arg(howToRecordHistory());
}

std::optional<Error> whyUnread(const Rank& rank)
{
    if (rank.format != formatName || rank.digest || rank.attachments[recorded] || rank.warnings.all().empty())
        return std::nullopt;
    return Error{ErrorCode::MissingData, rank.warnings.all().front().firstPlace};
}

std::optional<Nanos> originOf(const Rank& rank)
{
    const auto& snapshot = rank.attachments[recorded];
    const auto span = rank.span() || !snapshot ? rank.span() : snapshot->span;
    return span ? std::optional(span->begin) : std::nullopt;
}

Phrase howToRecordSteps()
{
    return Tr::tr("This snapshot marks no steps. Recent versions of PyTorch record the end of each optimizer.step().");
}

Result<std::optional<std::int64_t>> numberWithin(const Query& query, const Field& property)
{
    const auto filter = std::ranges::find(query.within, QString(property), &Filter::column);
    if (filter == query.within.end())
        return std::nullopt;
    const auto number = parseInteger(filter->values.join(',').toStdString());
    if (number && filter->test == Filter::In)
        return number;
    return fail(ErrorCode::WrongCall,
                property == columns::moment
                    ? Tr::tr("time_ns takes a single time in whole nanoseconds, such as the value of peak_at_ns.")
                    : Tr::tr("%1 takes one whole number.").arg(property.name));
}

Result<std::vector<DeviceScope>> devicesIn(const Context& context, const Query& query)
{
    const Snapshot& snapshot = *context.rank.attachments[recorded];
    const bool followsTrace = overlapsTrace(snapshot, context.rank) && Steps::check(context.rank, context.settings);
    std::optional<Interval> time = context.scope.time;
    std::optional<Steps> stepsOfTrace;
    if (followsTrace) {
        OPLENS_LET(scope, SliceScope::of(context, query));
        time = scope.time();
        stepsOfTrace = scope.steps();
    }
    const std::optional<StepRange> steps = followsTrace ? std::nullopt : context.scope.steps;
    const auto& histories = snapshot.derived<Histories>();
    if (steps && std::ranges::none_of(histories.devices, [&](const History& one) {
            return rangeOfSteps(one, *steps).has_value();
        }))
        return noSuchSteps(histories, *steps);

    std::vector<DeviceScope> devices;
    for (const History& history : histories.devices) {
        const auto range = steps ? rangeOfSteps(history, *steps) : history.whole();
        if (!range || !query.isWithin(u"device", history.device().name.toStdString()))
            continue;
        DeviceScope device{&history, *range, 0, stepsOfTrace ? firstStepBeside(history, *stepsOfTrace) : 1};
        if (time && history.device().hasTimes && history.hasChanges()) {
            device.range = {std::max(range->first, history.indexAt(time->begin - 1)),
                            std::min(range->last, history.indexAt(time->end - 1))};
            if (device.range.last < std::max(device.range.first, 0) || time->begin > history.timeOf(history.end()))
                continue;
        }
        OPLENS_LET(moment, momentIn(device, query));
        device.moment = moment;
        devices.push_back(device);
    }
    return devices;
}

} // namespace oplens::snapshot
