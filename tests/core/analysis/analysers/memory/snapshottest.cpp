#include "core/analysis/analysers/memory/layout.h"
#include "tests/support/samples.h"
#include "tests/support/simulatedjob.h"
#include "tests/support/smallmodel.h"
#include "tests/support/snapshotscript.h"

#include <rapidcheck.h>

#include <random>

namespace oplens::test {

class SnapshotTest : public QObject {
    Q_OBJECT

    static constexpr qint64 mib = SnapshotScript::mib;

    QString write(const QString& name, const SnapshotScript& script) const
    {
        return m_sandbox.write(name, script.pickle());
    }
    QString errorOf(const QByteArray& content)
    {
        return m_sandbox.rows(m_sandbox.write("bad.pickle", content), "memory", "device");
    }
    QString answerOn(const SnapshotScript& script, const QString& columns)
    {
        return m_sandbox.rows(write("answer.pickle", script), "memory", columns, {.table = "answer", .limit = 1});
    }
    ProgramOutcome diff(const QString& arguments) const { return runProgram(m_sandbox, "diff " + arguments); }

    /// Two segments of 10 MiB, each with a block of 4 MiB in its middle.
    static SnapshotScript fragmented()
    {
        return SnapshotScript().reserve(0, 10).reserve(20, 10).allocate(3, 4).allocate(23, 4);
    }

    Sandbox m_sandbox;

private slots:
    void aHistoryEqualsAPlainReplay()
    {
        QVERIFY(rc::check([this](std::uint32_t seed) {
            constexpr qint64 places = 12;
            std::mt19937 random(seed);
            SnapshotScript script;
            script.reserve(0, 10 * places);
            std::array<qint64, places> sizes{};
            std::vector<qint64> active{0};
            for (auto turns = random() % 120; turns > 0; --turns) {
                const auto place = static_cast<qint64>(random() % places);
                if (sizes[place] > 0) {
                    script.free(10 * place);
                    active.insert(active.end(), {active.back(), active.back() - std::exchange(sizes[place], 0) * mib});
                } else {
                    script.allocate(10 * place, sizes[place] = 1 + static_cast<qint64>(random() % 10));
                    active.push_back(active.back() + sizes[place] * mib);
                }
            }
            // Recording may begin at any entry.
            const auto dropped = static_cast<int>(random() % active.size());
            for (int count = 0; count < dropped; ++count)
                script.entries.removeFirst();
            Task task;
            const RankPtr rank = *m_sandbox.open(write("random.pickle", script)).value()->rank(0, task);
            const auto& history = rank->attachments[snapshot::recorded]->derived<snapshot::Histories>().devices[0];
            const auto levels = std::span(active).subspan(dropped);
            snapshot::LayoutCursor cursor(history);
            for (auto index = static_cast<snapshot::Index>(levels.size()) - 1; index >= 0; --index) {
                RC_ASSERT(history.levelsAt(index).active == levels[index]);
                RC_ASSERT(cursor.layoutAt(index).free == 10 * mib * places - levels[index]);
                const auto first = static_cast<snapshot::Index>(random() % (index + 1));
                RC_ASSERT(history.peakIn({first, index}).index
                          == std::max_element(levels.begin() + first, levels.begin() + index + 1) - levels.begin());
            }
        }));
    }

    void eitherKindOfFreeStandsForBoth()
    {
        for (const QString omitted : {"free_requested", "free_completed"}) {
            SnapshotScript script = SnapshotScript().reserve(0, 10).allocate(0, 4).free(0).allocate(0, 3);
            script.entries.removeAt(omitted == "free_requested" ? 2 : 3);
            QCOMPARE(m_sandbox.rows(write("omitted.pickle", script), "memory", "allocated_bytes,active_bytes",
                                    {.table = "curve"}),
                     "0 0 | 4194304 4194304 | 0 0 | 3145728 3145728");
        }
    }

    void theMappedPartsOfASegmentJoin()
    {
        SnapshotScript script;
        script.reserve(0, 2, "segment_map").reserve(2, 2, "segment_map").reserve(4, 2, "segment_map").fail(7, 0);
        script.giveBack(2, "segment_unmap").giveBack(0, "segment_unmap").giveBack(4, "segment_unmap");
        const QString path = write("mapped.pickle", script);
        const auto sizesAt = [&](const char* entry) {
            return m_sandbox.rows(path, "memory_snapshot", "bytes",
                                  {.table = "segments", .within = {{"entry", Filter::In, {entry}}}});
        };
        QCOMPARE(sizesAt("1"), "4194304");
        QCOMPARE(sizesAt("3"), "6291456");
        QCOMPARE(sizesAt("4"), "2097152 | 2097152");
        VERIFY_CONTAINS(sizesAt("9"), "takes an entry from -1 to 6");
    }

