#include "core/analysis/tables/memory.h"
#include "core/analysis/analysers/builtin.h"
#include "core/analysis/analysers/memory/allocations.h"
#include "core/analysis/analysers/memory/answers.h"
#include "core/analysis/analysers/memory/growth.h"
#include "core/analysis/analysers/memory/leaks.h"
#include "core/analysis/analysers/memory/snapshotscope.h"
#include "core/analysis/analysers/memory/snapshottables.h"
#include "core/analysis/analysers/operators/operatorcalls.h"
#include "core/analysis/mindinsight/memoryusage.h"
#include "core/base/arithmetic.h"
#include "core/model/reports.h"

namespace oplens {
namespace {

using Level = DeviceMemory::Level;

/// With the columns before `ofSnapshots`, which a trace cannot fill.
Table tableBefore(const Field& ofSnapshots, const std::derived_from<TableName> auto& declared)
{
    std::vector<Field> fields = fieldsOf(declared);
    fields.erase(std::ranges::find(fields, ofSnapshots), fields.end());
    return Table::ofFields(fields);
}

/// The tables of a trace's allocations.
class MemoryTables {
public:
    MemoryTables(const Context& context, const Query& query, const SliceScope& scope)
        : m_context(context)
        , m_trace(context.trace())
        , m_query(query)
        , m_scope(scope)
        , m_calls(context, query, scope)
    {
        for (const DeviceMemory& device : m_trace.derived<Allocations>().devices) {
            if (query.isWithin(u"device", device.name.toStdString()))
                m_devices.push_back(&device);
        }
    }

    Table peaks()
    {
        Table table = tableBefore(tables::memoryPeaks.peakEntry, tables::memoryPeaks);
        for (const DeviceMemory* device : m_devices) {
            const auto levels = levelsInScope(*device);
            if (levels.empty())
                continue;
            const Level& peak = *std::ranges::max_element(levels, {}, &Level::allocated);
            const SliceId call = callAround(*peak.event).call;
            table.addRow({device->name.toStdString(), peak.allocated, peak.time,
                          call == noSlice ? Value() : m_calls.variantOf(call).name, stepOf(*peak.event),
                          std::ranges::max(levels, {}, &Level::reserved).reserved, levels.size()});
        }
        return table;
    }

    Result<Table> curve() const
    {
        Table table = tableBefore(tables::memoryCurve.entry, tables::memoryCurve);
        for (const DeviceMemory* device : m_devices) {
            const std::string name = device->name.toStdString();
            const auto levels = levelsInScope(*device);
            OPLENS_TRY(table.reserve(table.rowCount() + levels.size()));
            for (const Level& level : levels)
                table.addRow({name, level.time, level.allocated, level.reserved});
        }
        return table;
    }

    Table steps() const
    {
        Table table = tableBefore(tables::memorySteps.firstEntry, tables::memorySteps);
        for (const DeviceMemory* device : m_devices) {
            const std::vector<Step>& steps = m_scope.steps().all();
            for (std::size_t place = 0; place < steps.size(); ++place) {
                const Step& step = steps[place];
                if (!m_scope.holds(step))
                    continue;
                const std::size_t first = device->countUpTo(step.time.begin - 1);
                const std::size_t end = device->countUpTo(endOfStep(place) - 1);
                const std::int64_t atStart = device->allocatedAfter(first);
                std::int64_t peak = atStart;
                for (const Level& level : std::span(device->levels).subspan(first, end - first))
                    peak = std::max(peak, level.allocated);
                table.addRow({device->name.toStdString(), step.number, atStart, peak, device->allocatedAfter(end),
                              device->allocatedAfter(end) - atStart});
            }
        }
        return table;
    }

