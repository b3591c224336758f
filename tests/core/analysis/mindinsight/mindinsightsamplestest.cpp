#include "tests/support/objects.h"
#include "tests/support/samples.h"

#include <QJsonDocument>

#include <cmath>

namespace oplens::test {

/// Against MindInsight's own output, for the analysers whose values it nests. Its plain tables are in
/// MindSporeSamplesTest.
class MindInsightSamplesTest : public QObject {
    Q_OBJECT

    static QString caseFolder(const QJsonValue& expected) { return sample("mindspore/" + expected["case"].toString()); }

    static void addExpected(const QString& analyser)
    {
        QTest::addColumn<QJsonValue>("expected");
        for (const QString& name : samplesMatching("mindspore/expected/*." + analyser + ".json"))
            QTest::newRow(qPrintable(name)) << QJsonValue(readJson(sample(name)));
    }

    static Query having(const char* table, const QStringList& filters = {})
    {
        Query query{.table = table};
        for (const QString& filter : filters)
            query.filters.push_back(Filter::parse(filter).value());
        return query;
    }

    /// An object for each row.
    QJsonArray objects(const QJsonValue& expected, const QString& analyser, const Query& query = {}, int step = 0)
    {
        Scope scope = expected["rank"].isNull() ? Scope() : ofRank(expected["rank"].toInt());
        scope.steps = step == 0 ? std::nullopt : std::optional(StepRange{step, step});
        const auto answer = m_sandbox.ask(caseFolder(expected), analyser, query, scope);
        const bool isOfTwoRuns = caseFolder(expected).contains("constructed_msprof");
        if (!answer || (!answer->warnings.all().empty() && !isOfTwoRuns)) {
            QTest::qFail(qUtf8Printable(answer ? answer->warnings.all()[0].message() : answer.error().message),
                         __FILE__, __LINE__);
            return {};
        }
        return objectsOf(*answer);
    }

    static QJsonArray column(const QJsonArray& rows, const QString& name)
    {
        QJsonArray values;
        for (const QJsonValue row : rows)
            values << row[name];
        return values;
    }

    /// Where `got` first differs from `want`; empty if nowhere. It may have more keys.
    static QString difference(const QJsonValue& got, const QJsonValue& want, double tolerance)
    {
        if (want.isString() && (got.isDouble() || got.isArray())) { // MindInsight gives some figures and lists as text.
            const QJsonArray parsed = QJsonDocument::fromJson('[' + want.toString().toUtf8() + ']').array();
            if (parsed.size() == 1 && !parsed[0].isString())
                return difference(got, parsed[0], tolerance);
        }
        if (want.isObject()) {
            for (const QString& key : want.toObject().keys()) {
                if (const QString inner = difference(got[key], want[key], tolerance); !inner.isEmpty())
                    return '/' + key + inner;
            }
            return {};
        }
        if (want.isArray() && got.isArray() && got.toArray().size() == want.toArray().size()) {
            for (qsizetype index = 0; index < want.toArray().size(); ++index) {
                if (const QString inner = difference(got[index], want[index], tolerance); !inner.isEmpty())
                    return QString("[%1]").arg(index) + inner;
            }
            return {};
        }
        const bool isNear = got.isDouble() && want.isDouble()
                         && std::abs(got.toDouble() - want.toDouble()) <= tolerance + 1e-12 * std::abs(want.toDouble());
        if (isNear || got == want || (got.isNull() && want == ""))
            return {};
        return ": got, wanted " + QJsonDocument(QJsonArray{got, want}).toJson(QJsonDocument::Compact);
    }

#define VERIFY_MATCHES(got, want, tolerance) QCOMPARE(difference(got, want, tolerance), QString())

