#include "tests/support/samples.h"
#include "tests/support/simulatedserver.h"

#include <rapidcheck.h>

namespace oplens::test {

class LayersTest : public QObject {
    Q_OBJECT

    /// One step of kernels alone. Each is "name" for 10 µs, or "name:time".
    static QString writeKernels(const Sandbox& sandbox, const QString& words)
    {
        QByteArrayList events;
        int now = 100;
        for (const QString& word : words.split(' ', Qt::SkipEmptyParts)) {
            const int time = word.contains(':') ? word.section(':', 1).toInt() : 10;
            const QByteArray link = R"("correlation":)" + QByteArray::number(now);
            events << slice("cuda_runtime", "cudaLaunchKernel", now, 1, link)
                   << slice("kernel", word.section(':', 0, 0).toUtf8(), now + 2, time, link, 0, 7);
            now += time + 1;
        }
        return sandbox.write("kernels.json", traceOf(events << slice("user_annotation", "ProfilerStep#1", 99, now)));
    }

    static QString columnOf(Sandbox& sandbox, const QString& words, const QString& column)
    {
        return sandbox.rows(writeKernels(sandbox, words), "layers", column).remove("000").replace(" | ", " ");
    }

    const QString m_attention = "rms_norm gemm_a flash_fwd gemm_b rms_norm ";
    const QString m_dense = m_attention + "gemm_c silu gemm_b ";
    const QString m_sparse = m_attention + "moe_align fused_moe silu fused_moe moe_sum ";

private slots:
    void aServersLayersAreOpenedUp()
    {
        Sandbox sandbox;
        const SimulatedServer server{.allReduceTime = 30, .slowLayer = 2};
        const QString bare = sandbox.write("bare.json", server.trace());
        const QString columns = "layer,step_ns,odd,attention_ns,projections_ns,mlp_ns,norms_ns,communication_ns";
        const QString parts = " 576000 900000 72000 180000";
        QCOMPARE(sandbox.rows(bare, "layers", columns),
                 "0 322000 false 204000" + parts + " | 1 322000 false 204000" + parts + " | 2 518000 true 1380000"
                     + parts + " | 3 322000 false 204000" + parts + " | - 68000 - - - - - -");
        const QString captured = server.write(sandbox, "run");
        QCOMPARE(sandbox.rows(captured, "layers", columns), sandbox.rows(bare, "layers", columns));
        VERIFY_CONTAINS(sandbox.rows(captured, "layers", "layer,module"), "3 DecoderLayer_3");
        VERIFY_CONTAINS(sandbox.rows(captured, "layers", "part,operator,calls,time_ns", {.table = "typical"}),
                        "attention vllm::unified_attention 1 28000 | projections aten::mm 1 48000");
    }

    void samplingAfterTheEnginesRangeBelongsToItsStep()
    {
        Sandbox sandbox;
        const QString path = fixture("faults/server");
        const auto restOf = [&](const Query& query) {
            return sandbox.rows(path, "layers", "device_ns", query).section(' ', -1).toLongLong();
        };
        QCOMPARE(restOf({.within = {{"kind", Filter::In, {"decode"}}}})
                     + restOf({.within = {{"kind", Filter::In, {"mixed"}}}}),
                 restOf({}));
    }

    void kindsOfLayerAreToldApart()
    {
        Sandbox sandbox;
        QCOMPARE(columnOf(sandbox, "embed " + (m_dense + m_sparse).repeated(3) + "rms_norm gemm_d", "kind"),
                 "A B A B A B -");
        QCOMPARE(
            columnOf(sandbox, "embed " + m_dense.repeated(3) + m_sparse.repeated(5) + "rms_norm gemm_b", "experts_ns"),
            "0 0 0 50 50 50 50 50 -");
        const QString full = QString(m_dense).replace("flash_fwd", "flash_fwd:40");
        QCOMPARE(columnOf(sandbox, (m_dense + m_dense + full).repeated(3), "kind"), "A A B A A B A A B -");
        const QString recurrent = QString(m_dense).replace("flash_fwd", "selective_update");
        QCOMPARE(columnOf(sandbox, (recurrent.repeated(3) + m_dense).repeated(3), "kind"), "A A A B A A A B A A A B -");
    }