    Result<Table> blocks()
    {
        if (QStringList{"source", "function", "category"}.contains(m_query.groupBy))
            return missingData(Tr::tr("Only a memory snapshot has the stack of each allocation. %1")
                                   .arg(snapshot::howToRecordHistory()));
        OPLENS_LET(moment, snapshot::numberWithin(m_query, tables::memoryCurve.time));
        Table table = tableBefore(tables::memoryBlocks.category, tables::memoryBlocks);
        for (const DeviceMemory* device : m_devices) {
            const auto levels = levelsInScope(*device);
            if (moment)
                addBlocks(table, *device, device->countUpTo(*moment));
            else if (!levels.empty())
                addBlocks(table, *device,
                          &*std::ranges::max_element(levels, {}, &Level::allocated) - device->levels.data() + 1);
        }
        return table;
    }

    Table leaks()
    {
        Table table(tables::memoryLeaks);
        for (const DeviceMemory* device : m_devices)
            addLeaks(table, *device);
        return table;
    }

    Table failures()
    {
        Table table = tableBefore(tables::failedAllocations.entry, tables::failedAllocations);
        const auto ifRecorded = [](std::int64_t bytes) { return bytes < 0 ? Value() : bytes; };
        for (const MemoryEvent* event : m_trace.derived<Allocations>().failures) {
            const std::string device = m_trace.catalogue().counters[event->counter].device.toStdString();
            if (!m_query.isWithin(u"device", device) || (m_scope.time() && !m_scope.time()->contains(event->time)))
                continue;
            const bool wouldFit = event->allocated >= 0 && event->reserved >= event->allocated + event->bytes;
            const SliceId call = callAround(*event).call;
            table.addRow({device, event->bytes, std::string_view(wouldFit ? "fragmentation" : "exhausted"),
                          call == noSlice ? Value() : m_calls.variantOf(call).name, event->time,
                          ifRecorded(event->allocated), ifRecorded(event->reserved), stepOf(*event)});
        }
        return table;
    }

private:
    struct Cause {
        SliceId innermost = noSlice;
        SliceId call = noSlice;
    };

    struct BlockRow {
        std::string name;
        std::int64_t bytes = 0;
        std::optional<std::int64_t> count = {};
        std::optional<DeviceMemory::Block> largest = {};
        SliceId call = noSlice; ///< That of the largest.
        // What all of its blocks have in common.
        PathTree::Node module = 0;
        std::optional<std::int64_t> step = {};
    };

    std::span<const Level> levelsInScope(const DeviceMemory& device) const
    {
        const auto time = m_scope.time();
        if (!time)
            return device.levels;
        const std::size_t first = device.countUpTo(time->begin - 1);
        return std::span(device.levels).subspan(first, device.countUpTo(time->end - 1) - first);
    }

    /// A step's results are often released only after its mark.
    Nanos endOfStep(std::size_t place) const
    {
        const std::vector<Step>& steps = m_scope.steps().all();
        const bool isFollowed = place + 1 < steps.size() && steps[place + 1].number == steps[place].number + 1;
        return isFollowed ? std::max(steps[place].time.end, steps[place + 1].time.begin) : steps[place].time.end;
    }

    void addLeaks(Table& table, const DeviceMemory& device)
    {
        LeakWatch watch;
        StringPool names;
        // By address. Only a block that outlives its step is worth finding the operator of.
        std::unordered_map<std::uint64_t, const MemoryEvent*> young;
        std::unordered_map<std::uint64_t, std::pair<StringId, std::int64_t>> old;
        std::size_t next = 0;
        for (std::size_t place = 0; place < m_scope.steps().all().size(); ++place) {
            if (!m_scope.holds(m_scope.steps().all()[place]))
                continue;
            for (const std::size_t end = device.countUpTo(endOfStep(place) - 1); next < end; ++next) {
                const MemoryEvent& event = *device.levels[next].event;
                if (const auto gone = old.extract(event.address))
                    watch.change(gone.mapped().first, -gone.mapped().second);
                if (event.bytes > 0)
                    young[event.address] = &event;
                else
                    young.erase(event.address);
            }
            for (const auto& [address, event] : std::exchange(young, {})) {
                const SliceId call = callAround(*event).call;
                old[address] = {call == noSlice ? 0 : names.intern(m_calls.variantOf(call).name), event->bytes};
                watch.change(old[address].first, event->bytes);
            }
            if (!watch.endStep())
                break;
        }
        for (const LeakWatch::Leak& leak : watch.leaks())
            watch.addRow(table, device.name, names[leak.name], leak);
    }