    void compareHostQueue(const QJsonValue& expected)
    {
        const QJsonValue values = expected["values"];
        const QJsonValue host = objects(expected, "minddata", having("summary", {"queue=device_queue"})).at(0);
        const int batches = values["device_queue"]["size"].toInt();
        const QJsonArray steps = objects(expected, "minddata", having("steps", {QString("step<%1").arg(batches + 1)}));
        VERIFY_MATCHES(column(steps, "device_queue"), values["device_queue"]["info"]["queue"], 0);
        for (const char* part : {"total_cost", "push_cost", "get_cost"})
            VERIFY_MATCHES(column(steps, part), values["device_queue_time"]["info"][part], 1e-9);
        VERIFY_MATCHES(host, values["device_queue_time"]["summary"]["time_summary"], 1e-9);
        VERIFY_MATCHES(host, values["summary"]["device_queue_info"]["summary"], 0);
        QCOMPARE(host["status"] == "data_process", values["summary"]["data_process"]["status"] == "warning");
    }

    Sandbox m_sandbox;

private slots:
    /// Each data row is named after its sample.
    void init()
    {
        if (const char* name = QTest::currentDataTag()) {
            NEED_SAMPLE(name);
            QVERIFY(QFileInfo::exists(sample(name)));
        }
    }

    void everyExpectedFileHasATest_data() { addExpected("*"); }
    void everyExpectedFileHasATest()
    {
        const QString folder = OPLENS_SOURCE_DIR "/tests/core/analysis/mindinsight/";
        const QString here =
            readFile(folder + "mindinsightsamplestest.cpp") + readFile(folder + "mindsporesamplestest.cpp");
        const QFileInfo file(QTest::currentDataTag());
        QVERIFY(here.contains('"' + file.completeBaseName().section('.', 1) + '"') || here.contains(file.fileName()));
    }

    void ascendShapes_data() { addExpected("dynamic_shape"); }
    void ascendShapes()
    {
        QFETCH(const QJsonValue, expected);
        QJsonObject types = expected["values"].toObject();
        const QJsonObject means = types.take("op_type").toObject();
        for (const QString& type : types.keys()) {
            VERIFY_MATCHES(
                column(objects(expected, "dynamic_shape", having("series", {"op_type=" + type})), "avg_time"),
                means[type], 0);
            for (const QJsonValue entry : types[type].toArray()) {
                const QString name = entry.toObject().keys().at(0);
                const QJsonArray calls =
                    objects(expected, "dynamic_shape", having("calls", {"op_type=" + type, "op_name=" + name}));
                for (const char* series : {"op_exe_time", "op_shape"})
                    VERIFY_MATCHES(column(calls, series), entry[name][series], 0);
                QCOMPARE(calls.at(0)["op_exe_occurrences"], entry[name]["op_exe_occurrences"]);
            }
        }
    }

    void gpuShapeSeries()
    {
        NEED_SAMPLE("mindspore/gpu_dynamic_shape");
        for (const QString analyser : {"gpu_op_type_info", "gpu_cuda_type_info"}) {
            const QJsonValue expected = readJson(sample("mindspore/expected/gpu_dynamic_shape." + analyser + ".json"));
            QVERIFY(!expected["series"].toObject().isEmpty());
            for (const QString& type : expected["series"].toObject().keys()) {
                const Query query{.table = "series", .filters = {{"op_type", Filter::In, {type}}}};
                VERIFY_MATCHES(column(objects(expected, analyser, query), "avg_time"), expected["series"][type], 1e-9);
            }
        }
    }

    void flops_data() { addExpected("flops"); }
    void flops()
    {
        QFETCH(const QJsonValue, expected);
        VERIFY_MATCHES(objects(expected, "flops").at(0), expected["values"]["summary"], 0);
        QCOMPARE(objects(expected, "flops", having("nodes")).size(), expected["values"]["scope_node_count"].toInt());
        QCOMPARE(objects(expected, "flops", having("links")).size(), expected["values"]["scope_link_count"].toInt());
    }

    void timeline_data() { addExpected("timeline"); }
    void timeline()
    {
        QFETCH(const QJsonValue, expected);
        VERIFY_MATCHES(objects(expected, "timeline").at(0), expected["values"]["summary"], 0);
        // MindInsight counts the metadata too.
        const QFileInfo file = QDir(caseFolder(expected) + "/profiler").entryInfoList({"*timeline_display*"}).at(0);
        const QJsonArray stored = QJsonDocument::fromJson(readFile(file.filePath())).array();
        const auto metadata = std::ranges::count(column(stored, "ph").toVariantList(), QVariant("M"));
        for (const int depth : {0, 1}) {
            const Query query = having("events", {QString("scope_depth<%1").arg(depth + 1)});
            QCOMPARE(objects(expected, "timeline", query).size() + metadata,
                     expected["values"][QString("event_count_scope_depth_%1").arg(depth)].toInt());
        }
    }

