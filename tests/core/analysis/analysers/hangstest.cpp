#include "core/base/numberranges.h"
#include "tests/support/flightdumps.h"
#include "tests/support/samples.h"

#include <rapidcheck.h>

namespace oplens::test {

class HangsTest : public QObject {
    Q_OBJECT

    /// The rows of one table, as `--format json` would give them.
    QList<QJsonObject> rowsAsJson(const QString& path, const QString& name)
    {
        const TablePtr table = m_sandbox.ask(path, "hangs", {.table = name}).value().table;
        QList<QJsonObject> rows(static_cast<qsizetype>(table->rowCount()));
        for (std::size_t row = 0; row < table->rowCount(); ++row) {
            for (std::size_t index = 0; const Column& column : table->columns()) {
                const Value cell = table->at(row, index++);
                const QString text = toQString(cell.text());
                rows[static_cast<qsizetype>(row)][column.name] =
                    cell.isNull()                       ? QJsonValue()
                    : column.quantity == Quantity::Json ? QJsonValue(QJsonDocument::fromJson(text.toUtf8()).array())
                    : column.quantity == Quantity::Text ? QJsonValue(text)
                                                        : QJsonValue(qint64(*cell.integer()));
            }
        }
        return rows;
    }

    /// As the expected files give a call.
    static QJsonValue callIn(const QJsonObject& row)
    {
        QJsonObject call{{"name", row["collective"]}};
        for (const QString key : {"group", "desc", "seq", "input_sizes", "input_dtypes", "site"})
            call[key] = row[key];
        return row["collective"].isString() ? call : QJsonValue();
    }

    static void compareRank(const QJsonObject& row, const QList<QJsonObject>& allCalls, const QJsonObject& expected)
    {
        QList<QJsonObject> calls = allCalls;
        calls.removeIf([&row](const QJsonObject& call) { return call["rank"] != row["rank"]; });
        const auto head = std::ranges::find_if(calls, [](const QJsonObject& call) { return call["state"] != "ended"; });
        QCOMPARE((QJsonObject{{"rank", row["rank"]},
                              {"entries", row["entries"]},
                              {"open", row["open"]},
                              {"first_record_id", calls.isEmpty() ? QJsonValue() : calls.first().value("record_id")},
                              {"waits_for", row["waits_for"]},
                              {"head", head == calls.end() ? QJsonValue() : callIn(*head)},
                              {"last", calls.isEmpty() ? QJsonValue() : callIn(calls.last())}}),
                 expected);
        QCOMPARE(row["last"].toString(), expected["last"]["name"].toString());
        if (!row["verdict"].toString().endsWith("mismatch"))
            QCOMPARE(callIn(row), expected["head"]);
    }

    QString verdictOf(const FlightDumps& dumps)
    {
        return m_sandbox.rows(dumps.write(m_sandbox, QString::number(++m_folders)), "hangs", "verdict,culprits",
                              {.table = "summary"});
    }