    /// The innermost operator is mostly the allocator's own, so this is the outermost that does work.
    Cause callAround(const MemoryEvent& event)
    {
        const auto& hierarchy = m_trace.derived<Hierarchy>();
        Cause cause{hierarchy.innermostAt(event.track, Layer::Host, event.time)};
        for (SliceId slice = cause.innermost; slice != noSlice; slice = hierarchy.parent(slice)) {
            if (isOperator(m_trace.label(slice).kind)
                && (cause.call == noSlice || m_calls.variantOf(slice).opClass < OpClass::Control))
                cause.call = slice;
        }
        return cause;
    }

    Value stepOf(const MemoryEvent& event) const
    {
        const auto index = m_scope.steps().indexAt(event.time, event.track);
        return index ? m_scope.steps().all()[*index].number : Value();
    }

    void addBlocks(Table& table, const DeviceMemory& device, std::size_t count)
    {
        Places modules(m_trace, "module");
        const std::int64_t all = device.allocatedAfter(count);
        std::int64_t unseen = all;
        std::vector<BlockRow> rows;
        std::map<std::string, std::size_t> places;
        for (const DeviceMemory::Block& block : device.blocksAfter(count)) {
            unseen = saturatingSum(unseen, -block.allocation->bytes);
            const auto [innermost, call] = callAround(*block.allocation);
            const std::string_view name = call == noSlice ? "(no operator)" : m_calls.variantOf(call).name;
            if (!m_scope.holdsName(name))
                continue;
            const PathTree::Node node = modules.of(nullptr, innermost).node;
            const std::string label = m_query.groupBy == "module" ? modules.label(node) : std::string(name);
            const std::size_t place =
                m_query.groupBy == "block" ? rows.size() : places.try_emplace(label, rows.size()).first->second;
            BlockRow& row = place == rows.size() ? rows.emplace_back(BlockRow{label}) : rows[place];
            row.bytes = saturatingSum(row.bytes, block.allocation->bytes);
            row.count = row.count.value_or(0) + 1;
            const auto step = stepOf(*block.allocation).integer();
            row.module = !row.largest || row.module == node ? node : 0;
            row.step = !row.largest || row.step == step ? step : std::nullopt;
            if (!row.largest || block.allocation->bytes > row.largest->allocation->bytes) {
                row.largest = block;
                row.call = call;
            }
        }
        if (unseen > 0 && m_context.scope.search.text.isEmpty())
            rows.push_back({"(before the capture)", unseen});

        std::ranges::stable_sort(rows, std::greater(), &BlockRow::bytes);
        for (const auto& [name, bytes, blocks, largest, call, module, step] : rows)
            table.addRow({device.name.toStdString(), name, bytes, percentOf(bytes, all), blocks,
                          textOrNull(modules.tree().path(module)), blocks == 1 ? largest->allocation->time : Value(),
                          blocks == 1 ? largest->freedAt : Value(), step, call == noSlice ? Value() : call});
    }