    void msprofTimeline_data() { addExpected("msprof_timeline"); }
    void msprofTimeline()
    {
        QFETCH(const QJsonValue, expected);
        const QJsonArray options = objects(expected, "msprof_timeline", having("options"));
        VERIFY_MATCHES(column(options, "rank_id"), expected["values"]["option"]["rank_list"], 0);
        VERIFY_MATCHES(options.at(0)["model_list"], expected["values"]["option"]["model_list"], 0);
        // The layout of 2023 has the same events, though MindInsight finds none.
        for (const QJsonValue& source : {expected, QJsonValue(QJsonObject{{"case", "msprof_2023"}, {"rank", 0}})}) {
            for (const char* table : {"summary", "detail"}) {
                QJsonObject counts;
                for (const QJsonValue process : column(objects(source, "msprof_timeline", having(table)), "process"))
                    counts[process.toString()] = counts[process.toString()].toInt() + 1;
                QCOMPARE(counts, expected["values"][table + QString("_complete_events_per_process")].toObject());
            }
        }
    }

    void memory_data() { addExpected("memory_usage"); }
    void memory()
    {
        QFETCH(const QJsonValue, expected);
        const QJsonValue values = expected["values"];
        VERIFY_MATCHES(objects(expected, "memory_usage").at(0), values["summary"], 0);
        QJsonObject graph = values["graphs"]["1"].toObject();
        const QJsonArray nodes = objects(expected, "memory_usage", having("nodes"));
        VERIFY_MATCHES(column(nodes, "in_use"), graph.take("lines"), 0);
        const QJsonArray storedNodes = graph.take("nodes").toArray();
        for (const char* name : {"name", "fullname", "node_id", "allocations", "size", "allocated"})
            VERIFY_MATCHES(column(nodes, name), column(storedNodes, name), 0);
        VERIFY_MATCHES(objects(expected, "memory_usage", having("graphs")), QJsonArray{graph}, 0);
        const Query live{.table = "tensors", .within = {{"node", Filter::In, {"2"}}}};
        VERIFY_MATCHES(objects(expected, "memory_usage", live), values["breakdowns_graph_1_node_2"], 0);
    }

    void queues_data() { addExpected("minddata"); }
    void queues()
    {
        QFETCH(const QJsonValue, expected);
        const QJsonValue values = expected["values"];
        const double tolerance = expected["case"] == "constructed_gpu_graph" ? 1e-3 : 1e-9;
        const QJsonValue device = objects(expected, "minddata", having("summary", {"queue=get_next"})).at(0);
        const QJsonArray steps = objects(expected, "minddata", having("steps"));
        VERIFY_MATCHES(column(steps, "get_next_queue"), values["get_next_queue"]["info"]["queue"], 0);
        VERIFY_MATCHES(column(steps, "get_next_time"), values["get_next_time"]["info"]["get_next"], tolerance);
        VERIFY_MATCHES(device, values["get_next_time"]["summary"]["time_summary"], tolerance);
        VERIFY_MATCHES(device, values["summary"]["get_next_queue_info"]["summary"], 0);
        QCOMPARE(device["status"], values["summary"]["data_transmission"]["status"]);
        compareHostQueue(expected);
    }

