#include "core/analysis/compare/comparison.h"
#include "core/analysis/compare/serials.h"
#include "tests/support/simulatedjob.h"

#include <random>

namespace oplens::test {

class CompareTest : public QObject {
    Q_OBJECT

    using Calls = std::vector<TimedCall>;

    Result<compare::Comparison> compared(const QString& base, const QString& changed, const Query& query = {},
                                         const Scope& scope = {})
    {
        std::vector<compare::Side> sides;
        for (const QString& path : {base, changed}) {
            OPLENS_LET(profile, m_sandbox.open(path));
            sides.push_back({profile, scope, m_sandbox.services().settingsOf(profile->run())});
        }
        Task task;
        return compare::Comparison::of(m_sandbox.services().analysers, sides[0], sides[1], query, task);
    }

    QString rows(const QString& base, const QString& changed, const QString& columns, const Query& query = {},
                 const Scope& scope = {})
    {
        const auto answer =
            compared(base, changed, query, scope).and_then([&](const auto& found) { return found.answer(query); });
        return answer ? rowsOf(*answer, columns) : QString(answer.error().message);
    }

    QString steady(const QString& name, const Calls& calls, int steps = 5)
    {
        return m_sandbox.write(name, runOfSteps(steps, [&calls](int) { return calls; }));
    }

    Sandbox m_sandbox;

private slots:
    void namesTheFunctionOrAnnotationThatGrew()
    {
        const auto run = [this](const char* category, const QByteArray& name, int time) {
            QByteArrayList events;
            for (int step = 1, now = 0; step <= 4; ++step, now += 1000 + time)
                events << slice("user_annotation", "ProfilerStep#" + QByteArray::number(step), now, 1000 + time)
                       << slice("python_function", "train.py(3): step", now + 1, 998 + time)
                       << slice(category, name, now + 2, time) << slice("cpu_op", "aten::mm", now + 5 + time, 990);
            return m_sandbox.write(QString("%1%2.json").arg(category).arg(time), traceOf(events));
        };
        const QString base = run("python_function", "train.py(7): tokenise", 100);
        const QString changed = run("python_function", "train.py(9): tokenise", 900);
        QVERIFY(compared(base, changed)
                    ->notes.at(0)
                    .startsWith("train.py(9): tokenise grew from 100 µs to 900 µs a step."));
        QCOMPARE(rows(base, changed, "name,delta_ns,verdict", {.table = "code"}),
                 "train.py(3): step 800000 slower | train.py(9): tokenise 800000 slower");
        QVERIFY(compared(changed, base)->notes.isEmpty());
        QVERIFY(compared(base, run("user_annotation", "log", 700))
                    ->notes.at(0)
                    .startsWith("log is new, and takes 700 µs a step."));
    }

    void tellsMoreCallsFromSlowerCalls()
    {
        const QString base =
            steady("a.json", {{"slow", 100}, {"often", 200}, {"fast", 500}, {"old", 50}, {"same", 70}});
        const QString changed = steady(
            "b.json",
            {{"slow", 900}, {"often", 200}, {"often", 200}, {"often", 200}, {"fast", 200}, {"fresh", 60}, {"same", 70}},
            8);
        QCOMPARE(
            rows(base, changed, "name,base_ns,new_ns,delta_ns,base_count,new_count,verdict,cause,calls_ns,speed_ns"),
            "slow 100000 900000 800000 1 1 slower speed 0 800000 | often 200000 600000 400000 1 3 slower calls 400000 "
            "0 | "
            "fast 500000 200000 -300000 1 1 faster speed 0 -300000 | fresh 0 60000 60000 0 1 new calls 60000 0 | "
            "old 50000 0 -50000 1 0 gone calls -50000 0 | same 70000 70000 0 1 1 noise - 0 0");
        QCOMPARE(rows(base, changed, "base_ns,new_ns,base_count,new_count,verdict", {.table = "step"}),
                 "1020000 1930000 5 8 slower");
        QCOMPARE(rows(base, changed, "name,delta_ns,base_count", {.groupBy = "phase", .limit = 1}), "forward 910000 -");
    }

    void leavesOutWarmUp()
    {
        const Calls first{{"compile", 9000}, {"mm", 5000}};
        const Calls later{{"mm", 1000}};
        const QString cold =
            m_sandbox.write("cold.json", runOfSteps(6, [&](int step) { return step == 1 ? first : later; }));
        QCOMPARE(rows(steady("warm.json", {{"mm", 1000}}), cold, "name,delta_ns,verdict"), "mm 0 noise");
        QCOMPARE(rows(m_sandbox.path("warm.json"), cold, "name,verdict", {}, ofSteps(1, 1)), "compile new | mm slower");
    }

