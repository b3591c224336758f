#include "core/import/formats/agent/decoder.h"
#include "tests/support/agentstream.h"

#include <rapidcheck.h>

namespace oplens::test {

class AgentTest : public QObject {
    Q_OBJECT

    QString fileOf(const QByteArrayList& packets) const { return m_sandbox.write("job.oplens", packets.join()); }

    Sandbox m_sandbox;

private slots:
    void stepsRunFromMarkToMark()
    {
        const QString path = fileOf(QByteArrayList{agentHello(7)} + agentWindow(7, 0, 3) + agentWindow(7, 0, 9, 2));
        QCOMPARE(m_sandbox.rows(path, "step_trace", "step,start_ns,duration_ns,forward_ns,optimizer_ns"),
                 "3 3000000 1000000 3000 0 | 4 4000000 1000000 4000 100000 | 9 9000000 1000000 9000 0 | 10 10000000 "
                 "1000000 10000 100000");
        // It was open when its window stopped, and ends there.
        QCOMPARE(m_sandbox.rows(path, "slice_totals", "total_ns", {.filters = {*Filter::parse("name~SGD")}}), "210000");
        QCOMPARE(m_sandbox.warnings(path), "dropped_windows×2");
    }

    void interleavedProcessesAreRanks()
    {
        const QByteArrayList a = agentWindow(7, 5, 1);
        const QByteArrayList b = agentWindow(8, 2, 11);
        const QString path = fileOf({agentHello(7), agentHello(8), agentHello(9), a[0], b[0], agentPacket('?', 8, "x"),
                                     b[1], a[1], a[2], b[2]});
        QCOMPARE(m_sandbox.rows(path, "summary", "rank,steps"), "2 2 | 5 2");
        QCOMPARE(m_sandbox.rows(path, "operators", "name,total_ns", {}, ofRank(2)), "aten::mm 23000");
        QCOMPARE(m_sandbox.rows(path, "operators", "name,total_ns", {}, ofRank(5)), "aten::mm 3000");
    }

    void onlyAJobWithARankShowsOne()
    {
        const auto details = [this](int rank) {
            return m_sandbox.rows(fileOf(QByteArrayList{agentHello(7)} + agentWindow(7, rank, 1)), "run_details",
                                  "name,value");
        };
        VERIFY_CONTAINS(details(0), "Rank 0");
        VERIFY_CONTAINS(details(3), "Rank 3");
        QVERIFY(!details(-1).contains("Rank"));
    }

    void aJobWithoutStepsIsToldHowToMarkThem()
    {
        const QString path = fileOf({agentHello(7), agentPacket('T', 7, traceOf({slice("cpu_op", "aten::mm", 10, 5)})),
                                     agentPacket('W', 7, "{}")});
        VERIFY_CONTAINS(m_sandbox.ask(path, "step_trace")->table->note(), "oplens_agent.step()");
    }

    void aRecordingCutAtAnyByteKeepsItsWholeWindows()
    {
        const QByteArray first = agentHello(7) + agentWindow(7, 0, 1).join();
        const QByteArray second = agentWindow(7, 0, 3).join();
        QVERIFY(rc::check([&] {
            const QString path = fileOf({first, second.first(*rc::gen::inRange<qsizetype>(1, second.size()))});
            RC_ASSERT(m_sandbox.rows(path, "step_trace", "step") == "1 | 2");
            RC_ASSERT(m_sandbox.warnings(path) == "truncated_file×1");
        }));
        VERIFY_CONTAINS(m_sandbox.warnings(fileOf({first.chopped(1)})), "ends before its first capture window");
    }

    void whatCannotBeDecodedIsExplained()
    {
        VERIFY_CONTAINS(m_sandbox.warnings(fileOf({agentHello(7, 2)})), "version 2");
        const QByteArray first = agentHello(7) + agentWindow(7, 0, 1).join();
        for (const QByteArray& damage :
             {agentPacket('W', 7, "nonsense"), agentPacket('T', 7, "nonsense") + agentWindow(7, 0, 3)[2],
              agentPacket('T', 8, "stranger"), ArmNnStream::words({quint32('T') << 24 | 7, 1 << 21})}) {
            const QString path = fileOf({first, damage, agentWindow(7, 0, 5).join()});
            QCOMPARE(m_sandbox.rows(path, "step_trace", "step"), "1 | 2");
            VERIFY_CONTAINS(m_sandbox.ask(path, "summary")->warnings.all().at(0).message(),
                            QString("byte %1").arg(first.size()));
        }
    }

    void aFullHistoryStopsGrowing()
    {
        Task task;
        const auto decoder = agent::makeDecoder({"job", 1000});
        PacketFramer framer("job", 1 << 20);
        std::size_t mostStrings = 0;
        for (int window = 0; window < 300; ++window) {
            framer.append((window == 0 ? agentHello(7) : agentWindow(7, 0, 2 * window).join()).toStdString());
            while (const auto packet = framer.next().value())
                QVERIFY(decoder->add(*packet, task));
            if (window > 0)
                mostStrings = std::max(mostStrings, decoder->snapshot(false)[0].trace->catalogue().strings.size());
        }
        QVERIFY2(mostStrings < 100, qPrintable(QString::number(mostStrings)));
        const auto trace = decoder->snapshot(false)[0].trace;
        QCOMPARE(trace->span()->begin, 580'000'000);
        QCOMPARE(trace->arguments(sliceId(0, 5))->at(0).value, "580");
    }

    void aVersion1RecordingOpensWhole()
    {
        const QString path = fixture("formats/recording-1.oplens");
        QCOMPARE(m_sandbox.rows(path, "summary", "rank,framework,steps"), "0 PyTorch 2 | 1 PyTorch 2");
        // The model has two linear layers.
        QCOMPARE(
            m_sandbox.rows(path, "operators", "count", {.filters = {*Filter::parse("name=aten::linear")}}, ofRank(1)),
            "4");
        QCOMPARE(m_sandbox.warnings(path), "");
    }
};

static const Suite<AgentTest> agentSuite;

} // namespace oplens::test

#include "agenttest.moc"
