#include "tests/support/samples.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

namespace oplens::test {

/// The awkward profiles among the samples. Each folder's cases.json gives queries for the program, and their answers.
class SampleCasesTest : public QObject {
    Q_OBJECT

    static bool holds(const QJsonValue& row, const QJsonValue& wanted)
    {
        return std::ranges::all_of(wanted.toObject().keys(),
                                   [&](const QString& name) { return row[name] == wanted[name]; });
    }

    static QJsonArray casesIn(const QString& folder)
    {
        return QJsonDocument::fromJson(readFile(folder + "/cases.json")).array();
    }

    static void runChecks(const QString& path, const QJsonValue& expected)
    {
        for (const QJsonValue check : expected["checks"].toArray()) {
            QProcess program;
            program.start(OPLENS_PROGRAM,
                          QStringList{"query", path, "--format", "json"} + check["query"].toString().split(' '));
            QVERIFY(program.waitForFinished());
            QVERIFY2(program.exitCode() == 0, program.readAllStandardError());
            const QByteArray output = program.readAllStandardOutput();
            const QJsonDocument answer = QJsonDocument::fromJson(output);
            if (expected["warns"].isBool())
                QCOMPARE(!answer["warnings"].toArray().isEmpty(), expected["warns"].toBool());
            if (check["row_count"].isDouble())
                QCOMPARE(answer["row_count"].toInteger(), check["row_count"].toInteger());
            std::vector<QJsonValue> rows;
            for (const QJsonValue row : answer["rows"].toArray()) {
                if (holds(row, check["where"]))
                    rows.push_back(row);
            }
            QVERIFY2(!check["values"].isObject() || (rows.size() == 1 && holds(rows[0], check["values"])),
                     path.toUtf8() + output);
        }
    }

    static constexpr std::array folders{"hard", "wild", "gpu-facts"};
    Sandbox m_sandbox; ///< For settings that are not the user's.

private slots:
    void ownCases_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QJsonValue>("expected");
        for (const char* folder : folders) {
            const QJsonArray cases = casesIn(sample(folder));
            QVERIFY(!cases.isEmpty());
            for (const QJsonValue entry : cases) {
                const QString name = folder + ('/' + entry["file"].toString());
                QTest::newRow(qPrintable(name)) << sample(name) << entry;
            }
        }
    }
    void ownCases()
    {
        QFETCH(const QString, path);
        QFETCH(const QJsonValue, expected);
        runChecks(path, expected);
    }

    /// Those that have no copy here.
    void sharedCases()
    {
        NEED_SAMPLE("jax/tpu_v6e_offload.xplane.pb");
        for (const char* folder : folders) {
            const QJsonArray own = casesIn(sample(folder));
            for (const QJsonValue entry : casesIn(sharedSample(folder))) {
                if (!own.contains(entry))
                    runChecks(sharedSample(folder) + '/' + entry["file"].toString(), entry);
            }
        }
    }
};

static const Suite<SampleCasesTest> sampleCasesSuite;

} // namespace oplens::test

#include "samplecasestest.moc"
