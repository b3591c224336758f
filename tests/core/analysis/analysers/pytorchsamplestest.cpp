#include "tests/support/samples.h"

#include <QJsonDocument>

namespace oplens::test {

/// Against PyTorch's own key_averages() and an independent script, with no tolerance.
class PyTorchSamplesTest : public QObject {
    Q_OBJECT

    /// The table's rows by name, with each cell as JSON.
    QMap<QString, QJsonObject> byName(const QString& analyser, const Query& query = {})
    {
        QMap<QString, QJsonObject> rows;
        for (const QJsonObject& row : rowsAsJson(analyser, query))
            rows[row["name"].toString()] = row;
        return rows;
    }

    QList<QJsonObject> rowsAsJson(const QString& analyser, const Query& query = {}, const Scope& scope = {})
    {
        Task task;
        const TablePtr table =
            m_sandbox.services().analysers.run(*m_profile, {analyser, query, scope}, task).value().table;
        QList<QJsonObject> rows(static_cast<qsizetype>(table->rowCount()));
        for (std::size_t row = 0; row < table->rowCount(); ++row) {
            for (const Column& column : table->columns()) {
                const Value value = cellOf(*table, row, column.name);
                rows[static_cast<qsizetype>(row)][column.name] = value.integer() ? QJsonValue(qint64(*value.integer()))
                                                               : value.isNull()  ? QJsonValue()
                                                                                 : toQString(value.text());
            }
        }
        return rows;
    }

    static QJsonArray pick(const QJsonValue& object, const QStringList& keys)
    {
        QJsonArray values;
        for (const QString& key : keys)
            values << (object[key].isUndefined() ? QJsonValue() : object[key]);
        return values;
    }

    Sandbox m_sandbox;
    ProfilePtr m_profile;
    QJsonValue m_expected;

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("expectedFile");
        QTest::addColumn<QJsonValue>("trace");
        for (const QString& name : samplesMatching("pytorch/expected/*.json")) {
            if (!canReadSample(name))
                QTest::newRow(qPrintable(name)) << name << QJsonValue();
            for (const QJsonValue trace : readJson(sample(name)).value("traces").toArray())
                QTest::newRow(qPrintable(trace["file"].toString())) << name << trace;
        }
    }

    void init()
    {
        QFETCH_GLOBAL(QString, expectedFile);
        NEED_SAMPLE(expectedFile);
        QFETCH_GLOBAL(QJsonValue, trace);
        m_expected = trace;
        m_profile = m_sandbox.open(sample("pytorch/" + trace["file"].toString())).value();
    }

    void slicesAndTheirTotals()
    {
        const QJsonValue exact = m_expected["exact"];
        const QString location = m_profile->run().location;
        // Most calls were cut from the first, and the second waits for its device after that has stopped recording.
        const bool lacksWork = location.contains("nccl_two_ranks") || location.contains("mtia_inference");
        QCOMPARE(m_sandbox.warnings(location).section(u'×', 0, 0), lacksWork ? "incomplete_capture" : "");
        QCOMPARE(pick(rowsAsJson("summary")[0], {"rank", "slices"}),
                 QJsonArray({exact["rank"], exact["events_by_phase"]["X"]}));

        // The expected sums cover host operators, annotations and API calls, with all steps under one name.
        QJsonObject categories;
        QMap<QString, std::array<qint64, 3>> sums;
        for (const QJsonObject& row : rowsAsJson("slices")) {
            const QString category = row["category"].toString();
            categories[category] = categories.value(category).toInt() + 1;
            if (QStringList{"cpu_op", "user_annotation", "Runtime"}.contains(category) || category.endsWith("_runtime")
                || category.endsWith("_driver")) {
                auto& sum =
                    sums[row["name"].toString().replace(QRegularExpression("^ProfilerStep#.*"), "ProfilerStep*")];
                sum = {sum[0] + 1, sum[1] + row["duration_ns"].toInteger(), sum[2] + row["self_ns"].toInteger()};
            }
        }
        QCOMPARE(categories, exact["slices_by_category"].toObject());
        QCOMPARE(sums.size(), exact["operators"].toArray().size());
        const auto totals = byName("slice_totals");
        for (const QJsonValue expected : exact["operators"].toArray()) {
            const QString name = expected["name"].toString();
            const QJsonArray figures = pick(expected, {"count", "cpu_total_ns", "cpu_self_ns"});
            QCOMPARE(QJsonArray({sums[name][0], sums[name][1], sums[name][2]}), figures);
            if (name.startsWith("aten::"))
                QCOMPARE(pick(totals[name], {"count", "total_ns", "self_ns"}), figures);
        }
    }

