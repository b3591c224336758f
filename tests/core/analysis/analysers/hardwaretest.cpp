#include "core/config/devicepeaks.h"
#include "tests/support/ranks.h"
#include "tests/support/samples.h"

#include <QFileInfo>

namespace oplens::test {
namespace hardware {

/// An operator's event. The lists have ' for ".
QByteArray call(const QByteArray& name, int start, int duration, const QByteArray& shapes, QByteArray types)
{
    return slice("cpu_op", name, start, duration,
                 "\"Input Dims\": " + shapes + ", \"Input type\": " + types.replace('\'', '"'));
}

/// A launch at `launch`, and its kernel.
QByteArray kernel(const QByteArray& name, int launch, int duration, const QByteArray& more = {})
{
    const QByteArray link = "\"correlation\": " + QByteArray::number(launch);
    return slice("cuda_runtime", "cudaLaunchKernel", launch, 1, link) + ",\n"
         + slice("kernel", name, launch * 1000, duration, link + more, 0, 7);
}

QByteArray onDevice(const QByteArray& device, const QByteArrayList& events)
{
    return traceOf(events, "\"deviceProperties\": [{\"id\": 0, \"name\": \"" + device + "\"}]");
}

/// 2 · 4096³ FLOPs in 4 ms, or 34 TFLOP/s.
QByteArray product(const QByteArray& device, const QByteArray& type, const QByteArray& kernelName, int time = 4000)
{
    return onDevice(device, {call("aten::mm", 10, 10, "[[4096,4096],[4096,4096]]", "['" + type + "','" + type + "']"),
                             kernel(kernelName, 12, time)});
}

} // namespace hardware

/// Current devices, and the ways in which PyTorch uses them. All figures are worked out from the shapes.
class HardwareTest : public QObject {
    Q_OBJECT

    QString rows(const QByteArray& trace, const QString& analyser, const QString& columns, const Query& query = {})
    {
        return m_sandbox.rows(m_sandbox.write(QString("%1.json").arg(++m_files), trace), analyser, columns, query);
    }
    static Query named(const QString& name, const QString& grouping = {})
    {
        return {.groupBy = grouping, .filters = {*Filter::parse("name=" + name)}};
    }
    static QString figures(const char* name, const char* shapes, QByteArray types, QByteArray values = {})
    {
        const OpCall call{name, shapes, types.replace('\'', '"').data(), values.replace('\'', '"').data()};
        const OpFacts facts = OpParserFactories::builtIn().of(Framework::PyTorch).describe(call, DeviceType::Gpu);
        return figuresOf(facts) + ' ' + toQString(facts.precision);
    }

    Sandbox m_sandbox;
    int m_files = 0;

private slots:
    void recordedNamesChooseTheirPeaks()
    {
        const auto peaksOf = [](const QString& name, const QString& precision = "bf16") {
            const auto peaks = DevicePeaks::find({}, name);
            return peaks ? QString("%1 %2").arg(peaks->teraflops.value(precision)).arg(peaks->gigabytesPerSecond) : "-";
        };
        const QMap<QString, QString> expected{{"NVIDIA B200", "2250 8000"},
                                              {"NVIDIA GB200", "2500 8000"},
                                              {"NVIDIA B300 SXM6 AC", "2250 8000"},
                                              {"NVIDIA GH200 480GB", "989 4000"},
                                              {"NVIDIA GH200 144G HBM3e", "989 4900"},
                                              {"NVIDIA H200", "989 4800"},
                                              {"NVIDIA H200 NVL", "835 4800"},
                                              {"NVIDIA H100 NVL", "835 3900"},
                                              {"NVIDIA H800", "989 3350"},
                                              {"NVIDIA H800 PCIe", "756 2000"},
                                              {"NVIDIA H20", "148 4000"},
                                              {"NVIDIA H20-3e", "148 4800"},
                                              {"NVIDIA A800-SXM4-80GB", "312 2039"},
                                              {"NVIDIA A800 80GB PCIe", "312 1935"},
                                              {"NVIDIA A10G", "70 600"},
                                              {"Tesla V100S-PCIE-32GB", "0 1134"},
                                              {"NVIDIA GeForce RTX 4090", "165.2 1008"},
                                              {"NVIDIA GeForce RTX 5090", "209.5 1792"},
                                              {"NVIDIA GeForce RTX 4090 Laptop GPU", "-"},
                                              {"AMD Instinct MI250X/MI250", "191.5 1638"},
                                              {"AMD Instinct MI250", "181 1600"},
                                              {"AMD Instinct MI300X VF", "1300 5300"},
                                              {"AMD Instinct MI325X", "1300 6000"},
                                              {"AMD Instinct MI355X", "2500 8000"},
                                              {"AMD Radeon Graphics", "-"}};
        for (const auto& [name, peaks] : expected.asKeyValueRange())
            QCOMPARE(name + ' ' + peaksOf(name), name + ' ' + peaks);
        QCOMPARE(peaksOf("NVIDIA GB300", "fp4"), "15000 8000");
        QCOMPARE(peaksOf("NVIDIA GB300", "int8"), "165 8000");
    }

