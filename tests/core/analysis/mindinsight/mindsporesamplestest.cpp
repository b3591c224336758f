#include "tests/support/samples.h"

#include <QJsonDocument>

namespace oplens::test {

/// Against MindInsight's own output, within one unit of its last rounded place.
class MindSporeSamplesTest : public QObject {
    Q_OBJECT

    static void addExpectedFiles(const QStringList& analysers)
    {
        QTest::addColumn<QJsonValue>("expected");
        for (const QString& analyser : analysers) {
            for (const QString& name : samplesMatching("mindspore/expected/*." + analyser + ".json"))
                QTest::newRow(qPrintable(name)) << QJsonValue(readJson(sample(name)));
        }
    }

    Answer ask(const QJsonValue& expected, const QString& analyser, const Query& query = {},
               std::optional<StepRange> steps = {})
    {
        return m_sandbox
            .ask(sample("mindspore/" + expected["case"].toString()), analyser, query,
                 {{expected["rank"].toInt()}, steps, {}, {}})
            .value();
    }

    /// Older versions of MindInsight name some columns differently.
    static QString columnOfToday(const QString& analyser, const QJsonArray& columns, const QString& name)
    {
        static const QMap<QString, QString> renamed{
            {"op_type", "kernel_type"},     {"execution_time", "total_time"}, {"percent", "total_percent"},
            {"op_name", "kernel_name"},     {"full_op_name", "op_name"},      {"FLOPs", "MFLOPs(10^6 cube)"},
            {"FLOPS", "GFLOPS(10^9 cube)"}, {"FLOPS_Utilization", ""},        {"subgraph", ""}};
        return analyser.startsWith("aicore") && columns.contains("op_type") ? renamed.value(name, name) : name;
    }

    static bool isNear(const Value& nanos, const QJsonValue& millis, double tolerance)
    {
        return std::abs(*nanos.real() / 1e6 - millis.toDouble()) <= tolerance;
    }

    /// MindInsight's unnamed bars only fill gaps, and it drops a collective that starts before the forward pass.
    static void compareLanes(const Answer& lanes, const QJsonValue& expected, double tolerance)
    {
        QVERIFY(isNear(cellOf(*lanes.table, 0, u"duration_ns"), expected[0][0]["duration"], tolerance));
        std::size_t row = 0;
        for (const QJsonValue lane : expected.toArray()) {
            for (const QJsonValue bar : lane.toArray()) {
                if (bar["name"].toString().isEmpty())
                    continue;
                while (row < lanes.table->rowCount()
                       && toQString(cellOf(*lanes.table, row, u"name").text()) != bar["name"].toString())
                    ++row;
                QVERIFY2(row < lanes.table->rowCount(), qPrintable(bar["name"].toString()));
                QVERIFY(isNear(cellOf(*lanes.table, row, u"offset_ns"), bar["start"], 2 * tolerance));
                QVERIFY(isNear(cellOf(*lanes.table, row, u"duration_ns"), bar["duration"], tolerance));
            }
        }
    }

    Sandbox m_sandbox;

private slots:
    /// Each data row is named after its sample.
    void init()
    {
        if (const char* name = QTest::currentDataTag())
            NEED_SAMPLE(name);
    }

    void tables_data()
    {
        addExpectedFiles({"aicore_type", "aicore_detail", "gpu_op_type", "gpu_op_info", "gpu_cuda_activity",
                          "cpu_op_type", "cpu_op_info", "aicpu_type", "aicpu_detail", "pynative_type",
                          "pynative_detail", "minddata_pipeline", "gpu_op_type_info", "gpu_cuda_type_info"});
    }
    void tables()
    {
        QFETCH(const QJsonValue, expected);
        const QString analyser = expected["analyser"].toString();
        const QJsonArray columns = expected["columns"].toArray();
        const int step = expected["query"]["filter_condition"]["step_filter"][0].toString().toInt();
        const Answer answer =
            ask(expected, analyser, {}, step == 0 ? std::nullopt : std::optional(StepRange{step, step}));
        QCOMPARE(static_cast<int>(answer.table->rowCount()), expected["row_count"].toInt());
        QVERIFY(answer.warnings.all().empty());
        for (qsizetype column = 0; column < columns.size(); ++column) {
            const QString name = columnOfToday(analyser, columns, columns[column].toString());
            if (name.isEmpty() || expected["do_not_match"].toArray().contains(name))
                continue;
            QVERIFY2(answer.table->find(name), qPrintable(name));
            for (qsizetype row = 0; row < expected["rows"].toArray().size(); ++row) {
                const QJsonValue want = expected["rows"][row][column];
                const Value got = cellOf(*answer.table, static_cast<std::size_t>(row), name);
                const double tolerance = columns[column] == "percent" ? 0.01 : want.toDouble() < 1 ? 1.01e-6 : 1.01e-3;
                if (want.isDouble())
                    QVERIFY2(std::abs(got.real().value() - want.toDouble()) <= tolerance,
                             qPrintable(QString("%1 in row %2: %3").arg(name).arg(row).arg(*got.real())));
                else if (want.isObject() || want.isArray())
                    QCOMPARE(QJsonDocument::fromJson(toQString(got.text()).toUtf8()).toVariant(), want.toVariant());
                else if (got.integer())
                    QCOMPARE(QString::number(*got.integer()), want.toString());
                else
                    QCOMPARE(got.isNull() ? "-" : toQString(got.text()), want.isNull() ? "-" : want.toString());
            }
        }
    }