    Sandbox m_sandbox;
    int m_folders = 0;

private slots:
    void samplesMatchTheirExpectedFiles_data()
    {
        QTest::addColumn<QString>("name");
        for (const QString& name : samplesMatching("flight-recorder/expected/*.json"))
            QTest::newRow(qPrintable(name)) << name;
    }
    void samplesMatchTheirExpectedFiles()
    {
        QFETCH(const QString, name);
        NEED_SAMPLE(name);
        const QJsonObject expected = readJson(sample(name));
        const QString path = sample("flight-recorder/" + expected["case"].toString());
        const QJsonValue verdict = expected["verdict"];
        const QJsonObject summary = rowsAsJson(path, "summary")[0];
        for (const QString key : {"version", "world_size", "missing_dumps"})
            QCOMPARE(summary[key], expected[key]);
        QCOMPARE(summary["culprits"], verdict["culprits"]);

        QJsonArray groups;
        for (const QJsonObject& group : rowsAsJson(path, "groups"))
            groups.append(QJsonObject{{"name", group["group"]}, {"desc", group["desc"]}, {"ranks", group["ranks"]}});
        QCOMPARE(groups, expected["groups"].toArray());
        const QList<QJsonObject> calls = rowsAsJson(path, "calls");
        QJsonObject operations;
        for (const QJsonObject& call : calls)
            operations[call["operation"].toString()] = operations.value(call["operation"].toString()).toInt() + 1;
        QCOMPARE(operations, expected["operations"].toObject());

        QMap<int, QJsonObject> ranks;
        const QJsonArray culprits = verdict["culprits"].toArray();
        for (const QJsonObject& row : rowsAsJson(path, "ranks")) {
            const int rank = row["rank"].toInt();
            QCOMPARE(row["verdict"], verdict["kind"]);
            QCOMPARE(row["culprit"] == 1, culprits.contains(rank));
            QCOMPARE(row["culprit"] == 1, ranks.size() < culprits.size());
            QCOMPARE(row["reason"].toString(), verdict["reasons"][QString::number(rank)].toString());
            ranks[rank] = row;
        }
        QCOMPARE(ranks.size(), expected["world_size"].toInt());
        for (const QJsonValue rank : expected["ranks"].toArray())
            compareRank(ranks[rank["rank"].toInt()], calls, rank.toObject());
        for (const QJsonValue side : verdict["sides"].toArray()) {
            QJsonObject call = side.toObject();
            for (const QJsonValue rank : call.take("ranks").toArray())
                QCOMPARE(callIn(ranks[rank.toInt()]), call);
        }
    }

    void theSentenceNamesRankCollectiveAndLine_data()
    {
        QTest::addColumn<QString>("message");
        QTest::newRow("gloo_stalled") << "Rank 2 never joined all_reduce #13 of default_pg at train.py:20:log_loss, "
                                         "with ranks 0-1, 3 waiting there.";
        QTest::newRow("gloo_order") << "Rank 1 called all_gather at train.py:16:gather_metrics as collective #11 of "
                                       "default_pg, where ranks 0, 2-3 called all_reduce at train.py:7:sync_gradients.";
        QTest::newRow("gloo_size") << "Rank 0 passed the shape [2048]";
        QTest::newRow("gloo_missing_dump") << "Rank 3 left no readable dump, with ranks 0-2 waiting in all_reduce #11";
        QTest::newRow("gloo_deadlock")
            << "Ranks 0, 2 wait for each other: rank 0 stuck in all_reduce #11 of default_pg";
        QTest::newRow("constructed_all_arrived") << "No rank waits for another: ranks 0-3 reached all_reduce #2";
        QTest::newRow("gloo_healthy") << "look healthy, but Gloo does not record sends and receives";
    }
    void theSentenceNamesRankCollectiveAndLine()
    {
        QFETCH(const QString, message);
        VERIFY_CONTAINS(m_sandbox.rows(sample(QString("flight-recorder/") + QTest::currentDataTag()), "hangs",
                                       "message", {.table = "summary"}),
                        message);
    }

    void oneRanksRowStillRestsOnAll()
    {
        QCOMPARE(
            m_sandbox.rows(sample("flight-recorder/gloo_stalled"), "hangs", "rank,verdict,waits_for", {}, ofRank(3)),
            "3 stalled [2]");
        VERIFY_CONTAINS(m_sandbox.rows(m_sandbox.write("trace.json", threeSteps()), "hangs", "rank"),
                        "not a flight record");
    }

    void theEarliestMismatchCountsAndATieBlamesAll()
    {
        FlightDumps dumps(2);
        for (const int rank : {0, 1}) {
            dumps.call(rank, "0", 1, "all_to_all", false, {{"input_sizes", QJsonArray{rank}}});
            dumps.call(rank, "0", 2, "all_reduce", false, {{"input_dtypes", QJsonArray{rank == 0 ? "Half" : "Float"}}});
            dumps.call(rank, "0", 3, rank == 0 ? "broadcast" : "reduce", true);
        }
        QCOMPARE(verdictOf(dumps), "dtype_mismatch [0,1]");
    }

