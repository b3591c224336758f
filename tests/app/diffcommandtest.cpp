#include "tests/support/samples.h"
#include "tests/support/simulatedjob.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace oplens::test {

class DiffCommandTest : public QObject {
    Q_OBJECT

    ProgramOutcome diff(const QString& arguments) const { return runProgram(m_sandbox, "diff " + arguments); }

    Sandbox m_sandbox;

private slots:
    void initTestCase()
    {
        using Calls = std::vector<TimedCall>;
        m_sandbox.write("base.json", runOfSteps(5, [](int) { return Calls{{"mm", 900}}; }));
        m_sandbox.write("slow.json", runOfSteps(5, [](int) { return Calls{{"mm", 980}, {"<b>|`@all", 20}}; }));
        m_sandbox.write("spike.json", runOfSteps(5, [](int step) { return Calls{{"mm", step == 3 ? 90'000 : 900}}; }));
    }

    void gatesOnTheMedianStep()
    {
        QCOMPARE(diff("base.json slow.json").status, 0);
        QCOMPARE(diff("base.json slow.json --fail-above 10").status, 0);
        QCOMPARE(diff("slow.json base.json --fail-above 0").status, 0);
        QCOMPARE(diff("base.json base.json --fail-above 0").status, 0);
        QCOMPARE(diff("base.json spike.json --fail-above 1").status, 0);

        const ProgramOutcome failed = diff("base.json slow.json --fail-above 9.9% --format json");
        QCOMPARE(failed.status, 1);
        VERIFY_CONTAINS(failed.error, "from 1.00 ms to 1.10 ms");
        const QJsonValue json = QJsonDocument::fromJson(failed.out.toUtf8()).object();
        QCOMPARE(json["analyser"], "diff");
        QCOMPARE(json["rows"][0]["delta_ns"], 80'000);
    }

    void gatesOnStallsAndReportsASpike()
    {
        const auto stalling = [this](const QString& name, int stall) {
            m_sandbox.write(name, runOfSteps(24, [stall](int step) {
                                return std::vector<TimedCall>{{"mm", step % 8 == 0 ? 900 + stall : 900}};
                            }));
        };
        stalling("even.json", 0);
        stalling("stalls.json", 2000);
        const ProgramOutcome failed = diff("even.json stalls.json --fail-above 24 --table step --format csv");
        QCOMPARE(failed.status, 1);
        VERIFY_CONTAINS(failed.error, "Slower: the mean step went from 1.00 ms to 1.25 ms");
        VERIFY_CONTAINS(failed.error, "stalls in 3 of 24 steps");
        VERIFY_CONTAINS(failed.out, "step,1000000,1000000,0,24,24,slower,0,,,1000000,1250000,25,0,3,,");
        QCOMPARE(diff("even.json stalls.json --fail-above 25").status, 0);
        QCOMPARE(diff("stalls.json stalls.json --fail-above 0").status, 0);
        VERIFY_CONTAINS(diff("base.json spike.json").error, "Step 3 of the new run is a single spike of 90.1 ms");
        VERIFY_CONTAINS(diff("base.json spike.json --format md").out,
                        "Step 3 of the new run is a single spike of 90.1 ms");
    }

    void gatesOnEachKindOfStep()
    {
        const auto serving = [this](const QString& name, int prefill, int decode) {
            QByteArrayList events;
            for (int step = 0, now = 1000; step < 12; ++step) {
                const bool isPrefill = step == 4 && prefill > 0;
                const int time = isPrefill ? prefill : decode;
                events << slice("user_annotation", isPrefill ? "step[EXTEND bs=1 toks=9]" : "step[DECODE bs=1]", now,
                                time)
                       << slice("cpu_op", "mm", now, time - 10);
                now += time;
            }
            m_sandbox.write(name, traceOf(events));
        };
        serving("served.json", 1000, 100);
        serving("prefill.json", 10'000, 90);
        serving("quick.json", 0, 50);
        serving("tardy.json", 0, 200);
        const ProgramOutcome failed = diff("served.json prefill.json --fail-above 5");
        QCOMPARE(failed.status, 1);
        VERIFY_CONTAINS(failed.error, "Slower: the median prefill step of 9 tokens went from 1.00 ms to 10.0 ms");
        VERIFY_CONTAINS(failed.error, "The median decode step of 1 token went from 100 µs to 90.0 µs");
        QCOMPARE(diff("served.json prefill.json --fail-above 5 --within kind=decode").status, 0);

        const ProgramOutcome lacking = diff("served.json quick.json --fail-above 5");
        QCOMPARE(lacking.status, 3);
        VERIFY_CONTAINS(lacking.error, "Only the base has steps of the kind: prefill");
        QVERIFY(!lacking.error.contains("Faster"));
        QCOMPARE(diff("served.json quick.json --fail-above 5 --within kind=decode").status, 0);
        QCOMPARE(diff("served.json tardy.json --fail-above 5").status, 1);
    }

    void runsThatCannotBeComparedAreNeverFaster()
    {
        const auto quick = [](int) { return std::vector<TimedCall>{{"mm", 400}}; };
        m_sandbox.write("cut.json", runOfSteps(5, quick).chopped(150));
        m_sandbox.write("unmarked.json", runOfSteps(5, quick, "Optimizer.step#SGD.step"));
        m_sandbox.write("ranges.json", runOfSteps(5, quick, "mine"));
        QVERIFY(m_sandbox.services().config.set("step_pattern", "mine", m_sandbox.path("ranges.json")));
        const auto layers = [this](const QString& name, int count) {
            QByteArrayList events{slice("cpu_op", "aten::embedding", 1000, 50)};
            for (int layer = 1; layer <= count; ++layer)
                events << slice("cpu_op", "aten::mm", 1000 + 100 * layer, 50)
                       << slice("cpu_op", "aten::relu", 1050 + 100 * layer, 50);
            m_sandbox.write(name, traceOf(events));
        };
        layers("pass.json", 2);
        layers("half.json", 1);
        const QString config = "XDG_CONFIG_HOME=" + QFileInfo(m_sandbox.configFolder()).path();
        for (const auto& [runs, reason] : {std::pair("base.json cut.json", "new run is cut short"),
                                           std::pair("cut.json base.json", "base is cut short"),
                                           std::pair("base.json unmarked.json", "defined differently"),
                                           std::pair("base.json ranges.json", "defined differently"),
                                           std::pair("pass.json half.json --set step_source=whole", "only part"),
                                           std::pair("pass.json half.json --set step_source=none", "only part")}) {
            for (const char* options :
                 {"", "--format md", "--table step", "--fail-above 5", "--fail-above 5 --format md"}) {
                const ProgramOutcome outcome =
                    runProgram(m_sandbox, QString("diff %1 %2").arg(runs, options), {config});
                const QString said = outcome.out + outcome.error;
                QVERIFY2(outcome.status == (QString(options).contains("fail") ? 3 : 0), qPrintable(runs + said));
                VERIFY_CONTAINS(said, "cannot be compared");
                VERIFY_CONTAINS(said, reason);
                QVERIFY2(!said.contains("faster", Qt::CaseInsensitive), qPrintable(said));
            }
        }
    }

    void aDigestStandsInForItsRun()
    {
        QCOMPARE(runProgram(m_sandbox, "digest base.json -o base.oplens-digest").status, 0);
        QCOMPARE(diff("base.oplens-digest base.json --fail-above 0").status, 0);
        QCOMPARE(diff("base.oplens-digest slow.json --fail-above 5").status, 1);
    }

    void refusesWrongCalls()
    {
        for (const char* arguments :
             {"base.json", "base.json slow.json --fail-above -1", "base.json slow.json --fail-above much",
              "base.json slow.json --group-by colour", "base.json slow.json --table chair",
              "base.json slow.json --sort colour", "base.json slow.json --rank 4", "base.json slow.json --steps 50"})
            QVERIFY2(diff(arguments).status == 2, arguments);
        QCOMPARE(diff("base.json absent.json --fail-above 1").status, 3);
        QCOMPARE(diff("base.json slow.json --table device").status, 3);
        QCOMPARE(diff("base.json slow.json -o base.json").status, 4);
        QCOMPARE(diff("base.json slow.json -o slow.json --format md").status, 4);
    }

    void writesAComment()
    {
        QCOMPARE(diff("base.json slow.json --fail-above 5 -o comment.md").status, 1);
        const QString comment = readFile(m_sandbox.path("comment.md"));
        QVERIFY(comment.startsWith("**Slower: the median step went from 1.00 ms to 1.10 ms"));
        VERIFY_CONTAINS(comment, "above the limit of 5 %");
        VERIFY_CONTAINS(comment, "- `mm` is **80.0 µs slower**");
        VERIFY_CONTAINS(comment, "- `<b>|'@all` is **new**");
        VERIFY_CONTAINS(comment, "| mm | 900000 | 980000 | 80000 | 1 | 1 | slower |");
    }

    void keepsACommentWithinItsLimit()
    {
        std::vector<TimedCall> calls;
        calls.reserve(1000);
        for (int index = 0; index < 1000; ++index)
            calls.push_back({QByteArray::number(index) + QByteArray(100, 'x'), 10});
        m_sandbox.write("wide.json", runOfSteps(2, [&calls](int) { return calls; }));
        const QString comment = diff("base.json wide.json --format md").out;
        QVERIFY(comment.size() > 50'000 && comment.size() < 65'536 && comment.endsWith("|\n\n</details>\n"));
        VERIFY_CONTAINS(comment, "of 1001 rows");
    }

    void findsThePlantedOperator()
    {
        const QString planted =
            readJson(sample("pytorch/expected/after.json")).value("planted")[u"regressed_operator"].toString();
        const ProgramOutcome outcome =
            diff(QString("\"%1\" \"%2\" --fail-above 10 --format csv --filter verdict!=noise,faster")
                     .arg(sample("pytorch/before.pt.trace.json.gz"), sample("pytorch/after.pt.trace.json.gz")));
        QCOMPARE(outcome.status, 1);
        const QStringList lines = outcome.out.trimmed().split('\n');
        QCOMPARE(lines.size(), 2);
        QVERIFY(lines[1].startsWith(planted + ',') && lines[1].contains(",1,1,slower,"));
    }
};

static const Suite<DiffCommandTest> diffCommandSuite;

} // namespace oplens::test

#include "diffcommandtest.moc"
