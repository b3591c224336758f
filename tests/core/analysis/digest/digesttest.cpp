#include "core/analysis/digest/digester.h"
#include "core/analysis/digest/share.h"
#include "core/analysis/digest/tablecodec.h"
#include "tests/support/ownprofiles.h"
#include "tests/support/samples.h"
#include "tests/support/simulatedjob.h"

#include <QRandomGenerator>

#include <rapidcheck.h>

#include <random>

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
        for (const QString name :
             {"summary", "run_details", "operators", "kernels", "step_trace", "step_sums", "slice_totals",
              "device_time", "modules", "stragglers", "step_costs", "step_activity"}) {
            const AnalyserType type = analysers.type(name).value();
            for (const QString& grouping : type.groupings + QStringList(QString()))
                QCOMPARE(cells(digest, name, {.groupBy = grouping}), cells(trace, name, {.groupBy = grouping}));
            for (const QString& table : type.tables)
                QCOMPARE(cells(digest, name, {.table = table}), cells(trace, name, {.table = table}));
        }
    }

    /// A table's bytes, and those of the texts that it shares.
    struct Packed {
        explicit Packed(const Table& table)
        {
            StringPool shared;
            digest::PackedTable(table).appendTo(cells, shared);
            texts = digest::packTexts(shared).bytes;
        }
        std::optional<Table> unpacked() const
        {
            return digest::unpackTable(cells.bytes, [this] { return std::string_view(texts); });
        }

        digest::PackedBytes cells;
        std::string texts;
    };

    static QString cellsOf(Table table)
    {
        const auto all = selectRows(table, {});
        return allCellsOf(Answer{std::make_shared<const Table>(std::move(table)), *all, {}});
    }

    /// Three kernels of a random length in each step.
    static QByteArray manySteps(int count)
    {
        std::minstd_rand random;
        QByteArrayList events;
        for (int step = 0, time = 0; step < count; ++step) {
            const int start = time;
            for (const char* name : {"gemm", "softmax", "add"}) {
                const int length = 20 + static_cast<int>(random() % 200);
                events.push_back(slice("kernel", name, time + 1, length, {}, 0, 7));
                time += length + 2;
            }
            events.push_back(slice("user_annotation", "ProfilerStep#" + QByteArray::number(step), start, time - start));
        }
        return traceOf(events);
    }

    Sandbox m_sandbox;
    int m_folders = 0;

private slots:
    void givesTheSameTables_data()
    {
        QTest::addColumn<QString>("path");
        QTest::newRow("trace") << m_sandbox.write("t.json", threeSteps());
        QTest::newRow("many steps") << m_sandbox.write("many.json", manySteps(1200));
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

    /// They were made from pytorch/host_ahead.json, whose device finishes a step every 1,000 µs.
    void readsLaterVersions_data()
    {
        QTest::addColumn<QString>("path");
        QTest::newRow("2") << fixture("formats/digest-2.oplens-digest");
        QTest::newRow("3") << fixture("formats/digest-3.oplens-digest");
    }
    void readsLaterVersions()
    {
        QFETCH(const QString, path);
        QCOMPARE(m_sandbox.warnings(path), "");
        QCOMPARE(m_sandbox.rows(path, "step_trace", "duration_ns,period_ns", {.offset = 3}), "100000 1000000");
        QCOMPARE(m_sandbox.rows(path, "device_time", "span_ns,compute_ns"), "4020000 4000000");
    }

    /// It was made from manySteps(1200), whose tables are long enough for every way of packing.
    void readsLongTablesOfVersionThree()
    {
        const QString trace = m_sandbox.write("long.json", manySteps(1200));
        const QString path = fixture("formats/digest-3-many-steps.oplens-digest");
        for (const auto& [type, columns] :
             {std::pair("step_trace", "step,start_ns,duration_ns,device_busy_ns"),
              std::pair("slice_totals", "name,count,total_ns"), std::pair("kernels", "name,total_ns,percent")})
            QCOMPARE(m_sandbox.rows(path, type, columns), m_sandbox.rows(trace, type, columns));
        QCOMPARE(m_sandbox.rows(path, "step_sums", "name,step,total_ns", {.groupBy = "kernel"}),
                 m_sandbox.rows(trace, "step_sums", "name,step,total_ns", {.groupBy = "kernel"}));
    }

    void staysSmallWithManySteps()
    {
        const auto bytesOf = [this](int steps) {
            return QFileInfo(digested(m_sandbox.write("sized.json", manySteps(steps))) + "/0").size();
        };
        QVERIFY((bytesOf(4000) - bytesOf(2000)) / 2000 < 30); // A step has 3 bytes of chance, and is in nine tables.
    }

    void refusesDamageAndLaterVersions_data()
    {
        QTest::addColumn<QString>("path");
        QTest::newRow("1") << fixture("formats/digest-1.oplens-digest");
        QTest::newRow("3") << fixture("formats/digest-3.oplens-digest");
    }
    void refusesDamageAndLaterVersions()
    {
        QFETCH(const QString, path);
        const QByteArray intact = readFile(path);
        const QString expected = allCellsOf(m_sandbox.ask(path, "operators"));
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
        VERIFY_CONTAINS(m_sandbox.warnings(m_sandbox.write("later", QByteArray(intact).replace(14, 1, "4"))),
                        "has version 4");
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
            Packed packed(table);
            RC_ASSERT(cellsOf(packed.unpacked().value()) == cellsOf(std::move(table)));
            packed.cells.bytes.resize(place % packed.cells.bytes.size());
            RC_ASSERT(!packed.unpacked());
        }));
    }

    void packsOnlyWhatDoesNotFollowFromOtherCells()
    {
        Table table({{"name", Quantity::Text, ""},
                     {"time", Quantity::Duration, ""},
                     {"start", Quantity::Timestamp, ""},
                     {"end", Quantity::Timestamp, ""},
                     {"share", Quantity::Percent, ""},
                     {"rate", Quantity::PerSecond, ""}});
        QRandomGenerator random(1);
        constexpr std::size_t rows = 10'000;
        for (std::int64_t start = 1'000'000'000'000; table.rowCount() < rows;) {
            const std::int64_t time = 1000 + random.bounded(1 << 16);
            const std::int64_t end = start + time + (table.rowCount() == 200 ? 1 : 0);
            table.addRow({std::string_view("a"), time, start, end, 100.0 * static_cast<double>(time) / 7e9,
                          static_cast<double>(start) * 1e9 / static_cast<double>(time)});
            start += time;
        }
        const Packed packed(table);
        QVERIFY(packed.cells.compressed(3).size() < rows * 3); // Two bytes of each row are chance.
        QCOMPARE(cellsOf(packed.unpacked().value()), cellsOf(std::move(table)));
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
        const QString terminal = "SLURM_JOB_ID=5 SLURM_STEP_ID=0 SLURM_PROCID=0 SLURM_NTASKS=8 SLURM_PTY_PORT=40000";
        QCOMPARE(shareOf(terminal + " SLURM_TASK_PID=0"), "0/1");
        QCOMPARE(shareOf(terminal + " SLURM_TASK_PID=" + QString::number(QCoreApplication::applicationPid())), "0/8");
        QCOMPARE(shareOf("SLURM_PROCID=1 SLURM_NTASKS=2 OMPI_COMM_WORLD_RANK=9 OMPI_COMM_WORLD_SIZE=16"), "9/16");
        VERIFY_CONTAINS(shareOf("PMI_RANK=2 PMI_SIZE=2"), "PMI_RANK");
    }
};

static const Suite<DigestTest> digestSuite;

} // namespace oplens::test

#include "digesttest.moc"
