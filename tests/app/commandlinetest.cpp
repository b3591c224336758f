#include "tests/support/testing.h"

#include <QJsonDocument>
#include <QProcess>

namespace oplens::test {

/// Runs the real program, with no display.
class CommandLineTest : public QObject {
    Q_OBJECT

    struct Outcome {
        int status;
        QString out;
        QString error;
    };

    void start(QProcess& process, const QString& arguments) const
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
            environment.remove(name);
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(m_sandbox.path());
        process.start(OPLENS_PROGRAM, QProcess::splitCommand(arguments));
    }

    Outcome oplens(const QString& arguments) const
    {
        QProcess process;
        start(process, arguments);
        process.waitForFinished();
        return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1, process.readAllStandardOutput(),
                process.readAllStandardError()};
    }

    Sandbox m_sandbox;

private slots:
    void initTestCase()
    {
        m_sandbox.write("t.json", threeSteps());
        m_sandbox.write("job/rank0.json", threeSteps());
        m_sandbox.write("job/rank1.json", threeSteps());
    }

    void jsonFollowsTheContract()
    {
        m_sandbox.write("cut.json", threeSteps().chopped(1));
        const Outcome outcome =
            oplens("query cut.json operators --filter count>0 --sort total_ns:asc --offset 1 --limit 1 --format json");
        QCOMPARE(outcome.status, 0);
        const QJsonValue json = QJsonDocument::fromJson(outcome.out.toUtf8()).object();
        QCOMPARE(json["analyser"], "operators");
        QCOMPARE(json["columns"][2], QJsonObject({{"name", "total_ns"}, {"unit", "ns"}}));
        QCOMPARE(json["row_count"], 3);
        QCOMPARE(json["rows"].toArray().size(), 1);
        QCOMPARE(json["rows"][0]["total_ns"], 600000);
        QVERIFY(json["rows"][0]["data_types"] == "float");
        QCOMPARE(json["warnings"][0]["code"], "truncated_file");
        VERIFY_CONTAINS(outcome.error, "cut.json, byte");
    }

    void tablesComeInEveryFormat()
    {
        QCOMPARE(oplens("query t.json slice_totals --filter name=gemm").out,
                 "name  count  total_ns  self_ns  mean_ns  max_ns\ngemm      3    360 µs   360 µs   120 µs  180 µs\n");
        QCOMPARE(oplens("query t.json slice_totals --filter name=gemm --steps 2-2 --format csv").out,
                 "name,count,total_ns,self_ns,mean_ns,max_ns\ngemm,1,120000,120000,120000,120000\n");
        VERIFY_CONTAINS(oplens("query job kernels --rank all --format md").out, "| 1 | gemm | compute | 3 | 360000 |");
        QCOMPARE(oplens("query t.json kernels -o out.csv").out, "");
        VERIFY_CONTAINS(readFile(m_sandbox.path("out.csv")), "\ngemm,compute,3,");
    }

    void namesStayText()
    {
        m_sandbox.write("odd.json", traceOf({slice("c", R"(=1+1,\"名\" <b>|\u001b[2J)", 1, 1)}));
        VERIFY_CONTAINS(oplens("query odd.json slices --format csv").out, "\n\"'=1+1,\"\"名\"\" <b>");
        VERIFY_CONTAINS(oplens("query odd.json slices --format md").out, R"(\<b\>\| \[2J)");
        QVERIFY(!oplens("query odd.json slices").out.contains('\x1b'));
        const QJsonValue json =
            QJsonDocument::fromJson(oplens("query odd.json slices --format json").out.toUtf8()).object();
        QCOMPARE(json["rows"][0]["name"], "=1+1,\"名\" <b>|\x1b[2J");
    }

    void exitStatuses_data()
    {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("message");
        const auto add = [](const char* arguments, int status, const char* message) {
            QTest::newRow(arguments) << status << message;
        };
        add("query t.json operaters", 2, "Did you mean: operators");
        add("query t.json operators --sort speed", 2, "no column \"speed\"");
        add("query t.json operators --group-by colour", 2, "name, type, class, shape");
        add("query t.json operators --rank 4", 2, "has no rank 4");
        add("query t.json operators --steps 3-1", 2, "not a range of steps");
        add("query t.json operators --limit -1", 2, "--limit");
        add("query t.json operators --filter count", 2, "is not a filter");
        add("query t.json operators --format xml", 2, "--format");
        add("query t.json operators --set batch_size=-2", 2, "whole number");
        add("query t.json operators --fast", 2, "--fast");
        add("config set theme blue", 2, "system, light, dark");
        add("t.json", 2, "no display");
        add("qeury t.json summary", 2, "Did you mean: query");
        add("query gone.json operators", 3, "gone.json: there is no such file");
        add("query t.json aicore_type", 3, "not supported on device GPU");
        add("query t.json operators -o none/out.csv", 4, "none/out.csv");
        add("query t.json operators -o t.json", 4, "part of the profile");
    }

    void exitStatuses()
    {
        QFETCH(int, status);
        QFETCH(QString, message);
        const Outcome outcome = oplens(QTest::currentDataTag());
        VERIFY_CONTAINS(outcome.error, message);
        QCOMPARE(outcome.status, status);
        QCOMPARE(outcome.out, "");
    }

    void listShowsWhatAProfileSupports()
    {
        VERIFY_CONTAINS(oplens("list --format csv").out, "\naicore_type,");
        const QString supported = oplens("list t.json --format csv").out;
        QVERIFY(supported.startsWith("type,description\n") && supported.contains("\nkernels,")
                && !supported.contains("aicore"));
        VERIFY_CONTAINS(oplens("query --help").out, "Examples:");
        VERIFY_CONTAINS(oplens("list t.json --groupings --format csv").out, "\nkernels,class\n");
        VERIFY_CONTAINS(oplens("list --settings --format csv").out, "\nstep_gaps,run,auto,auto count ignore,");
        VERIFY_CONTAINS(oplens("list --warnings --format csv").out, "\nunpaired_graphs,");
    }

    void configKeepsRunSettingsForEachProfile()
    {
        QCOMPARE(oplens("config set batch_size 64 --profile t.json").status, 0);
        QCOMPARE(oplens("config --profile ./t.json get batch_size").out, "64\n");
        QCOMPARE(oplens("config get batch_size --profile job").out, "0\n");
        VERIFY_CONTAINS(oplens("config list --profile job --format csv").out,
                        "parallel_strategy,distribution,profile,");
        VERIFY_CONTAINS(oplens("query t.json step_trace --format json").out, "\"samples_per_s\": 64000,");
        VERIFY_CONTAINS(oplens("query t.json step_trace --set batch_size=2 --format json").out,
                        "\"samples_per_s\": 2000,");
        QCOMPARE(oplens("config reset --profile t.json").status, 0);
        VERIFY_CONTAINS(oplens("query t.json step_trace --format json").out, "\"samples_per_s\": null,");
    }

    void runningCopiesKeepEachOthersSettings()
    {
        std::array<QProcess, 12> copies;
        for (std::size_t index = 0; index < copies.size(); ++index)
            start(copies[index], QString("config set ge_options.key%1 value --profile job").arg(index));
        for (QProcess& copy : copies)
            QVERIFY(copy.waitForFinished() && copy.exitCode() == 0);
        QCOMPARE(oplens("config list --profile job").out.count("ge_options.key"), 12);
    }

    void theLogIsWrittenAndCopiedOnRequest()
    {
        QCOMPARE(oplens("query t.json summary").error, "");
        VERIFY_CONTAINS(oplens("query t.json summary --verbose").error, "simdjson");
        VERIFY_CONTAINS(readFile(qEnvironmentVariable("XDG_STATE_HOME") + "/oplens/oplens.log"), "t.json: 16 slices");
    }
};

static const Suite<CommandLineTest> commandLineSuite;

} // namespace oplens::test

#include "commandlinetest.moc"
