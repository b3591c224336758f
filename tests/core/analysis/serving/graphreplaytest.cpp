#include "tests/support/databases.h"
#include "tests/support/gpudatabases.h"
#include "tests/support/processes.h"
#include "tests/support/samples.h"
#include "tests/support/simulatedserver.h"

#include <QJsonObject>

namespace oplens::test {

class GraphReplayTest : public QObject {
    Q_OBJECT

    static QString operatorsOf(Sandbox& sandbox, const QString& path, const QString& grouping = "name")
    {
        return sandbox.rows(path, "operators", "name,count,device_ns,flops",
                            {.groupBy = grouping, .sort = Sort{"name"}});
    }

    /// The same steps, with each kernel launched by its operator.
    static QString eagerTwinOf(const Sandbox& sandbox, SimulatedServer server)
    {
        for (SimulatedServer::Batch& batch : server.batches)
            batch.graphSize = 0;
        return sandbox.write("eager.json", server.trace());
    }

    static QString warningOf(Sandbox& sandbox, const QString& path)
    {
        const auto warnings = sandbox.ask(path, "operators").value().warnings.all();
        return warnings.empty() ? QString() : warnings[0].code() + ' ' + warnings[0].message();
    }

    /// One launch of three kernels on two streams. The second kernel of the capture starts last.
    static QByteArrayList twoStreams(const QByteArrayList& more)
    {
        const auto link = [&](int place) { return R"("correlation":9)" + more.value(place); };
        return {slice("cuda_runtime", "cudaGraphLaunch", 900, 5, R"("correlation":9)"),
                slice("kernel", "one", 910, 10, link(0), 0, 7), slice("kernel", "two", 925, 20, link(1), 0, 8),
                slice("kernel", "three", 921, 30, link(2), 0, 7)};
    }

    static QByteArrayList captureOfThree(bool namesKernels, int start = 100, const QByteArray& prefix = "op::")
    {
        QByteArrayList events{slice("cuda_runtime", "cudaStreamBeginCapture", start, 2)};
        for (const QByteArray name : {"one", "two", "three"}) {
            start += 10;
            events << slice("cpu_op", prefix + name, start, 8)
                   << slice("cuda_runtime", "cudaLaunchKernel", start + 1, 6,
                            namesKernels ? "\"kernel\":\"" + name + '"' : "")
                   << slice("cuda_driver", "cuLaunchKernel", start + 2, 3);
        }
        return events << slice("cuda_runtime", "cudaStreamEndCapture", start + 10, 2);
    }

private slots:
    void realRecordingsMatchTheirExpectedFiles_data()
    {
        QTest::addColumn<QString>("name");
        QTest::newRow("full") << "vllm_full";
        QTest::newRow("piecewise") << "vllm_piecewise";
    }

    void realRecordingsMatchTheirExpectedFiles()
    {
        QFETCH(QString, name);
        NEED_SAMPLE("serving/" + name);
        Sandbox sandbox;
        const QJsonObject expected = readJson(sample("serving/expected/" + name + ".json"));
        const ProfilePtr profile = sandbox.open(sample("serving/" + name)).value();
        Task task;
        const auto ask = [&](const QString& type) {
            return sandbox.services().analysers.run(*profile, {type}, task).value();
        };
        const QStringList operators = rowsOf(ask("operators"), "name,device_ns").split(" | ");
        const QJsonObject times = expected["device_ns_by_operator"].toObject();
        for (const QString& key : times.keys())
            QVERIFY2(operators.contains(key + ' ' + QString::number(times[key].toInteger())), qPrintable(key));
        QVERIFY(ask("operators").warnings.all().empty());
        QCOMPARE(rowsOf(ask("step_trace"), "kind,requests,tokens"),
                 expected["kind"].toString()
                     + QString(" %1 %2").arg(expected["requests"].toInt()).arg(expected["tokens"].toInt()));

        const TablePtr layers = ask("layers").table;
        QCOMPARE(layers->rowCount(), expected["layers"].toInteger() + 1);
        Nanos total = 0;
        QString kinds;
        for (std::size_t row = 0; row < layers->rowCount(); ++row) {
            total += *cellOf(*layers, row, u"device_ns").integer();
            kinds += toQString(cellOf(*layers, row, u"kind").text());
        }
        QCOMPARE(total, expected["total_ns"].toInteger());
        QCOMPARE(kinds, QString("AB").repeated(12)); // gpt-oss alternates a sliding window with full attention.
    }

