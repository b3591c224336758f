#include "core/analysis/digest/digester.h"
#include "core/analysis/digest/share.h"
#include "core/analysis/digest/tablecodec.h"
#include "tests/support/ownprofiles.h"
#include "tests/support/samples.h"
#include "tests/support/simulatedjob.h"

#include <QRandomGenerator>

#include <rapidcheck.h>

namespace oplens::test {

class DigestTest : public QObject {
    Q_OBJECT

    /// Returns the folder with a digest of each rank.
    QString digested(const QString& path)
    {
        QString folder = m_sandbox.path("digests" + QString::number(++m_folders));
        QDir().mkpath(folder);
        Task task;
        const Run run = m_sandbox.services().opener.findOne(path, {}, task).value();
        for (std::size_t place = 0; place < run.ranks.size(); ++place) {
            const digest::DigestWork work{&run, place, folder + '/' + QString::number(place),
                                          m_sandbox.services().settingsOf(run)};
            if (const auto done = work.perform(m_sandbox.services().analysers, {}, task); !done)
                qFatal("%s", qPrintable(done.error().message));
        }
        return folder;
    }

    void compareAllTables(const QString& path)
    {
        const AnalyserFactory& analysers = m_sandbox.services().analysers;
        const ProfilePtr trace = m_sandbox.open(path).value();
        const ProfilePtr digest = m_sandbox.open(digested(path)).value();
        const auto cells = [&](const ProfilePtr& profile, const QString& type, const Query& query) {
            Task task;
            // The warnings that follow an error name each its own file.
            return allCellsOf(analysers.run(*profile,
                                            {type, query, {}, m_sandbox.services().settingsOf(profile->run())}, task))
                .section("\nImport warning", 0, 0);
        };
        for (const QString name : {"summary", "run_details", "operators", "kernels", "step_trace", "step_sums",
                                   "slice_totals", "device_time", "modules", "stragglers"}) {
            const AnalyserType type = analysers.type(name).value();
            for (const QString& grouping : type.groupings + QStringList(QString()))
                QCOMPARE(cells(digest, name, {.groupBy = grouping}), cells(trace, name, {.groupBy = grouping}));
            for (const QString& table : type.tables)
                QCOMPARE(cells(digest, name, {.table = table}), cells(trace, name, {.table = table}));
        }
    }

    Sandbox m_sandbox;
    int m_folders = 0;

private slots:
    void givesTheSameTables_data()
    {
        QTest::addColumn<QString>("path");
        QTest::newRow("trace") << m_sandbox.write("t.json", threeSteps());
        QTest::newRow("no steps") << SimulatedJob{.marksSteps = false}.write(m_sandbox, "stepless");
        for (const auto& [name, path] : ownProfiles(m_sandbox)) {
            if (!path.endsWith(".oplens-digest") && !path.contains("/flight-recorder/"))
                QTest::newRow(name) << path;
        }
    }
    void givesTheSameTables()
    {
        QFETCH(const QString, path);
        compareAllTables(path);
    }