    void operatorsEqualKeyAverages()
    {
        const auto operators = byName("operators");
        int compared = 0;
        for (const QJsonValue expected : m_expected["pytorch"]["key_averages"].toArray()) {
            if (const QJsonObject row = operators[expected["name"].toString()]; !row.isEmpty()) {
                QCOMPARE(pick(row, {"name", "count", "total_ns", "self_ns"}),
                         pick(expected, {"name", "count", "cpu_total_ns", "cpu_self_ns"}));
                if (expected["flops"].toInteger() > 0)
                    QCOMPARE(pick(row, {"name", "flops"}), pick(expected, {"name", "flops"}));
                ++compared;
            }
        }
        QCOMPARE(compared, m_expected["pytorch"].isUndefined() ? 0 : operators.size());

        for (const QJsonValue expected : m_expected["pytorch"]["key_averages_by_shape"].toArray()) {
            const QString label = expected["name"].toString() + ' '
                                + QJsonDocument(expected["shapes"].toArray())
                                      .toJson(QJsonDocument::Compact)
                                      .replace(",[]", "")
                                      .replace(',', ", ");
            const auto rows = byName("operators", {.groupBy = "shape"});
            const auto row = rows.find(label);
            QVERIFY2(row != rows.end(), qPrintable(label));
            QCOMPARE(pick(*row, {"count", "total_ns", "self_ns", "flops"}),
                     pick(expected, {"count", "cpu_total_ns", "cpu_self_ns", "flops"}));
        }
    }

    void stepsWithTheirDeviceWork()
    {
        const QJsonArray expected = m_expected["exact"]["steps"].toArray();
        const auto steps = expected.isEmpty() ? QList<QJsonObject>() : rowsAsJson("step_trace");
        QCOMPARE(steps.size(), expected.size());
        for (qsizetype index = 0; index < steps.size(); ++index) {
            const QJsonValue step = steps[index];
            const QJsonValue want = expected[index];
            QCOMPARE(QString("ProfilerStep#%1").arg(step["step"].toInt()), want["name"].toString());
            QCOMPARE(step["start_ns"].toInteger(),
                     want["start_ns"].toInteger() + m_expected["exact"]["base_time_ns"].toInteger());
            QCOMPARE(step["duration_ns"], want["dur_ns"]);
            QCOMPARE(step["input_ns"].toInteger(), want["data_loading_ns"].toInteger(step["input_ns"].toInteger()));
            QCOMPARE(step["device_span_ns"].toInteger(), want["launched"]["span_ns"].toInteger());
            QCOMPARE(step["device_busy_ns"].toInteger(),
                     want["launched"]["span_ns"].toInteger() - want["launched"]["idle_ns"].toInteger());
            qint64 phases = 0;
            for (const QJsonValue phase :
                 pick(step, {"input_ns", "forward_ns", "backward_ns", "optimizer_ns", "other_ns"}))
                phases += std::abs(phase.toInteger());
            QCOMPARE(phases, want["dur_ns"].toInteger());
        }
    }

    void kernelsAndTheirOwners()
    {
        const QJsonValue device = m_expected["exact"]["device"];
        if (device.isUndefined()) {
            VERIFY_CONTAINS(m_sandbox.rows(m_profile->run().location, "kernels", "name"), "no device work");
            return;
        }
        const auto kernels = byName("kernels");
        QCOMPARE(kernels.size(), device["distinct_names"].toInt());
        const QStringList figures{"name", "count", "total_ns", "min_ns", "max_ns"};
        for (const QJsonValue expected : device["top_kernels"].toArray())
            QCOMPARE(pick(kernels[expected["name"].toString()], figures), pick(expected, figures));
        QMap<QString, qint64> byClass;
        for (const QJsonObject& kernel : kernels)
            byClass[kernel["class"].toString()] += kernel["total_ns"].toInteger();
        for (const QJsonValue expected : device["by_class"].toArray())
            QCOMPARE(byClass[expected["name"].toString()], expected["total_ns"].toInteger());

        const auto operators = byName("operators");
        for (const QJsonValue expected : device["self_time_by_operator"].toArray())
            QCOMPARE(pick(operators[expected["name"].toString()], {"name", "device_ns"}),
                     pick(expected, {"name", "total_ns"}));
        QCOMPARE(operators["(unattributed)"]["device_ns"].toInteger(), device["unattributed"]["total_ns"].toInteger());
        qint64 sum = 0;
        for (const QJsonObject& row : operators)
            sum += row["device_ns"].toInteger();
        QCOMPARE(sum, device["whole_trace"]["sum_ns"].toInteger());
    }

