#include "core/model/launches.h"
#include "tests/support/samples.h"

#include <QJsonObject>

namespace oplens::test {

/// Compares the samples of Nsight Systems, rocpd and rpd with their expected values.
class DatabaseSamplesTest : public QObject {
    Q_OBJECT

    /// For each group of an expected file, the count and the total of each name. The empty name has those of all.
    using Totals = QMap<QString, QMap<QString, std::pair<qint64, qint64>>>;

    static Totals totalsOf(const Trace& trace)
    {
        using enum SliceKind;
        const QMap<SliceKind, QString> groups{
            {Kernel, "kernels"},     {Collective, "collectives"}, {Copy, "copies"},      {ApiCall, "api_calls"},
            {Operator, "operators"}, {Annotation, "annotations"}, {Step, "annotations"}, {ServingStep, "annotations"},
            {Async, "async_ranges"}, {Other, "os_calls"}};
        Totals totals;
        trace.forEachSlice([&](SliceId slice) {
            QString name = toQString(trace.name(slice));
            QString group = groups[trace.label(slice).kind];
            if (name.startsWith("CUDA graph"))
                name = (group = "graphs").chopped(1);
            else if (group == "copies" && name.startsWith("Mem"))
                name = name.startsWith("Memset") ? "memset" : name.section(' ', 1, 1);
            for (const QString& key : {name, QString()}) {
                ++totals[group][key].first;
                totals[group][key].second += trace.duration(slice);
            }
        });
        return totals;
    }

    static QString valuesOf(const QJsonValue& object, const QStringList& keys)
    {
        QStringList values;
        for (const QString& key : keys)
            values << QString::number(object[key].toInteger());
        return values.join(' ');
    }

    void compareProcess(const QString& path, const Rank& rank, const QJsonValue& process, qint64 baseTime)
    {
        const Totals totals = totalsOf(*rank.trace);
        for (const char* group : {"kernels", "collectives", "copies", "graphs", "api_calls", "operators", "annotations",
                                  "async_ranges", "os_calls"}) {
            QJsonArray entries = process[group]["top"].toArray();
            entries << process[group];
            for (const QJsonValue entry : entries) {
                const auto [count, total] = totals[group][entry["name"].toString()];
                QCOMPARE(QString("%1 %2 %3").arg(group).arg(count).arg(total),
                         group + (' ' + valuesOf(entry, {"count", "total_ns"})));
            }
        }
        const Scope scope = ofRank(rank.id());
        const auto named = [](const QJsonValue& entry) {
            return Query{.filters = {{"name", Filter::In, {entry["name"].toString()}}}};
        };
        for (const QJsonValue owner : process["device_time_by_operator"].toArray())
            QCOMPARE(m_sandbox.rows(path, "operators", "device_ns", named(owner), scope),
                     valuesOf(owner, {"total_ns"}));
        for (const QJsonValue counter : process["counters"].toArray())
            QCOMPARE(m_sandbox.rows(path, "counters", "samples,min,max", named(counter), scope),
                     valuesOf(counter, {"samples", "min", "max"}));
        for (const QJsonValue device : process["devices"].toArray()) {
            QCOMPARE(m_sandbox.rows(path, "device_time",
                                    "span_ns,idle_ns,compute_ns,communication_ns,overlap_ns,memory_ns",
                                    {.table = "device_span"}, scope),
                     valuesOf(device, {"span_ns", "idle_ns", "compute_ns", "exposed_communication_ns", "overlap_ns",
                                       "exposed_memory_ns"}));
            QCOMPARE(rank.hardware, device["name"].toString());
        }
        QStringList steps;
        for (const QJsonValue step : process["steps"].toArray())
            steps << QString("%1 %2 %3")
                         .arg(baseTime + step["start_ns"].toInteger())
                         .arg(valuesOf(step, {"dur_ns"}), valuesOf(step["launched"], {"span_ns", "busy_ns"}));
        if (!steps.isEmpty())
            QCOMPARE(
                m_sandbox.rows(path, "step_trace", "start_ns,duration_ns,device_span_ns,device_busy_ns", {}, scope),
                steps.join(" | "));
        QCOMPARE(std::ranges::count(rank.trace->derived<Launches>().work(), noSlice, &Launches::Work::launch),
                 process["without_launch"].toInteger());
    }

    Sandbox m_sandbox;

private slots:
    void matchTheirExpectedFiles_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* pattern : {"databases/*.sqlite.zst", "databases/*.db.zst", "databases/*.rpd.zst"}) {
            for (const QString& name : samplesMatching(pattern))
                QTest::newRow(qPrintable(name)) << name;
        }
    }

    void matchTheirExpectedFiles()
    {
        QFETCH(const QString, name);
        NEED_SAMPLE(name);
        const QString path = sample(name);
        const QJsonValue file =
            readJson(sample("databases/expected/" + name.section('/', -1).section('.', 0, 0) + ".json"))["files"]
                .toArray()
                .at(0);
        const auto profile = m_sandbox.open(path);
        if (!profile)
            QFAIL(qPrintable(profile.error().message));
        const QJsonArray processes = file["processes"].toArray();
        QCOMPARE(std::ssize((*profile)->rankIds()), processes.size());
        Task task;
        for (int place = 0; place < processes.size() && !QTest::currentTestFailed(); ++place) {
            const RankPtr rank = (*profile)->rank(processes[place]["rank"].toInt(place), task).value();
            QCOMPARE(rank->format, file["format"].toString());
            compareProcess(path, *rank, processes[place], file["base_time_ns"].toInteger());
        }
    }
};

static const Suite<DatabaseSamplesTest> databaseSamplesSuite;

} // namespace oplens::test

#include "databasesamplestest.moc"
