#include "core/analysis/analysers/builtin.h"
#include "core/analysis/analysers/memory/layout.h"
#include "core/analysis/analysers/memory/snapshotscope.h"
#include "core/analysis/engine/pathtree.h"
#include "core/analysis/tables/memory.h"

#include <ranges>

namespace oplens::snapshot {
namespace {

void addState(Table& table, const DeviceScope& device)
{
    const History& history = *device.history;
    const Levels levels = history.levelsAt(device.moment);
    const Layout layout = LayoutCursor(history).layoutAt(device.moment);
    table.addRow({device.name(), device.moment < history.end() ? device.moment : Value(), history.timeOf(device.moment),
                  levels.allocated, levels.active, levels.reserved, history.liveAt(device.moment).size(),
                  layout.regions.size(), layout.free, layout.largestFree,
                  percentOf(layout.free - layout.largestFree, layout.free).value_or(0), layout.releasable,
                  layout.privateBytes, layout.privateFree});
}

void addSegments(Table& table, const DeviceScope& device)
{
    const Layout layout = LayoutCursor(*device.history).layoutAt(device.moment);
    for (const auto& [segment, pieces, free, largestFree] : layout.regions)
        table.addRow({device.name(), "0x" + QString::number(segment.address, 16).toStdString(), segment.size, free,
                      largestFree, pieces.size(), std::to_string(device.history->snapshot().streams[segment.stream]),
                      segment.isPrivate, segment.isExpandable});
}

/// The frames of the user's code, or else those of Python libraries, and then the operator.
PathTree::Node descend(PathTree& tree, PathTree::Node node, const Snapshot& snapshot, const Stack& stack)
{
    const Frame::Origin shown = stack.site != 0 ? Frame::User : Frame::Library;
    for (const std::uint32_t id : std::views::reverse(stack.frames)) {
        if (const Frame& frame = snapshot.frames[id]; frame.origin == shown)
            node = tree.child(node, snapshot.strings[frame.label]);
    }
    return stack.operatorName == 0 ? node : tree.child(node, snapshot.strings[stack.operatorName]);
}

void addFlame(Table& table, const DeviceScope& device)
{
    struct Sum {
        std::int64_t bytes = 0;
        std::int64_t count = 0;
        Category category = {};
    };
    const History& history = *device.history;
    std::map<std::pair<Category, StackId>, Sum> byStack;
    for (const AllocationId id : history.liveAt(device.moment)) {
        const Allocation& allocation = history.allocations()[id];
        Sum& sum = byStack[{allocation.category, allocation.stack}];
        sum = {sum.bytes + allocation.size, sum.count + 1, allocation.category};
    }
    PathTree tree;
    std::vector<Sum> sums;
    for (const auto& [key, sum] : byStack) {
        const Snapshot& snapshot = history.snapshot();
        PathTree::Node node = descend(tree, tree.child(0, nameOf(sum.category)), snapshot, snapshot.stacks[key.second]);
        sums.resize(tree.size());
        for (; node != 0; node = tree.parent(node))
            sums[node] = {sums[node].bytes + sum.bytes, sums[node].count + sum.count, sum.category};
    }
    for (PathTree::Node node = 1; node < tree.size(); ++node)
        table.addRow({device.name(), node, tree.parent(node), tree.name(node), sums[node].bytes, sums[node].count,
                      nameOf(sums[node].category)});
}

Status addStack(Table& table, const DeviceScope& device, const Query& query)
{
    const History& history = *device.history;
    OPLENS_LET(allocation, numberWithin(query, tables::memoryBlocks.allocation));
    if (allocation && (*allocation < 0 || *allocation >= std::ssize(history.allocations())))
        return fail(ErrorCode::WrongCall,
                    Tr::tr("%1 has no allocation %2.").arg(history.device().name, QString::number(*allocation)));
    const bool isAtEntry = device.moment >= 0 && device.moment < history.end();
    const StackId stack = allocation ? history.allocations()[*allocation].stack
                        : isAtEntry  ? history.device().entries[device.moment].stack
                                     : 0;
    constexpr std::array<std::string_view, 4> origins{"native", "operator", "library", "user"};
    for (const std::uint32_t id : history.snapshot().stacks[stack].frames) {
        const Frame& frame = history.snapshot().frames[id];
        const std::string_view file = history.text(frame.file);
        table.addRow({device.name(), history.text(frame.label), file == "??" ? Value() : textOrNull(file),
                      frame.line > 0 ? frame.line : Value(), origins[frame.origin]});
    }
    return {};
}

void addAnnotations(Table& table, const DeviceScope& device)
{
    const History& history = *device.history;
    const std::string deviceName = device.name();
    for (const auto& [name, time, depth] : history.device().annotations) {
        const IndexRange range{history.indexAt(time.begin - 1), history.indexAt(time.end)};
        if (range.last >= device.range.first && range.first <= device.range.last)
            table.addRow({deviceName, history.text(name), time.begin, time.length(), history.peakIn(range).active,
                          history.levelsAt(range.last).active - history.levelsAt(range.first).active, range.first + 1,
                          range.last});
    }
}

class AllocatorTables final : public Analyser {
public:
    Status check(const Rank& rank, const Settings& /*settings*/) const override { return checkHasSnapshot(rank); }

    Result<Table> run(const Context& context, const Query& query) const override
    {
        OPLENS_LET(devices, devicesIn(context, query));
        const auto filled = [&, &all = devices](Table table, auto add) -> Result<Table> {
            for (const DeviceScope& device : all) {
                OPLENS_TRY(context.task.check());
                add(table, device);
            }
            return table;
        };
        if (query.asks(tables::memoryStack)) {
            Table table(tables::memoryStack);
            for (const DeviceScope& device : devices)
                OPLENS_TRY(addStack(table, device, query));
            return table;
        }
        return query.asks(tables::allocatorSegments) ? filled(Table(tables::allocatorSegments), addSegments)
             : query.asks(tables::memoryFlame)       ? filled(Table(tables::memoryFlame), addFlame)
             : query.asks(tables::memoryAnnotations) ? filled(Table(tables::memoryAnnotations), addAnnotations)
                                                     : filled(Table(tables::allocatorState), addState);
    }
};

} // namespace
} // namespace oplens::snapshot

void oplens::addMemorySnapshot(AnalyserFactory& factory)
{
    factory
        .add({.declared = {tables::allocatorState, tables::allocatorSegments, tables::memoryFlame, tables::memoryStack,
                           tables::memoryAnnotations},
              .description = Tr::tr("A memory snapshot's segments, gaps and stacks, at the peak or at any moment"),
              .callProperties = {"device", "time_ns", "entry", "allocation"},
              .onDigests = nullptr})
        .add<snapshot::AllocatorTables>();
}