    void theKernelChoosesTheRoof()
    {
        using hardware::product;
        const auto roof = [this](const QByteArray& trace) {
            return rows(trace, "roofline", "precision,roof_flops_per_s");
        };
        const QByteArray h100 = "NVIDIA H100 80GB HBM3";
        QCOMPARE(roof(product(h100, "float", "sm80_xmma_gemm_f32f32_f32f32_f32_tn_ffma")), "fp32 67000000000000");
        QCOMPARE(roof(product(h100, "float", "sm90_xmma_gemm_f32f32_tf32f32_f32_tn")), "tf32 494500000000000");
        QCOMPARE(roof(product(h100, "float", "unknown")), "fp32 67000000000000");
        QCOMPARE(roof(product(h100, "float", "unknown", 1000)), "tf32 494500000000000");
        QCOMPARE(roof(product(h100, "c10::BFloat16", "cudnn_sdpa_sm90_fprop_wgmma_f16_knob")), "bf16 989000000000000");
        const QByteArray geForce = "NVIDIA GeForce RTX 4090";
        QCOMPARE(roof(product(geForce, "c10::Half", "ampere_fp16_s16816gemm_fp16_tn")), "fp16 165200000000000");
        QCOMPARE(roof(product(geForce, "c10::Half", "ampere_h16816gemm_128x128_tn")), "fp16 330400000000000");
    }

    void autocastCountsTheInnerCall()
    {
        using namespace hardware;
        const QByteArray shapes = "[[64,32],[16,32],[]]";
        const QByteArray cast = "['c10::BFloat16','c10::BFloat16','']";
        const QByteArray trace = onDevice(
            "NVIDIA B200", {call("aten::linear", 10, 40, shapes, "['float','float','']"),
                            call("aten::copy_", 12, 8, "[[64,32],[64,32]]", "['c10::BFloat16','float']"),
                            kernel("copy", 14, 3), call("aten::linear", 25, 20, shapes, cast), kernel("gemm", 30, 5),
                            // The input is cast already, and the weight's cast is cached.
                            call("aten::linear", 60, 30, shapes, "['c10::BFloat16','float','']"),
                            call("aten::linear", 65, 20, shapes, cast), kernel("gemm", 70, 5)});
        // Each product is 2·64·32·16 FLOPs, and moves 2·(2048 + 512 + 1024) bytes.
        QCOMPARE(rows(trace, "roofline", "precision,count,total_ns,flops,bytes"), "bf16 2 10000 131072 14336");
        QCOMPARE(rows(trace, "operators", "count,flops,bytes", named("aten::linear")), "3 131072 14336");
        QCOMPARE(rows(trace, "operators", "flops,bytes", named("matmul", "class")), "131072 14336");
    }

    void aResultThatIsPassedIsOnlyWritten()
    {
        QCOMPARE(figures("aten::mm", "[[2,3],[3,4],[2,4]]", "['float','float','float']"), "matmul 48 104 float32");
        QCOMPARE(figures("aten::mm", "[[2,3],[3,4],[0]]", "['float','float','float']"), "matmul 48 104 float32");
        QCOMPARE(figures("aten::addmm", "[[4],[2,3],[3,4],[],[],[2,4]]",
                         "['float','float','float','Scalar','Scalar','float']"),
                 "matmul 48 120 float32");
        QCOMPARE(figures("aten::mul", "[[8],[8],[8]]", "['float','float','float']"), "elementwise 8 96 float32");
        QCOMPARE(figures("aten::exp", "[[8],[8]]", "['float','float']"), "elementwise 8 64 float32");
        QCOMPARE(figures("aten::gt", "[[8],[],[8]]", "['float','Scalar','bool']"), "elementwise 8 40 float32");
        QCOMPARE(figures("aten::addcmul", "[[8],[8],[8],[]]", "['float','float','float','Scalar']"),
                 "elementwise 8 128 float32");
    }

    void scaledProductsCountValuesAndStoredBytes()
    {
        // Two matrices of 32 and 64 bytes, scales of 4 and 8, and 32 results in bfloat16, which is type 15.
        QCOMPARE(figures("aten::_scaled_mm", "[[4,8],[8,8],[4],[8],[],[],[],[]]",
                         "['c10::Float4_e2m1fn_x2','c10::Float4_e2m1fn_x2','c10::Float8_e4m3fn','c10::Float8_e4m3fn',"
                         "'','','Scalar','Scalar']",
                         "['','','','','','','15','False']"),
                 "matmul 1024 172 float4");
        QCOMPARE(
            figures("aten::_scaled_mm_v2", "[[4,8],[8,8],[[1]],[],[],[[1]],[],[],[],[]]",
                    "['c10::Float8_e4m3fn','c10::Float8_e4m3fn','TensorList','','','TensorList','','','','Scalar']",
                    "['','','','','','','','','','6']"),
            "matmul 512 224 float8");
    }