    void steps_data() { addExpectedFiles({"step_trace"}); }
    void steps()
    {
        QFETCH(const QJsonValue, expected);
        const QJsonValue values = expected["values"];
        const double tolerance = expected["case"] == "constructed_gpu_graph" ? 1e-3 : 1.01e-4;
        const Answer answer = ask(expected, "step_trace");
        const Answer average = ask(expected, "step_trace", {.table = "lanes"});
        QCOMPARE(static_cast<int>(answer.table->rowCount()), values["summary"]["total_steps"].toInt());
        for (std::size_t part = 0; toQString(cellOf(*average.table, part, u"lane").text()).count(' ') == 0; ++part) {
            const QString name = toQString(cellOf(*average.table, part, u"name").text());
            QVERIFY(isNear(cellOf(*average.table, part, u"duration_ns"),
                           values["summary"][part == 0 ? "total_time" : name], tolerance));
            QVERIFY(std::abs(*cellOf(*average.table, part, u"percent").real()
                             - values["summary"][name + "_percent"].toString("100%").chopped(1).toDouble())
                    <= 0.01);
            const QJsonArray perStep = values[name + "_per_step"].toArray();
            QVERIFY(!perStep.isEmpty());
            for (qsizetype row = 0; row < perStep.size(); ++row)
                QVERIFY(isNear(
                    cellOf(*answer.table, static_cast<std::size_t>(row), part == 0 ? "duration_ns" : name + "_ns"),
                    perStep[row], tolerance));
            if (part + 1 == average.table->rowCount())
                break;
        }
        compareLanes(average, values["lanes_average"], tolerance);
        for (const int step : {1, 2})
            compareLanes(ask(expected, "step_trace", {.table = "lanes"}, StepRange{step, step}),
                         values[QString("lanes_step_%1").arg(step)], tolerance);
        for (const auto& point : values["point_info"].toObject())
            VERIFY_CONTAINS(rowsOf(ask(expected, "run_details"), "value"), point.toString());
    }

    void queries()
    {
        NEED_SAMPLE("mindspore/ascend_2_3");
        const QJsonValue expected = readJson(sample("mindspore/expected/ascend_2_3.queries.json"));
        static const QMap<QString, Filter::Test> tests{
            {"in", Filter::In}, {"not_in", Filter::NotIn}, {"partial_match_str_in", Filter::Contains}};
        for (const QJsonValue check : expected["values"].toObject()) {
            Query query;
            const QJsonObject filters = check["query"]["filter_condition"].toObject();
            for (const QString& column : filters.keys()) {
                for (const QString& test : filters[column].toObject().keys())
                    query.filters.push_back({column, tests[test], filters[column][test].toVariant().toStringList()});
            }
            if (const QJsonValue sort = check["query"]["sort_condition"]; sort.isObject())
                query.sort = {sort["name"].toString(), sort["type"] == "ascending"};
            if (const QJsonValue page = check["query"]["group_condition"]; page.isObject()) {
                query.limit = page["limit"].toInt();
                query.offset = *query.limit * page["offset"].toInt();
            }
            const Answer answer = ask(expected, "aicore_detail", query);
            QCOMPARE(static_cast<int>(answer.selection.matchCount), check["size"].toInt());
            QCOMPARE(rowsOf(answer, "kernel_name"), check["kernel_name_column"].toVariant().toStringList().join(" | "));
        }
    }

    void headerVersionsAgreeAndSharesAreRecomputed()
    {
        NEED_SAMPLE("mindspore/ascend_2_0");
        const QString columns = "op_name,kernel_name,kernel_type,avg_execution_time,execution_frequency,op_info";
        QCOMPARE(m_sandbox.rows(sample("mindspore/ascend_2_0"), "aicore_detail", columns),
                 m_sandbox.rows(sample("mindspore/ascend_2_3"), "aicore_detail", columns));
        QCOMPARE(m_sandbox.rows(sample("mindspore/ascend_2_3"), "aicore_type", "kernel_type,total_percent",
                                {.sort = Sort{"total_time"}, .limit = 1}),
                 "MatMul 81.026");
    }

    void deviceTimeAddsUpToKernels_data()
    {
        QTest::addColumn<QString>("path");
        for (const QString name : {"constructed_ascend", "constructed_pynative", "ascend_1x", "ascend_1x_alexnet",
                                   "ascend_2_3", "gpu_pynative"})
            QTest::newRow(qPrintable("mindspore/" + name)) << sample("mindspore/" + name);
    }
    void deviceTimeAddsUpToKernels()
    {
        QFETCH(const QString, path);
        const auto sumOf = [&](const QString& analyser, const QString& column) {
            qint64 sum = 0;
            for (const QString& cell : m_sandbox.rows(path, analyser, column).split(" | "))
                sum += cell.toLongLong();
            return sum;
        };
        QVERIFY(sumOf("kernels", "total_ns") > 0);
        QCOMPARE(sumOf("operators", "device_ns"), sumOf("kernels", "total_ns"));
    }
};

static const Suite<MindSporeSamplesTest> mindSporeSamplesSuite;

} // namespace oplens::test

#include "mindsporesamplestest.moc"