    void aMismatchThatTheJobOutlivedYieldsToAnOpenCall()
    {
        FlightDumps dumps(2);
        for (const int rank : {0, 1}) {
            dumps.call(rank, "0", 1, "all_gather", false, {{"input_sizes", QJsonArray{rank}}});
            dumps.call(rank, "0", 2, "all_reduce", false);
        }
        QCOMPARE(verdictOf(dumps), "size_mismatch [0,1]");
        dumps.call(0, "0", 3, "all_reduce", true);
        QCOMPARE(verdictOf(dumps), "stalled [1]");
        VERIFY_CONTAINS(m_sandbox.rows(dumps.write(m_sandbox, "outlived"), "hangs", "evidence", {.table = "summary"}),
                        "also disagreed in all_gather #1");
        dumps.call(1, "0", 3, "broadcast", true);
        QCOMPARE(verdictOf(dumps), "operation_mismatch [0,1]");
    }

    void aReceiveOfAnotherSizeIsNoFaultOfTheNetwork()
    {
        for (const int rows : {2, 3}) {
            FlightDumps dumps(2);
            dumps.call(0, "0", 1, "send 0->1", true);
            dumps.call(1, "0", 1, "recv 1<-0", true, {{"input_sizes", QJsonArray{{QJsonValue(QJsonArray{rows, 4})}}}});
            VERIFY_CONTAINS(m_sandbox.rows(dumps.write(m_sandbox, "rows" + QString::number(rows)), "hangs",
                                           "message,lacking", {.table = "summary"}),
                            QRegularExpression(rows == 2
                                                   ? "^No rank waits .* The dumps do not tell which calls have started"
                                                   : R"(^Rank 0 sends \[8\] .* rank 1 expects \[3×4\])"));
        }
    }

    void theAdviceHasTheSameSentence()
    {
        const QString stalled = sample("flight-recorder/gloo_stalled");
        QCOMPARE(m_sandbox.rows(stalled, "advice", "rule,severity,view,message"),
                 "hang problem hangs " + m_sandbox.rows(stalled, "hangs", "message", {.table = "summary"}));
        VERIFY_CONTAINS(m_sandbox.rows(sample("flight-recorder/gloo_healthy"), "advice", "severity,remedy"),
                        QRegularExpression("^remark .*oplens stacks"));
        FlightDumps healthy(1);
        healthy.call(0, "0", 1, "all_reduce", false);
        QCOMPARE(m_sandbox.ask(healthy.write(m_sandbox, "healthy"), "advice").value().table->rowCount(), 0U);
    }

    void aBatchWaitsForEachOfItsPeers()
    {
        // Each rank of a ring sends first, which by the first call alone would be a deadlock.
        for (const int present : {4, 3}) {
            FlightDumps dumps(4);
            for (int rank = 0; rank < present; ++rank) {
                for (const int sequence : {1, 2}) {
                    dumps.call(rank, "0", sequence, QString("send %1->%2").arg(rank).arg((rank + 1) % 4), true);
                    dumps.call(rank, "0", sequence, QString("recv %1<-%2").arg(rank).arg((rank + 3) % 4), true);
                    dumps.call(rank, "0", 0, "coalesced", sequence == 2, {{"p2p_seq_id", sequence}});
                }
            }
            QCOMPARE(verdictOf(dumps), present == 4 ? "all_arrived []" : "stalled [3]");
        }
    }