    void groupedProductsCountEachRowOnce()
    {
        const auto grouped = [](const char* shapes) {
            return figures("aten::_grouped_mm", shapes, "['c10::Half','c10::Half','int']").section(' ', 1, 2);
        };
        QCOMPARE(grouped("[[6,4],[3,4,5],[3]]"), "240 240");
        QCOMPARE(grouped("[[6,4],[4,5],[3]]"), "240 280");
        QCOMPARE(grouped("[[3,6,4],[4,5],[3]]"), "240 256");
        QCOMPARE(grouped("[[3,6,4],[3,4,5]]"), "720 444");
        QCOMPARE(grouped("[[1,4],[3,4,5],[3]]"), "40 70"); // One row reads one expert.
        QCOMPARE(grouped("[[6,4],[3,7,5],[3]]"), "- -");
    }

    void collectivesGoByTheirKind()
    {
        using hardware::kernel;
        const QByteArray trace =
            traceOf({slice("cpu_op", "record_param_comms", 10, 8, R"("Collective name": "_allgather_base")"),
                     kernel("ncclDevKernel_Generic", 12, 20), slice("cpu_op", "c10d::allreduce_", 20, 10),
                     slice("cpu_op", "record_param_comms", 21, 8), kernel("ncclDevKernel_Generic", 22, 40),
                     slice("cpu_op", "record_param_comms", 30, 8), slice("user_annotation", "nccl:broadcast", 31, 6),
                     kernel("ncclDevKernel_Generic", 32, 10), slice("cpu_op", "record_param_comms", 40, 8),
                     kernel("ncclKernel_AllReduce_RING", 42, 30),
                     slice("cpu_op", "record_param_comms", 50, 2, R"("Collective name": "wait")")});
        QCOMPARE(rows(trace, "operators", "name,count,device_ns,class", {.groupBy = "type", .limit = 3}),
                 "all_reduce 2 70000 collective | all_gather 1 20000 collective | broadcast 1 10000 collective");
        QCOMPARE(rows(trace, "operators", "name,count,familiar_name", {.limit = 1}),
                 "record_param_comms 5 all_reduce, all_gather, broadcast");
        QCOMPARE(m_sandbox.rows(m_sandbox.write("t.json", trace), "calls", "name,type", {},
                                {.ranks = {}, .steps = {}, .time = {}, .search = {"gather"}}),
                 "record_param_comms all_gather");
    }

    void compiledRegionsAreAClass()
    {
        const QByteArray trace = traceOf({slice("cpu_op", "Torch-Compiled Region: 0/1", 10, 90),
                                          slice("cpu_op", "## Call CompiledFxGraph f3ab ##", 20, 30),
                                          slice("cpu_op", "TorchDynamo Cache Lookup", 1, 2)});
        QCOMPARE(rows(trace, "operators", "type,class"),
                 "Torch-Compiled Region compiled | CompiledFxGraph compiled | TorchDynamo Cache Lookup control");
    }

    void anOccupancyOfZeroWasNotRecorded()
    {
        const QByteArray trace = traceOf({hardware::kernel("a", 1, 9, R"(, "est. achieved occupancy %": 0)"),
                                          hardware::kernel("b", 3, 5, R"(, "est. achieved occupancy %": 13)")});
        QCOMPARE(rows(trace, "kernels", "occupancy_percent", {.table = "launches"}), "- | 13");
    }

    void aClassOfKernelsAndTransfersHasNoOneActivity()
    {
        const QByteArray trace =
            traceOf({hardware::kernel("cast_kernel", 1, 9), slice("gpu_memcpy", "Memcpy DtoD", 2000, 5, {}, 0, 7)});
        QCOMPARE(rows(trace, "kernels", "name,class,total_ns", {.groupBy = "class"}), "copy - 14000");
    }

    void aTraceThatChangesKeepsItsKernels()
    {
        const QString path =
            m_sandbox.write("changing.json", traceOf({hardware::kernel("a", 1, 9, R"(, "grid": [2, 1, 1])")}));
        const ProfilePtr profile = *m_sandbox.open(path);
        m_sandbox.write("changing.json", "{}");
        Task task;
        const auto answer = m_sandbox.services().analysers.run(*profile, {"kernels", {.table = "launches"}}, task);
        QCOMPARE(rowsOf(*answer, "name,total_ns,grid"), "a 9000 -");
        VERIFY_CONTAINS(answer->table->note(), "was changed or removed");
    }