    void givesTheSameTablesOfSharedSamples_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name : {"pytorch/nccl_two_ranks", "pytorch/h100_bert.json.gz", "mindspore/cluster_pipeline",
                                 "mindspore/torch_npu_level1", "mindspore/gpu_pynative"})
            QTest::newRow(name) << name;
    }
    void givesTheSameTablesOfSharedSamples()
    {
        QFETCH(const QString, name);
        NEED_SAMPLE(name);
        compareAllTables(sample(name));
    }

    void refusesAFlightRecordButKeepsASnapshotsAnswer()
    {
        Task task;
        const Run run = m_sandbox.services().opener.findOne(sample("flight-recorder/gloo_stalled"), {}, task).value();
        const digest::DigestWork work{&run, 0, m_sandbox.path("refused"), m_sandbox.services().settingsOf(run)};
        const auto done = work.perform(m_sandbox.services().analysers, {}, task);
        QVERIFY(!done && done.error().code == ErrorCode::MissingData && !QFile::exists(work.output));
        VERIFY_CONTAINS(done.error().message, "cannot hold Flight Recorder dumps");
        VERIFY_CONTAINS(m_sandbox.rows(digested(sample("memory-snapshot/constructed_oom.pickle")), "advice", "rule"),
                        "out_of_memory");
    }

    void narrowsLikeTheTrace()
    {
        const QString trace = m_sandbox.write("n.json", threeSteps());
        const QString digest = digested(trace);
        const auto same = [&](const QString& type, const QString& columns, const Query& query, const Scope& scope) {
            QVERIFY(m_sandbox.ask(trace, type, query, scope));
            QCOMPARE(m_sandbox.rows(digest, type, columns, query, scope),
                     m_sandbox.rows(trace, type, columns, query, scope));
        };
        const QString figures =
            "name,count,total_ns,self_ns,device_ns,mean_ns,min_ns,max_ns,flops,self_percent,device_percent";
        for (const Scope& scope : {ofSteps(1, 1), ofSteps(2, 3), Scope{{}, StepRange{2, 9}, {}, {"ATEN"}}}) {
            same("operators", figures, {}, scope);
            same("step_trace", "step,duration_ns,forward_ns", {}, scope);
            same("kernels", "name,class,count,total_ns,mean_ns,min_ns,max_ns,percent", {}, scope);
        }
        for (const char* grouping : {"type", "class"})
            same("operators", figures, {.groupBy = grouping}, ofSteps(2, 3));
        same("kernels", "name,count,total_ns,max_ns", {.groupBy = "class"}, ofSteps(2, 3));
        same("operators", figures + ",p50_ns", {.groupBy = "shape", .within = {{"name", Filter::In, {"aten::mm"}}}},
             {});
        QCOMPARE(m_sandbox.rows(digest, "operators", "p50_ns", {.limit = 1}, ofSteps(2, 3)), "-");
        VERIFY_CONTAINS(m_sandbox.rows(digest, "operators", "name", {}, ofSteps(8, 9)), "recorded steps are 1 to 3");
    }

    void saysWhatNeedsTheTrace()
    {
        const QString digest = digested(m_sandbox.write("m.json", threeSteps()));
        for (const auto& answer : {m_sandbox.ask(digest, "slices"), m_sandbox.ask(digest, "flame"),
                                   m_sandbox.ask(digest, "summary", {}, ofSteps(1, 2)),
                                   m_sandbox.ask(digest, "operators", {.groupBy = "shape"}, ofSteps(1, 2)),
                                   m_sandbox.ask(digest, "operators", {}, {{}, {}, Interval{0, 5}, {}})}) {
            QVERIFY(!answer && answer.error().code == ErrorCode::MissingData);
            VERIFY_CONTAINS(answer.error().message, "Open the trace");
        }
        Task task;
        const QStringList offered =
            m_sandbox.services().analysers.available(**m_sandbox.open(digest), {}, task).value();
        QVERIFY(offered.contains("operators") && !offered.contains("slices") && !offered.contains("stragglers"));
    }

    void warnsOfMissingRanks()
    {
        const QString job = digested(SimulatedJob().write(m_sandbox, "four"));
        QVERIFY(QFile::remove(job + "/3"));
        QCOMPARE(m_sandbox.warnings(job), "missing_ranks×1");
    }

    void keepsWarningsAndFollowsRunSettings()
    {
        const QString trace = m_sandbox.write("cut.json", threeSteps().chopped(1));
        ConfigManager& config = m_sandbox.services().config;
        QVERIFY(config.set("step_pattern", "aten::mm", trace));
        const QString digest = digested(trace) + "/0";
        QCOMPARE(m_sandbox.warnings(digest), "truncated_file×1");
        QVERIFY(config.set("batch_size", "6", digest));
        QCOMPARE(m_sandbox.rows(digest, "step_trace", "period_ns,samples_per_s", {}, ofSteps(3, 3)),
                 m_sandbox.rows(trace, "step_trace", "period_ns", {}, ofSteps(3, 3)) + " 5555.555555555556");
        QVERIFY(config.set("step_pattern", "other", digest));
        VERIFY_CONTAINS(m_sandbox.rows(digest, "step_trace", "step"), "steps of a digest are fixed");
    }

    /// It was made from rank 2 of the default SimulatedJob.
    void readsVersionOne()
    {
        const QString job = digested(SimulatedJob().write(m_sandbox, "versions"));
        m_sandbox.write(QDir(job).dirName() + "/2", readFile(fixture("formats/digest-1.oplens-digest")));
        QCOMPARE(m_sandbox.rows(job, "stragglers", "rank,caused_wait_ns,doing", {.limit = 1}),
                 "2 27000000 save_checkpoint");
        QCOMPARE(m_sandbox.rows(job, "operators", "name,count,total_ns,device_ns", {.limit = 1}, ofRank(2)),
                 "aten::mm 3 126000 3000000");
        QCOMPARE(m_sandbox.rows(job, "kernels", "total_ns", {}, {{2}, StepRange{1, 2}, {}, {}}), "2000000 | 1000000");
    }

    void anAnalysersOwnWarningStaysWithIt()
    {
        const QString trace = m_sandbox.write(
            "waits.json", traceOf({slice("user_annotation", "ProfilerStep#1", 0, 9000),
                                   slice("cpu_op", "aten::mm", 5, 9), slice("kernel", "gemm", 20, 80, {}, 0, 7),
                                   slice("cuda_runtime", "cudaDeviceSynchronize", 100, 8000)}));
        for (const QString& path : {trace, digested(trace) + "/0"}) {
            QCOMPARE(m_sandbox.warnings(path), "incomplete_capture×1");
            QCOMPARE(m_sandbox.ask(path, "advice")->warnings.all().at(0).count, 1);
            QVERIFY(m_sandbox.ask(path, "operators")->warnings.all().empty());
        }
    }

    void versionOneSaysWhereItsStepTimesAreWrong()
    {
        const QString sound = fixture("formats/digest-1.oplens-digest");
        QCOMPARE(m_sandbox.warnings(sound), "");
        QCOMPARE(m_sandbox.rows(sound, "step_trace", "pace_ns,gap_ns,period_ns,source,evidence", {.offset = 2}),
                 "20000000 0 20000000 marked marks");
        QCOMPARE(m_sandbox.rows(sound, "device_time", "compute_ns", {.table = "device_span"}), "3000000");
        QCOMPARE(m_sandbox.warnings(fixture("formats/digest-1-host-ahead.oplens-digest")), "outdated_digest×1");
    }

    /// It was made from pytorch/host_ahead.json, whose device finishes a step every 1,000 µs.
    void readsVersionTwo()
    {
        const QString path = fixture("formats/digest-2.oplens-digest");
        QCOMPARE(m_sandbox.warnings(path), "");
        QCOMPARE(m_sandbox.rows(path, "step_trace", "duration_ns,period_ns", {.offset = 3}), "100000 1000000");
        QCOMPARE(m_sandbox.rows(path, "device_time", "span_ns,compute_ns"), "4020000 4000000");
    }

    void refusesDamageAndLaterVersions()
    {
        const QByteArray intact = readFile(fixture("formats/digest-1.oplens-digest"));
        const QString expected = allCellsOf(m_sandbox.ask(fixture("formats/digest-1.oplens-digest"), "operators"));
        int refusals = 0;
        for (qsizetype place = 14; place < intact.size(); place += place < 40 ? 1 : 97) {
            QByteArray flipped = intact;
            flipped[place] = static_cast<char>(flipped[place] ^ 0x14);
            for (const QByteArray& content : {flipped, intact.left(place)}) {
                const auto answer = m_sandbox.ask(m_sandbox.write("damaged.oplens-digest", content), "operators");
                refusals += answer ? 0 : 1;
                VERIFY_CONTAINS(allCellsOf(answer), answer ? expected : "damaged.oplens-digest: ");
            }
        }
        QVERIFY(refusals > 50);
        VERIFY_CONTAINS(
            m_sandbox.warnings(m_sandbox.write("later", QByteArray(intact).replace("DIGEST 1", "DIGEST 3"))),
            "has version 3");
    }

    void packsAnyTableExactly()
    {
        QVERIFY(rc::check([](const std::vector<std::tuple<std::int64_t, std::int8_t, double, std::string>>& rows,
                             std::uint16_t place) {
            Table table({{"a", Quantity::Timestamp, "A"},
                         {"b", Quantity::Duration, "B"},
                         {"c", Quantity::Real, "C"},
                         {"d", Quantity::Text, "D"}});
            for (const auto& [large, small, real, text] : rows)
                table.addRow({large, small % 3 == 0 ? Value() : small * 1000, real, small % 5 == 0 ? Value() : text});
            const auto cells = [](Table content) {
                const auto all = selectRows(content, {});
                return allCellsOf(Answer{std::make_shared<const Table>(std::move(content)), *all, {}});
            };
            const QByteArray packed = digest::packTable(table);
            RC_ASSERT(cells(digest::unpackTable(packed).value()) == cells(std::move(table)));
            const QByteArray plain = qUncompress(packed);
            RC_ASSERT(!digest::unpackTable(qCompress(plain.left(1 + place % (plain.size() - 1)))));
        }));
    }

    void packsALongTableByASampleOfItsRows()
    {
        Table table({{"a", Quantity::Duration, "A"}, {"b", Quantity::Duration, "B"}});
        QRandomGenerator random(1);
        constexpr qsizetype rows = 10'000;
        for (int row = 0; row < rows; ++row) {
            const std::int64_t time = random.generate();
            table.addRow({time, row == 200 ? time + 1 : time});
        }
        const QByteArray packed = digest::packTable(table);
        QVERIFY(packed.size() < rows * 6); // The second column is all but free.
        const Table again = digest::unpackTable(packed).value();
        for (std::size_t row = 0; row < table.rowCount(); ++row)
            QCOMPARE(again.at(row, 1).integer(), table.at(row, 1).integer());
    }

    void findsItsShare()
    {
        const auto shareOf = [](const QString& variables) {
            QProcessEnvironment environment;
            for (const QString& variable : variables.split(' '))
                environment.insert(variable.section('=', 0, 0), variable.section('=', 1));
            const auto share = digest::Share::of(environment);
            return share ? QString("%1/%2").arg(share->index).arg(share->count) : QString(share.error().message);
        };
        QCOMPARE(shareOf("HOME=/"), "0/1");
        QCOMPARE(shareOf("PMI_RANK=1 PMI_SIZE=2"), "1/2");
        QCOMPARE(shareOf("SLURM_PROCID=3 SLURM_NTASKS=8"), "3/8");
        QCOMPARE(shareOf("SLURM_JOB_ID=5 SLURM_STEP_ID=0 SLURM_PROCID=0 SLURM_NTASKS=8 SLURM_STEP_NUM_TASKS=4"), "0/4");
        QCOMPARE(shareOf("SLURM_JOB_ID=5 SLURM_PROCID=0 SLURM_NTASKS=8"), "0/1");
        QCOMPARE(shareOf("SLURM_PROCID=1 SLURM_NTASKS=2 OMPI_COMM_WORLD_RANK=9 OMPI_COMM_WORLD_SIZE=16"), "9/16");
        VERIFY_CONTAINS(shareOf("PMI_RANK=2 PMI_SIZE=2"), "PMI_RANK");
    }
};

static const Suite<DigestTest> digestSuite;

} // namespace oplens::test

#include "digesttest.moc"
