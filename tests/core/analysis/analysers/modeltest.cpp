#include "core/config/devicepeaks.h"
#include "tests/support/smallmodel.h"

namespace oplens::test {

/// `modules`, `roofline`, `memory` and the groupings of `operators`, against figures worked out from smallModel().
class ModelTest : public QObject {
    Q_OBJECT

    QString rows(const QString& analyser, const QString& columns, const Query& query = {}, const Scope& scope = {})
    {
        return m_sandbox->rows(m_trace, analyser, columns, query, scope);
    }

    std::unique_ptr<Sandbox> m_sandbox;
    QString m_trace;

private slots:
    void init()
    {
        m_sandbox = std::make_unique<Sandbox>();
        m_trace = m_sandbox->write("model.json", smallModel());
    }

    void backwardWorkIsChargedToTheForwardModule()
    {
        QCOMPARE(rows("modules",
                      "path,parent,count,total_ns,forward_ns,backward_ns,device_forward_ns,device_backward_ns", {},
                      ofSteps(1, 1)),
                 "Net_0 - 1 400000 230000 190000 120000 150000 | Net_0/Linear_0 Net_0 1 200000 170000 190000 100000 "
                 "150000 | Net_0/ReLU_0 Net_0 1 100000 60000 0 20000 0");
        QCOMPARE(rows("modules", "name,device_ns", {.groupBy = "module"}),
                 "Net_0 540000 | Linear_0 500000 | ReLU_0 40000");
        QCOMPARE(rows("modules", "name,device_ns", {.groupBy = "annotation"}),
                 "encoder 500000 | (no annotation) 40000");
        QCOMPARE(rows("modules", "name,device_ns", {.groupBy = "source"}),
                 "model.py(20): forward 540000 | train.py(9): main 0");
    }

    void everyGroupingKeepsTheSums()
    {
        QCOMPARE(rows("operators", "name,count,total_ns,device_ns,flops", {.groupBy = "module"}),
                 "Net_0/Linear_0 4 760000 500000 48000000000 | Net_0/ReLU_0 2 140000 40000 6000000");
        QCOMPARE(rows("operators", "name,device_ns", {.groupBy = "phase"}), "backward 300000 | forward 240000");
        QCOMPARE(rows("operators", "name,count,device_ns,flops", {.groupBy = "class", .limit = 2}),
                 "matmul 4 500000 48000000000 | elementwise 2 40000 6000000");
        const auto sums = [this](const QString& grouping) {
            const TablePtr table = m_sandbox->ask(m_trace, "operators", {.groupBy = grouping})->table;
            std::pair<Nanos, Nanos> both;
            for (std::size_t row = 0; row < table->rowCount(); ++row) {
                both.first += cellOf(*table, row, u"self_ns").integer().value_or(0);
                both.second += *cellOf(*table, row, u"device_ns").integer();
            }
            return both;
        };
        for (const char* grouping : {"name", "type", "class", "shape", "module", "annotation", "source", "phase"})
            QCOMPARE(sums(grouping), (std::pair<Nanos, Nanos>(840'000, 540'000)));
        QCOMPARE(rows("operators", "name", {.within = {{"module", Filter::In, {"Net_0/ReLU_0"}}}}), "aten::relu");
        QCOMPARE(rows("calls", "name", {.within = {{"class", Filter::In, {"elementwise"}}}}),
                 "aten::relu | aten::relu");
    }

    void workWithoutAnOperatorStillHasAnAnnotation()
    {
        m_trace = m_sandbox->write("graph.json",
                                   traceOf({slice("user_annotation", "decode", 10, 50),
                                            slice("cuda_runtime", "cudaGraphLaunch", 20, 5, R"("correlation": 1)"),
                                            slice("kernel", "a", 30, 7, R"("correlation": 1)", 0, 7),
                                            slice("kernel", "b", 5, 2, R"("correlation": 9)", 0, 7)}));
        QCOMPARE(rows("operators", "name,device_ns", {.groupBy = "annotation"}), "decode 7000 | (no annotation) 2000");
        QCOMPARE(rows("operators", "name,device_ns"), "(unattributed) 9000");
        QCOMPARE(rows("modules", "name,device_ns"), "decode 7000 | (no annotation) 2000");
        VERIFY_CONTAINS(rows("modules", "name", {.groupBy = "module"}), "with_stack=True");
    }