    void allowsForNoiseAndStillFindsChanges()
    {
        std::mt19937 random(1);
        const auto samples = [&random](double mean) {
            std::vector<double> values(8);
            std::ranges::generate(values, [&] { return mean + static_cast<double>(random() % 6001) / 100 - 30; });
            return values;
        };
        int falseAlarms = 0;
        int misses = 0;
        for (int trial = 0; trial < 1000; ++trial) {
            const auto verdictOf = [&](double mean) {
                const auto base = samples(100);
                const auto changed = samples(mean);
                return compare::judge(
                    base, changed,
                    (std::reduce(changed.begin(), changed.end()) - std::reduce(base.begin(), base.end())) / 8, 5);
            };
            falseAlarms += verdictOf(100) == compare::Verdict::Noise ? 0 : 1;
            misses += verdictOf(160) == compare::Verdict::Slower ? 0 : 1;
        }
        QVERIFY2(falseAlarms <= 20 && misses <= 5, qPrintable(QString("%1 %2").arg(falseAlarms).arg(misses)));
        QCOMPARE(compare::judge({10, 11, 10, 9, 10}, {10, 11, 900, 9, 10}, 178, 1), compare::Verdict::Noise);
        QCOMPARE(compare::judge({10, 11, 10, 9, 10}, {15, 15, 900, 15, 15}, 182, 1), compare::Verdict::Slower);
        QCOMPARE(compare::judge({10, 11, 10}, {50, 400, 90}, 170, 1), compare::Verdict::Slower);
    }

    void matchesAcrossSerialNumbers()
    {
        const QString base = steady("s1.json", {{"net/0-Block/Conv2D-op12", 100},
                                                {"fusion.1", 10},
                                                {"fusion.2", 90},
                                                {"Gemm_1", 20},
                                                {"Gemm_2", 30},
                                                {"aten::conv2d", 5}});
        const QString changed = steady("s2.json", {{"net/0-Block/Conv2D-op57", 400},
                                                   {"fusion.2", 10},
                                                   {"fusion.3", 90},
                                                   {"Gemm_1", 20},
                                                   {"Gemm_2", 30},
                                                   {"aten::conv3d", 6}});
        QCOMPARE(rows(base, changed, "name,verdict"),
                 "net/0-Block/Conv2D-op57 slower | aten::conv3d new | aten::conv2d gone | fusion* noise | Gemm_2 noise "
                 "| Gemm_1 noise");
        for (const auto& [a, b] : std::initializer_list<std::pair<QString, QString>>{
                 {"triton_poi_fused_add_0", "triton_poi_fused_add_13"},
                 {"add_fusion", "add_fusion.7"},
                 {"Torch-Compiled Region: 0/0", "Torch-Compiled Region: 1/2"},
                 {"hcom_allReduce__586_0_1", "hcom_allReduce__868_3_1"},
                 {"## Call CompiledFxGraph fq3l5xk2n7w4v6c2b7m3z5x4k6j2h7g3 ##",
                  "## Call CompiledFxGraph f4ab5cd6ef7gh2ij3kl4mn5op6qr7st2 ##"}})
            QCOMPARE(compare::withoutSerials(a), compare::withoutSerials(b));
        for (const QString name : {"aten::log10", "MmBackward0", "layers.3/MatMul", "ampere_sgemm_128x64_nn"})
            QCOMPARE(compare::withoutSerials(name), name);
    }

    void comparesDeviceWorkAndAveragesRanks()
    {
        const QString base = SimulatedJob{.lateness = [](int, int) { return 0; }}.write(m_sandbox, "even");
        const QString changed = SimulatedJob().write(m_sandbox, "late");
        QCOMPARE(rows(base, changed, "name,delta_ns,verdict", {.table = "device"}),
                 "record_param_comms 3000000 slower | aten::mm 0 noise");
        QCOMPARE(rows(base, changed, "delta_ns,new_count", {.groupBy = "kernel"}, {{0, 1, 2, 3}, {}, {}, {}}),
                 "2250000 1 | 0 1");
        VERIFY_CONTAINS(rows(steady("cpu.json", {{"aten::mm", 5}}), changed, "name", {.groupBy = "kernel"}),
                        "cpu.json: This profile has no device work");
    }

