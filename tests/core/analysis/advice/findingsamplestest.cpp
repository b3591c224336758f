#include "tests/support/samples.h"

namespace oplens::test {

class FindingSamplesTest : public QObject {
    Q_OBJECT

    Sandbox m_sandbox;

    double firstGainOf(const QString& path)
    {
        return m_sandbox.rows(path, "advice", "gain_ns", {.limit = 1}).toDouble();
    }

private slots:
    void rules_data()
    {
        QTest::addColumn<QString>("rules");
        for (const char* healthy :
             {"pytorch/train_cnn.pt.trace.json.gz", "pytorch/before.pt.trace.json.gz", "pytorch/after.pt.trace.json.gz",
              "pytorch/no_steps.json", "pytorch/v100_ns.json.gz", "pytorch/graph_decode.json.gz",
              "jax/train_mlp.xplane.pb", "onnxruntime/conv_opt_all.json", "armnn/socket_two_networks.bin",
              "armnn/execute_network_gpu.log"})
            QTest::newRow(healthy) << "";
        QTest::newRow("pytorch/a100_alexnet.json.gz") << "host_bound"; // It sets up again before its second pass.
        QTest::newRow("pytorch/mtia_inference.json.gz") << "host_sync";
        QTest::newRow("pytorch/h100_bert.json.gz") << "launch_bound";
        QTest::newRow("pytorch/mi300_bert.json.gz") << "launch_bound";
        QTest::newRow("pytorch/a100_ddp.json.gz") << "launch_bound | host_bound";
        QTest::newRow("pytorch/nccl_two_ranks") << "exposed_communication | host_bound";
        QTest::newRow("mindspore/torch_npu_level0") << "exposed_communication";
    }
    void rules()
    {
        NEED_SAMPLE(QTest::currentDataTag());
        QFETCH(const QString, rules);
        QCOMPARE(m_sandbox.rows(sample(QTest::currentDataTag()), "advice", "rule"), rules);
    }

    void deviceGainsAreTheExpectedFilesOwnFigures()
    {
        NEED_SAMPLE("pytorch/nccl_two_ranks");
        const auto inSteps = [](const char* name, int trace, const char* figure) {
            const QJsonArray steps = readJson(sample(QString("pytorch/expected/%1.json").arg(name)))["traces"]
                                         .toArray()[trace]
                                         .toObject()["exact"]
                                         .toObject()["steps"]
                                         .toArray();
            double sum = 0;
            for (const QJsonValue step : steps)
                sum += step["window"][figure].toDouble();
            return sum / static_cast<double>(steps.size());
        };
        QCOMPARE(firstGainOf(sample("pytorch/nccl_two_ranks")),
                 inSteps("nccl_two_ranks", 1, "exposed_communication_ns"));
        const double idle = inSteps("h100_bert", 0, "idle_ns");
        const double gain = firstGainOf(sample("pytorch/h100_bert.json.gz"));
        QVERIFY(gain <= idle && gain > 0.95 * idle);
    }
};

static const Suite<FindingSamplesTest> findingSamplesSuite;

} // namespace oplens::test

#include "findingsamplestest.moc"
