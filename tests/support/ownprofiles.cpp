#include "tests/support/ownprofiles.h"

#include "tests/support/ascenddatabases.h"
#include "tests/support/databases.h"
#include "tests/support/gpudatabases.h"
#include "tests/support/mindsporejobs.h"
#include "tests/support/samples.h"
#include "tests/support/simulatedjob.h"
#include "tests/support/simulatedserver.h"
#include "tests/support/smallmodel.h"
#include "tests/support/snapshotscript.h"

namespace oplens::test {

std::vector<OwnProfile> ownProfiles(const Sandbox& sandbox)
{
    return {{"PyTorch on a GPU", sandbox.write("model.json", smallModel())},
            {"PyTorch with NCCL", SimulatedJob().write(sandbox, "nccl")},
            {"PyTorch on a CPU", sample("pytorch/slow_loader.pt.trace.json.gz")},
            {"PyTorch with gloo", sample("pytorch/ddp_straggler")},
            {"PyTorch without steps", sample("pytorch/no_steps.json")},
            {"PyTorch out of memory", sample("wild/out_of_memory.json")},
            {"memory snapshot", sample("memory-snapshot/constructed_oom.pickle")},
            {"memory snapshots of a job", writeSnapshotJob(sandbox)},
            {"PyTorch on Ascend", fixture("mindspore/torch_npu")},
            {"Flight Recorder", sample("flight-recorder/gloo_deadlock")},
            {"autograd profiler", sample("wild/autograd_profiler.json")},
            {"vLLM", sample("gpu-facts/vllm_with_schedule.json")},
            {"server with graphs", SimulatedServer::busy().write(sandbox, "server")},
            {"MindSpore on Ascend", sample("mindspore/constructed_ascend")},
            {"MindSpore with AI CPU operators", fixture("mindspore/ascend_host")},
            {"MindSpore in a pipeline", writePipelineJob(sandbox)},
            {"MindSpore with dynamic shapes", sample("mindspore/constructed_dynamic_shape")},
            {"MindSpore in PyNative mode", sample("mindspore/constructed_pynative")},
            {"MindSpore's GPU steps", sample("mindspore/constructed_gpu_graph")},
            {"MindSpore's GPU operators", fixture("mindspore/gpu_operators")},
            {"msprof", fixture("mindspore/msprof")},
            {"JAX", sample("jax/train_mlp.xplane.pb")},
            {"TPU", sample("gpu-facts/tpu_fused_collective.xplane.pb")},
            {"TensorFlow 1", sample("wild/tensorflow_1_timeline.json")},
            {"TensorFlow 2", sample("wild/tensorflow_2.trace.json")},
            {"ONNX Runtime", sample("onnxruntime/conv_opt_all.json")},
            {"PaddlePaddle", sample("wild/names_with_times.paddle_trace.json")},
            {"MXNet", sample("wild/mxnet_cpu.json")},
            {"rocprof", sample("wild/rocprof_results.json")},
            {"Arm NN's stream", sample("armnn/socket_late_activate.bin")},
            {"Arm NN's report", sample("armnn/internal_conv.json")},
            {"recording", fixture("formats/recording-1.oplens")},
            {"Nsight Systems", writeDatabase(sandbox, "job.sqlite", nsightExport())},
            {"rocpd", writeDatabase(sandbox, "results.db", rocpdProcess("_a", 0) + rocpdProcess("_b", 1))},
            {"rpd", writeDatabase(sandbox, "job.rpd", rpdDatabase())},
            {"Ascend database", writeDatabase(sandbox, "ascend.db", torchNpuTables())},
            {"PyTorch as Perfetto", fixture("../fuzz/inputs/perfetto/pytorch")},
            {"rocprofv3 as Perfetto", fixture("../fuzz/inputs/perfetto/rocprofv3")},
            {"Proton as Perfetto", fixture("../fuzz/inputs/perfetto/proton")},
            {"watched job", fixture("formats/recording-1-watched.oplens")},
            {"exported trace", fixture("formats/trace-1.json")},
            {"digest", fixture("formats/digest-3.oplens-digest")}};
}

std::vector<Query> everyQueryOf(const AnalyserType& type)
{
    const auto orDefault = [](const QStringList& names) { return names.isEmpty() ? QStringList(QString()) : names; };
    std::vector<Query> queries;
    for (const QString& table : orDefault(type.tables)) {
        for (const QString& grouping : orDefault(type.groupings))
            queries.push_back({.groupBy = grouping, .table = table});
    }
    return queries;
}

} // namespace oplens::test
