#include "tests/support/smallmodel.h"

namespace oplens::test {

/// The tables that are worked out from another table of their analyser.
class DerivedTest : public QObject {
    Q_OBJECT

    static QString writeJson(const Sandbox& sandbox, const QString& name, QByteArray content)
    {
        sandbox.write(name, content.replace('\'', '"'));
        return sandbox.path();
    }

private slots:
    void stepsAreSummedUp()
    {
        QByteArrayList events;
        for (int number = 1, start = 0; const int length : {100, 120, 900, 125, 130}) {
            events << slice("user_annotation", "ProfilerStep#" + QByteArray::number(number++), start, length)
                   << slice("cpu_op", "aten::mm", start + 10, length - 20);
            start += length;
        }
        Sandbox sandbox;
        const QString trace = sandbox.write("t.json", traceOf(events));
        const auto summary = [&](const QString& columns, const Scope& scope = {}) {
            return sandbox.rows(trace, "step_trace", columns, {.table = "summary"}, scope);
        };
        QCOMPARE(summary("typical,steps,period_ns,p5_ns,p95_ns,outliers"), "true 5 125000 100000 900000 1");
        QCOMPARE(summary("iterations_per_s,samples_per_s,span_ns,warm_up_ns,waiting_ns"), "8000 - 1375000 0 0");
        QCOMPARE(summary("steps,period_ns,outliers", ofSteps(1, 2)), "2 110000 0");
        QVERIFY(sandbox.services().config.set("batch_size", "32", sandbox.open(trace).value()->run().location));
        QCOMPARE(summary("samples_per_s"), "256000");
    }

    void devicesAreSummedUp()
    {
        // Both have a span of 100 µs. One computes for 60 of them, and the other for 20, with 10 of 30 hidden.
        Sandbox sandbox;
        const QString trace = sandbox.write(
            "t.json", traceOf({slice("user_annotation", "ProfilerStep#1", 0, 100, {}, 9),
                               slice("kernel", "gemm", 10, 60, {}, 0, 7), slice("kernel", "gemm", 10, 20, {}, 1, 7),
                               slice("kernel", "ncclDevKernel_AllReduce", 20, 30, {}, 1, 8)}));
        const auto total = [&](const QString& columns) {
            return sandbox.rows(trace, "device_time", columns, {.table = "total"});
        };
        QCOMPARE(total("count,mean_span_ns,idle_ns"), "2 100000 100000");
        QCOMPARE(total("compute_percent,communication_percent,memory_percent,idle_percent,busy_percent"),
                 "40 10 0 50 50");
        QVERIFY(total("overlap_percent").startsWith("33.33"));
    }

    void sumsAreDividedByTheCalls()
    {
        // Twice 1000×3000 by 3000×2000, in two bytes, each with a kernel of 150 µs.
        Sandbox sandbox;
        const QString trace = sandbox.write("t.json", smallModel());
        const Query ofProducts{.table = "per_call", .filters = {{"name", Filter::In, {"aten::mm"}}}};
        QCOMPARE(sandbox.rows(trace, "operators", "count,device_ns,flops,bytes", ofProducts),
                 "2 150000 12000000000 22000000");
        QVERIFY(sandbox.rows(trace, "operators", "intensity", ofProducts).startsWith("545.45"));
        VERIFY_CONTAINS(sandbox.rows(trace, "operators", "name", {.table = "per_cal"}), "Did you mean: per_call");
    }

    void scopesKeepOnlyWhatHasFlops()
    {
        Sandbox sandbox;
        sandbox.write("aicore_intermediate_0_detail.csv",
                      "full_op_name,execution_time,execution_frequency\n"
                      "net/a/MatMul-op1,3,1\nnet/Conv2D-op2,1,1\nnet/Cast-op3,4,1\n");
        sandbox.write("flops_0.txt",
                      "op_full_name, MFLOPs(10^6), GFLOPS(10^9)\nnet/a/MatMul-op1, 6, 2\nnet/Conv2D-op2, 2, 2\n");
        QCOMPARE(sandbox.rows(sandbox.path(), "scopes", "name,flops,percent,flops_per_s",
                              {.table = "flops", .sort = Sort{"name", true}}),
                 "Conv2D-op2 2000000 25 2000000000 | MatMul-op1 6000000 75 2000000000 | a 6000000 75 2000000000 | "
                 "net 8000000 100 1000000000");
    }

    void whatLiesInScopesOfOneNameGoesUnderTheLargest()
    {
        Sandbox sandbox;
        sandbox.write("flops_summary_0.json", "{}");
        const QString folder =
            writeJson(sandbox, "flops_scope_0.json",
                      "{'data': {'nodes': [], 'links': [{'source': 'Total', 'target': 'a', 'value': 1}, {'source': "
                      "'Total', 'target': 'b', 'value': 3}, "
                      "{'source': 'a', 'target': 'fc', 'value': 1}, {'source': 'b', 'target': 'fc', 'value': 3}, "
                      "{'source': 'fc', 'target': 'op', 'value': 2}]}, 'max_scope_num': 3}");
        QCOMPARE(sandbox.rows(folder, "flops", "parent,name,flops,percent", {.table = "tree"}),
                 "- a 1000000 25 | - b 3000000 75 | 0 fc 1000000 25 | 1 fc 3000000 75 | 3 op 2000000 50");
    }

    void callsAreSummedByTypeOperatorAndShape()
    {
        const auto call = [](const char* name, int time, const char* shape) {
            return QString("{'op_type': 'Add', 'op_name': '%1', 'dur': %2, 'shape_info': [%3]}")
                .arg(name)
                .arg(time)
                .arg(shape)
                .toUtf8();
        };
        Sandbox sandbox;
        const QString folder = writeJson(sandbox, "dynamic_shape_info_0.json",
                                         "{'operator': {'1': [" + call("a", 8, "[8, 2]") + ", " + call("b", 2, "")
                                             + "], '2': [" + call("a", 4, "[2]") + ", " + call("b", 6, "[2]") + "]}}");
        const auto rows = [&](const QString& table, const QString& columns, const QStringList& nodes) {
            return sandbox.rows(folder, "gpu_op_type_info", columns,
                                {.table = table, .filters = {{"node", Filter::In, nodes}}});
        };
        QCOMPARE(rows("tree", "parent,name,count,total,percent,mean,min,max,elements", {"0", "1", "2", "4"}),
                 "- Add 4 20 100 5 2 8 - | 0 a 2 12 60 6 4 8 - | 1 8×2 1 8 40 8 8 8 16 | 3 (no shape) 1 2 10 2 2 2 -");
        QCOMPARE(rows("by_step", "step,count,mean", {"3"}), "1 1 2 | 2 1 6");
        QCOMPARE(rows("by_shape", "shape,count,mean,largest", {"0"}), "(no shape) 1 2 4 | 2 2 5 6 | 8×2 1 8 2");
    }
};

static const Suite<DerivedTest> derivedSuite;

} // namespace oplens::test

#include "derivedtest.moc"
