#include "core/analysis/analysers/memory/snapshottables.h"

#include "core/analysis/analysers/memory/layout.h"
#include "core/analysis/analysers/memory/leaks.h"
#include "core/analysis/analysers/memory/snapshotscope.h"

namespace oplens::snapshot {
namespace {

using Devices = std::vector<DeviceScope>;

Table peaksOf(const Devices& devices)
{
    Table table(tables::memoryPeaks);
    for (const DeviceScope& device : devices) {
        const History& history = *device.history;
        const History::Peak peak = history.peakIn(device.range);
        const auto cause = history.subjectOf(peak.index);
        const Stack& stack = history.snapshot().stacks[cause ? history.allocations()[*cause].stack : 0];
        const bool isKnown = history.hasChanges();
        table.addRow({device.name(), peak.active, isKnown ? history.timeOf(peak.index) : Value(),
                      textOrNull(history.text(stack.operatorName)), device.stepAt(peak.index), peak.reserved,
                      isKnown ? std::min(device.range.last, history.end() - 1) - device.range.first : history.end(),
                      isKnown ? peak.index : Value(), textOrNull(history.text(stack.site))});
    }
    if (!std::ranges::all_of(devices, &History::hasChanges, &DeviceScope::history))
        table.setNote(Tr::tr("Where a snapshot has no history, this is its final state, and the peak may be higher."));
    return table;
}

Result<Table> curveOf(const Devices& devices, const Context& context)
{
    if (!devices.empty() && std::ranges::none_of(devices, &History::hasChanges, &DeviceScope::history))
        return missingData(whyNoHistory(context.rank));
    Table table(tables::memoryCurve);
    for (const DeviceScope& device : devices) {
        const History& history = *device.history;
        const std::string name = device.name();
        OPLENS_TRY(table.reserve(table.rowCount() + static_cast<std::size_t>(device.range.last - device.range.first)));
        Levels levels = history.levelsAt(device.range.first);
        for (Index index = device.range.first + 1; index <= device.range.last && index < history.end(); ++index) {
            OPLENS_TRY(context.task.check());
            history.apply(index, levels);
            std::array<Value, 6 + categoryCount> row{name,  history.timeOf(index), levels.allocated, levels.reserved,
                                                     index, levels.active};
            std::ranges::copy(levels.byCategory, row.end() - categoryCount);
            table.addRow(row);
        }
    }
    return table;
}

Result<Table> stepsOf(const Devices& devices)
{
    if (std::ranges::all_of(devices, [](const DeviceScope& device) { return device.history->steps().empty(); }))
        return missingData(howToRecordSteps());
    Table table(tables::memorySteps);
    for (const DeviceScope& device : devices) {
        const History& history = *device.history;
        for (std::size_t place = 0; place < history.steps().size(); ++place) {
            const IndexRange step = history.steps()[place];
            if (!device.holds(step))
                continue;
            const std::int64_t before = history.levelsAt(step.first - 1).active;
            const std::int64_t after = history.levelsAt(step.last).active;
            table.addRow({device.name(), device.firstStep + static_cast<std::int64_t>(place), before,
                          history.peakIn({step.first - 1, step.last}).active, after, after - before, step.first,
                          step.last});
        }
    }
    return table;
}

/// Live allocations with one name.
struct Holder {
    std::string_view name;
    std::int64_t bytes = 0;
    std::int64_t count = 0;
    AllocationId largest = 0;
    std::array<std::int64_t, categoryCount> byCategory = {};
    StringId operatorName = 0;
    std::optional<std::size_t> step = {};

    void add(const History& history, AllocationId id)
    {
        const Allocation& allocation = history.allocations()[id];
        const StringId ownOperator = history.stackOf(allocation).operatorName;
        const auto ownStep = history.stepAt(allocation.from);
        operatorName = count == 0 || operatorName == ownOperator ? ownOperator : 0;
        step = count == 0 || step == ownStep ? ownStep : std::nullopt;
        largest = count == 0 || allocation.size > history.allocations()[largest].size ? id : largest;
        byCategory[static_cast<std::size_t>(allocation.category)] += allocation.size;
        bytes += allocation.size;
        ++count;
    }

