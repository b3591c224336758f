#include "tests/support/ranks.h"

#include <rapidcheck.h>

namespace oplens::test {

class ArmNnReportTest : public QObject {
    Q_OBJECT

    static QByteArray measurement(const QByteArray& name, const QByteArray& raw)
    {
        return "'" + name + "_#1': {'type': 'Measurement', 'raw': [" + raw + "], 'unit': 'us'},\n";
    }

    static QByteArray event(const QByteArray& name, const QByteArray& starts, const QByteArray& durations,
                            const QByteArray& inner = {})
    {
        return "'" + name + "_#1': {'type': 'Event',\n" + measurement("Wall clock time", durations)
             + measurement("Wall clock time (Start)", starts) + inner + "},\n";
    }

    /// Two inferences of one convolution with two kernels, with layer details and stray commas.
    static QByteArray log()
    {
        const QByteArray workload = event("ClConvolution2dWorkload_Execute", "102, 202", "3, 4",
                                          "'GUID': '7'," + measurement("OpenClKernelTimer/1: gemm \xff", "20, 30")
                                              + measurement("OpenClKernelTimer/0: im2col", "5, 6"));
        return QByteArray("Info: loading {\n{\n'ArmNN': {'Graph': [{'GUID': '7', "
                          "'Input 0': {'Shape': '[1,4,4,2]', 'DataType': 'Float32', 'Num Dims': '4'}, "
                          "'Output 0': {'Shape': '[1,2,2,3]', 'DataType': 'Float32', 'Num Dims': '4'}, "
                          "'Filter': {'Shape': '[3,3,3,2]', 'DataType': 'Float32', 'Num Dims': '4'},}}],\n"
                          + event("optimize_measurements", "1", "9")
                          + event("inference_measurements", "100, 200", "50, 60.0005",
                                  event("Execute", "101, 201", "48, 58",
                                        event("Working Memory Allocation", "101", "1") + workload))
                          + "}}\nInfo: done\n")
            .replace('\'', '"');
    }

    static QByteArray table()
    {
        return "Event Sequence - Name | Duration (ms) | Start (ms) | Stop (ms) | Device\n"
               "              EnqueueWorkload  10.000000  100.000000  110.000000  Unknown\n"
               "                      Execute   8.000000  101.000000  109.000000  Unknown\n"
               "   RefSoftmaxWorkload_Execute   5.250000  102.000000  107.250000   CpuRef\n"
               "          Synchronize buffers   1.000000  103.000000  104.000000  Unknown\n\n"
               "Event Stats - Name | Avg (ms) | Min (ms) | Max (ms) | Total (ms) | Count\n"
               "  Execute 8 8 8 8 1\n";
    }

    Sandbox m_sandbox;

private slots:
    void jsonInALog()
    {
        const QString path = m_sandbox.write("run.log", log() + log()); // Printed twice.
        QCOMPARE(m_sandbox.rows(path, "summary", "format,framework,device"), "armnn-json Arm NN GPU");
        QCOMPARE(m_sandbox.rows(path, "step_trace", "duration_ns,device_busy_ns"), "50000 25000 | 60001 36000");
        QCOMPARE(m_sandbox.rows(path, "operators", "name,count,total_ns,device_ns", {.groupBy = "type"}),
                 "Convolution2d 2 7000 61000");
        QCOMPARE(m_sandbox.rows(path, "slices", "start_ns", {}, {{}, {}, {}, {"gemm"}}), "107000 | 208000");
        VERIFY_CONTAINS(operatorsOf(*loadRank(path)), "Convolution2d convolution 432 392");
        QCOMPARE(m_sandbox.warnings(path), "");
    }

    void oldJsonRepeatsKeysAndHasNoStarts()
    {
        const QString path = m_sandbox.write(
            "old.json", QByteArray("{'ArmNN': {'inference_measurements': {'raw': [5, 6], 'unit': 'ms', "
                                   "'layer_measurements': {'raw': [4, 5], "
                                   "'unit': 'ms', 'CopyMemGeneric_Execute': {'raw': [1, 1], 'unit': 'ms'}, "
                                   "'CopyMemGeneric_Execute': {'raw': [2, 3], 'unit': 'ms'}}}}}")
                            .replace('\'', '"'));
        QCOMPARE(m_sandbox.rows(path, "step_trace", "start_ns,duration_ns"), "0 5000000 | 5000000 6000000");
        QCOMPARE(m_sandbox.rows(path, "operators", "count,self_ns"), "4 7000000");
    }

    void textIsInMicroseconds()
    {
        for (const QByteArray& text :
             {table(), table().replace("  ", "\xc2\xa0").replace("Ref", "\x1b[32mRef").replace("Cpu\x1b[32m", "Cpu"),
              QByteArray("Info: x\n" + table().replace('.', ',').replace("\n", "\r\n\r\n"))}) {
            const QString path = m_sandbox.write(QString("text%1/report.txt").arg(text.size()), text);
            QCOMPARE(m_sandbox.rows(QFileInfo(path).path(), "operators", "name,total_ns,self_ns"),
                     "RefSoftmaxWorkload_Execute 5250 4250");
            QCOMPARE(m_sandbox.rows(path, "step_trace", "start_ns,duration_ns"), "100000 10000");
            QCOMPARE(m_sandbox.warnings(path), "");
        }
    }

    void noBreakSpacesChangeNothing()
    {
        for (const QByteArray& report : {log(), table()}) {
            const QString plain = m_sandbox.rows(m_sandbox.write("plain.log", report), "operators", "name,total_ns");
            VERIFY_CONTAINS(plain, "Workload_Execute");
            for (const char* space : {"\u00a0", "\u202f"}) {
                const QString pasted = m_sandbox.write("pasted.log", QByteArray(report).replace(" ", space));
                QCOMPARE(m_sandbox.rows(pasted, "operators", "name,total_ns"), plain);
                QCOMPARE(m_sandbox.warnings(pasted), "");
            }
        }
    }

    void faultsAreNamed()
    {
        const auto errorOf = [this](const QByteArray& text) {
            return loadRank(m_sandbox.write("bad.log", text)).error().message;
        };
        VERIFY_CONTAINS(errorOf(log().chopped(100)), "breaks off at byte");
        VERIFY_CONTAINS(errorOf(log().replace("3, 4", "3, x")), "impossible time \"x\"");
        VERIFY_CONTAINS(errorOf("{\"ArmNN\": {\"inference_measurements_#1\": {\"type\": \"Event\"}}}"),
                        "holds no inferences");
        QCOMPARE(m_sandbox.warnings(m_sandbox.write("row.txt", table().replace("1.000000  103", "x  103"))),
                 "skipped_event×1");
    }

    void anyDamageIsSurvived()
    {
        QVERIFY(rc::check([&] {
            QByteArray text = *rc::gen::element(0, 1) == 0 ? log() : table();
            const auto place = [&] { return *rc::gen::resize(100, rc::gen::inRange<qsizetype>(0, text.size())); };
            for (int edit = 0; edit < 2; ++edit)
                text[place()] = *rc::gen::elementOf(std::string("{}[]\",:-9e \n\\"));
            if (*rc::gen::element(0, 1, 2) == 0)
                text.truncate(place());
            const QString path = m_sandbox.write("damaged.log", text);
            const auto rank = loadRank(path);
            RC_ASSERT((rank ? rank->trace->span()->length() >= 0 : rank.error().message.contains(path)));
        }));
    }
};

static const Suite<ArmNnReportTest> armNnReportSuite;

} // namespace oplens::test

#include "armnnreporttest.moc"