    void theAnswerNamesCauseAndRemedy()
    {
        QCOMPARE(answerOn(leakingSteps(1), "message"), "The peak on GPU 0 is 30.0 MiB. 66.7 % of it is activations.");
        VERIFY_CONTAINS(answerOn(leakingSteps(3), "evidence"), "model.py:5:forward holds the most");
        VERIFY_CONTAINS(answerOn(leakingSteps(3), "evidence"), "train.py:7:log leaks 1.0 MiB a step");
        VERIFY_CONTAINS(answerOn(fragmented().fail(12, 0), "verdict,remedy"),
                        "fragmentation Set PYTORCH_CUDA_ALLOC_CONF=expandable_segments:True");
        VERIFY_CONTAINS(answerOn(fragmented().fail(12, 0), "evidence"),
                        "Of the 12.0 MiB unused, the largest gap was 3.0 MiB");
        VERIFY_CONTAINS(answerOn(fragmented().fail(13, 0), "verdict,remedy"), "exhausted Use less memory");
        VERIFY_CONTAINS(answerOn(fragmented().fail(1LL << 40, 0), "remedy"), "The request alone");
        VERIFY_CONTAINS(answerOn(leakingSteps(1), "evidence"), "reached the peak came from model.py:5:forward.");
        SnapshotScript unrecorded = fragmented();
        unrecorded.entries = {};
        VERIFY_CONTAINS(answerOn(unrecorded, "message,remedy"),
                        QRegularExpression("At the end.*8.0 MiB.*_record_memory_history"));
    }