    void replayedOperatorsAreThoseOfEagerMode()
    {
        Sandbox sandbox;
        for (const bool isRocm : {false, true}) {
            const SimulatedServer server{.batches = {{4, 0, 4}, {8, 0, 8}, {8, 0, 8}}, .isRocm = isRocm};
            const QString folder = server.write(sandbox, "run");
            const QString eager = eagerTwinOf(sandbox, server);
            QCOMPARE(operatorsOf(sandbox, folder), operatorsOf(sandbox, eager));
            QCOMPARE(operatorsOf(sandbox, folder + "/server.json", "shape"), operatorsOf(sandbox, eager, "shape"));
            QCOMPARE(sandbox.rows(folder, "roofline", "name,shape,count,flops"),
                     sandbox.rows(eager, "roofline", "name,shape,count,flops"));
            QCOMPARE(sandbox.warnings(folder), "");
        }
        const QString folder = sandbox.path("run");
        // Each layer's kernels take 24 + 5 (40 + n) + 20 + n microseconds.
        VERIFY_CONTAINS(sandbox.rows(folder, "operators", "name,device_ns", {.groupBy = "module"}),
                        "DecoderLayer_3 852000");
        VERIFY_CONTAINS(sandbox.rows(folder, "operators", "name", {.groupBy = "source"}), "model.py(7): forward");
        VERIFY_CONTAINS(sandbox.rows(folder, "flame", "name", {.groupBy = "device"}), "vllm::unified_attention");
        QVERIFY(!sandbox.rows(folder, "slice_totals", "name").contains("aten::mm"));
        const auto predicted = [&](const QString& change) {
            return sandbox.rows(folder, "what_if", "predicted_ns", {.changes = {change}});
        };
        QCOMPARE(predicted("operator:vllm::unified_attention=0.5"), predicted("kernel:flash_fwd=0.5"));
        QVERIFY(predicted("module:DecoderLayer_1=0") != predicted("host=1"));
    }

    void aCaptureCanBeNamedOrLieInTheSameTrace()
    {
        Sandbox sandbox;
        const SimulatedServer server;
        const QString alone = sandbox.write("alone.json", server.trace());
        VERIFY_CONTAINS(sandbox.ask(alone, "operators")->table->note(), "capture_torch_profiler");
        QVERIFY(sandbox.services().config.set("graph_capture", sandbox.path("start.json"), alone));
        VERIFY_CONTAINS(warningOf(sandbox, alone), "start.json: there is no such file");
        sandbox.write("start.json", traceOf(server.captureEvents(8)));
        QCOMPARE(operatorsOf(sandbox, alone), operatorsOf(sandbox, eagerTwinOf(sandbox, server)));

        const QString both = sandbox.write(
            "both.json", traceOf(server.captureEvents(4) + server.captureEvents(8, 5000, 2'000'000) + server.events()));
        const Query products{.filters = {{"name", Filter::In, {"aten::mm"}}}};
        const Query ofProducts{.groupBy = "shape",
                               .filters = {{"name", Filter::Contains, {"32000"}}, {"device_ns", Filter::Above, {"0"}}}};
        QCOMPARE(sandbox.rows(both, "operators", "name,device_ns", ofProducts, ofSteps(1, 6)),
                 sandbox.rows(alone, "operators", "name,device_ns", ofProducts));
        QCOMPARE(sandbox.rows(both, "operators", "flops", products),
                 sandbox.rows(alone, "operators", "flops", products));
    }

    void capturesComeAlongInAnArchiveAndOverSsh()
    {
        Sandbox sandbox;
        const QString folder = SimulatedServer().write(sandbox, "run");
        QVERIFY(runTool("tar", {"czf", "run.tar.gz", "run"}, sandbox.path()));
        QCOMPARE(operatorsOf(sandbox, sandbox.path("run.tar.gz")), operatorsOf(sandbox, folder));
        NEED(SshServer::isInstalled(), "Needs sshd.");
        const SshServer server;
        QCOMPARE(operatorsOf(sandbox, "box:" + folder), operatorsOf(sandbox, folder));
    }

    void aCaptureThatDoesNotFitIsRefusedWithItsReason()
    {
        Sandbox sandbox;
        const QString folder = SimulatedServer().write(sandbox, "run");
        const auto withCapture = [&](const QByteArrayList& events) {
            sandbox.write("run/capture_traces/graph_capture_rank_0.8.json", traceOf(events));
            const bool isPaired = operatorsOf(sandbox, folder).contains("aten::mm");
            return isPaired ? "paired" : warningOf(sandbox, folder);
        };
        VERIFY_CONTAINS(withCapture(SimulatedServer{.layers = 3}.captureEvents(8)),
                        "ran 39 kernels, but the capture has 30");
        VERIFY_CONTAINS(withCapture(SimulatedServer().captureEvents(4)), "no captured graph holds its 8 tokens");
        VERIFY_CONTAINS(withCapture(SimulatedServer{.expertTime = 9, .isRocm = true}.captureEvents(8)),
                        "never launches nvjet_tst_up");
        VERIFY_CONTAINS(withCapture(SimulatedServer{.layers = 5, .isRocm = true}.captureEvents(8)),
                        "ran 4 times, but the capture has it 5 times");
        VERIFY_CONTAINS(withCapture({slice("cpu_op", "aten::add", 1, 1)}), "holds no capture of a graph");
        QCOMPARE(withCapture(SimulatedServer().captureEvents(16)), "paired");
        // It has as many kernels.
        VERIFY_CONTAINS(withCapture(SimulatedServer{.expertTime = 9, .allReduceTime = 9}.captureEvents(8)),
                        "rms_norm_kernel ran where the capture has _C_custom_ar::all_reduce");

        sandbox.write("run/capture_traces/bs_8_rank0.json", traceOf(SimulatedServer().captureEvents(8)).first(900));
        VERIFY_CONTAINS(withCapture(SimulatedServer().captureEvents(16)), "bs_8_rank0.json ends early");
    }

