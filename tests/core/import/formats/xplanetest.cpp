#include "core/model/launches.h"
#include "tests/support/ranks.h"

#include <protozero/pbf_writer.hpp>
#include <rapidcheck.h>

namespace oplens::test {
namespace xspace {

std::string number(std::uint32_t field, std::int64_t value)
{
    std::string bytes;
    protozero::pbf_writer(bytes).add_int64(field, value);
    return bytes;
}

std::string nested(std::uint32_t field, const std::string& content)
{
    std::string bytes;
    protozero::pbf_writer(bytes).add_string(field, content);
    return bytes;
}

/// Writes an XPlane, with the names after the lines as the profiler does.
class Plane {
public:
    using Stats = std::vector<std::pair<std::string, std::string>>;

    /// Times are in ns from the line's start.
    std::string event(const std::string& name, std::int64_t start, std::int64_t duration, const Stats& stats = {})
    {
        std::string event = number(1, idOf(4, name)) + number(2, start * 1000) + number(3, duration * 1000);
        for (const auto& [key, value] : stats)
            event += nested(4, number(1, idOf(5, key)) + number(7, idOf(5, value)));
        return nested(4, event);
    }

    void addLine(const std::string& name, const std::string& events)
    {
        m_lines += nested(3, number(1, std::ssize(m_lines)) + nested(2, name) + number(3, 100) + events);
    }

    void addProgram(const std::string& name, const std::string& hlo)
    {
        idOf(4, name, nested(5, number(1, idOf(5, "Hlo Proto")) + nested(6, hlo)));
    }
    /// A TPU operator, whose name is its instruction. `more` is further fields of its metadata.
    void addOperator(const std::string& instruction, const Stats& stats, const std::string& more = {})
    {
        std::string fields = nested(4, instruction.substr(1, instruction.find(' ') - 1)) + more;
        for (const auto& [key, value] : stats)
            fields += nested(5, number(1, idOf(5, key)) + nested(5, value));
        idOf(4, instruction, fields);
    }
    /// The metadata's field that says how many bytes are read in each memory space.
    std::string breakdown(std::int64_t hbm, std::int64_t onChip)
    {
        const auto access = [](int space, std::int64_t bytes) {
            return nested(1, number(1, 1) + number(2, space) + number(3, bytes));
        };
        return nested(5, number(1, idOf(5, "memory_access_breakdown")) + nested(6, access(1, hbm) + access(3, onChip)));
    }
    void addStat(const std::string& name, std::int64_t value)
    {
        m_lines += nested(6, number(1, idOf(5, name)) + number(3, value));
    }
    std::string named(const std::string& name) const { return nested(1, nested(2, name) + m_lines + m_names); }

private:
    std::int64_t idOf(std::uint32_t map, const std::string& name, const std::string& more = {})
    {
        const auto [entry, isNew] = m_ids.try_emplace({map, name}, std::ssize(m_ids) + 1);
        if (isNew)
            m_names += nested(map, number(1, entry->second) + nested(2, nested(2, name) + more));
        return entry->second;
    }

