#include "tests/support/samples.h"

#include <QJsonObject>

namespace oplens::test {

class StragglerSamplesTest : public QObject {
    Q_OBJECT

    Sandbox m_sandbox;

private slots:
    void listsTheExpectedCollectives()
    {
        int rank = 0;
        for (const auto& trace : readJson(sample("pytorch/expected/ddp_straggler.json")).value("traces").toArray()) {
            const auto answer = m_sandbox.ask(sample("pytorch/ddp_straggler"), "collectives", {}, ofRank(rank++));
            const QJsonArray expected = trace[u"exact"][u"collectives"].toArray();
            const Table& table = *answer.value().table;
            QCOMPARE(table.rowCount(), expected.size());
            const Nanos baseTime = *cellOf(table, 0, u"start_ns").integer() - expected[0][u"start_ns"].toInteger();
            for (int row = 0; row < expected.size(); ++row) {
                QCOMPARE(toQString(cellOf(table, row, u"recorded_name").text()), expected[row][u"name"].toString());
                QCOMPARE(*cellOf(table, row, u"start_ns").integer() - baseTime, expected[row][u"start_ns"].toInteger());
                QCOMPARE(*cellOf(table, row, u"duration_ns").integer(), expected[row][u"dur_ns"].toInteger());
            }
        }
        QCOMPARE(rank, 2);
    }

    void findsThePlantedSleep()
    {
        const double planted =
            readJson(sample("pytorch/expected/ddp_straggler.json")).value("planted")[u"sleep_ns_per_step"].toDouble();
        const auto answer = m_sandbox.ask(sample("pytorch/ddp_straggler"), "stragglers");
        QCOMPARE(rowsOf(answer.value(), "rank,last_count,doing"), "1 12 (untraced) | 0 0 -");
        for (const auto& [column, steps] :
             {std::pair(u"caused_wait_ns", 6), std::pair(u"delay_per_step_ns", 1), std::pair(u"doing_ns", 6)})
            QVERIFY(std::abs(*cellOf(*answer->table, 0, column).real() / steps / planted - 1) < 0.1);
    }

    /// These traces were sampled. Only five of each one's ten kernels have a partner, as their ends show.
    void pairsSampledNcclKernelsByTheirEnds()
    {
        NEED_SAMPLE("pytorch/nccl_two_ranks");
        QCOMPARE(m_sandbox.rows(sample("pytorch/nccl_two_ranks"), "stragglers", "rank,caused_wait_ns,collectives"),
                 "1 32017000 5 | 0 248000 5");
    }

    void readsNcclArguments()
    {
        NEED_SAMPLE("pytorch/a100_ddp.json.gz");
        QCOMPARE(m_sandbox.rows(sample("pytorch/a100_ddp.json.gz"), "collectives", "name,bytes,group,group_size",
                                {.limit = 1}),
                 "broadcast 212480 0 [0, 1] 2");
    }

    /// communication.json gives rank 0 a synchronisation time of 5.616 ms in this collective.
    void agreesWithHcclsOwnWaitTime()
    {
        NEED_SAMPLE("mindspore/torch_npu_level1");
        const auto answer =
            m_sandbox.ask(sample("mindspore/torch_npu_level1"), "stragglers", {.table = "collectives", .limit = 1});
        QCOMPARE(rowsOf(answer.value(), "name,last_rank"), "all_reduce 1");
        QVERIFY(std::abs(*cellOf(*answer->table, 0, u"wait_ns").integer() - 5'615'692) < 10'000);
    }
};

static const Suite<StragglerSamplesTest> stragglerSamplesSuite;

} // namespace oplens::test

#include "stragglersamplestest.moc"
