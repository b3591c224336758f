#pragma once

#include "tests/support/testing.h"

namespace oplens::test {

/// An LLM server on one GPU, as PyTorch would record it. Times are microseconds. Running it without a fault tells what
/// mending that fault gains.
struct SimulatedServer {
    struct Batch {
        int decoding = 0;
        int promptTokens = 0; ///< Of one request.
        int graphSize = 0; ///< 0 launches each kernel by itself.

        int tokens() const { return decoding + promptTokens; }
    };
    struct Call {
        QByteArray name;
        QByteArray kernel;
        int time = 0;
        int width = 0; ///< Of a product's result.
        QByteArray module = {};
    };

    std::vector<Batch> batches = std::vector<Batch>(6, {8, 0, 8});
    int layers = 4;
    int launchTime = 4; ///< Of each operator on the host.
    int schedulerTime = 5;
    int expertTime = 0; ///< With it, experts take the MLP's place.
    int allReduceTime = 0;
    int slowLayer = -1;
    bool isSglang = false;
    bool isRocm = false; ///< Its launches name their kernels.
    QByteArray moreKeys = R"("deviceProperties":[{"id":0,"name":"NVIDIA H200"}])";

    std::vector<Call> model(int rows, int realRows) const
    {
        const int product = 40 + rows;
        std::vector<Call> calls{{"aten::embedding", "indexSelectSmallIndex", 6}};
        for (int layer = 0; layer < layers; ++layer) {
            const std::size_t first = calls.size();
            calls.insert(calls.end(), {{"_C::rms_norm", "rms_norm_kernel", 6},
                                       {"aten::mm", "nvjet_tst_qkv", product, 3072},
                                       {"_C::rotary_embedding", "rotary_embedding_kernel", 6},
                                       {isSglang ? "sgl_kernel::fwd" : "vllm::unified_attention", "flash_fwd_kernel",
                                        (20 + realRows) * (layer == slowLayer ? 8 : 1)},
                                       {"aten::mm", "nvjet_tst_out", product, 1024}});
            if (allReduceTime > 0)
                calls.push_back(
                    {"_C_custom_ar::all_reduce", "ncclDevKernel_AllReduce_Sum_bf16_RING_LL", allReduceTime});
            calls.push_back({"_C::rms_norm", "rms_norm_kernel", 6});
            if (expertTime > 0)
                calls.insert(calls.end(), {{"_moe_C::topk_softmax", "topkGatingSoftmax", 6},
                                           {"vllm::fused_experts", "fused_moe_kernel", expertTime}});
            else
                calls.insert(calls.end(), {{"aten::mm", "nvjet_tst_up", 2 * product, 4096},
                                           {"_C::silu_and_mul", "act_and_mul_kernel", 6},
                                           {"aten::mm", "nvjet_tst_down", product, 1024}});
            for (std::size_t place = first; place < calls.size(); ++place)
                calls[place].module = "DecoderLayer_" + QByteArray::number(layer);
        }
        calls.insert(calls.end(), {{"_C::rms_norm", "rms_norm_kernel", 6}, {"aten::mm", "nvjet_tst_head", 50, 32000}});
        return calls;
    }

    /// With the correlations from `link` on, and no kernels.
    QByteArrayList captureEvents(int size, int start = 1000, int link = 1'000'000) const
    {
        QByteArrayList events{slice("cuda_runtime", "cudaStreamBeginCapture", start + 1, 2)};
        int now = start + 5;
        QByteArray module;
        int moduleStart = 0;
        for (const Call& call : model(size, size)) {
            if (call.module != module) {
                if (!module.isEmpty())
                    events << slice("python_function", "nn.Module: " + module, moduleStart, now - moduleStart);
                module = call.module;
                moduleStart = now;
            }
            events << slice("python_function", "model.py(7): forward", now + 1, 8)
                   << launchOf(call, size, now + 2, 6, link++);
            now += 10;
        }
        return events << slice("cuda_runtime", "cudaStreamEndCapture", now, 2)
                      << slice("user_annotation", "capture_" + QByteArray::number(size) + "_FULL", start,
                               now + 3 - start);
    }