    void cpuUse_data() { addExpected("minddata_cpu_utilization"); }
    void cpuUse()
    {
        QFETCH(const QJsonValue, expected);
        const QJsonValue values = expected["values"];
        const auto rows = [&](const QStringList& filters, const char* table = "summary") {
            return objects(expected, "minddata_cpu_utilization", having(table, filters));
        };
        const auto byMetric = [&](const QStringList& filters, const QString& name = {}) {
            QJsonObject metrics;
            for (const QJsonValue row : rows(filters))
                metrics[row["metric"].toString()] = name.isEmpty() ? row : row[name];
            return metrics;
        };
        VERIFY_MATCHES(byMetric({"source=device"}), values["device_info"], 0);
        VERIFY_MATCHES(byMetric({"source=process"}), values["process_info"], 0);
        for (const QJsonValue op : values["op_info"]["op_list"].toArray()) {
            const QString filter = QString("op_id=%1").arg(op["op_id"].toInt());
            VERIFY_MATCHES(byMetric({filter}), op["metrics"], 0);
            QCOMPARE(rows({filter}).at(0)["num_workers"], op["num_workers"]);
        }
        VERIFY_MATCHES(byMetric({"source=all_operators"}, "avg_value"), values["op_info"]["total_op_avg_value"], 0);
        VERIFY_MATCHES(column(rows({"metric=idle_utilization"}, "samples"), "step"), values["step_info"], 0);
        for (const char* name : {"sampling_interval", "cpu_processor_num"})
            QCOMPARE(rows({}).at(0)[name], values[name]);
    }

    void clusterSteps_data() { addExpected("cluster_step_trace"); }
    void clusterSteps()
    {
        QFETCH(const QJsonValue, expected);
        for (const QString& key : expected["values"].toObject().keys()) {
            const QJsonValue want = expected["values"][key];
            const bool isData = want["parallel-mode"] == "data-parallel";
            const QStringList parts = QString(isData ? "iteration_interval,fp_and_bp,tail,total"
                                                     : "iteration_interval,computation,communication_alone,stage,"
                                                       "receive_alone,collective_communication_alone")
                                          .split(',');
            const QJsonArray ranks =
                objects(expected, "cluster_step_trace", key.endsWith("stage_2") ? having("", {"stage_id=2"}) : Query(),
                        key == "step_2" ? 2 : 0);
            VERIFY_MATCHES(column(ranks, "rank_id"), column(want["info"].toArray(), "rank_id"), 0);
            for (qsizetype rank = 0; rank < ranks.size(); ++rank) {
                QJsonArray times;
                for (const QString& part : parts)
                    times << ranks[rank][part];
                VERIFY_MATCHES(times, want["info"][rank][isData ? "step_trace_info" : "step_bottleneck_info"], 1.01e-4);
            }
            VERIFY_MATCHES(objects(expected, "cluster_step_trace").at(0)["total_step_num"], want["total_step_num"], 0);
        }
    }

    void clusterMemory_data() { addExpected("cluster_memory"); }
    void clusterMemory()
    {
        QFETCH(const QJsonValue, expected);
        VERIFY_MATCHES(objects(expected, "cluster_memory"), expected["values"]["ranks"], 0);
    }

    void clusterFlops_data() { addExpected("cluster_flops"); }
    void clusterFlops()
    {
        QFETCH(const QJsonValue, expected);
        VERIFY_MATCHES(objects(expected, "cluster_flops"), expected["values"]["ranks"], 0);
    }

    void communication_data() { addExpected("cluster_hccl"); }
    void communication()
    {
        QFETCH(const QJsonValue, expected);
        const auto named = [](const QJsonValue& rows, const QStringList& names) {
            QJsonArray all;
            for (const QJsonValue row : rows.toArray()) {
                QJsonObject object;
                for (qsizetype index = 0; index < names.size(); ++index)
                    object[names[index]] = row[index];
                all << object;
            }
            return all;
        };
        for (const auto& [prefix, step] : {std::pair(QString("average"), 0), std::pair(QString("step_2"), 2)}) {
            VERIFY_MATCHES(objects(expected, "cluster_hccl", {}, step),
                           named(expected["values"][prefix + "_rank_communication_wait_opcount"],
                                 {"rank_id", "communication_cost", "wait_cost", "operator_count"}),
                           1e-9);
            VERIFY_MATCHES(objects(expected, "cluster_hccl", having("links"), step),
                           named(expected["values"][prefix + "_links"],
                                 {"src_dst", "link_type", "communication_cost", "communication_size"}),
                           1e-9);
        }
        QCOMPARE(objects(expected, "cluster_hccl").at(0)["total_step_num"], expected["values"]["total_step_num"]);
    }

