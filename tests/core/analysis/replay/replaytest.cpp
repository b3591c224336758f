#include "core/analysis/replay/replay.h"
#include "core/base/statistics.h"
#include "tests/support/samples.h"
#include "tests/support/simulatedgpu.h"
#include "tests/support/simulatedjob.h"

namespace oplens::test {

/// Each kind of wait, and each kind of change, on traces whose answers were worked out by hand. Times in the traces are
/// microseconds.
class ReplayTest : public QObject {
    Q_OBJECT

    static QByteArray mark(int number, int start, int duration)
    {
        return slice("user_annotation", "ProfilerStep#" + QByteArray::number(number), start, duration);
    }

    static QByteArray link(int number) { return "\"correlation\": " + QByteArray::number(number); }

    static QByteArray call(const QByteArray& name, int start, int duration = 5, int thread = 1)
    {
        return slice("cuda_runtime", name, start, duration, link(start), 1, thread);
    }

    /// A launch of 5 µs, and its kernel.
    static QByteArray launched(const QByteArray& name, int launch, int start, int duration, int stream = 7,
                               int thread = 1)
    {
        return call("cudaLaunchKernel", launch, 5, thread) + ','
             + slice("kernel", name, start, duration, link(launch) + ", \"stream\": " + QByteArray::number(stream), 0,
                     stream);
    }

    QString write(const QByteArrayList& events) { return write(traceOf(events)); }
    QString write(const QByteArray& trace) { return m_sandbox.write(QString("%1.json").arg(++m_files), trace); }

    QString writeRanks(const std::vector<QByteArrayList>& ranks)
    {
        const QString folder = QString("job%1").arg(++m_files);
        for (int rank = 0; const QByteArrayList& events : ranks) {
            const QString info = QString(R"("distributedInfo": {"rank": %1, "world_size": 2})").arg(rank);
            m_sandbox.write(QString("%1/rank%2.json").arg(folder).arg(rank++), traceOf(events, info.toUtf8()));
        }
        return m_sandbox.path(folder);
    }

    static QString inMicros(QString rows) { return rows.replace(QRegularExpression(R"((?<=\d)000\b)"), {}); }

    QString paces(const QString& path, const QStringList& changes = {}, const Scope& scope = {})
    {
        return inMicros(m_sandbox.rows(path, "what_if", "predicted_ns", {.changes = changes}, scope));
    }

    QString chain(const QString& path, const QString& columns, const QStringList& changes = {}, const Scope& scope = {})
    {
        return inMicros(m_sandbox.rows(path, "critical_path", columns, {.table = "path", .changes = changes}, scope));
    }

    /// The second kernel waits for the first, on another stream, but that is over before the long one.
    static QByteArrayList streamsThatWait()
    {
        return {mark(1, 1000, 500),
                launched("first", 1010, 1015, 100, 20),
                call("cudaEventRecord", 1020),
                launched("long", 1030, 1035, 300),
                call("cudaStreamWaitEvent", 1040),
                launched("second", 1050, 1335, 400)};
    }

    Sandbox m_sandbox;
    int m_files = 0;

private slots:
    void aFasterKernelGainsNothingWhereTheHostIsTheLimit()
    {
        const QString path = write(SimulatedGpu(2, [](SimulatedGpu& gpu, int) {
                                       gpu.kernels(10, 10);
                                       gpu.idle(100);
                                   }).trace());
        QCOMPARE(paces(path), "300 | 300");
        QCOMPARE(paces(path, {"class:gemm=0"}), "300 | 300");
        QCOMPARE(paces(path, {"host=0.5"}), "150 | 150");
        QCOMPARE(paces(path, {"class:gemm=10"}), "1030 | 1010"); // Kernels that queue are 1 µs apart.
        QCOMPARE(
            m_sandbox.rows(path, "critical_path", "name,kind,critical_ns,total_ns"),
            "aten::mm operator 300000 300000 | (untraced) host 200000 200000 | cudaLaunchKernel call 100000 100000");
    }