    void deviceTimeOfTheRunAndOfEachStep()
    {
        const QJsonValue device = m_expected["exact"]["device"];
        if (device.isUndefined())
            return;
        const auto ours = [](const QJsonValue& row) {
            return pick(row, {"span_ns", "compute_ns", "communication_ns", "memory_ns", "idle_ns", "overlap_ns"});
        };
        const auto theirs = [](const QJsonValue& row) {
            return pick(row, {"span_ns", "compute_ns", "exposed_communication_ns", "exposed_memory_ns", "idle_ns",
                              "overlap_ns"});
        };
        const Query ofSpan{.table = "device_span"};
        const auto whole = rowsAsJson("device_time", ofSpan);
        QCOMPARE(whole.size(), 1);
        QCOMPARE(ours(whole[0]), theirs(device["whole_trace"]));

        const QJsonArray steps = m_expected["exact"]["steps"].toArray();
        const auto windows = steps.isEmpty() ? QList<QJsonObject>() : rowsAsJson("device_time", {.groupBy = "step"});
        QCOMPARE(windows.size(), steps.size());
        for (qsizetype index = 0; index < steps.size(); ++index) {
            const QJsonValue step = steps[index];
            const Nanos start = step["start_ns"].toInteger() + m_expected["exact"]["base_time_ns"].toInteger();
            const Scope ofMark{{}, {}, Interval{start, start + step["dur_ns"].toInteger()}, {}};
            QCOMPARE(ours(rowsAsJson("device_time", {}, ofMark).at(0)), theirs(step["window"]));
            const int number = windows[index]["step"].toInt();
            const auto launched = rowsAsJson("device_time", ofSpan, ofSteps(number, number));
            QCOMPARE(launched.isEmpty(), step["launched"]["activities"].toInt() == 0);
            if (!launched.isEmpty())
                QCOMPARE(ours(launched[0]), theirs(step["launched"]));
        }
        if (const QJsonValue earlier = device["launched_before_last_step"]; earlier.isObject()) {
            const Scope scope = ofSteps(windows.first()["step"].toInt(), windows.last()["step"].toInt() - 1);
            QCOMPARE(ours(rowsAsJson("device_time", ofSpan, scope).at(0)), theirs(earlier));
        }
        for (const char* grouping : {"class", "phase"}) {
            qint64 sum = 0;
            for (const QJsonObject& row : rowsAsJson("operators", {.groupBy = grouping}))
                sum += row["device_ns"].toInteger();
            QCOMPARE(sum, device["whole_trace"]["sum_ns"].toInteger());
        }
    }

    void modulesAndMemory()
    {
        const QJsonValue exact = m_expected["exact"];
        QMap<QString, std::array<qint64, 4>> modules; // A shared module has a row under each of its callers.
        for (const QJsonObject& row : exact["modules"].isArray() ? rowsAsJson("modules") : QList<QJsonObject>()) {
            auto& [count, total, least, most] = modules[row["name"].toString()];
            least = count == 0 ? row["min_ns"].toInteger() : std::min(least, row["min_ns"].toInteger());
            most = std::max(most, row["max_ns"].toInteger());
            count += row["count"].toInteger();
            total += row["total_ns"].toInteger();
        }
        modules.remove("(no module)");
        QCOMPARE(modules.size(), exact["modules"].toArray().size());
        for (const QJsonValue expected : exact["modules"].toArray()) {
            const auto& [count, total, least, most] = modules[expected["name"].toString()];
            QCOMPARE(QJsonArray({count, total, least, most}),
                     pick(expected, {"count", "total_ns", "min_ns", "max_ns"}));
        }

        for (const QJsonValue expected : exact["memory"].toArray()) {
            const QString name =
                expected["device_type"] == 0 ? "CPU" : QString("GPU %1").arg(expected["device_id"].toInt());
            const QJsonObject row = rowsAsJson("memory", {.within = {{"device", Filter::In, {name}}}}).value(0);
            QCOMPARE(pick(row, {"events", "peak_bytes"}), pick(expected, {"events", "peak_allocated_bytes"}));
            QCOMPARE(row["peak_reserved_bytes"].toInteger(), expected["peak_reserved_bytes"].toInteger());
            QCOMPARE(row["peak_at_ns"].toInteger(),
                     expected["peak_at_ns"].toInteger() + exact["base_time_ns"].toInteger());
        }
    }
};

static const Suite<PyTorchSamplesTest> pyTorchSamplesSuite;

} // namespace oplens::test

#include "pytorchsamplestest.moc"
