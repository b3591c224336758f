#pragma once

#include "core/analysis/tables/columns.h"

namespace oplens::tables {

inline constexpr struct MemoryPeaks : TableName {
    Field device = columns::deviceName;
    Field peakBytes{"peak_bytes", Bytes, Tr::noop("Peak"), Tr::noop("The most that was allocated at once.")};
    Field peakAt{"peak_at_ns", Timestamp, Tr::noop("Reached at"), Tr::noop("When the peak was first reached.")};
    Field operatorName{"operator", Text, Tr::noop("Operator"), Tr::noop("The one whose allocation reached the peak.")};
    Field step = columns::step;
    Field peakReservedBytes{"peak_reserved_bytes", Bytes, Tr::noop("Peak reserved"),
                            Tr::noop("The most that the allocator held, used or not.")};
    Field events{"events", Count, Tr::noop("Events"), Tr::noop("Allocations and releases.")};
} memoryPeaks{{"memory", "devices", TableName::InDigests}};

inline constexpr struct MemoryCurve : TableName {
    Field device = columns::deviceName;
    Field time{"time_ns", Timestamp, Tr::noop("Time")};
    Field allocatedBytes{"allocated_bytes", Bytes, Tr::noop("Allocated")};
    Field reservedBytes{"reserved_bytes", Bytes, Tr::noop("Reserved")};
} memoryCurve{{"memory", "curve"}};

inline constexpr struct MemorySteps : TableName {
    Field device = columns::deviceName;
    Field step = columns::step;
    Field startBytes{"start_bytes", Bytes, Tr::noop("At the start")};
    Field peakBytes{"peak_bytes", Bytes, Tr::noop("Peak")};
    Field endBytes{"end_bytes", Bytes, Tr::noop("At the end")};
    Field growthBytes{"growth_bytes", Bytes, Tr::noop("Growth"),
                      Tr::noop("What the step allocated and did not release. Steady growth is a leak.")};
} memorySteps{{"memory", "steps", TableName::InDigests}};

inline constexpr struct MemoryGrowth : TableName {
    Field device = columns::deviceName;
    Field bytesPerStep{"bytes_per_step", Bytes, Tr::noop("Growth"), Tr::noop("The median over the steady steps.")};
    Field steps{"steps", Count, Tr::noop("Steady steps")};
    Field growingSteps{"growing_steps", Count, Tr::noop("Growing steps")};
    Field totalBytes{"total_bytes", Bytes, Tr::noop("Total growth")};
    Field isLeak{"is_leak", Flag, Tr::noop("Leak"), Tr::noop("It grows notably in most steps, and is not released.")};
} memoryGrowth{{"memory", "growth"}};

inline constexpr struct MemoryBlocks : TableName {
    Field device = columns::deviceName;
    Field name = columns::name;
    Field bytes{"bytes", Bytes, Tr::noop("Size")};
    Field percent{"percent", Percent, Tr::noop("Share"), Tr::noop("Of all that was allocated at that moment.")};
    Field count{"count", Count, Tr::noop("Blocks")};
    Field module{"module", Text, Tr::noop("Module"), Tr::noop("If all of the row's blocks have the same.")};
    Field allocatedAt{"allocated_at_ns", Timestamp, Tr::noop("Allocated at"), Tr::noop("If the row is one block.")};
    Field freedAt{"freed_at_ns", Timestamp, Tr::noop("Freed at"), Tr::noop("If the row is one block.")};
    Field step = columns::step;
    Field slice = columns::slice;
} memoryBlocks{{"memory", "blocks"}};

inline constexpr struct FailedAllocations : TableName {
    Field device = columns::deviceName;
    Field requestedBytes{"requested_bytes", Bytes, Tr::noop("Requested")};
    Field verdict{"verdict", Text, Tr::noop("Verdict"),
                  Tr::noop("It is fragmentation if the allocator held enough unused memory, and else exhausted.")};
    Field name = columns::name;
    Field time{"time_ns", Timestamp, Tr::noop("Time")};
    Field allocatedBytes{"allocated_bytes", Bytes, Tr::noop("Allocated")};
    Field reservedBytes{"reserved_bytes", Bytes, Tr::noop("Reserved")};
    Field step = columns::step;
} failedAllocations{{"memory", "out_of_memory", TableName::InDigests}};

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
    Field allocated{"allocated", Gibibytes, Tr::noop("Change"), Tr::noop("Since the node before.")};
    Field inUse{"in_use", Gibibytes, Tr::noop("In use"), Tr::noop("At this node, with the static memory.")};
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
    Field percent{"percent", Percent, Tr::noop("Share"), Tr::noop("Of all tensors that are live here.")};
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