    std::string m_lines;
    std::string m_names;
    std::map<std::pair<std::uint32_t, std::string>, std::int64_t> m_ids;
};

std::string instruction(int id, const std::string& name, const std::string& opcode, int rows, int columns,
                        const std::string& more = {})
{
    return nested(2, nested(1, name) + nested(2, opcode)
                         + nested(3, number(2, 11) + number(3, rows) + number(3, columns)) + number(35, id) + more);
}

/// One step on a GPU: tanh(2x3 by 3x4) as a fusion of two kernels, an operator of another module, and a copy.
QByteArray capture()
{
    const std::string parameters = instruction(1, "a", "parameter", 2, 3) + instruction(2, "b", "parameter", 3, 4);
    const std::string operands = number(36, 1) + number(36, 2);
    Plane metadata;
    metadata.addProgram(
        "jit_f(7)", nested(1, nested(3, number(5, 1) + parameters
                                            + instruction(3, "d", "dot", 2, 4, operands + nested(30, number(1, 1)))
                                            + instruction(4, "t", "tanh", 2, 4, number(36, 3)))
                                  + nested(3, number(5, 2) + parameters
                                                  + instruction(3, "fusion.1", "fusion", 2, 4,
                                                                operands + number(38, 1)
                                                                    + nested(7, nested(2, "jit(f)/jvp(fc)/tanh"))))));

    const Plane::Stats fusion{
        {"hlo_op", "fusion.1"}, {"hlo_module", "jit_f"}, {"program_id", "7"}, {"correlation_id", "5"}};
    Plane gpu;
    std::string work = gpu.event("prepare", 50, 5, fusion);
    work += gpu.event("gemm", 60, 30, fusion);
    work += gpu.event("other", 90, 4, {{"hlo_op", "fusion.1"}, {"hlo_module", "jit_g"}});
    work += gpu.event("MemcpyD2H", 95, 2, {{"memcpy_details", "size:32"}});
    gpu.addLine("Stream #1", work);
    gpu.addLine("XLA Ops", gpu.event("fusion.1", 50, 40, fusion));

    Plane host;
    std::string calls = host.event("train", 0, 200, {{"step_num", "3"}});
    calls += host.event("cuLaunchKernel", 10, 5, fusion);
    calls += host.event("model/dense/Relu:Relu", 20, 6, {{"shape", "(float[2,4])"}});
    calls += host.event("MemoryAllocation", 30, 0, {{"allocator_name", "GPU_0_bfc"}, {"bytes_allocated", "64"}});
    host.addLine("python", calls);

    Plane environment;
    environment.addStat("profile_start_time", 1'700'000'000'000'000'000);
    return QByteArray::fromStdString(metadata.named("/host:metadata") + gpu.named("/device:GPU:0")
                                     + host.named("/host:CPU") + environment.named("Task Environment"));
}

/// One run of a program on each of two chips of 2 TFLOP/s and 100 GB/s, which a pool's thread starts for the main one.
QByteArray tpuCapture(bool hostMarksSteps)
{
    std::string planes;
    for (const std::string chip : {"0", "1"}) {
        Plane tpu;
        std::string work;
        const auto run = [&](const std::string& text, int start, int duration, const std::string& category,
                             Plane::Stats stats = {}, const std::string& more = {}) {
            stats.insert(stats.end(), {{"hlo_category", category}, {"program_id", "7"}});
            tpu.addOperator(text, stats, more);
            work += tpu.event(text, start, duration);
        };
        run("%while.1 = (s32[], f32[8]{0}) while((s32[], f32[8]{0}) %t), body=%b", 1000, 150, "while");
        run("%convolution_add_fusion = s32[2,4]{1,0:T(8,128)(2,1)} fusion(s8[2,3]{1,0} %a, s8[3,4]{1,0:S(1)} %b), "
            "kind=kOutput",
            1000, 100, "convolution fusion",
            {{"flops", "100000"}, {"model_flops", "200000"}, {"bytes_accessed", "90000"}}, tpu.breakdown(1000, 89000));
        run("%fusion.2 = f32[8]{0} fusion(f32[8]{0} %c), kind=kLoop", 1100, 50, "loop fusion",
            {{"flops", "500"}, {"model_flops", "0"}, {"bytes_accessed", "4000"}});
        run("%fusion.3 = f32[4]{0} fusion(f32[8]{0} %d), calls=%all-reduce-scatter.3", 1150, 30,
            "all-reduce-scatter fusion", {{"flops", "8"}, {"bytes_accessed", "48"}});
        run("%copy-start = (f32[8]{0}, u32[]) copy-start(f32[8]{0:S(5)} %e)", 1180, 1, "copy-start",
            {{"bytes_accessed", "32"}});
        run("%copy-done = f32[8]{0} copy-done((f32[8]{0}, u32[]) %copy-start)", 1181, 12, "copy-done",
            {{"bytes_accessed", "32"}});
        run("%send.1 = token[] send(f32[8]{0} %f), is_host_transfer=true", 1193, 7, "host send");
        tpu.addLine("XLA Ops", work);
        tpu.addLine("XLA Modules", tpu.event("jit_f(7)", 1000, 200, {{"_ct", "12"}, {"_c", chip}}));
        tpu.addLine("Async XLA Ops", tpu.event("transfer", 1180, 500));
        tpu.addLine("Steps", tpu.event("41", 1000, 200));
        tpu.addStat("peak_teraflops_per_second", 2);
        tpu.addStat("peak_hbm_bw_gigabytes_per_second", 100);
        planes += tpu.named("/device:TPU:" + chip);
    }
    Plane host;
    std::string calls = host.event("Execute", 10, 5, {{"_pt", "5"}, {"_p", "1"}});
    if (hostMarksSteps)
        calls += host.event("train", 0, 50, {{"step_num", "3"}});
    host.addLine("main", calls);
    calls = host.event("Scheduled Execute", 100, 50, {{"_ct", "5"}, {"_c", "1"}});
    calls += host.event("DoEnqueueProgram", 110, 5, {{"_pt", "12"}, {"_p", "0"}});
    calls += host.event("DoEnqueueProgram", 120, 5, {{"_pt", "12"}, {"_p", "1"}});
    host.addLine("pool", calls);
    return QByteArray::fromStdString(planes + host.named("/host:CPU"));
}

} // namespace xspace

class XPlaneTest : public QObject {
    Q_OBJECT

