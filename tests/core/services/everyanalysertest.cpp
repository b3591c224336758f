#include "tests/support/ownprofiles.h"

namespace oplens::test {

/// A plain clone can test every analyser. A new one that fails here needs a profile in ownProfiles().
class EveryAnalyserTest : public QObject {
    Q_OBJECT

    struct Opened {
        ProfilePtr profile;
        QStringList available;
    };

    Result<Answer> ask(const Profile& profile, const QString& analyser, const Query& query)
    {
        Task task;
        Services& services = m_sandbox.services();
        return services.analysers.run(profile, {analyser, query, {}, services.settingsOf(profile.run())}, task);
    }

    /// Whether each column, apart from that of stacked ranks, is one that the table declares.
    bool isAsDeclared(const Table& table, const QString& analyser, const Query& query)
    {
        const std::vector<DeclaredTable> all = m_sandbox.services().analysers.type(analyser).value().declared;
        const auto declared = std::ranges::find_if(all, [&query](const TableName& one) { return query.asks(one); });
        return std::ranges::all_of(table.columns(), [&](const Column& column) {
            return column.name == "rank" || std::ranges::any_of(declared->fields, [&column](const Field& field) {
                       return column.name == field.name && column.quantity == field.quantity;
                   });
        });
    }

    Sandbox m_sandbox;
    std::vector<Opened> m_profiles;

private slots:
    void initTestCase()
    {
        for (const auto& [name, path] : ownProfiles(m_sandbox)) {
            QVERIFY2(path.startsWith(fixture({})) || path.startsWith(m_sandbox.path()), qPrintable(path));
            const auto profile = m_sandbox.open(path);
            QVERIFY2(profile, name);
            Task task;
            m_profiles.push_back({*profile, m_sandbox.services().analysers.available(**profile, {}, task).value()});
        }
    }

    void eachTableAndGroupingHasRows_data()
    {
        QTest::addColumn<QString>("analyser");
        for (const AnalyserType& type : m_sandbox.services().analysers.types())
            QTest::newRow(qPrintable(type.name)) << type.name;
    }
    void eachTableAndGroupingHasRows()
    {
        QFETCH(const QString, analyser);
        for (const Query& query : everyQueryOf(m_sandbox.services().analysers.type(analyser).value())) {
            bool hasRows = false;
            for (const auto& [profile, available] : m_profiles) {
                if (!available.contains(analyser))
                    continue;
                const auto answer = ask(*profile, analyser, query);
                // What is listed may lack the data of one table, and must fail in no other way.
                if (!answer && answer.error().code != ErrorCode::MissingData)
                    QFAIL(qPrintable(profile->run().location + ": " + answer.error().message));
                QVERIFY2(!answer || isAsDeclared(*answer->table, analyser, query), qPrintable(query.table));
                hasRows = hasRows || (answer && answer->table->rowCount() > 0);
            }
            QVERIFY2(hasRows, qPrintable(QString("table \"%1\" by \"%2\"").arg(query.table, query.groupBy)));
        }
    }
};

static const Suite<EveryAnalyserTest> everyAnalyserSuite;

} // namespace oplens::test

#include "everyanalysertest.moc"