    void aRemovedWaitLetsTheHostRunAhead()
    {
        const auto job = [](bool reads, int load) {
            return SimulatedGpu(3,
                                [=](SimulatedGpu& gpu, int) {
                                    gpu.load(load);
                                    gpu.kernels(2, 500);
                                    if (reads)
                                        gpu.item();
                                })
                .trace();
        };
        const QString path = write(job(true, 300));
        QCOMPARE(paces(path), "1322 | 1322 | 1322");
        QCOMPARE(paces(path, {"cause:sync=0"}), paces(write(job(false, 300))));
        QCOMPARE(paces(path, {"cause:input=0.5"}), paces(write(job(true, 150))));
        QCOMPARE(chain(path, "kind,duration_ns", {}, ofSteps(2, 2)),
                 "input 300 | operator 14 | call 5 | launch 2 | kernel 500 | kernel 500 | sync 1");
    }

    void aBlockingCopyWaitsForAllBeforeIt()
    {
        const auto job = [](int kernel) {
            return SimulatedGpu(2,
                                [=](SimulatedGpu& gpu, int) {
                                    gpu.kernels(1, kernel);
                                    gpu.copy(200, "Pageable");
                                    gpu.idle(400);
                                })
                .trace();
        };
        QCOMPARE(paces(write(job(1000)), {"kernel:GEMM=0.25"}), paces(write(job(250))));
    }

    void aLaunchIntoAFullQueueIsNoTimeOfTheHost()
    {
        // Kernels of 100 µs, and from the 1,021st on a launch that returns when an entry is free.
        QByteArrayList events;
        int host = 1000;
        for (int index = 0; index < 1300; ++index) {
            const int end = std::max(host + 5, 1005 + (index - 1020) * 100);
            events << slice("cuda_runtime", "cudaLaunchKernel", host, end - host, link(index + 1))
                   << slice("kernel", "gemm", 1005 + index * 100, 100, link(index + 1), 0, 7);
            host = end;
        }
        const QString path = write(events << mark(1, 1000, host - 1000));
        QCOMPARE(paces(path), "130005");
        QCOMPARE(paces(path, {"class:gemm=0.1"}), "13005");
    }

    void theMainThreadWaitsForTheBackwardPass()
    {
        const QString path =
            write({mark(1, 1000, 1000), slice("cpu_op", "aten::mm", 1000, 100),
                   slice("cpu_op", "autograd::engine::evaluate_function: MmBackward0", 1150, 600, {}, 1, 2),
                   slice("cpu_op", "aten::add_", 1800, 200)});
        QCOMPARE(chain(path, "kind,duration_ns"), "operator 100 | host 50 | operator 600 | host 50 | operator 200");
        QCOMPARE(paces(path, {"operator:autograd::engine::evaluate_function: MmBackward0=0.5"}), "700");
        QCOMPARE(paces(path, {"operator:aten::mm=0"}), "900");
    }

    void aStreamWaitsAsItsCallsSuggest()
    {
        QCOMPARE(paces(write(streamsThatWait())), "735");
        QCOMPARE(paces(write(streamsThatWait()), {"kernel:first=6"}), "1015");
    }

    void aRecordedWaitOverrulesThat()
    {
        const QByteArray wait =
            slice("cuda_sync", "Stream Wait Event", 1041, 1,
                  R"("stream": 30, "wait_on_stream": 20, "wait_on_cuda_event_record_corr_id": 1020)", 0, 30);
        const QString path = write(streamsThatWait() << launched("third", 1200, 1205, 50, 30) << wait);
        QCOMPARE(paces(path, {"kernel:first=6"}), "735");
        QCOMPARE(paces(path, {"kernel:first=8"}), "865");
    }

    void workThatStartsAsOtherWorkEndsHasWaitedForIt()
    {
        const QString path =
            write({mark(1, 1000, 50), launched("first", 1010, 1015, 500, 20), launched("second", 1020, 1515, 100)});
        QCOMPARE(paces(path, {"kernel:first=0.5"}), "365");
    }