    void badRulesFailOnlyWhatTheyDecide()
    {
        Sandbox sandbox;
        const QString trace = sandbox.write("t.json", threeSteps());
        QVERIFY(sandbox.services().config.set("operators.rules_file", sandbox.write("rules.ini", "version = 1\n")));
        sandbox.write("rules.ini", "version = 1\n[x]\nflops = sise(in0)\n");
        for (const char* analyser : {"summary", "step_trace", "step_costs", "device_time", "idle_time", "kernels"})
            QVERIFY2(sandbox.ask(trace, analyser), analyser);
        for (const char* analyser : {"operators", "calls", "roofline"})
            VERIFY_CONTAINS(sandbox.rows(trace, analyser, "name"), "rules.ini, line 3");
        sandbox.write("rules.ini", "version = 1\n");
        QVERIFY(sandbox.ask(trace, "operators"));
    }

    void npuConvolutionsTakeTheirStridesFromTheirKernels()
    {
        const auto folder = [this](const QString& name, bool hasShapes) {
            const auto host = [](const char* op, int start, const QByteArray& shapes) -> QByteArray {
                return slice("cpu_op", op, start, 10,
                             "\"Input Dims\": \"" + shapes + "\", \"Input type\": \"float;float;float\"");
            };
            const auto task = [](const char* kernel, int launch) -> QByteArray {
                const QByteArray flow =
                    R"({"cat": "async_npu", "name": "f", "tid": 1, "id": )" + QByteArray::number(launch);
                return slice("", kernel, launch + 100, 1, R"("Task Type": "AI_CORE")", 2) + ',' + flow
                     + R"(, "ph": "s", "pid": 1, "ts": )" + QByteArray::number(launch) + "}," + flow
                     + R"(, "ph": "f", "bp": "e", "pid": 2, "ts": )" + QByteArray::number(launch + 100) + '}';
            };
            const QString output = name + "_ascend_pt/ASCEND_PROFILER_OUTPUT/";
            m_sandbox.write(
                output + "trace_view.json",
                traceOf({R"({"ph": "M", "pid": 2, "name": "process_name", "args": {"name": "Ascend Hardware"}})",
                         host("aten::conv2d", 10, "2,3,8,8;4,3,3,3;4"), task("Conv2D1", 12),
                         host("aten::convolution_backward", 30, "2,4,3,3;2,3,8,8;4,3,3,3"),
                         task("Conv2DBackpropFilter2", 32)}));
            if (hasShapes)
                m_sandbox.write(output + "kernel_details.csv",
                                "Name,Type,Start Time(us),Duration(us),Output Shapes,Output Data Types,Output Formats\n"
                                "Conv2D1,Conv2D,112,1,\"2,1,4,4,16\",FLOAT,NC1HWC0\n"
                                "Conv2DBackpropFilter2,Conv2DBackpropFilter,132,1,,,\n");
            return m_sandbox.rows(m_sandbox.path(name + "_ascend_pt"), "operators", "name,flops");
        };
        // 2 · 108 weights, at the 32 positions that the kernel shows, or else at the 18 of the gradient.
        QCOMPARE(folder("shapes", true), "aten::conv2d 6912 | aten::convolution_backward 3888");
        QCOMPARE(folder("none", false), "aten::conv2d 3888 | aten::convolution_backward 3888");
    }

    void alexNetOnAnNpuHasItsPublishedFlops()
    {
        NEED_SAMPLE("mindspore/torch_npu_level1");
        // Its five layers have 655,566,528 multiplications for each of 32 images, and the first 70,276,800 of them.
        const QString profile = sample("mindspore/torch_npu_level1");
        QCOMPARE(m_sandbox.rows(profile, "operators", "flops", named("aten::conv2d")), "41956257792");
        QCOMPARE(m_sandbox.rows(profile, "operators", "flops", named("aten::convolution_backward")), "79414800384");
    }

    void noRealSampleIsOverItsRoof_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name :
             {"pytorch/b200_vllm_eager.json.gz", "pytorch/compiled_triton.json.gz", "pytorch/h100_bert.json.gz",
              "pytorch/h100_late_start.json.gz", "pytorch/mi300_bert.json.gz", "pytorch/mi300_host_ahead.json.gz",
              "jax/tpu_v6e_offload.xplane.pb"})
            QTest::newRow(name) << name;
    }
    void noRealSampleIsOverItsRoof()
    {
        QFETCH(const QString, name);
        NEED_SAMPLE(name);
        const double highest =
            m_sandbox.rows(sample(name), "roofline", "roof_percent", {.sort = Sort{"roof_percent"}, .limit = 1})
                .toDouble();
        QVERIFY(highest > 10 && highest <= 100);
    }
};

static const Suite<HardwareTest> hardwareSuite;

} // namespace oplens::test

#include "hardwaretest.moc"