    /// `end` gets the time at which the last step is done.
    QByteArrayList events(int* end = nullptr) const
    {
        QByteArrayList events;
        int now = 10'000;
        int deviceFree = 0;
        int link = 0;
        const auto run = [&](const Call& call) {
            deviceFree = std::max(deviceFree, now);
            events << slice("kernel", call.kernel, deviceFree, call.time, R"("stream":7,)" + linkOf(link), 0, 7);
            deviceFree += call.time;
        };
        const auto runEagerly = [&](const Call& call, int rows) {
            events << launchOf(call, rows, now, launchTime, ++link);
            now += launchTime;
            run(call);
        };
        for (const Batch& batch : batches) {
            const int start = now += schedulerTime;
            if (batch.graphSize > 0) {
                events << slice("cuda_runtime", "cudaGraphLaunch", now + 1, 3, linkOf(++link));
                now += 4;
            }
            for (const Call& call : model(std::max(batch.graphSize, batch.tokens()), batch.tokens()))
                batch.graphSize > 0 ? run(call) : runEagerly(call, batch.tokens());
            runEagerly({"aten::argmax", "reduce_kernel_argmax", 6}, batch.tokens());
            events << slice("cuda_runtime", "cudaStreamSynchronize", now, deviceFree + 1 - now, linkOf(++link));
            now = deviceFree + 1;
            events << slice("user_annotation", rangeOf(batch), start, now - start);
        }
        if (end)
            *end = now;
        return events;
    }

    QByteArray trace() const { return traceOf(events(), moreKeys); }

    /// The mean step, in nanoseconds.
    Nanos meanStep() const
    {
        int end = 0;
        events(&end);
        return Nanos(end - 10'000 - schedulerTime) * 1000 / std::ssize(batches);
    }

    /// A folder with the trace, and a capture for each of its graphs.
    QString write(const Sandbox& sandbox, const QString& folder) const
    {
        for (const Batch& batch : batches) {
            if (batch.graphSize > 0)
                sandbox.write(
                    QString("%1/capture_traces/graph_capture_rank_0.%2.json").arg(folder).arg(batch.graphSize),
                    traceOf(captureEvents(batch.graphSize)));
        }
        sandbox.write(folder + "/server.json", trace());
        return sandbox.path(folder);
    }

    /// Decode steps of three sizes, a prefill and a mixed step.
    static SimulatedServer busy()
    {
        return {.batches = {{4, 0, 4}, {4, 0, 4}, {0, 512}, {5, 0, 8}, {5, 0, 8}, {5, 256}, {6, 0, 8}, {6, 0, 8}}};
    }

private:
    static QByteArray linkOf(int link) { return R"("correlation":)" + QByteArray::number(link); }

    QByteArrayList launchOf(const Call& call, int rows, int start, int duration, int link) const
    {
        const QString shapes = R"("Input Dims":[[%1,1024],[1024,%2]],"Input type":["c10::BFloat16","c10::BFloat16"])";
        return {slice("cpu_op", call.name, start, duration,
                      call.width > 0 ? shapes.arg(rows).arg(call.width).toUtf8() : QByteArray()),
                slice("cuda_runtime", "cudaLaunchKernel", start + duration - 2, 2,
                      linkOf(link) + (isRocm ? ",\"kernel\":\"" + call.kernel + '"' : QByteArray()))};
    }

    QByteArray rangeOf(const Batch& batch) const
    {
        const int prompts = batch.promptTokens > 0 ? 1 : 0;
        if (isSglang)
            return (prompts == 0 ? QString("step[DECODE bs=%1]").arg(batch.decoding)
                                 : QString("step[EXTEND bs=1 toks=%1]").arg(batch.promptTokens))
                .toUtf8();
        return QString("execute_%1_context_%2(sq%3sk%3sqsq0sqsk0)_generation_%4(sq%4sk%5sqsq0sqsk0)")
            .arg(batch.tokens())
            .arg(prompts)
            .arg(batch.promptTokens)
            .arg(batch.decoding)
            .arg(100 * batch.decoding * batch.decoding)
            .toUtf8();
    }
};

} // namespace oplens::test