    void aScanStandsInForAttention()
    {
        Sandbox sandbox;
        const QString columns = "attention_ns,projections_ns,mlp_ns";
        const QString mamba = "rms_norm gemm_a _selective_scan_update_kernel gemm_b ";
        QCOMPARE(columnOf(sandbox, "embed " + mamba.repeated(3) + "sample", columns),
                 QString("10 20 0 ").repeated(3) + "- - -");
        const QString linear = QString(m_dense).replace("flash_fwd", "fused_recurrent_gated_delta_rule_fwd_kernel");
        QCOMPARE(columnOf(sandbox, "embed " + (linear + m_dense).repeated(2) + "sample", columns),
                 QString("10 20 30 ").repeated(4) + "- - -");
    }

    void loopsInsideALayerAreNoLayers()
    {
        Sandbox sandbox;
        const QString layer = m_attention + QString("gather gemm_e silu gemm_f ").repeated(16);
        QCOMPARE(columnOf(sandbox, "embed " + layer.repeated(3) + "sample", "device_ns"), "690 690 690 20");
        QCOMPARE(columnOf(sandbox, QString("add ").repeated(50), "layer,device_ns"), "- 500");
        VERIFY_CONTAINS(sandbox.ask(sandbox.path("kernels.json"), "layers")->table->note(), "No layers were found");
    }

    void aBackwardPassRunsTheLayersInReverse()
    {
        Sandbox sandbox;
        QString backward;
        for (const int time : {40, 30, 20, 10})
            backward += QString("gemm_dgrad_%1 silu_backward norm_backward flash_bwd:%2 ")
                            .arg("x")
                            .arg(time)
                            .replace("dgrad", "nt");
        const QString pass = "embed " + m_dense.repeated(4) + "cross_entropy " + backward;
        QCOMPARE(columnOf(sandbox, pass + "adam adam adam", "backward_ns"), "40 50 60 70 -");
        QCOMPARE(columnOf(sandbox, pass.repeated(2) + "adam", "device_ns"), "240 260 280 300 50");
    }

    void theSequenceAloneTellsAnyBlock()
    {
        Sandbox sandbox;
        QVERIFY(rc::check([&] {
            const int count = *rc::gen::inRange(2, 40);
            const int length = *rc::gen::inRange(2, 12);
            const int before = *rc::gen::inRange(0, 4);
            QString block = "k0 ";
            for (int place = 1; place < length; ++place)
                block += QString("k%1 ").arg(place);
            // Its first kernel may run once more after the layers, as a norm does.
            const bool endsAlike = *rc::gen::arbitrary<bool>() && length > 3;
            const QString words =
                QString("start ").repeated(before) + block.repeated(count) + (endsAlike ? "k0" : "k99") + " end";
            RC_ASSERT(
                columnOf(sandbox, words, "device_ns").toStdString()
                == (QString("%1 ").arg(10 * length).repeated(count) + QString::number(10 * before + 20)).toStdString());
        }));
    }

    void realModelsHaveTheirPublishedDepth_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("count");
        QTest::newRow("TimeSformer, by its modules") << "pytorch/h100_late_start.json.gz" << 12;
        QTest::newRow("gpt-oss-20b, without its capture") << "pytorch/graph_decode.json.gz" << 24;
        QTest::newRow("ResNet-50 has stages, and no one block") << "pytorch/v100_ns.json.gz" << 0;
    }

    void realModelsHaveTheirPublishedDepth()
    {
        QFETCH(QString, name);
        QFETCH(int, count);
        NEED_SAMPLE(name);
        Sandbox sandbox;
        QCOMPARE(sandbox.ask(sample(name), "layers")->table->rowCount(), count + 1);
    }
};

static const Suite<LayersTest> layersSuite;

} // namespace oplens::test

#include "layerstest.moc"