    Category leadingCategory() const
    {
        return static_cast<Category>(std::ranges::max_element(byCategory) - byCategory.begin());
    }
};

std::vector<Holder> holdersAt(const History& history, Index moment, const QString& grouping, const Search& search)
{
    const QRegularExpression pattern = search.expression();
    const bool isByCategory = grouping == "category";
    const bool isByFunction = grouping == "function";
    const bool isByBlock = grouping == "block";
    std::vector<Holder> holders;
    std::unordered_map<std::string_view, std::size_t> places;
    for (const AllocationId id : history.liveAt(moment)) {
        const Allocation& allocation = history.allocations()[id];
        const Stack& stack = history.stackOf(allocation);
        if (!search.text.isEmpty() && !isNamedBy(history.snapshot(), stack, pattern))
            continue;
        const std::string_view name =
            isByCategory ? nameOf(allocation.category) : history.text(isByFunction ? stack.function : stack.site);
        const std::size_t place = isByBlock ? holders.size() : places.try_emplace(name, holders.size()).first->second;
        (place == holders.size() ? holders.emplace_back(Holder{name}) : holders[place]).add(history, id);
    }
    std::ranges::stable_sort(holders, {}, [](const Holder& holder) { return std::pair(-holder.bytes, holder.name); });
    return holders;
}

Result<Table> blocksOf(const Devices& devices, const Query& query, const Search& search)
{
    if (query.groupBy == "module")
        return missingData(Tr::tr("A snapshot names no modules. Group by source, function or category."));
    Table table(tables::memoryBlocks);
    for (const DeviceScope& device : devices) {
        const History& history = *device.history;
        const std::string name = device.name();
        const std::int64_t all = history.levelsAt(device.moment).active;
        for (const Holder& holder : holdersAt(history, device.moment, query.groupBy, search)) {
            const Allocation& largest = history.allocations()[holder.largest];
            const auto timeIfSingle = [&](Index index) {
                return holder.count == 1 && index >= 0 && index != never ? history.timeOf(index) : Value();
            };
            table.addRow({name, textOrNull(holder.name), holder.bytes, percentOf(holder.bytes, all), holder.count,
                          Value(), timeIfSingle(largest.from), timeIfSingle(largest.freed),
                          holder.step ? device.stepAt(largest.from) : Value(), Value(),
                          nameOf(holder.leadingCategory()), textOrNull(history.text(holder.operatorName)),
                          holder.largest});
        }
    }
    return table;
}

Table leaksOf(const Devices& devices)
{
    Table table(tables::memoryLeaks);
    std::int64_t mostSteps = 0;
    for (const DeviceScope& device : devices) {
        const History& history = *device.history;
        std::vector<IndexRange> steps = history.steps();
        std::erase_if(steps, [&device](IndexRange step) { return !device.holds(step); });
        mostSteps = std::max(mostSteps, std::ssize(steps));
        if (steps.empty())
            continue;
        LeakWatch watch;
        const auto siteOf = [&history](AllocationId id) { return history.stackOf(history.allocations()[id]).site; };
        for (const AllocationId id : history.liveAt(steps[0].last))
            watch.change(siteOf(id), history.allocations()[id].size);
        for (std::size_t next = 1; watch.endStep() && next < steps.size(); ++next) {
            const IndexRange step = steps[next];
            const auto count = [&](AllocationId id, std::int64_t bytes) {
                // Most come and go within the step.
                if (const Allocation& one = history.allocations()[id];
                    !step.contains(one.from) || !step.contains(one.freed))
                    watch.change(siteOf(id), bytes);
            };
            for (Index index = step.first; index <= step.last; ++index)
                history.forEachChange(index, count);
        }
        std::unordered_map<std::string_view, AllocationId> largest;
        for (const Holder& holder : holdersAt(history, steps.back().last, {}, {}))
            largest[holder.name] = holder.largest;
        for (const LeakWatch::Leak& leak : watch.leaks())
            watch.addRow(table, history.device().name, history.text(leak.name), leak, largest[history.text(leak.name)]);
    }
    if (mostSteps < LeakWatch::fewestEnds)
        table.setNote(mostSteps == 0 ? howToRecordSteps()
                                     : Tr::tr("At least three steps are needed to detect a leak."));
    return table;
}

std::string_view verdictOn(const Entry& request, std::int64_t free, std::int64_t privateFree)
{
    const std::int64_t available = free + request.deviceFree().value_or(0);
    return request.size > available               ? "exhausted"
         : request.size > available - privateFree ? "private_pools"
                                                  : "fragmentation";
}

struct Gaps {
    std::int64_t free = 0;
    std::optional<std::int64_t> privateFree = {};
    std::optional<std::int64_t> largest = {};
};

/// At each of the rising `failures`. Rebuilding a moment takes all its blocks, so of very many only the last get that.
std::vector<Gaps> gapsAt(const History& history, const std::vector<Index>& failures)
{
    std::int64_t blocksLeft = 5'000'000;
    std::vector<Gaps> gaps(failures.size());
    LayoutCursor cursor(history);
    for (std::size_t place = failures.size(); place-- > 0;) {
        if (place + 1 < failures.size() && failures[place] + 1 == failures[place + 1]) { // A retry changes nothing.
            gaps[place] = gaps[place + 1];
        } else if (blocksLeft > 0) {
            const Layout layout = cursor.layoutAt(failures[place]);
            gaps[place] = {layout.free, layout.privateFree, layout.largestSharedFree};
            blocksLeft -= std::ssize(history.allocations()) / History::stride / History::stride;
            for (const Layout::Region& region : layout.regions)
                blocksLeft -= std::ssize(region.pieces);
        } else {
            const Levels levels = history.levelsAt(failures[place]);
            gaps[place] = {std::max<std::int64_t>(levels.reserved - levels.active, 0)};
        }
    }
    return gaps;
}

Table failuresOf(const Devices& devices)
{
    Table table(tables::failedAllocations);
    for (const DeviceScope& device : devices) {
        const History& history = *device.history;
        std::vector<Index> failures = history.failures();
        std::erase_if(failures,
                      [&device](Index index) { return index <= device.range.first || index > device.range.last; });
        for (std::size_t place = 0; const auto& [free, privateFree, largest] : gapsAt(history, failures)) {
            const Index index = failures[place++];
            const Entry& request = history.device().entries[index];
            const Levels levels = history.levelsAt(index);
            table.addRow({device.name(), request.size, verdictOn(request, free, privateFree.value_or(0)),
                          textOrNull(history.text(history.snapshot().stacks[request.stack].site)),
                          history.timeOf(index), levels.allocated, levels.reserved, device.stepAt(index), index,
                          levels.active, free, privateFree, largest, request.deviceFree()});
            if (!largest)
                table.setNote(Tr::tr(
                    "There are so many failures that the earlier ones are judged by totals, without gaps or pools."));
        }
    }
    return table;
}

} // namespace

Result<Table> memoryTableOf(const Context& context, const Query& query)
{
    OPLENS_LET(devices, devicesIn(context, query));
    if (query.asks(tables::memoryCurve))
        return curveOf(devices, context);
    if (query.asks(tables::memorySteps))
        return stepsOf(devices);
    if (query.asks(tables::memoryBlocks))
        return blocksOf(devices, query, context.scope.search);
    if (query.asks(tables::failedAllocations))
        return failuresOf(devices);
    return query.asks(tables::memoryLeaks) ? leaksOf(devices) : peaksOf(devices);
}

} // namespace oplens::snapshot
