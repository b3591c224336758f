#include "tests/support/samples.h"

#include <QJsonObject>

namespace oplens::test {

/// Every figure of the samples' expected files that the analysers give.
class SnapshotSamplesTest : public QObject {
    Q_OBJECT

    static QString numbersOf(const QJsonValue& object, const QString& keys)
    {
        QStringList words;
        for (const QString& key : keys.split(' ')) {
            const QJsonValue value = object[key];
            words << (value.isNull() ? "-" : value.isString() ? value.toString() : QString::number(value.toInteger()));
        }
        return words.join(' ');
    }

    static QString listOf(const QJsonValue& objects, const QString& keys)
    {
        QStringList rows;
        for (const QJsonValue object : objects.toArray())
            rows << numbersOf(object, keys);
        return rows.join(" | ");
    }

    QString rows(const QString& analyser, const QString& columns, Query query, const QString& entry = {})
    {
        query.within = {{"device", Filter::Contains, {' ' + m_device}}};
        if (!entry.isEmpty())
            query.within.push_back({"entry", Filter::In, {entry}});
        Task task;
        const auto answer = m_sandbox.services().analysers.run(*m_profile, {analyser, query}, task);
        return answer ? rowsOf(*answer, QString(columns).replace(' ', ',')) : QString(answer.error().message);
    }

    void compareLive(const QJsonValue& expected, const QString& entry, std::size_t sites)
    {
        QCOMPARE(rows("memory", "name bytes count", {.table = "blocks", .limit = sites}, entry),
                 listOf(expected["by_site"], "name bytes count"));
        QStringList categories;
        for (const QString& name : expected["by_category"].toObject().keys())
            categories << name + ' ' + numbersOf(expected["by_category"], name);
        QCOMPARE(
            rows("memory", "name bytes", {.groupBy = "category", .table = "blocks", .sort = Sort{"name", true}}, entry),
            categories.join(" | "));
    }

    void compareEnd(const QJsonValue& end)
    {
        QCOMPARE(rows("memory_snapshot",
                      "segments reserved_bytes allocated_bytes active_bytes free_bytes largest_free_bytes "
                      "releasable_bytes private_pools_bytes",
                      {}, "end"),
                 numbersOf(end, "segments reserved allocated active free largest_free releasable private_pools"));
        QVERIFY(std::abs(rows("memory_snapshot", "fragmentation_percent", {}, "end").toDouble()
                         - end["fragmentation_percent"].toDouble())
                < 0.001);
        int blocks = 0;
        for (const QString& count : rows("memory_snapshot", "blocks", {.table = "segments"}, "end").split(" | "))
            blocks += count.toInt();
        QCOMPARE(blocks, end["blocks"].toInt());
        compareLive(end, "end", 5);
    }

    void compareHistory(const QJsonValue& history)
    {
        const QString levels = "allocated_bytes active_bytes reserved_bytes";
        const QJsonValue peak = history["peak"];
        QCOMPARE(rows("memory", "peak_entry peak_bytes peak_reserved_bytes", {}),
                 numbersOf(peak, "index active") + ' ' + numbersOf(history["max"]["reserved"], "bytes"));
        QCOMPARE(rows("memory", "peak_at_ns", {}),
                 peak["time_us"].isDouble() ? numbersOf(peak, "time_us") + "000" : "-");
        QCOMPARE(rows("memory_snapshot", levels + " allocations", {}),
                 numbersOf(peak, "allocated active reserved live"));
        QCOMPARE(rows("memory_snapshot", levels, {}, "-1"), numbersOf(history["start"], "allocated active reserved"));
        QCOMPARE(
            rows("memory", "allocated_bytes entry", {.table = "curve", .sort = Sort{"allocated_bytes"}, .limit = 1}),
            numbersOf(history["max"]["allocated"], "bytes index"));
        for (const QJsonValue point : history["points"].toArray()) {
            const Query query{.table = "curve", .offset = static_cast<std::size_t>(point["index"].toInt()), .limit = 1};
            QCOMPARE(rows("memory", "entry " + levels, query), numbersOf(point, "index allocated active reserved"));
        }
        compareLive(peak, {}, 10);

        const QString steps = rows("memory", "first_entry start_bytes", {.table = "steps"});
        QCOMPARE(steps.contains("marks no steps") ? QString() : steps, listOf(history["steps"], "index active_before"));
        QStringList leaks;
        for (const QJsonValue leak : history["leaks"].toArray()) {
            const QJsonArray bytes = leak["bytes"].toArray();
            leaks << QString("%1 %2 %3")
                         .arg(leak["name"].toString())
                         .arg(bytes.last().toInteger() - bytes.first().toInteger())
                         .arg(bytes.size());
        }
        QCOMPARE(rows("memory", "name growth_bytes steps", {.table = "leaks"}), leaks.join(" | "));
        QCOMPARE(rows("memory",
                      "entry requested_bytes device_free_bytes " + levels
                          + " free_bytes free_in_private_pools_bytes largest_free_bytes name verdict",
                      {.table = "out_of_memory"}),
                 listOf(history["ooms"], "index requested device_free allocated active reserved free "
                                         "free_in_private_pools largest_free site verdict"));
    }

    Sandbox m_sandbox;
    ProfilePtr m_profile;
    QString m_device;

private slots:
    void matchTheExpectedValues_data()
    {
        QTest::addColumn<QString>("name");
        for (const QString& name : samplesMatching("memory-snapshot/expected/*.json"))
            QTest::newRow(qPrintable(name.section('/', -1))) << name;
    }

    void matchTheExpectedValues()
    {
        QFETCH(const QString, name);
        NEED_SAMPLE(name);
        const QJsonValue expected = readJson(sample(name));
        const auto profile = m_sandbox.open(sample("memory-snapshot/" + expected["file"].toString()));
        if (!expected["refused"].isUndefined()) {
            QVERIFY(!profile);
            VERIFY_CONTAINS(profile.error().message, "OrderedDict");
            return;
        }
        QVERIFY2(profile, profile ? "" : qPrintable(profile.error().message));
        m_profile = *profile;
        QCOMPARE(m_sandbox.warnings(m_profile->run().location), "");
        for (const QJsonValue device : expected["devices"].toArray()) {
            m_device = QString::number(device["device"].toInt());
            QCOMPARE(rows("memory", "events", {}), numbersOf(device, "entries"));
            compareEnd(device["end"]);
            if (device["history"].isObject())
                compareHistory(device["history"]);
            else
                QCOMPARE(rows("memory", "peak_bytes peak_at_ns", {}), numbersOf(device["end"], "active") + " -");
        }
    }
};

static const Suite<SnapshotSamplesTest> snapshotSamplesSuite;

} // namespace oplens::test

#include "snapshotsamplestest.moc"