    void aDeviceThatCatchesUpLosesItsBacklog()
    {
        // The host takes 800 µs for a step and the device 1,000, and it is 3,000 behind.
        QByteArrayList events{slice("kernel", "gemm", 1000, 3000, {}, 0, 7)};
        for (int step = 0; step < 3; ++step)
            events << mark(step + 1, 1000 + 800 * step, 800)
                   << launched("gemm", 1010 + 800 * step, 4000 + 1000 * step, 1000);
        const QString path = write(events);
        QCOMPARE(paces(path, {"class:gemm=0.9"}), "900 | 900 | 900");
        QCOMPARE(paces(path, {"class:gemm=0.5"}), "800 | 800 | 800");
    }

    void thePathLeadsToTheStraggler()
    {
        SimulatedJob job;
        job.steps = 1;
        job.lateness = [](int rank, int) { return rank == 2 ? 30'000 : 0; };
        job.clock = [](int rank) { return rank * 7000; };
        job.marksSteps = false;
        const QString path = job.write(m_sandbox, "straggler");
        QCOMPARE(m_sandbox.rows(path, "critical_path", "name,rank,critical_ns", {.limit = 1}),
                 "save_checkpoint 2 29980000");
        QCOMPARE(m_sandbox.rows(path, "what_if", "rank"), "0");
        QCOMPARE(m_sandbox.rows(path, "what_if", "rank", {}, {{1, 3}, {}, {}, {}}), "1 | 3");
    }

    void onlyTheTransferOfACollectiveIsScaled()
    {
        const auto rank = [](int arrival) {
            return QByteArrayList{mark(1, 1000, 50), launched("gemm", 1010, 1015, arrival - 1015),
                                  launched("ncclKernel_AllReduce", 1020, arrival, 2000 - arrival)};
        };
        const QString path = writeRanks({rank(1200), rank(1800)});
        QCOMPARE(paces(path, {"class:communication=0"}), "800");
        QCOMPARE(chain(path, "rank,kind,duration_ns"), "1 host 10 | 1 call 5 | 1 kernel 785 | 0 communication 200");

        const QString alone = write(rank(1200));
        QCOMPARE(paces(alone, {"class:communication=0"}), "200");
        VERIFY_CONTAINS(m_sandbox.ask(alone, "what_if")->table->note(), "counts as transfer");
    }

    void aReceiveWaitsForItsSend()
    {
        const QByteArrayList sender{mark(1, 1000, 50), launched("gemm", 1010, 1015, 785),
                                    slice("user_annotation", "nccl:send 0->1", 1018, 10),
                                    launched("ncclKernel_SendRecv", 1020, 1800, 100)};
        const QByteArrayList receiver{mark(1, 1000, 50), slice("user_annotation", "nccl:recv 1<-0", 1008, 10),
                                      launched("ncclKernel_SendRecv", 1010, 1015, 885)};
        QCOMPARE(paces(writeRanks({sender, receiver}), {"class:gemm=0"}, ofRank(1)), "125");

        const QString alone = write(receiver);
        QCOMPARE(paces(alone, {"class:communication=0"}), "900");
        VERIFY_CONTAINS(chain(alone, "kind,duration_ns"), "bubble 885");
    }

    void collectivesThatCrossStillGiveBackTheRecording()
    {
        const auto rank = [](const QByteArray& first, const QByteArray& second) {
            return QByteArrayList{mark(1, 1000, 50), launched("ncclKernel_" + first, 1010, 1015, 300),
                                  launched("ncclKernel_" + second, 1020, 1315, 200)};
        };
        const QString path = writeRanks({rank("Broadcast", "Reduce"), rank("Reduce", "Broadcast")});
        QCOMPARE(paces(path, {}, {{0, 1}, {}, {}, {}}), "515 | 515");
    }

    void aFasterHostBringsNoRequestSooner()
    {
        const QString path = write({mark(1, 1000, 100), slice("cpu_op", "aten::mm", 1000, 100), mark(2, 1500, 100),
                                    slice("cpu_op", "aten::mm", 1500, 100)});
        const auto gaps = [&] {
            return inMicros(
                m_sandbox.rows(path, "what_if", "predicted_ns,predicted_gap_ns", {.changes = {"host=0.5"}}));
        };
        QCOMPARE(gaps(), "50 0 | 50 200");
        QCOMPARE(m_sandbox.rows(path, "critical_path", "name,critical_ns,gap_ns"),
                 "aten::mm 200000 0 | (untraced) 0 400000");
        const ProfilePtr profile = m_sandbox.open(path).value();
        Task task;
        const Settings ignoring(QMap<QString, QString>{{"step_gaps", "ignore"}});
        QCOMPARE(
            inMicros(rowsOf(m_sandbox.services()
                                .analysers.run(*profile, {"what_if", {.changes = {"host=0.5"}}, {}, ignoring}, task)
                                .value(),
                            "predicted_ns,predicted_gap_ns")),
            "50 0 | 50 400");
    }

    void anySlicesCanBeScaled()
    {
        const QString path = write(SimulatedGpu(2, [](SimulatedGpu& gpu, int) {
                                       gpu.range("attention", [&] { gpu.kernels(1, 400); });
                                       gpu.item();
                                       gpu.idle(300);
                                   }).trace());
        const ProfilePtr profile = m_sandbox.open(path).value();
        Task task;
        Warnings warnings;
        const Scope scope = ofRank(0);
        const Settings settings;
        const auto job =
            replay::Replay::of({m_sandbox.services().analysers, *profile, scope, settings, task, warnings}).value();
        const RankPtr rank = profile->rank(0, task).value();
        const auto firstPace = [&](std::string_view name, replay::Reach reach, double factor) {
            std::vector<SliceId> slices;
            rank->trace->forEachSlice([&](SliceId slice) {
                if (slices.empty() && rank->trace->name(slice) == name)
                    slices.push_back(slice);
            });
            const replay::Portion portion = job.portionOf(*rank, slices, reach);
            const auto steps = job.predict({{&portion, factor}}).steps(0);
            return QString("%1 %2").arg(steps[0].paced().length() / 1000).arg(steps[1].paced().length() / 1000);
        };
        QCOMPARE(firstPace("gemm", {}, 0.5), "522 722");
        QCOMPARE(firstPace("attention", {}, 2), "1141 722");
        QCOMPARE(firstPace("attention", {.deviceWork = false}, 2), "741 722");
        QCOMPARE(firstPace("aten::item", {.ownTime = false, .waits = true}, 0), "421 702");
    }

    void aNameAloneFindsWhatItStandsFor()
    {
        const QString path = write(SimulatedGpu(2, [](SimulatedGpu& gpu, int) {
                                       gpu.load(300);
                                       gpu.range("attention", [&] { gpu.kernels(1, 400, "flash_fwd"); });
                                       gpu.kernels(1, 200, "sgemm_nn");
                                       gpu.item();
                                   }).trace());
        QCOMPARE(paces(path, {"name:flash_fwd=0.5"}), paces(path, {"kernel:flash=0.5"}));
        QCOMPARE(paces(path, {"name:gemm=0.5"}), paces(path, {"class:gemm=0.5"}));
        QCOMPARE(paces(path, {"name:input=0"}), paces(path, {"cause:input=0"}));
        QCOMPARE(paces(path, {"name:aten::mm=2"}), paces(path, {"operator:aten::mm=2"}));
        QCOMPARE(paces(path), "922 | 922");
        QCOMPARE(paces(path, {"name:attention=2"}), "1341 | 1341");
    }

    void withoutAStragglerAllRanksGain()
    {
        const auto rank = [](int arrival) {
            return QByteArrayList{mark(1, 1000, 50), launched("gemm", 1010, 1015, arrival - 1015),
                                  launched("ncclKernel_AllReduce", 1020, arrival, 2000 - arrival)};
        };
        const QString rows = m_sandbox.rows(writeRanks({rank(1200), rank(1800)}), "what_if", "predicted_ns",
                                            {.changes = {"straggler"}}, {{0, 1}, {}, {}, {}});
        for (const QString& pace : rows.split(" | ")) // 200 to arrive, and 200 to transfer.
            QVERIFY2(std::abs(pace.toInt() - 400'000) < 5000, qPrintable(rows));
    }

    void computingHidesNoMoreThanItsOwnTime()
    {
        const auto job = [this](int compute, int transfer) {
            return write({mark(1, 1000, 50), launched("gemm", 1010, 1015, compute),
                          launched("ncclKernel_AllReduce", 1020, 1015 + compute, transfer)});
        };
        QCOMPARE(paces(job(600, 200), {"overlap"}), "615");
        QCOMPARE(paces(job(200, 800), {"overlap"}), "815");
    }

    void aGraphSavesLaunchingButNoOtherWorkOfTheHost()
    {
        const QString path = write(SimulatedGpu(2, [](SimulatedGpu& gpu, int) {
                                       gpu.kernels(100, 2);
                                       gpu.item();
                                       gpu.idle(5000);
                                   }).trace());
        const int pace = m_sandbox.rows(path, "what_if", "predicted_ns", {.limit = 1, .changes = {"launches"}}).toInt();
        QVERIFY2(pace > 5'300'000 && pace < 5'350'000, qPrintable(QString::number(pace))); // 100 kernels 3 µs apart.
    }

    void roofsAndOtherModelsFollowTheTableOfPeaks()
    {
        // 2 × 4,096³ FLOPs take 441 µs at the A100's 312 TFLOP/s, and V100 has 125. Their bandwidths are 1,555 and 900.
        const QByteArray shapes =
            R"("Input Dims": [[4096, 4096], [4096, 4096]], "Input type": ["c10::Half", "c10::Half"])";
        const QString path =
            write(traceOf({mark(1, 1000, 50), slice("cpu_op", "aten::mm", 1005, 12, shapes),
                           launched("gemm", 1010, 1015, 1000), launched("elementwise_kernel", 1020, 2015, 900)},
                          R"("deviceProperties": [{"name": "NVIDIA A100-SXM4-40GB"}])"));
        const auto pace = [&](const QString& change) {
            return qRound(m_sandbox.rows(path, "what_if", "predicted_ns", {.changes = {change}}).toDouble() / 1000);
        };
        QCOMPARE(pace("roof"), 15 + 441 + 900);
        QCOMPARE(pace("gpu:v100 sxm2"), 15 + 2496 + 1555);
        QCOMPARE(m_sandbox.ask(path, "what_if", {.changes = {"gpu:V200"}}).error().code, ErrorCode::WrongCall);
        QCOMPARE(m_sandbox.ask(write(streamsThatWait()), "what_if", {.changes = {"roof"}}).error().code,
                 ErrorCode::MissingData);
    }

    void theSummaryIsOfTheTypicalStep()
    {
        const QString path = write(SimulatedGpu(5, [](SimulatedGpu& gpu, int step) {
                                       gpu.load(step == 3 ? 5000 : 600);
                                       gpu.idle(400);
                                   }).trace());
        const Query query{.table = "summary", .changes = {"cause:input=0"}};
        QCOMPARE(m_sandbox.rows(path, "what_if", "period_ns,predicted_period_ns,gain_ns", query),
                 "1000000 400000 600000");
        QCOMPARE(m_sandbox.rows(path, "what_if", "period_ns", query),
                 m_sandbox.rows(path, "step_trace", "period_ns", {.table = "summary"}));
        QCOMPARE(m_sandbox.rows(path, "critical_path", "kind,critical_ns", {.table = "kinds"}, ofSteps(1, 2)),
                 "input 600000 | host 400000");
    }

    void aWrongChangeIsAWrongCall_data()
    {
        QTest::addColumn<QString>("change");
        QTest::addColumn<QString>("message");
        QTest::newRow("no kind") << "gemm=0.5"
                                 << "must begin with one of: class:NAME";
        QTest::newRow("no name") << "kernel:=0.5"
                                 << "must begin with one of: class:NAME";
        QTest::newRow("named host") << "host:a=0.5"
                                    << "must begin with one of: class:NAME";
        QTest::newRow("no factor") << "host"
                                   << "must end with =";
        QTest::newRow("negative") << "host=-1"
                                  << "must end with =";
        QTest::newRow("no number") << "host=nan"
                                   << "must end with =";
        QTest::newRow("class") << "class:gem=0"
                               << "Did you mean: gemm";
        QTest::newRow("cause") << "cause:inputs=0"
                               << "Did you mean: input";
        QTest::newRow("kernel") << "kernel:softmax=0"
                                << "Nothing in this profile matches kernel:softmax.";
        QTest::newRow("operator") << "operator:mm=0"
                                  << "Did you mean: aten::mm";
        QTest::newRow("module") << "module:Net_0=0"
                                << "Nothing in this profile matches module:Net_0.";
    }

    void aWrongChangeIsAWrongCall()
    {
        QFETCH(QString, change);
        QFETCH(QString, message);
        const auto answer = m_sandbox.ask(write(threeSteps()), "what_if", {.changes = {change}});
        QVERIFY(!answer);
        QCOMPARE(answer.error().code, ErrorCode::WrongCall);
        VERIFY_CONTAINS(answer.error().message, message);
    }

    void theCommandLineCarriesChanges()
    {
        const QString path = write(threeSteps());
        const ProgramOutcome halved =
            runProgram(m_sandbox, "query " + path + " what_if --change host=0.5 --change cause:sync=0 --steps 1-1");
        QCOMPARE(halved.status, 0);
        VERIFY_CONTAINS(halved.out, "500 µs");
        VERIFY_CONTAINS(halved.error, "spends no time on cause:sync");
        for (const char* wrong : {" operators --change host=0", " what_if --steps 9-9", " critical_path --rank 4"})
            QCOMPARE(runProgram(m_sandbox, "query " + path + wrong).status, 2);
        QCOMPARE(runProgram(m_sandbox, "query " + fixture("formats/digest-2.oplens-digest") + " what_if").status, 3);
    }

    void realPairsAreWithinATenth_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("change");
        QTest::addColumn<QString>("after");
        const auto pair = [](const QString& before, const char* change, const char* after) {
            QTest::newRow(after) << fixture("pairs/" + before) << change << fixture(QString("pairs/") + after);
        };
        pair("loader", "cause:input=0.25", "loader_after");
        pair("module", "module:Sequential_0/Refine_0=0.25", "module_after");
        pair("ranks", "operator:aten::sort=0", "ranks_without_sorts");
        pair("ranks", "cause:input=0", "ranks_without_loader");
        // The window has 3 × 3 in place of 63 × 63 elements.
        QTest::newRow("window") << sample("pytorch/after.pt.trace.json.gz") << "operator:aten::avg_pool2d=0.00227"
                                << sample("pytorch/before.pt.trace.json.gz");
    }

    void realPairsAreWithinATenth()
    {
        QFETCH(QString, before);
        QFETCH(QString, change);
        QFETCH(QString, after);
        const auto medianOf = [](const QString& rows) {
            std::vector<Nanos> times;
            for (const QString& time : rows.split(" | "))
                times.push_back(time.toLongLong());
            return static_cast<double>(median(times).value_or(0));
        };
        const double predicted =
            medianOf(m_sandbox.rows(before, "what_if", "predicted_period_ns", {.changes = {change}}));
        const double truth = medianOf(m_sandbox.rows(after, "step_trace", "period_ns"));
        QVERIFY2(std::abs(predicted / truth - 1) < 0.1, qPrintable(QString("%1 for %2").arg(predicted).arg(truth)));
    }
};

static const Suite<ReplayTest> replaySuite;

} // namespace oplens::test

#include "replaytest.moc"
