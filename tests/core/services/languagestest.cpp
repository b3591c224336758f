#include "core/base/translations.h"
#include "core/export/tablewriter.h"
#include "tests/support/ownprofiles.h"

#include <QBuffer>

namespace oplens::test {

/// Translated text is never data: a table from a Chinese window is that of an English one.
class LanguagesTest : public QObject {
    Q_OBJECT

    /// Every table that the profile supports, as JSON with its warnings.
    QMap<QString, QString> tablesOf(const QString& path)
    {
        Task task;
        Services& services = m_sandbox.services();
        const ProfilePtr profile = m_sandbox.open(path).value();
        const Settings settings = services.settingsOf(profile->run());
        QMap<QString, QString> tables;
        for (const QStringList names = services.analysers.available(*profile, settings, task).value();
             const QString& name : names) {
            for (const Query& query : everyQueryOf(services.analysers.type(name).value())) {
                QBuffer json;
                json.open(QIODevice::WriteOnly);
                if (const auto answer = services.analysers.run(*profile, {name, query, {}, settings}, task))
                    tables["written"] += writeTable(json, TableFormat::Json, name, *answer, task) ? "+" : "-";
                tables[QStringList{name, query.table, query.groupBy}.join(' ')] = json.data();
            }
        }
        return tables;
    }

    Sandbox m_sandbox;
    std::vector<OwnProfile> m_profiles;
    QMap<QString, QMap<QString, QString>> m_english;

private slots:
    void initTestCase()
    {
        m_profiles = ownProfiles(m_sandbox);
        m_profiles.push_back(
            {"one of two ranks", QDir(fixture("faults/ddp_straggler")).entryInfoList(QDir::Files)[0].filePath()});
        m_profiles.push_back({"cut off", m_sandbox.write("cut.json", threeSteps().chopped(40))});
        for (const auto& [name, path] : m_profiles)
            m_english[path] = tablesOf(path);
        installTranslations("zh_cn");
        m_sandbox.restart();
    }

    void everyAnalyserGivesEqualData_data()
    {
        QTest::addColumn<QString>("path");
        for (const auto& [name, path] : m_profiles)
            QTest::newRow(name) << path;
    }
    void everyAnalyserGivesEqualData()
    {
        QFETCH(const QString, path);
        const QMap<QString, QString> chinese = tablesOf(path);
        QCOMPARE(chinese.keys(), m_english[path].keys());
        for (const auto& [table, json] : chinese.asKeyValueRange()) {
            const QStringList english = m_english[path][table].split('\n');
            const QStringList lines = json.split('\n');
            const auto differing = std::ranges::mismatch(lines, english);
            QVERIFY2(lines == english, qUtf8Printable(table + ": " + lines.value(differing.in1 - lines.begin())));
        }
    }

    void peopleSeeTheirLanguage()
    {
        const TablePtr findings = m_sandbox.ask(fixture("faults/slow_loader.json.gz"), "advice").value().table;
        QCOMPARE(toQString(cellOf(*findings, 0, u"title").text()), "Waiting for input");
        QVERIFY(findings->shown(0, findings->find(u"title").value()).contains(QRegularExpression("^\\p{Han}+$")));
    }

    void missingRanksAreToldInChineseToo()
    {
        for (const int rank : {0, 1}) {
            const QString info = QString(R"("distributedInfo": {"rank": %1, "world_size": 77})").arg(rank);
            m_sandbox.write(QString("few/rank%1.json").arg(rank),
                            traceOf({slice("user_annotation", "gloo:all_reduce", 1000, 50)}, info.toUtf8()));
        }
        VERIFY_CONTAINS(m_sandbox.ask(m_sandbox.path("few"), "stragglers").value().table->note(),
                        QRegularExpression("\\p{Han}.*77"));
    }
};

static const Suite<LanguagesTest> languagesSuite;

} // namespace oplens::test

#include "languagestest.moc"