    void comparesUnlikeRunsByClass()
    {
        const QString gpu = SimulatedJob().write(m_sandbox, "gpu") + "/rank2.json";
        QCOMPARE(rows(steady("host.json", {{"aten::addmm", 4000}}), gpu, "name,base_ns,new_ns,verdict"),
                 "matmul 4000000 1000000 faster | collective 0 500000 new");
        VERIFY_CONTAINS(rows(m_sandbox.path("host.json"), fixture("mindspore/ascend"), "name"), "convolution");
    }

    void comparesModulesAndClassesOfKernels()
    {
        const auto model = [this](const QString& name, int inHead) {
            QByteArrayList events;
            for (int start = 10'000; start < 40'000; start += 10'000)
                events << slice("user_annotation", "ProfilerStep#" + QByteArray::number(start / 10'000), start, 9000)
                       << slice("python_function", "nn.Module: Body_0", start, 1000)
                       << slice("cpu_op", "aten::mm", start + 10, 900)
                       << slice("python_function", "nn.Module: Head_0", start + 2000, 5000)
                       << slice("cpu_op", "aten::mm", start + 2010, inHead);
            return m_sandbox.write(name, traceOf(events));
        };
        QCOMPARE(rows(model("m1.json", 500), model("m2.json", 800), "name,delta_ns,verdict", {.groupBy = "module"}),
                 "Head_0 300000 slower | Body_0 0 noise");
        QCOMPARE(rows(SimulatedJob{.lateness = [](int, int) { return 0; }}.write(m_sandbox, "prompt"),
                      SimulatedJob().write(m_sandbox, "tardy"), "delta_ns,new_ns", {.groupBy = "kernel_class"}),
                 "3000000 3500000 | 0 1000000");
    }

    void comparesOtherModelsOfDeviceByClass()
    {
        const auto on = [this](const QByteArray& model) {
            return m_sandbox.write(model + ".json",
                                   threeSteps("\"deviceProperties\": [{\"id\": 0, \"name\": \"" + model + "\"}]"));
        };
        QCOMPARE(compared(on("H100"), on("MI300X")).value().grouping, "class");
        QCOMPARE(compared(on("H100"), on("H100")).value().grouping, "name");
    }

    void comparesWholeRunsWithoutSteps()
    {
        const QString base =
            m_sandbox.write("n1.json", traceOf({slice("cpu_op", "mm", 100, 1000), slice("cpu_op", "add", 1100, 100)}));
        const QString changed =
            m_sandbox.write("n2.json", traceOf({slice("cpu_op", "mm", 100, 2000), slice("cpu_op", "add", 2100, 104)}));
        QCOMPARE(rows(base, changed, "name,delta_ns,verdict"), "mm 1000000 slower | add 4000 noise");
        QCOMPARE(rows(base, changed, "name,base_ns,new_ns", {.table = "step"}), "run 1100000 2104000");
    }

    void anUnknownTimeIsNotZero()
    {
        m_sandbox.write("totals/aicore_intermediate_0_detail.csv", "full_op_name,execution_time\nDefault/Mul-op1,2\n");
        const QString base = steady("timed.json", {{"mm", 1000}});
        QCOMPARE(rows(base, m_sandbox.path("totals"), "base_ns,new_ns,delta_ns,verdict", {.table = "step"}),
                 "5500000 - - -");
        QCOMPARE(compared(base, m_sandbox.path("totals"))->steps.headline(),
                 "The new run has no step time to compare.");
    }

    /// Four steps of 10 ms have three calls of 1 ms each, but the recording of calls stops within the third.
    void leavesOutTheStepInWhichCallsBreakOff()
    {
        QByteArray steps = "step_num,start_point,total,iteration_interval,fp_and_bp,tail\n";
        for (int step = 1; step <= 4; ++step)
            steps += QString("%1,%2,1000000,0,1000000,0\n").arg(step).arg(step * 1'000'000).toUtf8();
        QByteArray calls = "op_name,stream_id,start_time(ms),duration(ms)\n";
        for (const int start : {11, 13, 15, 21, 23, 25, 31})
            calls += "Default/Mul-op1,1," + QByteArray::number(start) + ",1\n";
        m_sandbox.write("cut/step_trace_raw_0_detail_time.csv", steps);
        m_sandbox.write("cut/output_timeline_data_0.txt", calls);
        const QString run = m_sandbox.path("cut");
        QCOMPARE(m_sandbox.rows(run, "step_trace", "partial_calls,device_busy_ns"),
                 "false 3000000 | false 3000000 | true - | false -");
        QCOMPARE(m_sandbox.rows(run, "device_time", "step", {.groupBy = "step"}), "1 | 2");
        QCOMPARE(rows(run, run, "base_ns,base_count"), "3000000 3");
    }

    void workWithoutAnOperatorIsComparedByItsKernelsClass()
    {
        const QString kernels =
            m_sandbox.write("kernels.json", traceOf({slice("user_annotation", "ProfilerStep#1", 100, 900),
                                                     slice("kernel", "volta_sgemm_64x64_nt", 200, 300, {}, 0, 7),
                                                     slice("kernel", "ncclKernel_AllReduce", 600, 100, {}, 0, 7)}));
        QCOMPARE(rows(kernels, kernels, "name,base_ns", {.groupBy = "class", .table = "device"}),
                 "matmul 300000 | collective 100000");
        QCOMPARE(rows(kernels, kernels, "name"), "volta_sgemm_64x64_nt | ncclKernel_AllReduce");
    }

    void callsOfWarmUpCountIfThereAreNoOthers()
    {
        QByteArrayList events{slice("user_annotation", "ProfilerStep#1", 0, 5000), slice("cpu_op", "mm", 10, 700)};
        for (int step = 2; step <= 4; ++step)
            events << slice("user_annotation", "ProfilerStep#" + QByteArray::number(step), 3000 + step * 1000, 1000);
        const QString run = m_sandbox.write("first.json", traceOf(events));
        QCOMPARE(rows(run, run, "name,base_ns"), "mm 700000");
        VERIFY_CONTAINS(compared(run, run)->notes.join(' '), "include any warm-up");
    }

    void comparesServingStepsOfOneKind()
    {
        const auto serving = [this](const QString& name, int prefill) {
            QByteArrayList events;
            for (int step = 0; step < 9; ++step) {
                const int time = step % 3 == 0 ? prefill : 100;
                events << slice("user_annotation", step % 3 == 0 ? "step[EXTEND bs=1 toks=9]" : "step[DECODE bs=1]",
                                10'000 * (step + 1), time)
                       << slice("cpu_op", "mm", 10'000 * (step + 1), time - 10);
            }
            return m_sandbox.write(name, traceOf(events));
        };
        QCOMPARE(rows(serving("p1.json", 1000), serving("p2.json", 3000), "delta_ns"), "0");
        QCOMPARE(rows(m_sandbox.path("p1.json"), m_sandbox.path("p2.json"), "delta_ns",
                      {.within = {{"kind", Filter::In, {"prefill"}}}}),
                 "2000000");
    }

    void faultsOfARecordingBarTheGate()
    {
        using enum compare::StepComparison::Gate;
        const ProfilePtr sound = m_sandbox.open(steady("sound.json", {{"mm", 1000}})).value();
        for (const auto& [kind, gate, reason] :
             {std::tuple(WarningKind::OutdatedDigest, Incomparable, "Make a new digest"),
              std::tuple(WarningKind::LostDeviceWork, Incomparable, "lacks some device work"),
              std::tuple(WarningKind::RepairedEvent, Passed, "")}) {
            Run run = sound->run();
            run.warnings.add(kind, "here");
            Task task;
            const ProfilePtr faulty = Opener::open(run, {}, task).value();
            const auto comparison =
                compare::Comparison::of(m_sandbox.services().analysers, {faulty}, {sound}, {}, task);
            QCOMPARE(comparison->steps.gate(5), gate);
            VERIFY_CONTAINS(comparison->steps.details().join(' ') + '.', reason);
        }
    }

    void listsSettingsThatDiffer()
    {
        const QString base = steady("c1.json", {{"mm", 10}});
        const QString changed = steady("c2.json", {{"mm", 10}});
        QVERIFY(m_sandbox.services().config.set("batch_size", "64", changed));
        QVERIFY(m_sandbox.services().config.set("ge_options.precision", "fp16", base));
        QCOMPARE(rows(base, changed, "name,base,new", {.table = "settings"}),
                 "batch_size 0 64 | ge_options.precision fp16 -");
    }

    void aRunEqualsItself()
    {
        const QString trace = m_sandbox.write("self.json", threeSteps());
        for (const QString& path :
             {trace, fixture("mindspore/ascend"), fixture("mindspore/gpu_graph"), fixture("mindspore/inference")}) {
            const auto comparison = compared(path, path);
            QVERIFY2(comparison, comparison ? "" : qPrintable(comparison.error().message));
            VERIFY_CONTAINS(comparison->steps.headline(), "No change");
            const QStringList all = rows(path, path, "delta_ns,verdict").split(" | ");
            QCOMPARE(all.count("0 noise"), all.size());
        }
    }
};

static const Suite<CompareTest> compareSuite;

} // namespace oplens::test

#include "comparetest.moc"
