#pragma once

#include "core/analysis/tables/columns.h"

namespace oplens::tables {

inline constexpr struct InputBatches : TableName {
    Field step = columns::step;
    Field getNextQueue{"get_next_queue", Count, Tr::noop("Device queue"), Tr::noop("Batches ready on the device.")};
    Field getNextTime{"get_next_time", Milliseconds, Tr::noop("Device wait"),
                      Tr::noop("How long the device took to get its batch.")};
    Field deviceQueue{"device_queue", Count, Tr::noop("Host queue"), Tr::noop("Batches ready to be sent.")};
    Field deviceQueueCapacity{"device_queue_capacity", Count, Tr::noop("Host queue's capacity")};
    Field getCost = columns::getCost;
    Field pushCost = columns::pushCost;
    Field totalCost{"total_cost", Milliseconds, Tr::noop("Get and push")};
} inputBatches{{"minddata", "steps"}};

inline constexpr struct InputQueues : TableName {
    Field queue{"queue", Text, Tr::noop("Queue"),
                Tr::noop("get_next is on the device, and device_queue feeds it from the host.")};
    Field totalBatch{"total_batch", Count, Tr::noop("Batches")};
    Field emptyBatchCount{"empty_batch_count", Count, Tr::noop("Empty"),
                          Tr::noop("How many batches found the queue empty.")};
    Field fullBatchCount{"full_batch_count", Count, Tr::noop("Full"),
                         Tr::noop("How many batches found the queue full.")};
    Field avgCost{"avg_cost", Milliseconds, Tr::noop("Mean time")};
    Field getCost = columns::getCost;
    Field pushCost = columns::pushCost;
    Field status{"status", Text, Tr::noop("Status"),
                 Tr::noop("normal, or what is too slow: data_process, data_transmission or unknown.")};
    Field emptyPercent{"empty_percent", Percent, Tr::noop("Share empty")};
} inputQueues{{"minddata", "summary"}};

inline constexpr struct PipelineSamples : TableName {
    Field opId{"op_id", Id, Tr::noop("Number")};
    Field opType{"op_type", Text, Tr::noop("Operator")};
    Field sample{"sample", Id, Tr::noop("Sample")};
    Field time{"time", Milliseconds, Tr::noop("Time"), Tr::noop("The time since the first sample.")};
    Field outputQueueSize{"output_queue_size", Count, Tr::noop("Queue size")};
    Field outputQueueLength{"output_queue_length", Count, Tr::noop("Capacity")};
} pipelineSamples{{"minddata_pipeline", "samples"}};

inline constexpr struct Pipeline : TableName {
    Field opId{"op_id", Id, Tr::noop("Number")};
    Field opType{"op_type", Text, Tr::noop("Operator")};
    Field numWorkers{"num_workers", Count, Tr::noop("Workers")};
    Field outputQueueSize{"output_queue_size", Json, Tr::noop("Queue sizes")};
    Field outputQueueAverageSize{"output_queue_average_size", Real, Tr::noop("Mean queue size")};
    Field outputQueueLength{"output_queue_length", Count, Tr::noop("Capacity")};
    Field outputQueueUsageRate{"output_queue_usage_rate", Real, Tr::noop("Queue use"),
                               Tr::noop("The mean size of its output queue, divided by that queue's capacity.")};
    Field sampleInterval{"sample_interval", Milliseconds, Tr::noop("Sampled every")};
    Field parentId{"parent_id", Id, Tr::noop("Feeds")};
    Field childrenId{"children_id", Json, Tr::noop("Reads from")};
    Field bottleneck{"bottleneck", Flag, Tr::noop("Bottleneck"),
                     Tr::noop("Whether it produces data more slowly than it receives it, or than it is needed.")};
    Field name{"name", Text, Tr::noop("Operator"),
               Tr::noop("The operator's name. Each operator reads from those listed under it.")};
    Field queuePercent{"queue_percent", Percent, outputQueueUsageRate.title, outputQueueUsageRate.help};
    Field cpuPercent{"cpu_percent", Percent, Tr::noop("Worker load"),
                     Tr::noop("Its CPU time, as a share of one core for each worker.")};
} pipeline{{"minddata_pipeline", "operators"}};

struct CpuSeries : TableName {
    Field source{"source", Text, Tr::noop("Source"), Tr::noop("device is the whole machine, and process is the job.")};
    Field opId{"op_id", Id, Tr::noop("Number")};
    Field opType{"op_type", Text, Tr::noop("Operator")};
    Field metric{"metric", Text, Tr::noop("Metric")};
};

inline constexpr struct CpuUse : CpuSeries {
    Field avgValue{"avg_value", Count, Tr::noop("Mean"),
                   Tr::noop("A percentage for a utilisation, and otherwise a plain number.")};
    Field metrics{"metrics", Json, Tr::noop("Samples")};
    Field numWorkers{"num_workers", Count, Tr::noop("Workers")};
    Field cpuProcessorNum{"cpu_processor_num", Count, Tr::noop("Cores")};
    Field samplingInterval{"sampling_interval", Milliseconds, Tr::noop("Sampled every")};
} cpuUse{{{"minddata_cpu_utilization", "summary"}}};

inline constexpr struct CpuSamples : CpuSeries {
    Field sample{"sample", Id, Tr::noop("Sample")};
    Field step = columns::step;
    Field value{"value", Real, Tr::noop("Value")};
} cpuSamples{{{"minddata_cpu_utilization", "samples"}}};

constexpr const char* percentOfCores =
    Tr::noop("Percent of all cores for the machine, and of one core for an operator.");

/// Each column after the workers is the mean of the metric with its name.
inline constexpr struct CpuUsers : TableName {
    Field name = columns::name;
    Field source = cpuUse.source;
    Field opId = cpuUse.opId;
    Field load{"load_percent", Percent, Tr::noop("Load"),
               Tr::noop("How busy the machine's cores are, or an operator's workers.")};
    Field numWorkers = cpuUse.numWorkers;
    Field user{"user_utilization", Count, Tr::noop("User %"), percentOfCores};
    Field system{"sys_utilization", Count, Tr::noop("System %"), percentOfCores};
    Field io{"io_utilization", Count, Tr::noop("I/O wait %"), percentOfCores};
    Field runnable{"runnable_process", Count, Tr::noop("Runnable"), Tr::noop("Processes that run or wait for a core.")};
    Field switches{"context_switch_count", Count, Tr::noop("Context switches"),
                   Tr::noop("The number between one sample and the next.")};
} cpuUsers{{"minddata_cpu_utilization", "users"}};

} // namespace oplens::tables
