#pragma once

#include "core/analysis/tables/columns.h"

namespace oplens::columns {

inline constexpr Field entry{"entry", Id, Tr::noop("Entry"),
                             Tr::noop("The place in a snapshot's history, from 0. The start is -1.")};
inline constexpr Field moment{"time_ns", Timestamp, Tr::noop("Time")};
inline constexpr Field allocatedBytes{"allocated_bytes", Bytes, Tr::noop("Allocated")};
inline constexpr Field activeBytes{"active_bytes", Bytes, Tr::noop("Active"),
                                   Tr::noop("Memory that is allocated, or freed but still in use on another stream.")};
inline constexpr Field reservedBytes{"reserved_bytes", Bytes, Tr::noop("Reserved")};
inline constexpr Field freeBytes{"free_bytes", Bytes, Tr::noop("Unused"),
                                 Tr::noop("Unused memory that the allocator keeps for later requests.")};
inline constexpr Field largestFreeBytes{"largest_free_bytes", Bytes, Tr::noop("Largest gap")};
inline constexpr Field sourceLine{"source", Text, Tr::noop("Source line"),
                                  Tr::noop("The innermost Python frame outside installed packages.")};
inline constexpr Field memoryCategory{"category", Text, Tr::noop("Category"),
                                      Tr::noop("What the memory is for, as guessed from its stack.")};
/// In the order of snapshot::Category.
inline constexpr std::array categoryBytes{Field{"unknown_bytes", Bytes, Tr::noop("Without a stack")},
                                          Field{"parameters_bytes", Bytes, Tr::noop("Parameters")},
                                          Field{"optimizer_state_bytes", Bytes, Tr::noop("Optimizer state")},
                                          Field{"gradients_bytes", Bytes, Tr::noop("Gradients")},
                                          Field{"other_bytes", Bytes, Tr::noop("Other tensors")},
                                          Field{"activations_bytes", Bytes, Tr::noop("Activations")},
                                          Field{"temporaries_bytes", Bytes, Tr::noop("Temporaries")}};

} // namespace oplens::columns

