#include "core/model/missing.h"

namespace oplens {
namespace {

struct Explanation {
    FrameworkTexts texts;
    Phrase pyTorchHint = {}; ///< It follows the general text, unless another framework is known to be the producer.
};

Phrase howToMarkSteps(const Rank& rank)
{
    if (rank.format == "oplens-agent")
        return Tr::tr("A loop without an optimizer marks them by calling oplens_agent.step().");
    return FrameworkTexts{
        .general = rank.format == "msprof"
                     ? Tr::tr("msprof exports them as step_trace, for a model that runs as a graph.")
                     : Phrase(),
        .pyTorch = Tr::tr("PyTorch records them when the profiler has a schedule and the loop calls profiler.step()."),
        .mindSpore = Tr::tr("MindSpore writes them to step_trace_raw_<rank>_detail_time.csv in graph mode, with "
                            "Profiler(op_time=True)."),
        .xla = Tr::tr("JAX marks them with jax.profiler.StepTraceAnnotation, and TensorFlow with "
                      "tf.profiler.experimental.Trace and a step_num."),
        .onnxRuntime = Tr::tr("ONNX Runtime records one for each run of the session.")}
        .in(rank.framework);
}

std::map<Missing, Explanation> explanationsFor(const Rank& rank)
{
    using enum Missing;
    const bool isAscend = rank.device == DeviceType::Ascend;
    const Phrase noCalls = Tr::tr(
        "This profile has only totals, and no individual calls. MindSpore records the calls with "
        "Profiler(op_time=True), in output_timeline_data_<rank>.txt or the *_execute_timestamp_<rank>.txt files.");
    const Phrase noInferences = Tr::tr("This Arm NN job sent no inferences. It sends them with m_TimelineEnabled = "
                                       "true in its profiling options.");
    const Phrase noOperators = Tr::tr("This trace has no framework operators; slice_totals lists what it does have.");
    const Phrase forOperators = Tr::tr("PyTorch records operators with activities=[ProfilerActivity.CPU].");
    const Phrase forShapes = Tr::tr("PyTorch records them with record_shapes=True.");
    return {
        {Events,
         {{.general = Tr::tr("This trace has no events with a duration."),
           .mindSpore = noCalls,
           .armNn = noInferences}}},
        {SingleCalls, {{noCalls}}},
        {Operators,
         {{.general = noOperators,
           .mindSpore = Tr::tr("This profile has no operators. MindSpore records them with Profiler(op_time=True)."),
           .armNn = noInferences},
          forOperators}},
        {OperatorCalls, {{.general = noOperators, .mindSpore = noCalls, .armNn = noInferences}, forOperators}},
        {DeviceWork,
         {{.general = Tr::tr("This profile has no device work."),
           .mindSpore = Tr::tr("This profile has no device work. MindSpore records it on Ascend and GPU with "
                               "Profiler(op_time=True).")},
          Tr::tr("PyTorch records it with activities=[ProfilerActivity.%1].").arg(isAscend ? "NPU" : "CUDA")}},
        {Steps,
         {{.general = Tr::tr("This profile marks no steps. %1 To use any repeated range as the step, set the run "
                             "setting step_pattern.")
                          .arg(howToMarkSteps(rank))
                          .simplified(),
           .armNn = noInferences}}},
        {StepMarks, {{rank.format == "oplens-agent" ? howToMarkSteps(rank) : Phrase()}}},
        {Shapes,
         {{.general = Tr::tr("No shapes were recorded."),
           .mindSpore = Tr::tr("No shapes were recorded. They are in framework_raw_<rank>.csv, which MindSpore "
                               "writes on Ascend.")},
          forShapes}},
        {Flops,
         {{Tr::tr("No operator has known FLOPs. They are worked out from the shapes of the inputs.")}, forShapes}},
        {Providers, {{Tr::tr("Only ONNX Runtime and Arm NN record which provider ran an operator.")}}},
        {Scopes, {{Tr::tr("Only MindSpore puts scopes in its operators' names.")}}},
        {Modules,
         {{Tr::tr("This profile names no modules.")},
          Tr::tr("PyTorch records them with with_stack=True; without that, group by annotation.")}},
        {Annotations,
         {{Tr::tr("No operator lies in a named range.")},
          Tr::tr("PyTorch records the ranges of torch.profiler.record_function.")}},
        {Frames,
         {{Tr::tr("This profile has no Python frames.")}, Tr::tr("PyTorch records them with with_stack=True.")}},
        {Counters,
         {{.general = Tr::tr("This profile has no counters."),
           .armNn = Tr::tr("This Arm NN job sent no counter directory.")},
          Tr::tr("PyTorch records memory counters with profile_memory=True.")}},
        {CounterSamples,
         {{.armNn = Tr::tr("Arm NN samples its counters only for a server, and never in file-only mode.")}}},
        {Allocations,
         {{.general = Tr::tr("This profile has no allocations."),
           .mindSpore =
               Tr::tr("This profile has no allocations. MindSpore records them with Profiler(profile_memory=True).")},
          Tr::tr("PyTorch records them with profile_memory=True.")}},
        {Collectives,
         {{.general = Tr::tr("This profile has no collectives."),
           .mindSpore = Tr::tr("This profile has no collectives. MindSpore records those of a distributed job with "
                               "Profiler(profile_communication=True).")},
          isAscend ? Tr::tr("PyTorch records HCCL's collectives with ProfilerActivity.NPU.")
                   : Tr::tr("PyTorch records gloo's collectives with ProfilerActivity.CPU, and NCCL's and RCCL's with "
                            "ProfilerActivity.CUDA.")}},
        {CollectiveSizes,
         {{.general = Tr::tr("No sizes were recorded."),
           .pyTorch = Tr::tr("No sizes were recorded; PyTorch records them with record_shapes=True.")}}},
        {GraphCapture,
         {{rank.format == "nsys"
               ? Tr::tr("Graphs were replayed, so their kernels have no operator. Record from before the capture, with "
                        "--cuda-graph-trace=node.")
               : Tr::tr("Graphs were replayed, so their kernels have no operator. Record the capture too, into the "
                        "folder capture_traces beside this trace: vLLM does it with capture_torch_profiler in its "
                        "profiler config, and SGLang with --enable-profile-cuda-graph and "
                        "SGLANG_GRAPH_BATCH_CAPTURE=1. The run setting graph_capture can name another place.")}}},
        {ServingSteps,
         {{Tr::tr("This profile has no steps of an LLM server. vLLM, SGLang and ATOM mark them in PyTorch's trace, and "
                  "TensorRT-LLM for Nsight Systems.")}}},
    };
}

} // namespace

Phrase describeMissing(Missing what, const Rank& rank)
{
    const auto [texts, hint] = explanationsFor(rank)[what];
    const bool mayBePyTorch = rank.framework == Framework::PyTorch
                           || (rank.framework == Framework::Unknown && rank.device != DeviceType::Ascend);
    return mayBePyTorch && !hint.isEmpty() ? Phrase("%1 %2").arg(texts.general, hint) : texts.in(rank.framework);
}

Phrase describeMissing(Missing what, Framework framework)
{
    Rank rank;
    rank.framework = framework;
    return describeMissing(what, rank);
}

} // namespace oplens
