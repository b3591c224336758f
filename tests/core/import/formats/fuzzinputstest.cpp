#include "tests/fuzz/targets.h"
#include "tests/support/testing.h"

namespace oplens::test {

/// The fuzzers' seeds, and the inputs named `found-*`, each of which once showed a fault.
class FuzzInputsTest : public QObject {
    Q_OBJECT

    fuzz::Targets m_targets{fuzz::Targets::AnalyseAll};

private slots:
    void seedsAreAcceptedAndFindsAreSurvived_data()
    {
        QTest::addColumn<QString>("target");
        for (const QString& target : m_targets.names())
            QTest::newRow(qPrintable(target)) << target;
    }

    void seedsAreAcceptedAndFindsAreSurvived()
    {
        QFETCH(QString, target);
        const QFileInfoList inputs = QDir(fixture("../fuzz/inputs/" + target)).entryInfoList(QDir::Files);
        QVERIFY(!inputs.isEmpty());
        for (const QFileInfo& input : inputs) {
            const bool isAccepted = m_targets.feed(target, readFile(input.filePath()));
            QVERIFY2(isAccepted || input.fileName().startsWith("found-"), qPrintable(input.fileName()));
        }
    }
};

static const Suite<FuzzInputsTest> fuzzInputsSuite;

} // namespace oplens::test

#include "fuzzinputstest.moc"