namespace oplens::tables {

inline constexpr struct MemoryPeaks : TableName {
    Field device = columns::deviceName;
    Field peakBytes{"peak_bytes", Bytes, Tr::noop("Peak"), Tr::noop("The most memory that was allocated at one time.")};
    Field peakAt{"peak_at_ns", Timestamp, Tr::noop("Reached at"), Tr::noop("When the peak was first reached.")};
    Field operatorName{"operator", Text, Tr::noop("Operator"),
                       Tr::noop("The operator whose allocation reached the peak.")};
    Field step = columns::step;
    Field peakReservedBytes{"peak_reserved_bytes", Bytes, Tr::noop("Peak reserved"),
                            Tr::noop("The most memory that the allocator had reserved, whether used or not.")};
    Field events{"events", Count, Tr::noop("Events"), Tr::noop("The number of allocations and releases.")};
    // Only of a snapshot.
    Field peakEntry{"peak_entry", Id, columns::entry.title, columns::entry.help};
    Field source = columns::sourceLine;
} memoryPeaks{{"memory", "devices", TableName::InDigests}};

inline constexpr struct MemoryCurve : TableName {
    Field device = columns::deviceName;
    Field time = columns::moment;
    Field allocatedBytes = columns::allocatedBytes;
    Field reservedBytes = columns::reservedBytes;
    // Only of a snapshot.
    Field entry = columns::entry;
    Field activeBytes = columns::activeBytes;
    std::array<Field, columns::categoryBytes.size()> categories = columns::categoryBytes;
} memoryCurve{{"memory", "curve"}};

inline constexpr struct MemorySteps : TableName {
    Field device = columns::deviceName;
    Field step = columns::step;
    Field startBytes{"start_bytes", Bytes, Tr::noop("At the start")};
    Field peakBytes{"peak_bytes", Bytes, Tr::noop("Peak")};
    Field endBytes{"end_bytes", Bytes, Tr::noop("At the end")};
    Field growthBytes{"growth_bytes", Bytes, Tr::noop("Growth"),
                      Tr::noop("What the step allocated and did not release. Steady growth is a leak.")};
    // Only of a snapshot.
    Field firstEntry{"first_entry", Id, Tr::noop("First entry")};
    Field lastEntry{"last_entry", Id, Tr::noop("Last entry")};
} memorySteps{{"memory", "steps", TableName::InDigests}};

inline constexpr struct MemoryGrowth : TableName {
    Field device = columns::deviceName;
    Field bytesPerStep{"bytes_per_step", Bytes, Tr::noop("Growth"), Tr::noop("The median growth in a steady step.")};
    Field steps{"steps", Count, Tr::noop("Steady steps")};
    Field growingSteps{"growing_steps", Count, Tr::noop("Growing steps")};
    Field totalBytes{"total_bytes", Bytes, Tr::noop("Total growth")};
    Field isLeak{"is_leak", Flag, Tr::noop("Leak"),
                 Tr::noop("Whether memory grows clearly in most steps, and is not released.")};
} memoryGrowth{{"memory", "growth"}};

inline constexpr struct MemoryBlocks : TableName {
    Field device = columns::deviceName;
    Field name = columns::name;
    Field bytes{"bytes", Bytes, Tr::noop("Size")};
    Field percent{"percent", Percent, Tr::noop("Share"),
                  Tr::noop("The share of all memory that was allocated at that moment.")};
    Field count{"count", Count, Tr::noop("Blocks")};
    Field module{"module", Text, Tr::noop("Module"),
                 Tr::noop("Given only if it is the same for all of the row's blocks.")};
    Field allocatedAt{"allocated_at_ns", Timestamp, Tr::noop("Allocated at"),
                      Tr::noop("Given only if the row is a single block.")};
    Field freedAt{"freed_at_ns", Timestamp, Tr::noop("Freed at"), Tr::noop("Given only if the row is a single block.")};
    Field step = columns::step;
    Field slice = columns::slice;
    // Only of a snapshot.
    Field category = columns::memoryCategory;
    Field operatorName{"operator", Text, Tr::noop("Operator"),
                       Tr::noop("Given only if it is the same for all of the row's blocks.")};
    Field allocation{"allocation", Id, Tr::noop("Allocation"), Tr::noop("The id of the row's largest block.")};
} memoryBlocks{{"memory", "blocks"}};

inline constexpr struct MemoryLeaks : TableName {
    Field device = columns::deviceName;
    Field name{"name", Text, Tr::noop("Name"), Tr::noop("A snapshot's source line, or a trace's operator.")};
    Field growthBytes{
        "growth_bytes", Bytes, Tr::noop("Growth"),
        Tr::noop("The growth from the end of the first step to the end of the last. It grows in every step.")};
    Field bytesPerStep{"bytes_per_step", Bytes, Tr::noop("In a step"), Tr::noop("The mean growth.")};
    Field bytes{"bytes", Bytes, Tr::noop("At the end"), Tr::noop("What it holds after the last step.")};
    Field steps{"steps", Count, Tr::noop("Steps")};
    Field allocation = memoryBlocks.allocation;
} memoryLeaks{{"memory", "leaks", TableName::InDigests}};

inline constexpr struct FailedAllocations : TableName {
    Field device = columns::deviceName;
    Field requestedBytes{"requested_bytes", Bytes, Tr::noop("Requested")};
    Field verdict{"verdict", Text, Tr::noop("Verdict"),
                  Tr::noop("exhausted: all free memory together was too little. private_pools: it was enough only with "
                           "that of private pools. Otherwise fragmentation.")};
    Field name = columns::name;
    Field time = columns::moment;
    Field allocatedBytes = columns::allocatedBytes;
    Field reservedBytes = columns::reservedBytes;
    Field step = columns::step;
    // Only of a snapshot.
    Field entry = columns::entry;
    Field activeBytes = columns::activeBytes;
    Field freeBytes = columns::freeBytes;
    Field privateFreeBytes{"free_in_private_pools_bytes", Bytes, Tr::noop("Unused in private pools")};
    Field largestFreeBytes{"largest_free_bytes", Bytes, Tr::noop("Largest gap"),
                           Tr::noop("The largest free gap outside private pools.")};
    Field deviceFreeBytes{"device_free_bytes", Bytes, Tr::noop("Driver's free memory")};
} failedAllocations{{"memory", "out_of_memory", TableName::InDigests}};

/// Each device's last failure of each kind, the latest first, and then the peaks, the highest first.
inline constexpr struct MemoryAnswers : TableName {
    Field device = columns::deviceName;
    Field verdict{"verdict", Text, Tr::noop("Verdict"),
                  Tr::noop("The verdict on a failed request, or peak if none failed.")};
    Field message{"message", Text, Tr::noop("Answer")};
    Field evidence{"evidence", Text, Tr::noop("Evidence")};
    Field remedy{"remedy", Text, Tr::noop("Remedy")};
    Field bytes{"bytes", Bytes, Tr::noop("Size"), Tr::noop("The size of the failed request, or of the peak.")};
    Field name = columns::name;
    Field failures{"failures", Count, Tr::noop("Failed requests")};
    Field time = columns::moment;
    Field entry = columns::entry;
} memoryAnswers{{"memory", "answer"}};

inline constexpr struct AllocatorState : TableName {
    Field device = columns::deviceName;
    Field entry = columns::entry;
    Field time = columns::moment;
    Field allocatedBytes = columns::allocatedBytes;
    Field activeBytes = columns::activeBytes;
    Field reservedBytes = columns::reservedBytes;
    Field allocations{"allocations", Count, Tr::noop("Allocations")};
    Field segments{"segments", Count, Tr::noop("Segments")};
    Field freeBytes = columns::freeBytes;
    Field largestFreeBytes = columns::largestFreeBytes;
    Field fragmentation{
        "fragmentation_percent", Percent, Tr::noop("Fragmentation"),
        Tr::noop("The share of unused memory that lies outside the largest free gap. It is high in healthy runs too.")};
    Field releasableBytes{"releasable_bytes", Bytes, Tr::noop("Releasable"),
                          Tr::noop("Wholly unused segments, which empty_cache() gives back.")};
    Field privateBytes{"private_pools_bytes", Bytes, Tr::noop("In private pools")};
    Field privateFreeBytes = failedAllocations.privateFreeBytes;
} allocatorState{{"memory_snapshot", "state"}};

inline constexpr struct AllocatorSegments : TableName {
    Field device = columns::deviceName;
    Field address{"address", Text, Tr::noop("Address")};
    Field bytes{"bytes", Bytes, Tr::noop("Size")};
    Field freeBytes = columns::freeBytes;
    Field largestFreeBytes = columns::largestFreeBytes;
    Field blocks{"blocks", Count, Tr::noop("Blocks"),
                 Tr::noop("The number of blocks in use and of gaps between them.")};
    Field stream{"stream", Text, Tr::noop("Stream")};
    Field isPrivate{"is_private", Flag, Tr::noop("Private pool")};
    Field isExpandable{"is_expandable", Flag, Tr::noop("Expandable")};
} allocatorSegments{{"memory_snapshot", "segments"}};

/// What is live, by category, by the frames of the user's code, and by operator.
inline constexpr struct MemoryFlame : TableName {
    Field device = columns::deviceName;
    Field node = columns::node;
    Field parent = columns::parentNode;
    Field name = columns::name;
    Field bytes = memoryBlocks.bytes;
    Field count = memoryBlocks.count;
    Field category = columns::memoryCategory;
} memoryFlame{{"memory_snapshot", "flame"}};

/// Of one allocation or entry, innermost first.
inline constexpr struct MemoryStack : TableName {
    Field device = columns::deviceName;
    Field name{"name", Text, Tr::noop("Frame")};
    Field file{"file", Text, Tr::noop("File")};
    Field line{"line", Id, Tr::noop("Line")};
    Field origin{"origin", Text, Tr::noop("Kind"), Tr::noop("It is user, library, operator or native.")};
} memoryStack{{"memory_snapshot", "stack"}};

inline constexpr struct MemoryAnnotations : TableName {
    Field device = columns::deviceName;
    Field name = columns::name;
    Field start = columns::start;
    Field duration = columns::duration;
    Field peakBytes = memorySteps.peakBytes;
    Field growthBytes{"growth_bytes", Bytes, Tr::noop("Growth")};
    Field firstEntry = memorySteps.firstEntry;
    Field lastEntry = memorySteps.lastEntry;
} memoryAnnotations{{"memory_snapshot", "annotations"}};

/// What is live at the peak of each run.
inline constexpr struct MemoryChanges : TableName {
    Field name = columns::name;
    Field baseBytes{"base_bytes", Bytes, Tr::noop("Baseline")};
    Field newBytes{"new_bytes", Bytes, Tr::noop("This run")};
    Field deltaBytes{"delta_bytes", Bytes, Tr::noop("Change")};
    Field baseCount{"base_count", Count, Tr::noop("Blocks before")};
    Field newCount{"new_count", Count, Tr::noop("Blocks now")};
    Field verdict{"verdict", Text, Tr::noop("Verdict"), Tr::noop("It is larger, smaller, new, gone or same.")};
} memoryChanges{{"diff", "memory"}};

inline constexpr struct MemoryGraphs : TableName {
    Field graphId{"graph_id", Id, Tr::noop("Graph")};
    Field pool{"pool", Text, Tr::noop("Pool")};
    Field nodes{"nodes", Count, Tr::noop("Nodes")};
    Field staticMem = columns::staticMem;
    Field peakMem{"peak_mem", Gibibytes, Tr::noop("Peak")};
    Field peakNode{"peak_node", Id, Tr::noop("Peak at")};
    Field peakName{"peak_name", Text, Tr::noop("Operator at the peak")};
    Field fpStart{"fp_start", Id, Tr::noop("Forward starts at")};
    Field bpEnd{"bp_end", Id, Tr::noop("Backward ends at")};
} memoryGraphs{{"memory_usage", "graphs"}};

inline constexpr struct MemoryNodes : TableName {
    Field graphId{"graph_id", Id, Tr::noop("Graph")};
    Field nodeId{"node_id", Id, Tr::noop("Node"), Tr::noop("Its place in the order of execution.")};
    Field name = columns::name;
    Field fullname{"fullname", Text, Tr::noop("Operator")};
    Field allocations{"allocations", Count, Tr::noop("Allocations")};
    Field size{"size", Gibibytes, Tr::noop("Size"), Tr::noop("What the node allocates.")};
    Field allocated{"allocated", Gibibytes, Tr::noop("Change"), Tr::noop("The change since the previous node.")};
    Field inUse{"in_use", Gibibytes, Tr::noop("In use"),
                Tr::noop("Memory in use at this node, including static memory.")};
} memoryNodes{{"memory_usage", "nodes"}};

inline constexpr struct MemoryTensors : TableName {
    Field graphId{"graph_id", Id, Tr::noop("Graph")};
    Field tensorName{"tensor_name", Text, Tr::noop("Tensor")};
    Field tensorId{"tensor_id", Id, Tr::noop("Number")};
    Field size{"size", Gibibytes, Tr::noop("Size")};
    Field type{"type", Text, Tr::noop("Type")};
    Field shape{"shape", Text, Tr::noop("Shape")};
    Field format{"format", Text, Tr::noop("Format")};
    Field dataType{"data_type", Text, Tr::noop("Data type")};
    Field lifeLong{"life_long", Text, Tr::noop("Lifetime")};
    Field lifeStart{"life_start", Id, Tr::noop("Life starts")};
    Field lifeEnd{"life_end", Id, Tr::noop("Life ends")};
    Field firstNode{"first_node", Id, Tr::noop("Live from"), Tr::noop("The first node at which it is live.")};
    Field lastNode{"last_node", Id, Tr::noop("Live until"), Tr::noop("The last node at which it is live.")};
} memoryTensors{{"memory_usage", "tensors"}};

inline constexpr struct LiveTensors : TableName {
    Field name{"name", Text, memoryTensors.tensorName.title};
    Field graphId = memoryTensors.graphId;
    Field node = memoryNodes.nodeId;
    Field tensorId = memoryTensors.tensorId;
    Field size = memoryTensors.size;
    Field percent{"percent", Percent, Tr::noop("Share"), Tr::noop("The share of all tensors that are live here.")};
    Field liveSize{"live_size", Gibibytes, Tr::noop("Live in all")};
    Field type = memoryTensors.type;
    Field shape = memoryTensors.shape;
    Field format = memoryTensors.format;
    Field dataType = memoryTensors.dataType;
    Field lifeLong = memoryTensors.lifeLong;
    Field firstNode = memoryTensors.firstNode;
    Field lastNode = memoryTensors.lastNode;
} liveTensors{{"memory_usage", "live"}};

inline constexpr struct MemoryUsage : TableName {
    Field capacity{"capacity", Gibibytes, Tr::noop("Capacity")};
    Field allocations{"allocations", Count, Tr::noop("Allocations")};
    Field deallocations{"deallocations", Count, Tr::noop("Releases")};
    Field peakMem{"peak_mem", Gibibytes, Tr::noop("Peak")};
    Field staticMem = columns::staticMem;
    Field peakPercent{"peak_percent", Percent, Tr::noop("Share of the device")};
    Field freeMem{"free_mem", Gibibytes, Tr::noop("Free at the peak")};
    Field staticPercent{"static_percent", Percent, Tr::noop("Static share of the peak")};
} memoryUsage{{"memory_usage", "summary"}};

} // namespace oplens::tables
