#include "tests/support/objects.h"
#include "tests/support/samples.h"

namespace oplens::test {

/// Real databases against values that were computed from their tables by other means.
class AscendDatabaseSamplesTest : public QObject {
    Q_OBJECT

    static QString integers(const QJsonValue& object, const QStringList& keys)
    {
        QStringList values;
        for (const QString& key : keys)
            values << QString::number(object[key].toInteger());
        return values.join(' ');
    }

    static QString countAndTotal(const Trace& trace, std::initializer_list<SliceKind> kinds, const QString& name = {})
    {
        qint64 count = 0;
        qint64 total = 0;
        trace.forEachSlice([&](SliceId slice) {
            if (std::ranges::count(kinds, trace.label(slice).kind) > 0
                && (name.isEmpty() || toQString(trace.name(slice)) == name)) {
                ++count;
                total += trace.duration(slice);
            }
        });
        return QString("%1 %2").arg(count).arg(total);
    }

    Sandbox m_sandbox;

private slots:
    void figuresEqualTheExpectedOnes_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("file");
        QTest::newRow("level 0") << "ascend_level0" << 0;
        QTest::newRow("level 1, rank 0") << "ascend_level1" << 0;
        QTest::newRow("level 1, rank 1") << "ascend_level1" << 1;
        QTest::newRow("MindSpore") << "constructed_ascend_ms" << 0;
    }
    void figuresEqualTheExpectedOnes()
    {
        QFETCH(const QString, name);
        QFETCH(const int, file);
        NEED_SAMPLE("databases/" + name);
        const QJsonObject files = readJson(sample("databases/expected/" + name + ".json"));
        const QJsonValue want = files["files"][file]["processes"][0];
        const QString path = sample("databases/" + name);
        const int id = want["rank"].toInt();
        const auto rows = [&](const char* analyser, const char* columns, const Query& query = {}) {
            return m_sandbox.rows(path, analyser, columns, query, ofRank(id));
        };
        const auto named = [](const QJsonValue& entry, const char* column = "name") {
            return Query{.filters = {{column, Filter::In, {entry["name"].toString()}}}};
        };
        Task task;
        const RankPtr rank = m_sandbox.open(path).value()->rank(id, task).value();
        QVERIFY(rank->warnings.all().empty());

        using enum SliceKind;
        const auto checkKind = [&](const char* key, std::initializer_list<SliceKind> kinds, const char* analyser) {
            QCOMPARE(countAndTotal(*rank->trace, kinds), integers(want[key], {"count", "total_ns"}));
            for (const QJsonValue entry : want[key]["top"].toArray())
                QCOMPARE(analyser ? rows(analyser, "count,total_ns", named(entry))
                                  : countAndTotal(*rank->trace, kinds, entry["name"].toString()),
                         integers(entry, {"count", "total_ns"}));
        };
        checkKind("kernels", {Kernel, DeviceOperator}, "kernels");
        checkKind("collectives", {Collective}, "kernels");
        checkKind("copies", {Copy}, "kernels");
        checkKind("api_calls", {ApiCall}, nullptr); // slice_totals joins a call with the operator of its name.
        checkKind("operators", {Operator}, "operators");
        checkKind("annotations", {Annotation, Step}, "slice_totals");
        checkKind("async_ranges", {Async}, "slice_totals");
        for (const QJsonValue entry : want["collectives"]["top"].toArray())
            QCOMPARE(rows("collectives", "bytes", named(entry, "recorded_name")), integers(entry, {"bytes"}));
        for (const QJsonValue entry : want["device_time_by_operator"].toArray())
            QCOMPARE(rows("operators", "device_ns", named(entry)), integers(entry, {"total_ns"}));
        QCOMPARE(rows("device_time", "span_ns,compute_ns,communication_ns,memory_ns,idle_ns,overlap_ns",
                      {.table = "device_span"}),
                 integers(want["devices"][0], {"span_ns", "compute_ns", "exposed_communication_ns", "exposed_memory_ns",
                                               "idle_ns", "overlap_ns"}));
        for (const QJsonValue step : want["steps"].toArray())
            QCOMPARE(rows("step_trace", "start_ns,duration_ns,device_span_ns,device_busy_ns"),
                     integers(step, {"start_ns", "dur_ns"}) + ' ' + integers(step["launched"], {"span_ns", "busy_ns"}));
        for (const QJsonValue counter : want["counters"].toArray()) {
            const QString title = counter["name"] == "AICORE_FREQ" ? "AI Core frequency" : "PTA memory allocated";
            const QJsonValue got =
                objectsOf(
                    m_sandbox.ask(path, "counters", {.filters = {{"name", Filter::In, {title}}}}, ofRank(id)).value())
                    .at(0);
            QCOMPARE(integers(got, {"samples", "min", "max"}), integers(counter, {"samples", "min", "max"}));
        }
    }

    void summariesEqualTheTextFiles()
    {
        NEED_SAMPLE("databases/ascend_analysis_and_text");
        const QString text = sample("databases/ascend_analysis_and_text/rank_1_ascend_pt");
        const QString stored =
            m_sandbox.write("analysis_1.db.zst", readFile(text + "/ASCEND_PROFILER_OUTPUT/analysis.db.zst"));
        for (const auto& [analyser, table] : {std::pair("cluster_step_trace", ""), std::pair("cluster_hccl", "ranks"),
                                              std::pair("cluster_hccl", "links")}) {
            const QJsonArray got = objectsOf(m_sandbox.ask(stored, analyser, {.table = table}).value());
            const QJsonArray want = objectsOf(m_sandbox.ask(text, analyser, {.table = table}).value());
            QVERIFY(!want.isEmpty());
            QCOMPARE(got.size(), want.size());
            for (qsizetype row = 0; row < want.size(); ++row) {
                const QJsonObject cells = want[row].toObject();
                for (const QString& column : cells.keys())
                    QVERIFY2(std::abs(got[row][column].toDouble() - cells[column].toDouble()) < 0.001,
                             qPrintable(column));
            }
        }
    }
};

static const Suite<AscendDatabaseSamplesTest> ascendDatabaseSamplesSuite;

} // namespace oplens::test

#include "ascenddatabasesamplestest.moc"