    void onlyGapsAreCalledFragmentation()
    {
        const auto full = [] { return SnapshotScript().reserve(0, 900).allocate(0, 900); };
        const QString columns = "verdict,message,evidence,remedy";
        VERIFY_CONTAINS(answerOn(full().fail(50, 40'000), columns),
                        QRegularExpression("^fragmentation .*had room for it.*no unused memory.*memory_fraction"));
        VERIFY_CONTAINS(answerOn(full().fail(2, 3), columns),
                        QRegularExpression("^fragmentation .*too full for a new segment.*takes 20.0 MiB.*Use less"));
        VERIFY_CONTAINS(answerOn(full().fail(2, 20), "remedy"), "memory_fraction");
        VERIFY_CONTAINS(answerOn(fragmented().fail(5, 6), columns),
                        QRegularExpression("because of fragmentation.*takes 20.0 MiB.*expandable_segments"));
    }

    void oneRanksAnswerNamesThoseThatRanOut()
    {
        writeSnapshotJob(m_sandbox);
        VERIFY_CONTAINS(runProgram(m_sandbox, "query snapshots memory --table answer").error, "ran out on rank 1.");
    }

    void aCutRankLeavesTheOthers()
    {
        write("cutjob/rank0.pickle", leakingSteps(2));
        m_sandbox.write("cutjob/rank1.pickle", leakingSteps(2).pickle().first(100));
        write("cutjob/rank2.pickle", leakingSteps(2));
        QCOMPARE(m_sandbox.rows(m_sandbox.path("cutjob"), "memory", "rank", {}, {{0, 1, 2}}), "0 | 2");
        const ProgramOutcome advice = runProgram(m_sandbox, "query cutjob advice");
        QCOMPARE(advice.status, 0);
        VERIFY_CONTAINS(advice.error, "rank1.pickle, at byte");
        VERIFY_CONTAINS(advice.error, "2 of the job's 3 ranks");
        for (const char* call :
             {"query cutjob memory --rank 1", "query cutjob advice --rank 1", "diff cutjob cutjob --fail-above 1"})
            QCOMPARE(runProgram(m_sandbox, call).status, 3);
        QCOMPARE(runProgram(m_sandbox, "report cutjob -o cutjob.md").status, 0);
        VERIFY_CONTAINS(readFile(m_sandbox.path("cutjob.md")), "A file could not be read");
    }

    void figuresAgreeBetweenTables()
    {
        const QString path = write("agree.pickle", leakingSteps(5));
        QCOMPARE(m_sandbox.rows(path, "summary", "steps"), "5");
        QCOMPARE(m_sandbox.rows(path, "memory", "total_bytes", {.table = "growth"}), QString::number(4 * mib));
        QCOMPARE(m_sandbox.rows(path, "memory", "growth_bytes", {.table = "leaks"}), QString::number(4 * mib));
        writeSnapshotJob(m_sandbox);
        for (const char* call : {"query snapshots memory", "query snapshots memory --rank all",
                                 "sql snapshots select*from[memory]", "sql snapshots select*from[memory] --rank all"})
            VERIFY_CONTAINS(runProgram(m_sandbox, call).out, " 20 µs");
    }

    void failuresAndLeaksAreFindings()
    {
        QCOMPARE(m_sandbox.rows(sample("memory-snapshot/constructed_oom.pickle"), "advice", "rule,severity"),
                 "out_of_memory problem | out_of_memory problem | memory_leak problem");
        QCOMPARE(m_sandbox.rows(write("leak.pickle", leakingSteps(3)), "advice", "message"),
                 "The memory that train.py:7:log holds on GPU 0 grows by 1.0 MiB a step.");
        QCOMPARE(m_sandbox.rows(write("short.pickle", leakingSteps(2)), "advice", "rule"), "");
        SnapshotScript released = leakingSteps(3);
        QCOMPARE(
            m_sandbox.rows(write("released.pickle", released.free(10).endStep()), "memory", "name", {.table = "leaks"}),
            "");
    }

    void aTraceGetsTheSameAnswers()
    {
        const QString path = sample("wild/out_of_memory.json");
        VERIFY_CONTAINS(
            m_sandbox.rows(path, "memory", "verdict,message,evidence", {.table = "answer"}),
            QRegularExpression("^exhausted A request for 64.0 GiB on GPU 0 failed.*aten::empty holds the most"));
        QByteArrayList events;
        for (int step = 1; step <= 3; ++step)
            events << slice("user_annotation", "ProfilerStep#" + QByteArray::number(step), 1000 * step, 1000)
                   << slice("cpu_op", "aten::clone", 1000 * step + 10, 100)
                   << QString("{\"ph\": \"i\", \"name\": \"[memory]\", \"pid\": 1, \"tid\": 1, \"ts\": %1, \"args\": "
                              "{\"Bytes\": 512, \"Addr\": %1, \"Device Type\": 1, \"Device Id\": 0}}")
                          .arg(1000 * step + 20)
                          .toUtf8();
        QCOMPARE(m_sandbox.rows(m_sandbox.write("leak.json", traceOf(events)), "memory", "name,growth_bytes",
                                {.table = "leaks"}),
                 "aten::clone 1024");
    }

    void stepsAndSearchNarrowIt()
    {
        const QString path = write("steps.pickle", leakingSteps(4));
        QCOMPARE(m_sandbox.rows(path, "memory", "peak_bytes,step", {}, ofSteps(2, 2)), QString("%1 2").arg(31 * mib));
        VERIFY_CONTAINS(m_sandbox.rows(path, "memory", "step", {}, ofSteps(5, 9)), "The recorded steps are 1 to 4");
        QCOMPARE(m_sandbox.rows(path, "memory", "name,count", {.table = "blocks"}, {.search = {"LOG"}}),
                 "train.py:7:log 3");
        QCOMPARE(m_sandbox.rows(path, "memory_snapshot", "name,parent",
                                {.table = "flame", .filters = {{"category", Filter::In, {"activations"}}}}),
                 "activations 0 | train.py:6:main 5 | model.py:5:forward 6");
    }

    void ranksAreFoundByName()
    {
        write("job/rank0_memory.pickle", leakingSteps(1, 20));
        write("job/rank1_memory.pickle", leakingSteps(1, 30));
        QVERIFY(runTool("gzip", {"-k", "job/rank1_memory.pickle"}, m_sandbox.path()));
        QVERIFY(runTool("tar", {"czf", "job.tar.gz", "job"}, m_sandbox.path()));
        for (const char* place : {"job", "job.tar.gz"})
            QCOMPARE(m_sandbox.rows(m_sandbox.path(place), "memory", "rank,peak_bytes", {}, {{0, 1}}),
                     "0 31457280 | 1 41943040");
        for (const char* name : {"bare/mem_0.pkl", "bare/mem_1.pkl", "later/step_0.pickle", "later/step_1.pickle"})
            write(name, fragmented());
        QCOMPARE(m_sandbox.rows(m_sandbox.path("bare"), "summary", "rank,format"),
                 "0 memory-snapshot | 1 memory-snapshot");
        VERIFY_CONTAINS(m_sandbox.rows(m_sandbox.path("later"), "summary", "rank"), "holds 2 runs");
    }

    void aSnapshotOpensWithItsTrace()
    {
        const QString trace = m_sandbox.write("both/trace.json", threeSteps());
        write("both/memory.pickle", leakingSteps(2, 20, 2000));
        for (const QString& place : {trace, m_sandbox.path("both")}) {
            QCOMPARE(m_sandbox.rows(place, "summary", "steps"), "3");
            QCOMPARE(m_sandbox.rows(place, "memory", "step,peak_bytes", {.table = "steps"}), "2 31457280 | 3 32505856");
            QCOMPARE(m_sandbox.rows(place, "memory", "peak_bytes", {}, ofSteps(2, 2)), "31457280");
        }
        write("both/memory.pickle", leakingSteps(2, 20, 9'000'000));
        VERIFY_CONTAINS(m_sandbox.rows(trace, "memory", "device"), "no allocations");
        VERIFY_CONTAINS(m_sandbox.rows(m_sandbox.path("both"), "memory", "evidence", {.table = "answer"}),
                        "at another time");
        m_sandbox.write("both/memory.pickle", fragmented().pickle().first(40));
        QCOMPARE(m_sandbox.warnings(m_sandbox.path("both")), "unreadable_file×1");
    }

    void aCutFileGivesItsFinalStateOrAnError()
    {
        const QByteArray whole = leakingSteps(3).pickle();
        const auto cutAt = [&](const char* key) {
            return m_sandbox.write("cut.pickle", whole.first(whole.indexOf(key) + 60));
        };
        VERIFY_CONTAINS(m_sandbox.rows(cutAt("segments"), "memory", "device"), "cut.pickle, at byte");
        QCOMPARE(m_sandbox.rows(cutAt("device_traces"), "memory", "peak_bytes,peak_entry"),
                 QString("%1 -").arg(13 * mib));
        QCOMPARE(m_sandbox.warnings(cutAt("device_traces")), "truncated_file×1");
        VERIFY_CONTAINS(m_sandbox.rows(cutAt("device_traces"), "memory", "remedy", {.table = "answer"}),
                        "The file is cut");
        QCOMPARE(m_sandbox.rows(cutAt("external_annotations"), "memory", "peak_bytes"), QString::number(32 * mib));
    }

    void damageIsNamed()
    {
        const auto pickled = [](const QJsonValue& value) {
            return "\x80\x02" + SnapshotScript::opcodesOf(value) + '.';
        };
        QCOMPARE(errorOf(pickled(fragmented().segments())), "GPU 0");
        VERIFY_CONTAINS(errorOf(pickled(QJsonArray())), "snapshot is empty");
        VERIFY_CONTAINS(errorOf(pickled(QJsonObject{{"weights", 1}})), "not a memory snapshot");
        VERIFY_CONTAINS(errorOf("some text"), "byte 0: this is not a pickle");
        QJsonObject segment = fragmented().segments()[0].toObject();
        segment["total_size"] = 5;
        VERIFY_CONTAINS(errorOf(pickled(QJsonArray{segment})), "bad.pickle, segment 0: \"blocks\"");
        SnapshotScript script = fragmented();
        script.entries << QJsonObject{{"action", "alloc"}, {"addr", 1}, {"size", -1}} << 7;
        QCOMPARE(m_sandbox.warnings(write("skipped.pickle", script)), "skipped_event×2");
    }

    void diffGatesOnThePeak()
    {
        write("before.pickle", leakingSteps(1, 30));
        write("after.pickle", leakingSteps(1, 40));
        QCOMPARE(diff("before.pickle after.pickle --fail-above 25").status, 0);
        QCOMPARE(diff("after.pickle before.pickle --fail-above 0").status, 0);
        const ProgramOutcome failed = diff("before.pickle after.pickle --fail-above 24 --format csv");
        QCOMPARE(failed.status, 1);
        VERIFY_CONTAINS(failed.error, "from 40.0 MiB to 50.0 MiB");
        VERIFY_CONTAINS(failed.out, "model.py:5:forward,31457280,41943040,10485760,1,1,larger");
        VERIFY_CONTAINS(diff("before.pickle after.pickle --group-by category --format md").out,
                        QRegularExpression("^\\*\\*The peak of memory rises.*activations",
                                           QRegularExpression::DotMatchesEverythingOption));
        QCOMPARE(diff("before.pickle after.pickle --group-by kernel").status, 2);

        m_sandbox.write("steps.json", threeSteps());
        QCOMPARE(diff("steps.json after.pickle").status, 3);
        SnapshotScript unrecorded = leakingSteps(1, 90);
        unrecorded.entries = {};
        write("unrecorded.pickle", unrecorded);
        QCOMPARE(diff("before.pickle unrecorded.pickle --fail-above 5").status, 3);
        m_sandbox.write("traced/model.json", smallModel());
        VERIFY_CONTAINS(diff("traced traced --table memory --fail-above 0").error, "The peak of memory stays");
    }
};

static const Suite<SnapshotTest> snapshotSuite;

} // namespace oplens::test

#include "snapshottest.moc"