    void theRooflineCountsEachCalculationOnce()
    {
        // 2·1000·2000·3000 FLOPs in 150 and in 100 µs, against 312 TFLOP/s. ReLU moves 12 MB, against 1555 GB/s.
        QCOMPARE(rows("roofline", "name,count,total_ns,flops,bound,gain_ns"),
                 "aten::mm 2 300000 24000000000 compute 223077 | aten::linear 2 200000 24000000000 compute 123077 | "
                 "aten::relu 2 40000 6000000 memory 24566");
        const TablePtr steps = m_sandbox->ask(m_trace, "roofline", {.table = "steps"})->table;
        QCOMPARE(*cellOf(*steps, 1, u"flops").integer(), 24'003'000'000);
        QCOMPARE(*cellOf(*steps, 1, u"peak_percent").real(), 100 * 24'003e6 / 312e12 / 1e-3);
    }

    void theRooflineSaysWhatItLeavesOut()
    {
        QCOMPARE(m_sandbox->ask(m_trace, "roofline")->table->note(), "");
        // A part of a step still has the rate of the whole.
        QCOMPARE(m_sandbox->rows(m_trace, "roofline", "step,flops,known_percent", {.table = "steps"},
                                 {.ranks = {}, .steps = {}, .time = Interval{2'000'000, 2'200'000}, .search = {}}),
                 "2 24003000000 100");

        m_trace =
            m_sandbox->write("unknown.json", smallModel().replace("aten::mm", "my::op").replace("c10::Half", "?"));
        const TablePtr steps = m_sandbox->ask(m_trace, "roofline", {.table = "steps"})->table;
        QCOMPARE(*cellOf(*steps, 0, u"known_percent").real(), 100.0 * 120 / 270);
        VERIFY_CONTAINS(steps->note(), "known for 44.4 % of the computing time");
        VERIFY_CONTAINS(steps->note(), "2 of 2 operators have no arithmetic intensity");
    }

    void groupsOfBlocksShowOnlyWhatTheyShare()
    {
        QCOMPARE(rows("memory", "name,module,step,allocated_at_ns", {.table = "blocks", .limit = 2}),
                 "aten::linear Net_0/Linear_0 2 2140000 | aten::relu Net_0/ReLU_0 - -");
        QByteArray moved = smallModel();
        m_trace = m_sandbox->write("moved.json", moved.replace(moved.indexOf("ReLU_0"), 6, "GELU_0"));
        QCOMPARE(rows("memory", "name,module", {.table = "blocks", .offset = 1, .limit = 1}), "aten::relu -");
    }

    void peaksComeFromTheTableAndAnUnknownDeviceHasNone()
    {
        ConfigManager& config = m_sandbox->services().config;
        m_trace = m_sandbox->write("other.json", smallModel().replace("NVIDIA A100-SXM4-40GB", "Acme X1"));
        QCOMPARE(rows("roofline", "roof_percent,bound,flops_per_s", {.limit = 1}), "- - 80000000000000");
        QVERIFY(config.set("device_peaks.acme x1", " FP16 = 160 ; bandwidth=1e5; source=Its label; page 2"));
        QCOMPARE(rows("roofline", "roof_percent", {.limit = 1}), "50");
        QCOMPARE(rows("roofline", "source", {.table = "roofs"}), "Its label; page 2");
        QVERIFY(config.set("device_model", "t4", m_trace));
        QCOMPARE(rows("roofline", "device", {.table = "roofs", .limit = 1}), "T4");
        VERIFY_CONTAINS(config.set("device_peaks.x", "fp32=19,5; bandwidth=1").error().message, "such as 19.5");
        VERIFY_CONTAINS(config.set("device_peaks.x", "fp32=19.5").error().message, "bandwidth");

        const auto modelOf = [](const QString& name) {
            return DevicePeaks::find({}, name).value_or(DevicePeaks()).name;
        };
        QCOMPARE(modelOf("NVIDIA A100-SXM4-80GB"), "A100 80GB SXM");
        QCOMPARE(modelOf("NVIDIA H100 80GB HBM3, 79.2 GiB"), "H100 SXM");
        for (const char* other : {"NVIDIA H1000", "NVIDIA A100-SXM4-40GB MIG 1g.5gb", ""})
            QCOMPARE(modelOf(other), "");
    }

    void memoryHasItsPeakBlocksAndGrowth()
    {
        QCOMPARE(rows("memory", "device,peak_bytes,peak_at_ns,operator,step,peak_reserved_bytes"),
                 "GPU 0 6500 2340000 aten::relu 2 8000");
        QCOMPARE(rows("memory", "name,bytes,count", {.table = "blocks"}),
                 "aten::linear 4000 1 | aten::relu 2000 2 | (before the capture) 500 -");
        QCOMPARE(rows("memory", "name,bytes,freed_at_ns",
                      {.groupBy = "module", .table = "blocks", .within = {{"time_ns", Filter::In, {"1200000"}}}}),
                 "Net_0/Linear_0 4000 1700000 | (before the capture) 500 -");
        QCOMPARE(rows("memory", "name,bytes,allocated_at_ns",
                      {.groupBy = "block", .table = "blocks", .sort = Sort{"allocated_at_ns"}}),
                 "aten::relu 1000 2340000 | aten::linear 4000 2140000 | aten::relu 1000 1340000 | (before the capture) "
                 "500 -");
        QCOMPARE(rows("memory", "step,start_bytes,peak_bytes,growth_bytes", {.table = "steps"}),
                 "1 500 5500 1000 | 2 1500 6500 1000");
        QCOMPARE(rows("memory", "allocated_bytes", {.table = "curve"}, ofSteps(1, 1)), "4500 | 5500 | 1500");
        VERIFY_CONTAINS(m_sandbox->rows(m_sandbox->write("plain.json", threeSteps()), "memory", "device"),
                        "profile_memory=True");
    }

    void aUsersRuleReachesTheTables()
    {
        m_trace = m_sandbox->write("own.json", traceOf({slice("cpu_op", "my::scan", 10, 5,
                                                              R"("Input Dims": [[4, 5]], "Input type": ["float"])")}));
        QCOMPARE(rows("operators", "class,flops"), "other -");
        const QString rules = m_sandbox->write(
            "rules.ini", "version = 1\n[my::*]\ntype = Scan\nclass = reduction\nflops = 3 * size(in0)\n");
        QVERIFY(m_sandbox->services().config.set("operators.rules_file", rules));
        QCOMPARE(rows("operators", "type,class,flops"), "Scan reduction 60");
        m_sandbox->write("rules.ini", "nonsense");
        VERIFY_CONTAINS(rows("operators", "class"), "rules.ini");
    }
};

static const Suite<ModelTest> modelSuite;

} // namespace oplens::test

#include "modeltest.moc"
