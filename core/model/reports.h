#pragma once

#include "core/model/aggregates.h"
#include "core/model/attachments.h"
#include "core/model/deferred.h"
#include "core/model/trace.h"

#include <QMap>

#include <string>

namespace oplens {

/// Millions of operations in a step, 10^9 operations a second, and percent of the device's peak.
struct FlopsSummary {
    std::optional<double> count;
    std::optional<double> rate;
    std::optional<double> utilisation;
    FlopsRecord byUnit;
};

/// How FLOPs flow from the whole network down through its scopes.
struct FlopsScopes {
    struct Link {
        std::string source;
        std::string target;
        double mflops = 0;
    };
    std::vector<std::string> nodes;
    std::vector<Link> links;
    std::optional<std::int64_t> depth;
};

/// Calls whose shapes change from step to step. Times are in the producer's unit.
struct ShapedCalls {
    struct Call {
        std::int64_t step = 0;
        std::string type;
        std::string name;
        double duration = 0;
        std::string shape = {};
        std::string side = {};
        std::string fullName = {};
        std::string block = {};
        std::string grid = {};
    };
    struct TypeMean {
        std::int64_t step = 0;
        std::string type;
        double mean = 0;
    };
    std::vector<Call> calls;
    std::vector<TypeMean> means;
};

struct TimelineSummary {
    std::optional<double> totalTime; ///< Microseconds or milliseconds, by version and device.
    std::optional<std::int64_t> streams;
    std::optional<std::int64_t> operators;
    std::optional<std::int64_t> calls;
    std::int64_t scopeDepth = 0;
};

/// Sizes are GiB.
struct MemorySummary {
    std::optional<double> capacity;
    std::optional<std::int64_t> allocations;
    std::optional<std::int64_t> deallocations;
    std::optional<double> peak;
    std::optional<double> fixed;
};

/// Memory in order of execution, for one graph or pool. Sizes are GiB, and nodes are known by their place.
struct MemoryGraph {
    struct Node {
        std::string name;
        std::string fullName;
        std::optional<std::int64_t> allocations;
        std::optional<double> size;
        std::optional<double> change;
        double inUse = 0;
    };
    struct Tensor {
        std::int64_t id = 0;
        std::string name;
        double size = 0;
        std::size_t firstNode = 0; ///< It is live at these two nodes, and at all between them.
        std::size_t lastNode = 0;
        std::string type = {};
        std::string shape = {};
        std::string format = {};
        std::string dataType = {};
        std::string lifetime = {};
        std::optional<std::int64_t> lifeStart = {};
        std::optional<std::int64_t> lifeEnd = {};
    };