    Sandbox m_sandbox;

private slots:
    void eventsGetTheirMeaning()
    {
        const QString path = m_sandbox.write("host.xplane.pb", xspace::capture());
        QCOMPARE(m_sandbox.rows(path, "summary", "format,framework,device,slices"), "xplane XLA GPU 8");
        QCOMPARE(m_sandbox.rows(path, "step_trace", "step"), "3");
        QCOMPARE(m_sandbox.rows(path, "step_trace", "start_ns,duration_ns,device_busy_ns"),
                 "1700000000000000100 200 41");
        QCOMPARE(m_sandbox.rows(path, "kernels", "name,total_ns"), "gemm 30 | prepare 5 | other 4 | MemcpyD2H 2");
        QCOMPARE(m_sandbox.rows(path, "counters", "name,max", {.limit = 1}), "GPU_0_bfc memory allocated 64");
        QCOMPARE(m_sandbox.warnings(path), "");

        const auto rank = loadRank(path);
        QCOMPARE(operatorsOf(*rank),
                 "jit_f/fusion.1 fusion matmul 0 0 dot+tanh | jit_f/fusion.1 fusion matmul 56 104 dot+tanh | "
                 "jit_g/fusion.1 fusion other - - | model/dense/Relu Relu elementwise 8 64");
        const auto arguments = rank->trace->arguments(3);
        QCOMPARE(arguments->size(), 1U);
        QCOMPARE(arguments->front().name + '=' + arguments->front().value, "memcpy_details=size:32");
    }

