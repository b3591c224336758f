#include "core/import/dialects/dialects.h"
#include "core/model/missing.h"
#include "tests/support/ranks.h"

namespace oplens::test {

/// The neutral terms and typed facts that analysers get from the dialects.
class DialectsTest : public QObject {
    Q_OBJECT

    static const Vocabulary& words() { return traceevent::Dialects::known(); }
    static LaunchFacts launchOf(const std::vector<Argument>& given) { return words().launchOf({.arguments = given}); }
    static CollectiveRecord collectiveOf(const std::vector<Argument>& given)
    {
        return words().collectiveOf({.arguments = given});
    }

    Sandbox m_sandbox;

private slots:
    void aTermHasEveryProducersSpelling()
    {
        for (const char* name :
             {"_compile.compile_inner (dynamo_timed)", "PJRT_Client_Compile", "AscendCL@aclopCompile"})
            QVERIFY2(words().is(Term::Compilation, name), name);
        QVERIFY(!words().is(Term::Compilation, "aclopCompileAndExecute"));
        QVERIFY(words().is(Term::BlockingCall, "cudaFree") && !words().is(Term::BlockingCall, "cudaFreeAsync"));
        QVERIFY(words().is(Term::HostCollective, "gloo:send") && !words().is(Term::HostCollective, "my gloo:send"));
        QVERIFY(!Vocabulary::none.is(Term::BlockingCall, "cudaFree"));
    }

    void launchesInEachNotation()
    {
        const LaunchFacts kineto = launchOf({{"grid", "[141, 2, 1]"}, {"registers per thread", "0"}, {"bytes", "96"}});
        QCOMPARE(kineto.grid, "141 × 2 × 1");
        QVERIFY(!kineto.registers && kineto.copiedBytes == 96);

        const LaunchFacts xla =
            launchOf({{"kernel_details", "regs:16 static_shared:8 dynamic_shared:24 block:32,1,1 occ_pct:50"}});
        QCOMPARE(xla.block, "32 × 1 × 1");
        QVERIFY(xla.registers == 16 && xla.sharedBytes == 32 && xla.occupancy == 50);

        QCOMPARE(launchOf({{"grid_x", "4"}, {"grid_y", "3"}, {"grid_z", "2"}}).grid, "4 × 3 × 2");
    }

    void collectivesInEachNotation()
    {
        const CollectiveRecord nccl = collectiveOf({{"In msg nelems", "10"},
                                                    {"dtype", "BFloat16"},
                                                    {"Seq", "7"},
                                                    {"Process Group Name", "3"},
                                                    {"Process Group Ranks", "[0, 1]"}});
        QVERIFY(nccl.inputBytes == 20 && nccl.identity == "7" && nccl.group == "3 [0, 1]");
        QVERIFY(collectiveOf({{"count", "5"}, {"data_type", "FP32"}}).smallerBytes == 20);
        QVERIFY(!collectiveOf({{"count", "5"}, {"data_type", "INVALID_TYPE"}}).smallerBytes);
        QVERIFY(words().collectiveOf({{}, "[[2,3],[4]]", "[\"float\",\"c10::Half\"]"}).inputBytes == 32);

        const CollectiveRecord hccl = words().collectiveOf({"hcom_allReduce__503_12_1"});
        QVERIFY(hccl.group == "503" && hccl.identity == "12_1");
    }

    void aKeyMatchesOnlyAsAWhole()
    {
        const traceevent::ParseRules& rules = traceevent::Dialects::known().parseRules();
        const auto find = [&rules](std::string json) { return rules.find(json.append(16, ' ').c_str()); };
        QCOMPARE(find("correlation\":1")->use, traceevent::ParseRules::Correlation);
        QCOMPARE(find("correlation_id\":1")->use, traceevent::ParseRules::KeepAll);
        QVERIFY(!find("correlations\":1") && !find("Concrete Inputs2\":1") && !find("\":1"));
    }

    void theJobIsTypedAndWhatIsMissingIsExplained()
    {
        const auto rank = loadRank(m_sandbox.write(
            "trace.json",
            "{\"distributedInfo\":{\"rank\":1,\"world_size\":8,\"pg_config\":["
            "{\"pg_name\":\"0\",\"pg_size\":8,\"backend_config\":\"cpu:gloo\"},"
            "{\"pg_name\":\"a, b\",\"pg_size\":2,\"backend_config\":\"cpu:gloo\"}]},\"traceEvents\":["
            "{\"ph\":\"X\",\"cat\":\"cpu_op\",\"name\":\"aten::mm\",\"pid\":1,\"tid\":1,\"ts\":1,\"dur\":1}]}"));
        QCOMPARE(rank->worldSize, 8);
        const std::vector<HostGroup>& groups = rank->attachments[hostGroups];
        QVERIFY(groups.size() == 2 && groups[1].name == "a, b" && groups[1].size == 2);
        QVERIFY(rank->trace->isNamed(0, Term::LibraryOperator));

        Rank other = *rank;
        other.attachments[hostGroups].clear();
        QCOMPARE(groups.size(), 2U);

        VERIFY_CONTAINS(describeMissing(Missing::Shapes, other), "record_shapes=True");
        other.framework = Framework::MindSpore;
        VERIFY_CONTAINS(describeMissing(Missing::Shapes, other), "framework_raw_<rank>.csv");
        other.framework = Framework::Paddle;
        QCOMPARE(describeMissing(Missing::Shapes, other), "No shapes were recorded.");
    }

    void eachFrameworkHasItsOwnRow()
    {
        for (const FrameworkTraits& traits : allFrameworks())
            QCOMPARE(&traitsOf(frameworkNamed(traits.name)), &traits);
    }
};

static const Suite<DialectsTest> dialectsSuite;

} // namespace oplens::test

#include "dialectstest.moc"
