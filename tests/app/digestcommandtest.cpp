#include "tests/support/processes.h"
#include "tests/support/simulatedjob.h"

#include <QDirIterator>
#include <QStandardPaths>

namespace oplens::test {

class DigestCommandTest : public QObject {
    Q_OBJECT

    ProgramOutcome oplens(const QString& arguments, const QStringList& variables = {}) const
    {
        return runProgram(m_sandbox, arguments, variables);
    }

    QMap<QString, QByteArray> filesIn(const QString& folder) const
    {
        QMap<QString, QByteArray> files;
        for (QDirIterator entry(m_sandbox.path(folder), QDir::Files, QDirIterator::Subdirectories); entry.hasNext();) {
            const QString path = entry.next();
            files[QDir(m_sandbox.path(folder)).relativeFilePath(path)] = readFile(path);
        }
        return files;
    }

    Sandbox m_sandbox;

private slots:
    void initTestCase()
    {
        SimulatedJob{.ranks = 8}.write(m_sandbox, "job");
        QCOMPARE(oplens("digest job -o alone").status, 0);
        QCOMPARE(filesIn("alone").size(), 8);
    }

    void opensInPlaceOfTraces()
    {
        SimulatedJob{.steps = 5, .lateness = [](int rank, int step) { return rank * step * 100; }}.write(m_sandbox,
                                                                                                         "other");
        QCOMPARE(oplens("digest other --rank 0 -o other.small").status, 0);
        for (const QString options : {"", "--table device", "--table step", "--table settings",
                                      "--group-by kernel --steps 2-3", "--group-by class", "--group-by phase"}) {
            const ProgramOutcome ofTraces = oplens("diff job other --format json " + options);
            QCOMPARE(ofTraces.status, 0);
            QCOMPARE(oplens("diff alone other.small --format json " + options).out, ofTraces.out);
        }
        QCOMPARE(oplens("query alone stragglers --format json").out, oplens("query job stragglers --format json").out);
        QCOMPARE(oplens("query alone slices").status, 3);
    }

    void isSmall()
    {
        const std::vector<QByteArray> names{"aten::mm", "aten::add", "aten::relu", "aten::copy_"};
        const QString trace = m_sandbox.write("large.json", runOfSteps(40, [&names](int step) {
                                                  std::vector<TimedCall> calls(500);
                                                  for (int index = 0; index < 500; ++index)
                                                      calls[index] = {names[index % 4], 1 + (index * step) % 97};
                                                  return calls;
                                              }));
        QCOMPARE(oplens("digest large.json -o large.digest").status, 0);
        QVERIFY(QFileInfo(m_sandbox.path("large.digest")).size() * 50 < QFileInfo(trace).size());
    }

    void equalsOneProcessUnderOpenMpi()
    {
        NEED(!QStandardPaths::findExecutable("mpirun").isEmpty(), "Needs Open MPI.");
        QStringList options{"--allow-run-as-root", "--oversubscribe", "--host", "localhost:3", "-n", "3"};
        // Open MPI 5 does not start if it is held to the loopback.
        if (Process version("mpirun", {"--version"}); version.status() == 0 && version.output().contains(") 4."))
            options += {"--mca", "oob_tcp_if_include", "lo"};
        options += {OPLENS_PROGRAM, "digest", m_sandbox.path("job"), "-o", m_sandbox.path("mpi")};
        Process tasks("mpirun", options);
        QCOMPARE(tasks.status(), 0);
        QCOMPARE(filesIn("mpi"), filesIn("alone"));
        const QString said = tasks.output();
        for (const char* tally :
             {"Task 0 of 3. Digests made: 3", "Task 1 of 3. Digests made: 3", "Task 2 of 3. Digests made: 2"})
            VERIFY_CONTAINS(said, tally);
    }

    void takesItsShareAndSkipsFinishedWork()
    {
        QCOMPARE(oplens("digest job -o shared", {"SLURM_PROCID=1", "SLURM_NTASKS=3"}).status, 0);
        QCOMPARE(filesIn("shared").keys().join(' '), "rank1.oplens-digest rank4.oplens-digest rank7.oplens-digest");
        m_sandbox.write("shared/rank4.oplens-digest",
                        readFile(m_sandbox.path("shared/rank4.oplens-digest")).chopped(1));
        const QString tally = oplens("digest job -o shared").error;
        QVERIFY2(tally.contains("made: 6") && tally.contains("before: 2"), qPrintable(tally));
        QCOMPARE(filesIn("shared"), filesIn("alone"));
        VERIFY_CONTAINS(oplens("digest job -o shared --share 0/8 --set step_pattern=gemm").error, "made: 1");

        // A task that is given one file does that file.
        QCOMPARE(oplens("digest job/rank5.json -o five", {"SLURM_PROCID=5", "SLURM_NTASKS=8"}).status, 0);
        VERIFY_CONTAINS(oplens("digest job/rank5.json -o five").error, "before: 1");
    }

    void keepsRunsApartAndRedoesChangedTraces()
    {
        SimulatedJob{.ranks = 2, .groupSize = 2}.write(m_sandbox, "logs/monday");
        m_sandbox.write("logs/single.json", threeSteps());
        QCOMPARE(oplens("digest logs -o logs/out").status, 0);
        m_sandbox.write("logs/single.json", threeSteps() + '\n');
        VERIFY_CONTAINS(oplens("digest logs -o logs/out").error, "before: 2");
        QCOMPARE(filesIn("logs/out").keys().join(' '),
                 "monday/rank0.oplens-digest monday/rank1.oplens-digest single.json.oplens-digest");
    }

    void refusesWrongCalls()
    {
        for (const char* arguments :
             {"job", "job -o x --rank 99", "job -o x --share 3/3", "alone/rank0.oplens-digest -o x"})
            QVERIFY2(oplens(QString("digest ") + arguments).status == 2, arguments);
        QCOMPARE(oplens("digest absent.json -o x").status, 3);
        for (const char* arguments :
             {"job/rank0.json -o job/rank0.json", "job -o job/rank0.json", "job/rank0.json -o absent/x"})
            QVERIFY2(oplens(QString("digest ") + arguments).status == 4, arguments);
        QCOMPARE(readFile(m_sandbox.path("job/rank0.json")), SimulatedJob{.ranks = 8}.trace(0));
    }
};

static const Suite<DigestCommandTest> digestCommandSuite;

} // namespace oplens::test

#include "digestcommandtest.moc"
