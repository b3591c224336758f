#include "tests/support/simulatedgpu.h"
#include "tests/support/simulatedjob.h"

#include <rapidcheck.h>

namespace oplens::test {

class FindingsTest : public QObject {
    Q_OBJECT

    Sandbox m_sandbox;
    int m_files = 0;

    QString write(const QByteArray& trace) { return m_sandbox.write(QString("%1.json").arg(++m_files), trace); }
    QString findings(const QString& path, const QString& columns = "rule")
    {
        return m_sandbox.rows(path, "advice", columns);
    }
    QString ofFirst(const QString& path, const QString& column)
    {
        return m_sandbox.rows(path, "advice", column, {.limit = 1});
    }
    bool gainIsNear(const QString& path, double planted)
    {
        const double gain = ofFirst(path, "gain_ns").toDouble();
        if (std::abs(gain - planted) <= 0.2 * planted)
            return true;
        qWarning("A gain of %.0f for %.0f planted", gain, planted);
        return false;
    }

    /// A step of the device rules: 10 ms of work, which a fault precedes.
    static void playStep(SimulatedGpu& gpu, const QString& fault)
    {
        if (fault == "input_bound")
            gpu.load(20'000);
        else if (fault == "side_work")
            gpu.range("tokenise", [&] { gpu.idle(20'000); });
        else if (fault == "host_bound")
            gpu.call("aten::conv2d", [&] {
                gpu.idle(1);
                gpu.range(
                    "cudaMalloc", [&] { gpu.idle(20'000); }, "cuda_runtime");
            });
        else if (fault == "cpu_fallback")
            gpu.call("aten::sort", [&] { gpu.idle(20'000); });
        else if (fault == "slow_copies")
            gpu.copy(4000, "Pinned");
        else if (fault == "exposed_communication")
            gpu.kernels(1, 4000, "ncclDevKernel_AllReduce_Sum_f32", "record_param_comms");
        else if (fault == "conversions")
            gpu.call("aten::_to_copy", [&] { gpu.kernels(4, 1000, "unrolled_elementwise_kernel", "aten::copy_"); });
        if (fault == "launch_bound") {
            for (int kernel = 0; kernel < 100; ++kernel) {
                gpu.idle(300);
                gpu.kernels(1, 100);
            }
            return;
        }
        gpu.idle(3000); // The device hides this, as long as the host is ahead.
        gpu.kernels(10, 1000);
        if (fault == "host_sync")
            gpu.item();
    }

    /// In each step, rank 1 first does something for 8 ms, for which rank 0 then waits in a collective.
    QString writeTwoRanks(const QString& folder, const std::function<void(SimulatedGpu&)>& delay)
    {
        for (const int rank : {0, 1}) {
            const SimulatedGpu gpu(4, [&](SimulatedGpu& device, int) {
                if (rank == 1)
                    delay(device);
                device.kernels(10, 1000);
                device.kernels(1, 200 + (1 - rank) * 8000, "ncclDevKernel_AllReduce_Sum_f32", "record_param_comms");
                device.item();
            });
            m_sandbox.write(
                QString("%1/rank%2.json").arg(folder).arg(rank),
                gpu.trace("\"distributedInfo\": {\"world_size\": 2, \"rank\": " + QByteArray::number(rank) + '}'));
        }
        return m_sandbox.path(folder);
    }

    static QByteArray stepsOf(const std::vector<int>& milliseconds, const QByteArray& name = "ProfilerStep#%1")
    {
        return runOfSteps(
            static_cast<int>(milliseconds.size()),
            [&](int step) {
                return std::vector<TimedCall>{{"aten::mm", 1000 * milliseconds[step - 1]}};
            },
            name);
    }

private slots:
    void aRecordedFaultComesFirst_data()
    {
        QTest::addColumn<QString>("rule");
        QTest::addColumn<QString>("named");
        QTest::newRow("recompile") << "recompilation"
                                   << "In step 8";
        QTest::newRow("casts") << "conversions"
                               << "aten::";
        QTest::newRow("spike") << "side_work"
                               << "save_checkpoint";
        QTest::newRow("drift") << "side_work"
                               << "It grows from step to step";
    }
    void aRecordedFaultComesFirst()
    {
        QFETCH(const QString, rule);
        QFETCH(const QString, named);
        const QString path = fixture(QString("faults/%1.json.gz").arg(QTest::currentDataTag()));
        QCOMPARE(findings(path), rule);
        QVERIFY(gainIsNear(path, readJson(fixture("faults/planted.json"))[QTest::currentDataTag()].toDouble()));
        VERIFY_CONTAINS(findings(path, "message,evidence"), named);
    }

    void plantedSleepsOf80Milliseconds()
    {
        QCOMPARE(findings(fixture("faults/slow_loader.json.gz")), "input_bound");
        QVERIFY(gainIsNear(fixture("faults/slow_loader.json.gz"), 80e6));
        QCOMPARE(findings(fixture("faults/ddp_straggler"), "rule,rank"), "straggler 1");
        QVERIFY(gainIsNear(fixture("faults/ddp_straggler"), 80e6));
    }

    void aLeakNamesItsOperator()
    {
        const QString path = fixture("faults/memory_growth.json.gz");
        QCOMPARE(findings(path, "rule,gain_ns,view"), "memory_growth - memory");
        VERIFY_CONTAINS(findings(path, "values"), "\"bytes_per_step\":1048576");
        VERIFY_CONTAINS(findings(path, "evidence"), "aten::exp");
    }

    void aHealthyRunSaysSo()
    {
        const SimulatedGpu gpu(20, [](SimulatedGpu& device, int) {
            device.load(2000); // Hidden too.
            playStep(device, {});
        });
        for (const QString& path : {fixture("faults/healthy.json.gz"), write(gpu.trace())}) {
            QCOMPARE(findings(path), "");
            QCOMPARE(m_sandbox.ask(path, "advice")->table->note(), "No rule found a problem.");
        }
        const Query summary{.table = "summary"};
        const QString path = write(gpu.trace());
        QCOMPARE(m_sandbox.rows(path, "advice", "step_ns,predicted_ns,problems,change", summary),
                 "10000000 10000000 0 [\"class:gemm=0.5\"]");
        VERIFY_CONTAINS(m_sandbox.rows(path, "advice", "limit", summary), "The device's kernels limit the step");
        // The host needs 5.2 ms for each step.
        VERIFY_CONTAINS(m_sandbox.rows(path, "advice", "next", summary), "gemm kernels would save 4.80 ms");

        const QString oneOfMany = write(gpu.trace(R"("distributedInfo": {"world_size": 8, "rank": 0})"));
        VERIFY_CONTAINS(m_sandbox.ask(oneOfMany, "advice")->table->note(), "in 1 of the job's 8 ranks");
    }

    /// The truth is how much faster the same program plays without the fault.
    void aDeviceFaultGainsWhatItsFixSaves_data()
    {
        QTest::addColumn<QString>("view");
        QTest::addColumn<QString>("setting");
        QTest::newRow("input_bound") << "timeline"
                                     << "input";
        QTest::newRow("launch_bound") << "idle"
                                      << "launch";
        QTest::newRow("host_sync") << "timeline"
                                   << "sync";
        QTest::newRow("side_work") << "timeline"
                                   << "side_work";
        QTest::newRow("host_bound") << "timeline"
                                    << "host";
        QTest::newRow("slow_copies") << "timeline"
                                     << "copy";
        QTest::newRow("conversions") << "timeline"
                                     << "conversion";
        QTest::newRow("cpu_fallback") << "timeline"
                                      << "fallback";
        QTest::newRow("exposed_communication") << "timeline"
                                               << "communication";
    }
    void aDeviceFaultGainsWhatItsFixSaves()
    {
        QFETCH(const QString, view);
        QFETCH(const QString, setting);
        const QString rule = QTest::currentDataTag();
        const auto play = [](const QString& fault) {
            return SimulatedGpu(20, [&fault](SimulatedGpu& gpu, int) { playStep(gpu, fault); });
        };
        const QString path = write(play(rule).trace());
        QCOMPARE(findings(path, "rule,view"), rule + ' ' + view);
        const double saved = static_cast<double>(play(rule).meanStep() - play({}).meanStep());
        QVERIFY(gainIsNear(path, saved));
        QVERIFY(m_sandbox.services().config.set("advice." + setting + "_percent", "90"));
        QVERIFY(!findings(path).contains(rule));
        QVERIFY(m_sandbox.services().config.reset("advice." + setting + "_percent"));
    }

    void codeThatFollowsASynchronisationIsNamed()
    {
        const QString path = write(SimulatedGpu(8, [](SimulatedGpu& gpu, int) {
                                       gpu.kernels(10, 1000);
                                       gpu.item();
                                       gpu.range("decode_samples", [&] { gpu.idle(20'000); });
                                   }).trace());
        QCOMPARE(findings(path), "side_work | host_sync");
        VERIFY_CONTAINS(ofFirst(path, "message"), "decode_samples takes 20.0 ms");
        QVERIFY(gainIsNear(path, 20e6));
    }

    void aPageableCopyHasItsOwnRemedy()
    {
        const QString path = write(SimulatedGpu(4, [](SimulatedGpu& gpu, int) {
                                       gpu.copy(4000, "Pageable");
                                       gpu.kernels(10, 1000);
                                   }).trace());
        QCOMPARE(findings(path, "title"), "Copies from pageable memory");
        VERIFY_CONTAINS(findings(path, "remedy"), "pin_memory=True");
        VERIFY_CONTAINS(findings(path, "evidence"), "2.00 GB/s");
    }

    void aSynchronisationThatWaitsForNothingIsNotTheCause()
    {
        QCOMPARE(findings(write(SimulatedGpu(4,
                                             [](SimulatedGpu& gpu, int) {
                                                 playStep(gpu, "launch_bound");
                                                 gpu.item();
                                             })
                                    .trace())),
                 "launch_bound");
    }

    void inputThatStallsInBurstsIsNoSpike()
    {
        const QString path = write(SimulatedGpu(16, [](SimulatedGpu& gpu, int step) {
                                       gpu.load(step % 4 == 0 ? 200'000 : 10);
                                       gpu.kernels(10, 1000);
                                       gpu.item();
                                   }).trace());
        QCOMPARE(findings(path, "rule,gain_ns"), "input_bound 50007500");
    }

    void aLoaderOnAnotherThreadCostsOnlyWhereNothingIsComputed()
    {
        QByteArrayList events;
        for (int step = 1; step <= 3; ++step)
            events << slice("user_annotation", "ProfilerStep#" + QByteArray::number(step), step * 1000, 1000)
                   << slice("cpu_op", "aten::mm", step * 1000, 990)
                   << slice("user_annotation", "enumerate(DataLoader)#next", step * 1000, 900, {}, 1, 2);
        QCOMPARE(findings(write(traceOf(events))), "");
    }

    void theFirstCompilationIsNoFault()
    {
        const auto compilingIn = [this](const QList<int>& steps) {
            return findings(
                write(runOfSteps(4,
                                 [&](int step) {
                                     return std::vector<TimedCall>{
                                         {"aten::mm", 10'000},
                                         {steps.contains(step) ? "_compile (dynamo_timed)" : "aten::add", 1000}};
                                 })),
                "rule,gain_ns");
        };
        QCOMPARE(compilingIn({1, 2}), "");
        QCOMPARE(compilingIn({1, 3}), "recompilation 250000");
        QCOMPARE(compilingIn({1, 2, 3, 4}), "recompilation 1000000");
    }

    void stepsAreJudgedAgainstTheirKind()
    {
        const std::vector<int> spiky{20, 20, 80, 20, 20, 20, 80, 20, 20, 20};
        QCOMPARE(findings(write(stepsOf(spiky)), "rule,gain_ns"), "step_spikes 12000000");
        QCOMPARE(findings(write(stepsOf(spiky, "step[EXTEND bs=%1]"))), "");
        QCOMPARE(findings(write(stepsOf(spiky, "step[DECODE bs=%1]"))), "step_spikes");
        QCOMPARE(findings(write(stepsOf({900, 400, 20, 20, 20, 20, 20, 20, 20}))), ""); // Warm-up.
        QCOMPARE(findings(write(stepsOf({20, 20, 20, 70, 20, 20, 20, 20}))), ""); // Chance.
        QCOMPARE(findings(write(stepsOf({20, 20, 20, 700, 20, 20, 20, 20}))), "step_spikes");
        QCOMPARE(findings(write(stepsOf({20, 20, 20, 20, 20, 20, 30, 30, 30})), "rule,gain_ns"), "step_drift 3333333");
        QCOMPARE(findings(write(stepsOf({30, 29, 28, 27, 26, 25, 24, 23, 22}))), "");

        const QByteArray accumulating = runOfSteps(12, [](int step) {
            return std::vector<TimedCall>{
                {"aten::mm", 20'000},
                {step % 4 == 0 ? "Optimizer.step#Adam.step" : "aten::t", step % 4 == 0 ? 50'000 : 1}};
        });
        QCOMPARE(findings(write(accumulating)), "");
    }

    void aHostThatFillsItsQueueDoesNotDrift()
    {
        const SimulatedGpu gpu(12, [](SimulatedGpu& device, int step) {
            device.kernels(10, 1000);
            device.idle(std::min(step * 900, 9800));
        });
        QCOMPARE(findings(write(gpu.trace())), "");
    }

    void aStragglerIsNotAlsoExposedCommunication()
    {
        const QString path =
            writeTwoRanks("late", [](SimulatedGpu& gpu) { gpu.range("save_checkpoint", [&] { gpu.idle(8000); }); });
        QCOMPARE(findings(path, "rule,view,rank,change"), R"(straggler cluster 1 ["straggler=0"])");
        QVERIFY(gainIsNear(path, 8e6));
        VERIFY_CONTAINS(findings(path, "evidence"),
                        QRegularExpression("extra time is in save_checkpoint.*save_checkpoint takes 8.00 ms"));
        VERIFY_CONTAINS(findings(path, "message"), "caused 100.0 % of all waiting");
        QCOMPARE(m_sandbox.rows(path, "stragglers", "caused_percent", {.limit = 1}), "100");

        const SimulatedJob inTurns{.steps = 8,
                                   .lateness = [](int rank, int step) { return step % 4 == rank ? 3000 : 0; }};
        QVERIFY(!findings(inTurns.write(m_sandbox, "turns")).contains("straggler"));
    }

    void eachFixHasItsOwnGainAndAllTogetherCountItOnce()
    {
        const QString path = writeTwoRanks("loader", [](SimulatedGpu& gpu) { gpu.load(8000); });
        QCOMPARE(findings(path, "rule,rank"), "input_bound 1 | straggler 1");
        const QString together = m_sandbox.rows(path, "advice", "gain_ns", {.table = "summary"});
        for (const QString& gain : findings(path, "gain_ns").split(" | ") + QStringList{together})
            QVERIFY(std::abs(gain.toDouble() - 8e6) < 0.1e6);

        QCOMPARE(runProgram(m_sandbox, QString("digest %1 -o %2").arg(path, m_sandbox.path("digests"))).status, 0);
        QCOMPARE(findings(m_sandbox.path("digests"), "rule,gain_ns,view,change"),
                 "straggler 8000000 cluster - | input_bound 8000000 steps -");
        VERIFY_CONTAINS(findings(m_sandbox.path("digests"), "method"), "upper bound");
        QCOMPARE(m_sandbox.rows(m_sandbox.path("digests"), "advice", "gain_ns", {.table = "summary"}), "8000000");
    }

    void aGainIsWhatItsChangeGivesInWhatIf()
    {
        const QString path = write(SimulatedGpu(8, [](SimulatedGpu& gpu, int) { playStep(gpu, "host_sync"); }).trace());
        QCOMPARE(findings(path, "change"), "[\"cause:sync=0\"]");
        QCOMPARE(findings(path, "gain_ns"),
                 m_sandbox.rows(path, "what_if", "gain_ns", {.table = "summary", .changes = {"cause:sync=0"}}));
    }

    void aRemedyFitsItsTrace()
    {
        const auto remedyFor = [this](const QString& fault, const QByteArray& collective = {}) {
            return ofFirst(write(SimulatedGpu(4,
                                              [&](SimulatedGpu& gpu, int) {
                                                  playStep(gpu, fault);
                                                  if (!collective.isEmpty())
                                                      gpu.kernels(1, 4000, "ncclDevKernel_" + collective,
                                                                  "record_param_comms");
                                              })
                                     .trace()),
                           "remedy");
        };
        QVERIFY(!remedyFor("launch_bound").contains("optimizer"));
        QVERIFY(!remedyFor({}, "AllReduce_Sum_f32").contains("DDP"));
        VERIFY_CONTAINS(remedyFor({}, "AllToAll"), "Balance the tokens");
        VERIFY_CONTAINS(remedyFor("host_bound"), "empty_cache()");
        VERIFY_CONTAINS(remedyFor("input_bound"), "has no workers");
    }

    void onnxNodesThatTheGpuProviderRefused()
    {
        const auto withProviders = [this](const QByteArray& first) {
            QByteArrayList events;
            for (int run = 1000; run <= 4000; run += 1000)
                events << slice("Node", "conv_kernel_time", run + 10, 300,
                                "\"op_name\": \"Conv\", \"provider\": \"" + first + "ExecutionProvider\"")
                       << slice("Node", "nms_kernel_time", run + 320, 400,
                                "\"op_name\": \"NonMaxSuppression\", \"provider\": \"CPUExecutionProvider\"")
                       << slice("Session", "model_run", run, 800);
            return write('[' + events.join(',') + ']');
        };
        QCOMPARE(findings(withProviders("CUDA"), "rule,gain_ns"), "cpu_fallback 400000");
        VERIFY_CONTAINS(findings(withProviders("CUDA"), "remedy"), "log_severity_level");
        QCOMPARE(findings(withProviders("CPU")), "");
    }

    void storedTotalsShowCastsAndAiCpuOperators()
    {
        Sandbox sandbox;
        sandbox.write("aicore_intermediate_0_type.csv",
                      "op_type,execution_time,execution_frequency,percent\nConv2D,5,1,62.5\nTransData,3,1,37.5\n");
        sandbox.write("aicpu_intermediate_0.csv", "serial_number,op_type,total_time,dispatch_time,run_start,run_end\n"
                                                  "1,Unique,2,0,1,2\n2,GetNext,9,0,1,2\n");
        QCOMPARE(sandbox.rows(sandbox.path(), "advice", "rule,gain_ns,view,search"),
                 "conversions - operators TransData | cpu_fallback - operators Unique");
        const QByteArray step = ",100,2000100,2000000,0,2000000,0\n";
        sandbox.write("step_trace_raw_0_detail_time.csv",
                      "step_num,start_point,end_point,total,iteration_interval,fp_and_bp,tail\n1" + step + '-' + step);
        QCOMPARE(sandbox.rows(sandbox.path(), "advice", "rule,gain_ns"), "conversions 6000000 | cpu_fallback 4000000");
    }

    void gainsFitInTheStep()
    {
        const QStringList faults{"input_bound", "host_bound",  "cpu_fallback",          "slow_copies",
                                 "host_sync",   "conversions", "exposed_communication", ""};
        QVERIFY(rc::check([&] {
            const auto choices = *rc::gen::container<std::vector<int>>(6, rc::gen::resize(100, rc::gen::inRange(0, 8)));
            const SimulatedGpu gpu(4, [&](SimulatedGpu& device, int step) {
                for (const int choice : std::span(choices).subspan(step % 2 == 0 ? 0 : 2, 4))
                    playStep(device, faults[choice]);
            });
            // No fix can make the step shorter than its own 40 ms of work.
            const Nanos together =
                m_sandbox.rows(write(gpu.trace()), "advice", "gain_ns", {.table = "summary"}).toLongLong();
            RC_ASSERT(together <= gpu.meanStep() * 5 / 4 - 40'000'000);
        }));
    }
};

static const Suite<FindingsTest> findingsSuite;

} // namespace oplens::test

#include "findingstest.moc"