    const Context& m_context;
    const Trace& m_trace;
    const Query& m_query;
    const SliceScope& m_scope;
    OperatorCalls m_calls;
    std::vector<const DeviceMemory*> m_devices;
};

bool hasAllocations(const Trace& trace)
{
    return std::ranges::any_of(trace.segments(), [](const auto& segment) {
        return !segment->memoryEvents.empty() || !segment->failedAllocations.empty();
    });
}

/// MindSpore's planned memory has an order of execution, and no times.
Result<Table> plannedPeaks(const Context& context, const Query& query)
{
    if (!query.asks(tables::memoryPeaks) || !context.scope.isWholeRun())
        return missingData(
            Tr::tr("This profile's memory data has no timestamps. See the analyser memory_usage instead."));
    const auto inBytes = [](double gibibytes) { return std::llround(gibibytes * (1 << 30)); };
    OPLENS_LET(summary, memorySummaryOf(context.rank, context.task));
    const MemoryGraph::Node* peak = nullptr;
    const auto graphs = context.rank.attachments[reports::memoryGraphs].get(context.task);
    for (std::size_t graph = 0; graphs && *graphs && graph < (*graphs)->size(); ++graph) {
        for (const MemoryGraph::Node& node : (**graphs)[graph].nodes)
            peak = !peak || node.inUse > peak->inUse ? &node : peak;
    }
    Table table = tableBefore(tables::memoryPeaks.peakEntry, tables::memoryPeaks);
    table.addRow({deviceName(context.rank.device).toStdString(), summary.peak ? inBytes(*summary.peak) : Value(),
                  Value(), peak ? textOrNull(peak->fullName) : Value(), Value(), Value(), Value()});
    return table;
}

class Memory final : public Analyser {
public:
    Status check(const Rank& rank, const Settings& settings) const override
    {
        if (rank.digest)
            return m_onDigests->check(rank, settings);
        if (hasAllocations(*rank.trace) || checkHasMemoryUsage(rank))
            return {};
        return rank.attachments[snapshot::recorded] ? snapshot::checkHasSnapshot(rank)
                                                    : missingData(Missing::Allocations, rank);
    }

    Result<Table> run(const Context& context, const Query& query) const override
    {
        if (query.asks(tables::memoryAnswers))
            return memoryAnswersOf(*this, context, query);
        if (query.asks(tables::memoryGrowth)) { // No digest stores it, and each has what it takes.
            OPLENS_LET(steps, run(context, {query.groupBy, tables::memorySteps.table, query.within}));
            return growthOf(steps, context);
        }
        if (context.rank.digest)
            return m_onDigests->run(context, query);
        const bool isTraced = hasAllocations(context.trace());
        if (snapshot::checkHasSnapshot(context.rank) && query.isWithin(u"recording", "snapshot")) {
            auto table = snapshot::memoryTableOf(context, query);
            // The trace may have seen a failure that the snapshot's history does not reach.
            if (!table || !isTraced || !query.asks(tables::failedAllocations) || table->rowCount() > 0)
                return table;
        }
        if (!isTraced)
            return checkHasMemoryUsage(context.rank) ? plannedPeaks(context, query)
                                                     : missingData(Missing::Allocations, context.rank);
        if (!query.isWithin(u"recording", "trace") && !query.asks(tables::failedAllocations))
            OPLENS_TRY(snapshot::checkHasSnapshot(context.rank));
        OPLENS_LET(scope, SliceScope::of(context, query));
        MemoryTables tables(context, query, scope);
        if (query.asks(tables::memorySteps))
            return Steps::check(context.rank, context.settings).map([&] { return tables.steps(); });
        if (query.asks(tables::memoryLeaks))
            return Steps::check(context.rank, context.settings).map([&] { return tables.leaks(); });
        if (query.asks(tables::failedAllocations))
            return tables.failures();
        return query.asks(tables::memoryBlocks) ? tables.blocks()
             : query.asks(tables::memoryCurve)  ? tables.curve()
                                                : tables.peaks();
    }

private:
    std::unique_ptr<Analyser> m_onDigests = forDigests(tables::memoryPeaks.analyser, rowsInScope);
};

} // namespace

void addMemory(AnalyserFactory& factory)
{
    factory
        .add({.declared = {tables::memoryPeaks, tables::memoryCurve, tables::memoryBlocks, tables::memorySteps,
                           tables::failedAllocations, tables::memoryGrowth, tables::memoryLeaks, tables::memoryAnswers},
              .description = Tr::tr("Each device's peak of allocated memory, and what was live at any moment"),
              .groupings = {"operator", "module", "block", "source", "function", "category"},
              .callProperties = {"device", "time_ns", "entry", "recording"},
              .onDigests = nullptr})
        .add<Memory>();
}

} // namespace oplens
