#include "tests/support/testing.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace oplens::test {

/// Ranks that a script has put into one file.
class MergedRanksTest : public QObject {
    Q_OBJECT

    using Events = QList<QJsonObject>;
    /// Changes an event of a rank as one script does.
    using Script = std::function<void(QJsonObject& event, int rank)>;

    /// Two steps, with the same correlations on every rank. The kernels of rank n take (n + 1) * 100 µs.
    static Events eventsOf(int rank, int device)
    {
        const int host = 100 + rank;
        QByteArrayList texts{R"({"ph": "M", "name": "process_name", "args": {"name": "python"}, "pid": )"
                             + QByteArray::number(host) + '}'};
        for (int step = 1; step <= 2; ++step) {
            const int start = 1000 * step + rank;
            const QByteArray link = R"("correlation": )" + QByteArray::number(step);
            texts << slice("user_annotation", "ProfilerStep#" + QByteArray::number(step), start, 1000, {}, host)
                  << slice("cpu_op", "op" + QByteArray::number(rank), start + 10, 50, {}, host)
                  << slice("cuda_runtime", "cudaLaunchKernel", start + 20, 5, link, host)
                  << slice("kernel", "k", start + 100, 100 * (rank + 1), link, device, 7);
        }
        Events events;
        for (const QByteArray& text : texts)
            events << QJsonDocument::fromJson(text).object();
        return events;
    }

    QString write(const QString& name, const Events& events, const QByteArray& moreKeys = {})
    {
        QByteArrayList texts;
        for (const QJsonObject& event : events)
            texts << QJsonDocument(event).toJson(QJsonDocument::Compact);
        return m_sandbox.write(name, traceOf(texts, moreKeys));
    }

    static Events merged(const Script& script, bool sharesDevice = false)
    {
        Events all;
        for (int rank = 0; rank < 3; ++rank) {
            for (QJsonObject event : eventsOf(rank, sharesDevice ? 0 : rank)) {
                script(event, rank);
                all << event;
            }
        }
        return all;
    }

    static Script prefixing(const std::function<QString(int)>& label)
    {
        return [label](QJsonObject& event, int rank) {
            event["pid"] = label(rank) + QString::number(event["pid"].toInt());
        };
    }

    void verifyRanks(const QString& path, std::array<int, 3> ids = {0, 1, 2})
    {
        QCOMPARE(m_sandbox.open(path).value()->rankIds(), std::vector(ids.begin(), ids.end()));
        for (int rank = 0; rank < 3; ++rank) {
            const Scope scope = ofRank(ids.at(rank));
            QCOMPARE(m_sandbox.rows(path, "operators", "name,device_ns", {}, scope),
                     QString("op%1 %2").arg(rank).arg(200'000 * (rank + 1)));
            QCOMPARE(m_sandbox.rows(path, "step_trace", "step,device_busy_ns", {}, scope),
                     QString("1 %1 | 2 %1").arg(100'000 * (rank + 1)));
        }
        QCOMPARE(m_sandbox.warnings(path), "");
    }

    Sandbox m_sandbox;

private slots:
    void labelsInProcessIds()
    {
        const auto labelled = [this](const std::function<QString(int)>& label) {
            return write("a.json", merged(prefixing(label), true),
                         R"("distributedInfo": {"rank": 0, "world_size": 3})");
        };
        verifyRanks(labelled([](int rank) { return QString("[TP0%1] ").arg(rank); }));
        verifyRanks(labelled([](int rank) { return QString("[TP0%1-DP0%2] ").arg(rank % 2).arg(rank / 2); }));
        verifyRanks(labelled([](int rank) { return QString("rank%1_").arg(8 * rank); }), {0, 8, 16});
    }

    void anArgumentOnEachEvent()
    {
        const Script script = [](QJsonObject& event, int rank) {
            QJsonObject arguments = event["args"].toObject();
            arguments["rank"] = rank + 4;
            event["args"] = arguments;
            event["pid"] = event["pid"].toInt() + 10000 * rank;
        };
        verifyRanks(write("a.json", merged(script, true)), {4, 5, 6});
    }

    void withoutAnyLabel()
    {
        const Script unchanged = [](QJsonObject& /*event*/, int /*rank*/) {};
        verifyRanks(write("a.json", merged(unchanged)));
        verifyRanks(write("a.json", merged(unchanged, true)));
        verifyRanks(write("a.json", merged([](QJsonObject& event, int rank) { event["pid"] = rank; })));

        Events byTime = merged(unchanged);
        std::ranges::stable_sort(byTime, {}, [](const QJsonObject& event) { return event["ts"].toInt(); });
        verifyRanks(write("a.json", byTime));
    }

    void ranksInOneProcessKeepTheirLaunches()
    {
        const Script script = [](QJsonObject& event, int rank) {
            event["tid"] = event["tid"].toInt() + 10 * rank;
            event["pid"] = 1;
        };
        QCOMPARE(m_sandbox.rows(write("a.json", merged(script)), "operators", "name,device_ns",
                                {.sort = Sort{"name", true}}),
                 "op0 200000 | op1 400000 | op2 600000");
    }

    void twoProcessesOfOneRankStayOne()
    {
        const QString path = write(
            "a.json", eventsOf(0, 0) << QJsonDocument::fromJson(slice("cpu_op", "worker", 1500, 5, {}, 555)).object());
        QCOMPARE(m_sandbox.open(path).value()->rankIds(), std::vector{0});
        QCOMPARE(m_sandbox.warnings(path), "");
    }

    void aMergedCopyAmongTheRanksOwnFilesIsNoRank()
    {
        for (int rank = 0; rank < 3; ++rank)
            write(QString("job/1-TP-%1.trace.json").arg(rank), eventsOf(rank, rank));
        const QString copy =
            write("job/merged-1.trace.json", merged(prefixing([](int rank) { return QString("[TP0%1] ").arg(rank); })),
                  R"("distributedInfo": {"rank": 0})");
        verifyRanks(m_sandbox.path("job"));
        verifyRanks(copy);
    }

    void ranksThatAreReadAsOneKeepTheirLaunchesAndWarn()
    {
        const Events events = merged(prefixing([](int rank) { return QString("rank %1: ").arg(rank); }));
        write("cycles/a.1700000000001.pt.trace.json", events);
        m_sandbox.write("cycles/a.1700000000002.pt.trace.json", traceOf({slice("cpu_op", "op9", 9000, 5)}));
        QCOMPARE(m_sandbox.rows(m_sandbox.path("cycles"), "operators", "name,device_ns",
                                {.sort = Sort{"name", true}, .limit = 3}),
                 "op0 200000 | op1 400000 | op2 600000");
        QCOMPARE(m_sandbox.warnings(m_sandbox.path("cycles")), "merged_ranks×1");
    }
};

static const Suite<MergedRanksTest> mergedRanksSuite;

} // namespace oplens::test

#include "mergedrankstest.moc"