    void severalStreamsNeedNamesOrNodeIds()
    {
        Sandbox sandbox;
        const auto rowsOf = [&](const QByteArrayList& events) {
            return sandbox.rows(sandbox.write("graph.json", traceOf(events)), "operators", "name,device_ns",
                                {.filters = {{"device_ns", Filter::Above, {"0"}}}, .sort = Sort{"device_ns"}});
        };
        const QString right = "op::three 30000 | op::two 20000 | op::one 10000";
        const QByteArrayList nodes{R"(,"graph node id":8589934592)", R"(,"graph node id":8589934593)",
                                   R"(,"graph node id":8589934594)"};
        QCOMPARE(rowsOf(captureOfThree(true) + twoStreams({})), right);
        QCOMPARE(rowsOf(captureOfThree(false) + twoStreams(nodes)), right);
        QCOMPARE(rowsOf(captureOfThree(false) + twoStreams({})), "(unattributed) 60000");
        VERIFY_CONTAINS(warningOf(sandbox, sandbox.path("graph.json")), "several streams");

        QCOMPARE(rowsOf(captureOfThree(false) + captureOfThree(false, 200) + twoStreams(nodes)), right);
        QCOMPARE(rowsOf(captureOfThree(false) + captureOfThree(false, 200, "other::") + twoStreams(nodes)),
                 "(unattributed) 60000");
        VERIFY_CONTAINS(warningOf(sandbox, sandbox.path("graph.json")), "2 different graphs fit");

        QCOMPARE(rowsOf(twoStreams({nodes[0] + R"(,"str":"attn")", nodes[1], nodes[2] + R"(,"name":"mlp")"})),
                 "mlp 30000 | (unattributed) 20000 | attn 10000");
    }

    void nsightLeadsFromANodeToTheRangesAtItsCapture()
    {
        Sandbox sandbox;
        const QString path = writeDatabase(sandbox, "graph.sqlite", nsightExport() + R"(
INSERT INTO StringIds VALUES (7, 'cudaGraphLaunch_v10000'), (8, 'first'), (9, 'second');
INSERT INTO NVTX_EVENTS VALUES (200, 220, 59, 'layer0', (1 << 24) + 9, NULL), (230, 250, 59, 'aten::add, op_id = 9', (1 << 24) + 9, NULL);
CREATE TABLE CUDA_GRAPH_NODE_EVENTS(start, globalTid, graphNodeId, originalGraphNodeId);
INSERT INTO CUDA_GRAPH_NODE_EVENTS VALUES (210, (1 << 24) + 9, 10, NULL), (240, (1 << 24) + 9, 11, NULL), (210, (2 << 24) + 9, 11, NULL),
    (300, (1 << 24) + 9, 20, 10), (300, (1 << 24) + 9, 21, 11), (310, (1 << 24) + 9, 30, 20), (310, (1 << 24) + 9, 31, 21);
INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME VALUES (1500, 1510, 0, (1 << 24) + 9, 5, 7);
ALTER TABLE CUPTI_ACTIVITY_KIND_KERNEL ADD graphNodeId;
INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL(start, end, deviceId, streamId, correlationId, globalPid, demangledName, graphNodeId)
    VALUES (1600, 1670, 0, 7, 5, 1 << 24, 8, 30), (1590, 1620, 0, 8, 5, 1 << 24, 9, 31);
)");
        VERIFY_CONTAINS(sandbox.rows(path, "operators", "name,device_ns", {}, ofRank(1)), "aten::add 30");
        VERIFY_CONTAINS(sandbox.rows(path, "operators", "name,device_ns", {.groupBy = "annotation"}, ofRank(1)),
                        "layer0 70");
    }
};

static const Suite<GraphReplayTest> graphReplaySuite;

} // namespace oplens::test

#include "graphreplaytest.moc"