    void aTpusCategoriesAndFiguresAreTaken()
    {
        const QString path = m_sandbox.write("tpu.xplane.pb", xspace::tpuCapture(false));
        QCOMPARE(m_sandbox.rows(path, "kernels", "name,class,kernel_class,total_ns"),
                 "convolution_add_fusion compute gemm 200 | fusion.2 compute elementwise 100 | "
                 "fusion.3 communication communication 60 | copy-done memory copy 24 | send.1 memory copy 14 | "
                 "copy-start memory copy 2");
        QCOMPARE(m_sandbox.rows(path, "operators", "type,class,side,count,flops,bytes", {.limit = 4}),
                 "fusion matmul tpu 2 400000 180000 | fusion elementwise tpu 2 1000 8000 | "
                 "reduce-scatter collective tpu 2 16 96 | copy-done copy tpu 2 - 64");
        QCOMPARE(m_sandbox.rows(path, "operators", "shape", {.limit = 1}), "[[2, 3], [3, 4]]");
        QCOMPARE(
            m_sandbox.rows(path, "operators", "bytes", {.groupBy = "class", .filters = {*Filter::parse("name=copy")}}),
            "64");
        // The product runs at twice the recorded peak, and reads little of HBM. The loop moves 80 GB/s.
        QCOMPARE(m_sandbox.rows(path, "roofline", "bytes,roof_flops_per_s,roof_percent,bound"),
                 "2000 4000000000000 50 compute | 8000 12500000000 80 memory");
    }

    void aTpusWorkBelongsToTheCallThatStartedIt()
    {
        const auto rank = loadRank(m_sandbox.write("tpu.xplane.pb", xspace::tpuCapture(true)));
        const auto& work = rank->trace->derived<Launches>().work();
        QCOMPARE(work.size(), 12U);
        for (const Launches::Work& piece : work)
            QCOMPARE(piece.launch == noSlice ? "" : toQString(rank->trace->name(piece.launch)), "Execute");
    }

    void aDevicesStepsCountWhereTheHostHasNone()
    {
        QCOMPARE(m_sandbox.rows(m_sandbox.write("a.xplane.pb", xspace::tpuCapture(false)), "step_trace", "step"), "41");
        QCOMPARE(m_sandbox.rows(m_sandbox.write("b.xplane.pb", xspace::tpuCapture(true)), "step_trace", "step"), "3");
    }

    void tensorFlowsJsonHasOperatorsAndDeviceSteps()
    {
        const auto named = [](const char* subject, int pid, const QByteArray& name) -> QByteArray {
            return "{\"ph\": \"M\", \"tid\": 1, \"pid\": " + QByteArray::number(pid) + ", \"name\": \"" + subject
                 + "\", \"args\": {\"name\": \"" + name + "\"}}";
        };
        const QString path = m_sandbox.write(
            "tf.trace.json",
            traceOf({named("process_name", 1, "/host:CPU"), named("process_name", 2, "/device:GPU:0"),
                     named("thread_name", 2, "Steps"), slice("", "train 8", 1, 50, "\"group_id\": \"0\"", 2),
                     slice("", "MatMul", 5, 9, "\"long_name\": \"model/dense/MatMul:MatMul\""),
                     slice("", "Prefetch", 20, 4, "\"long_name\": \"Iterator::Prefetch\"")}));
        QCOMPARE(m_sandbox.rows(path, "operators", "name,type,class"), "model/dense/MatMul MatMul matmul");
        QCOMPARE(m_sandbox.rows(path, "step_trace", "step,duration_ns"), "8 50000");
    }

    void aLogDirectoryIsOneRunWithARankForEachHost()
    {
        const QByteArray json = traceOf({slice("", "repeated", 1, 1)});
        for (const QString folder : {"logs/plugins/profile/2026_01_02_03_04_05/", "loose/"}) {
            m_sandbox.write(folder + "a.xplane.pb", xspace::capture());
            m_sandbox.write(folder + "a.trace.json", json);
        }
        m_sandbox.write("logs/plugins/profile/2026_01_02_03_04_05/b.xplane.pb", xspace::capture());
        QCOMPARE(m_sandbox.rows(m_sandbox.path("logs"), "summary", "rank,format"), "0 xplane | 1 xplane");
        QCOMPARE(m_sandbox.rows(m_sandbox.path("loose"), "summary", "format"), "xplane");
    }