    void groupsOfOneNameAreToldApartByTheirMembers()
    {
        FlightDumps dumps(4);
        dumps.addGroup("split", {0, 1});
        dumps.addGroup("split", {2, 3});
        for (const int rank : {0, 1, 2})
            dumps.call(rank, "split", 1, rank < 2 ? "all_reduce" : "broadcast", rank == 2);
        QCOMPARE(verdictOf(dumps), "stalled [3]");
    }

    void aCallThatTimedOutStaysOpenExceptOnGloo()
    {
        for (const QString backend : {"nccl", "gloo"}) {
            FlightDumps dumps(2);
            const QJsonObject name{{"profiling_name", backend + ":all_reduce"}};
            dumps.call(0, "0", 1, {}, false, name);
            dumps.call(1, "0", 1, {}, false, name);
            dumps.call(0, "0", 2, {}, true, {{"profiling_name", backend + ":all_reduce"}, {"retired", true}});
            VERIFY_CONTAINS(
                m_sandbox.rows(dumps.write(m_sandbox, backend), "hangs", "verdict,message,evidence",
                               {.table = "summary"}),
                QRegularExpression(backend == "nccl"
                                       ? "^stalled Rank 1 never joined"
                                       : "^healthy No call is open .* But rank 1 never called all_reduce #2"));
        }
    }

    void theGridOfALargeGroupJoinsRanksThatAreAlike()
    {
        FlightDumps dumps(40);
        for (int rank = 0; rank < 40; ++rank) {
            dumps.call(rank, "0", 1, "all_reduce", false);
            if (rank != 17)
                dumps.call(rank, "0", 2, "all_reduce", true);
        }
        QCOMPARE(m_sandbox.rows(dumps.write(m_sandbox), "hangs", "ranks,position,state", {.table = "grid"}),
                 "17 1 ended | 17 2 not_called | 0-16, 18-39 1 ended | 0-16, 18-39 2 open");
        QCOMPARE(
            m_sandbox.rows(m_sandbox.path("dumps"), "hangs", "rank,last_count", {.table = "progress", .offset = 38}),
            "38 0 | 39 2");
    }

    /// Ranks run one order of collectives over random pairs and the world, and block in each.
    void aPlantedStallIsFoundThroughAnyChain()
    {
        QVERIFY(rc::check([this] {
            const int size = *rc::gen::inRange(2, 7);
            const int stalled = *rc::gen::inRange(0, size);
            const int stop = *rc::gen::inRange(0, 8);
            FlightDumps dumps(size);
            QMap<QString, int> sequences;
            QSet<int> blocked;
            for (int turn = 0; turn <= 12; ++turn) {
                if (turn == stop)
                    blocked << stalled;
                const int one = *rc::gen::inRange(0, size);
                const int other = turn == 12 ? one : *rc::gen::inRange(0, size);
                const QString group = one == other ? "0" : QString("%1-%2").arg(one).arg(other);
                QList<int> members{one, other};
                if (one == other) {
                    members.resize(size);
                    std::iota(members.begin(), members.end(), 0);
                }
                dumps.addGroup(group, members);
                const int sequence = ++sequences[group];
                const bool isOpen = members.removeIf([&blocked](int rank) { return blocked.contains(rank); }) > 0;
                for (const int rank : members)
                    dumps.call(rank, group, sequence, "all_reduce", isOpen);
                if (isOpen)
                    blocked += QSet(members.begin(), members.end());
            }
            for (int rank = 0; rank < size; ++rank)
                dumps.keepNewest(rank, *rc::gen::inRange(1, 12));
            RC_ASSERT(verdictOf(dumps) == QString("stalled [%1]").arg(stalled));
        }));
    }

    void numbersAreWrittenAsRanges()
    {
        QCOMPARE(rangesOf(std::vector{0, 1, 2, 5, 7, 8}), "0-2, 5, 7-8");
        QCOMPARE(rangesOf(std::vector{0, 2, 4}, 2), "0, 2, …");
    }
};

static const Suite<HangsTest> hangsSuite;

} // namespace oplens::test

#include "hangstest.moc"