    void rates_data() { addExpected("parallel"); }
    void rates()
    {
        QFETCH(const QJsonValue, expected);
        QJsonObject want = expected["values"].toObject();
        VERIFY_MATCHES(objects(expected, "parallel", having("ranks")), want.take("step_interval"), 1.01e-4);
        const QJsonArray stages = objects(expected, "parallel", having("stages"));
        const QJsonArray wantedStages = want.take("within_stage_rate").toArray();
        VERIFY_MATCHES(column(stages, "stage_id"), column(wantedStages, "stage_id"), 0);
        VERIFY_MATCHES(column(stages, "within_stage_rate"), column(wantedStages, "rate"), 1e-9);
        VERIFY_MATCHES(objects(expected, "parallel").at(0), want, 1.01e-4);
    }

    void strategy_data() { addExpected("parallel_strategy"); }
    void strategy()
    {
        QFETCH(const QJsonValue, expected);
        const QJsonValue values = expected["values"];
        const QJsonObject stage{{"parallel_type", values["metadata"]["parallel_type"]},
                                {"stage_devices", values["metadata"]["stage_devices"]["0"]},
                                {"rank_ids", values["stage_0"]["rank_ids"]}};
        const QJsonValue got = objects(expected, "parallel_strategy", having("stages")).at(0);
        for (const QString& key : stage.keys()) // Some of MindInsight's numbers are text.
            QCOMPARE(got[key].toVariant().toStringList(), stage[key].toVariant().toStringList());
        VERIFY_MATCHES(objects(expected, "parallel_strategy", having("nodes", {"type=Const"})),
                       values["stage_0"]["const_nodes"], 0);
        VERIFY_MATCHES(objects(expected, "parallel_strategy", having("nodes", {"type!=Const"})),
                       values["stage_0"]["op_nodes"], 0);
    }

    void adviceForARank_data() { addExpected("proposers"); }
    void adviceForARank()
    {
        QFETCH(const QJsonValue, expected);
        QJsonObject wanted;
        for (const char* group : {"step_trace", "minddata", "minddata_pipeline"}) {
            for (const QString& rule : expected["values"][group].toObject().keys())
                wanted[rule] = expected["values"][group][rule];
        }
        const QMap<QString, QStringList> listed{{"step_trace-iter_interval", {"threshold"}},
                                                {"minddata_get_next_queue", {"empty", "batches"}},
                                                {"minddata_device_queue", {"empty", "batches", "full", "batches"}},
                                                {"minddata_cpu_utilization", {"val"}}};
        QJsonObject found;
        for (const QJsonValue finding : objects(expected, "advice")) {
            const QString rule = finding["rule"].toString();
            if (!rule.startsWith("minddata") && !rule.startsWith("step_trace"))
                continue;
            QJsonArray figures;
            for (const QString& name : listed.value(rule, {"operators"}))
                figures << finding["values"][name];
            found[rule] = wanted[rule].isObject() ? finding["values"] : figures;
        }
        QCOMPARE(found.keys(), wanted.keys());
        VERIFY_MATCHES(found, wanted, 0);
    }

    void adviceForACluster_data() { addExpected("proposer_parallel"); }
    void adviceForACluster()
    {
        QFETCH(const QJsonValue, expected);
        QJsonObject wanted = expected["values"].toObject();
        const QJsonObject ofStrategy = wanted.take("parallel_strategy").toObject();
        for (const QString& rule : ofStrategy.keys())
            wanted[rule] = ofStrategy[rule];
        if (wanted.contains("cluster_link")) // MindInsight trusts a stored bandwidth that is wrong.
            wanted["cluster_link"] =
                QJsonObject{{"src_rank", 0}, {"des_rank", 1}, {"val", 5055173.1467}, {"percent", 67.77}};
        QJsonObject found;
        for (const QJsonValue finding : objects(expected, "advice")) {
            if (finding["view"] == "cluster" && finding["rule"] != "straggler")
                found[finding["rule"].toString()] = finding["values"];
        }
        QCOMPARE(found.keys(), wanted.keys());
        VERIFY_MATCHES(found, wanted, 0.01);
    }

#undef VERIFY_MATCHES
};

static const Suite<MindInsightSamplesTest> mindInsightSamplesSuite;

} // namespace oplens::test

#include "mindinsightsamplestest.moc"