    std::int64_t id = 0;
    std::string pool;
    std::optional<double> fixed;
    std::optional<std::int64_t> forwardStart;
    std::optional<std::int64_t> backwardEnd;
    std::vector<Node> nodes;
    std::vector<Tensor> tensors;
};

/// One stage of the input pipeline, with the queue that it fills.
struct PipelineOperator {
    std::int64_t id = 0;
    std::string type;
    std::optional<std::int64_t> workers;
    std::vector<std::int64_t> queueSizes;
    std::optional<double> meanQueueSize;
    std::optional<std::int64_t> queueCapacity;
    double queueUse = 0; ///< From 0 to 1.
    std::optional<double> sampleInterval; ///< Milliseconds.
    std::optional<std::int64_t> parent;
    std::vector<std::int64_t> children;
};

/// The device takes one batch from its queue.
struct DeviceFetch {
    Nanos wait = 0;
    std::int64_t queueSize = 0;
};

/// The host takes batches from the pipeline's last queue, and pushes them to the device. Each list is by step.
struct HostQueue {
    struct Sample {
        std::int64_t size = 0;
        std::int64_t capacity = 0;
        std::optional<std::int64_t> timeMs;
    };
    std::vector<Sample> samples;
    std::vector<Nanos> getTimes;
    std::vector<Nanos> pushTimes;
    std::vector<Nanos> totalTimes;
};

struct CpuUse {
    enum class Source : std::uint8_t { Machine, Process, Operator };
    struct Series {
        Source source = Source::Machine;
        std::optional<std::int64_t> operatorId;
        std::string metric;
        std::vector<double> values;
    };
    std::optional<double> sampleInterval; ///< Milliseconds.
    std::optional<std::int64_t> cores;
    std::vector<std::int64_t> timesMs; ///< When each value's interval ended.
    std::vector<Series> series;
};

enum class ParallelMode : std::uint8_t { Data, Model, Pipeline };

/// How a rank's steps divide into computing and communicating.
struct StepSplits {
    struct Split {
        std::int64_t step = 0;
        std::optional<Nanos> computation;
        std::optional<Nanos> communicationAlone;
        std::optional<Nanos> stage;
        std::optional<Nanos> receiveAlone;
        std::optional<Nanos> collectiveAlone;
        std::optional<Nanos> preparing;
        std::optional<Nanos> overlapped;
        std::optional<Nanos> idle;
    };
    ParallelMode mode = ParallelMode::Data;
    int stageCount = 1;
    std::optional<int> rankCount;
    std::vector<Split> steps;
    std::optional<Split> average; ///< Where the producer stores one.
};

/// Times are milliseconds, and sizes are 1000 bytes. Stored averages have fractions of a nanosecond.
struct Communication {
    struct Link {
        std::string ends; ///< "source-destination", in the numbers of the collective's own group.
        std::string type;
        double time = 0;
        double size = 0;
    };
    struct Cost {
        std::string name;
        double transfer = 0;
        double wait = 0;
        double size = 0;
        std::optional<double> elapsed = {};
    };
    struct Step {
        std::int64_t number = 0;
        Cost total;
        std::vector<Cost> collectives;
        std::vector<Link> links;
    };
    std::vector<Step> steps;
    std::optional<Step> average; ///< Where the producer stores one.
};

/// A rank's graph after automatic parallelisation.
struct ShardedGraph {
    enum class Purpose : std::uint8_t { Model, GradientAggregation, Redistribution };
    struct Node {
        std::string id; ///< An operator's number from 1, or a constant's name.
        std::string name;
        std::string type;
        std::string scope = {};
        Purpose purpose = Purpose::Model;
        QMap<QString, QString> attributes = {};
        std::vector<std::size_t> inputs = {}; ///< Places in `nodes`.
        std::string outputShape = "[]";
        std::string outputType = {};
    };
    std::string mode;
    std::int64_t stage = 0;
    std::vector<std::vector<std::int64_t>> stageRanks;
    std::vector<Node> nodes;
};

/// What the producer's own tool recommends.
struct Recommendation {
    std::string subject;
    std::string text;
};

/// What MindSpore's and Ascend's profilers say besides events, operators and steps.
namespace reports {
/// The trace's kernels by site and type, where the producer stores no such tables. They repeat the trace.
inline const Attachment<std::shared_ptr<const Aggregates>> kernelSums;
inline const Attachment<Deferred<Aggregates>> pynativeTypes;
inline const Attachment<Deferred<Aggregates>> pynativeOperators;
inline const Attachment<Deferred<FlopsSummary>> flops;
inline const Attachment<Deferred<FlopsScopes>> flopsScopes;
inline const Attachment<Deferred<ShapedCalls>> ascendShapes;
inline const Attachment<Deferred<ShapedCalls>> gpuOperatorShapes;
inline const Attachment<Deferred<ShapedCalls>> gpuKernelShapes;
inline const Attachment<Deferred<TimelineSummary>> timelineSummary;
inline const Attachment<Deferred<std::shared_ptr<const Trace>>> displayTimeline;
inline const Attachment<Deferred<std::shared_ptr<const Trace>>> msprofTimeline;
inline const Attachment<Deferred<MemorySummary>> memory;
inline const Attachment<Deferred<std::vector<MemoryGraph>>> memoryGraphs;
inline const Attachment<Deferred<std::vector<PipelineOperator>>> pipeline;
inline const Attachment<Deferred<std::vector<DeviceFetch>>> deviceFetches;
inline const Attachment<Deferred<HostQueue>> hostQueue;
inline const Attachment<Deferred<CpuUse>> cpuUse;
inline const Attachment<Deferred<StepSplits>> stepSplits;
inline const Attachment<Deferred<Communication>> communication;
inline const Attachment<Deferred<ShardedGraph>> shardedGraph;
inline const Attachment<Deferred<std::vector<Recommendation>>> recommendations;
} // namespace reports

} // namespace oplens
