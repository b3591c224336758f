#include "tests/support/samples.h"

#include <QJsonDocument>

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
             {"pytorch/train_cnn.pt.trace.json.gz", "pytorch/before.pt.trace.json.gz", "pytorch/no_steps.json",
              "pytorch/v100_ns.json.gz", "pytorch/graph_decode.json.gz", "jax/train_mlp.xplane.pb",
              "onnxruntime/conv_opt_all.json", "armnn/socket_two_networks.bin", "armnn/execute_network_gpu.log"})
            QTest::newRow(healthy) << "";
        QTest::newRow("pytorch/a100_alexnet.json.gz") << "host_bound"; // It sets up again before its second pass.
        QTest::newRow("pytorch/after.pt.trace.json.gz") << "side_work"; // It blurs each batch.
        QTest::newRow("pytorch/h100_late_start.json.gz") << "host_bound | unfused_attention";
        QTest::newRow("pytorch/mtia_inference.json.gz") << "host_sync";
        QTest::newRow("pytorch/h100_bert.json.gz") << "launch_bound";
        QTest::newRow("pytorch/mi300_bert.json.gz") << "launch_bound";
        QTest::newRow("pytorch/a100_ddp.json.gz") << "launch_bound | host_bound";
        QTest::newRow("pytorch/nccl_two_ranks") << "host_bound | exposed_communication";
        QTest::newRow("mindspore/torch_npu_level0") << "exposed_communication";
    }
    void rules()
    {
        NEED_SAMPLE(QTest::currentDataTag());
        QFETCH(const QString, rules);
        QCOMPARE(m_sandbox.rows(sample(QTest::currentDataTag()), "advice", "rule"), rules);
    }

    void plantedFaultsAreNamedByTheFirstFinding()
    {
        NEED_SAMPLE("planted/planted.json");
        QFile file(sample("planted/planted.json"));
        QVERIFY(file.open(QIODevice::ReadOnly));
        int nearGains = 0;
        for (const QJsonValue run : QJsonDocument::fromJson(file.readAll()).array()) {
            const QString path = sample("planted/" + run["file"].toString());
            const QString first = m_sandbox.rows(path, "advice", "title,message,evidence", {.limit = 1}).toLower();
            const auto isInFirst = [&first](const QString& word) { return first.contains(word); };
            QVERIFY2(run["fault"].isNull()
                         ? first.isEmpty()
                         : std::ranges::any_of(run["cause_words"].toVariant().toStringList(), isInFirst),
                     qPrintable(path + ": " + first));
            const double cost = run["cost_ns_per_step"].toDouble();
            nearGains += std::abs(firstGainOf(path) - cost) < cost / 4 ? 1 : 0;
        }
        QVERIFY(nearGains >= 7);
    }
};

static const Suite<FindingSamplesTest> findingSamplesSuite;

} // namespace oplens::test

#include "findingsamplestest.moc"