    void theJsonAloneHasOperatorsAndSteps()
    {
        const QString path = m_sandbox.write(
            "alone.trace.json",
            traceOf({"{\"ph\": \"M\", \"pid\": 1, \"name\": \"process_name\", \"args\": {\"name\": \"/host:CPU\"}}",
                     slice("", "train", 1, 50, "\"step_num\": \"0\""), slice("", "$a.py:1 f", 2, 40),
                     slice("", "add_tanh_fusion.1", 5, 9, "\"hlo_op\": \"add_tanh_fusion.1\"", 1, 2), "{}"}));
        QCOMPARE(m_sandbox.rows(path, "summary", "framework,device,steps"), "XLA CPU 1");
        QCOMPARE(operatorsOf(*loadRank(path)), "add_tanh_fusion.1 fusion elementwise - - add+tanh");
    }

    void stepsTakeTheirPhasesFromSourceScopes()
    {
        const auto op = [](const QByteArray& name, int start, int duration, const QByteArray& scope) {
            return slice("", name, start, duration, "\"hlo_op\": \"" + name + "\", \"tf_op\": \"" + scope + '"', 1, 2);
        };
        const QString path = m_sandbox.write(
            "phases.trace.json",
            traceOf({"{\"ph\": \"M\", \"pid\": 1, \"name\": \"process_name\", \"args\": {\"name\": \"/host:CPU\"}}",
                     slice("", "train", 1, 50, "\"step_num\": \"0\""), op("dot.1", 5, 9, "jit(f)/jvp(fc)/dot"),
                     op("dot.2", 15, 20, "jit(f)/transpose(jvp(fc))/dot"), op("add.3", 40, 4, "jit(f)/adam/add")}));
        QCOMPARE(m_sandbox.rows(path, "step_trace", "forward_ns,backward_ns,optimizer_ns,other_ns"),
                 "9000 20000 4000 17000");
        for (const char* analyser : {"roofline", "memory", "collectives", "counters", "kernels"}) {
            const QString refusal = m_sandbox.ask(path, analyser).error().message;
            QVERIFY2(!refusal.contains("PyTorch"), qPrintable(refusal));
        }
    }

    void everyCutGivesAWarningOrAnErrorWithItsPlace()
    {
        const QByteArray whole = xspace::capture();
        std::int64_t slices = 0;
        int unnoticed = 0;
        for (qsizetype size = 1; size < whole.size(); ++size) {
            const auto rank = loadRank(m_sandbox.write("cut.xplane.pb", whole.first(size)));
            if (!rank) {
                QCOMPARE(slices, 0);
                unnoticed += rank.error().message.contains("byte") ? 0 : 1;
                continue;
            }
            QVERIFY(rank->trace->sliceCount() >= slices);
            slices = rank->trace->sliceCount();
            unnoticed += rank->warnings.all().empty() ? 1 : 0;
        }
        QCOMPARE(slices, 8);
        QCOMPARE(unnoticed, 3); // A cut between two planes leaves a valid file.
    }

    void anyDamageIsSurvived()
    {
        const std::array captures{xspace::capture(), xspace::tpuCapture(true)};
        QVERIFY(rc::check([&] {
            const QByteArray whole = *rc::gen::elementOf(captures);
            QByteArray damaged = whole;
            for (int edit = 0; edit < 3; ++edit)
                damaged[*rc::gen::resize(100, rc::gen::inRange<qsizetype>(0, whole.size()))] =
                    *rc::gen::resize(100, rc::gen::arbitrary<char>());
            const QString path = m_sandbox.write("damaged.xplane.pb", damaged);
            const auto rank = loadRank(path);
            RC_ASSERT(rank || rank.error().message.contains(path));
            if (rank)
                forEachOperator(*rank, [&](SliceId slice, const OpFacts& facts) {
                    RC_ASSERT(rank->trace->duration(slice) >= 0 && facts.flops.value_or(0) >= 0
                              && rank->trace->arguments(slice));
                });
        }));
    }
};

static const Suite<XPlaneTest> xPlaneSuite;

} // namespace oplens::test

#include "xplanetest.moc"
