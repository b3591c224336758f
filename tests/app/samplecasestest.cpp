#include "tests/support/testing.h"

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

    Sandbox m_sandbox; ///< For settings that are not the user's.

private slots:
    void initTestCase() { needSamples(); }

    void cases_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QJsonValue>("expected");
        for (const QString folder : {"hard/", "wild/", "gpu-facts/"}) {
            const QJsonArray cases = QJsonDocument::fromJson(readFile(sample(folder + "cases.json"))).array();
            QVERIFY(!cases.isEmpty());
            for (const QJsonValue entry : cases)
                QTest::newRow(qPrintable(folder + entry["file"].toString()))
                    << sample(folder + entry["file"].toString()) << entry;
        }
    }

    void cases()
    {
        QFETCH(const QString, path);
        QFETCH(const QJsonValue, expected);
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
            QVERIFY2(!check["values"].isObject() || (rows.size() == 1 && holds(rows[0], check["values"])), output);
        }
    }
};

static const Suite<SampleCasesTest> sampleCasesSuite;

} // namespace oplens::test

#include "samplecasestest.moc"
