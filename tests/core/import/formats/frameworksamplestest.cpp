#include "core/model/hierarchy.h"
#include "tests/support/objects.h"
#include "tests/support/ranks.h"
#include "tests/support/samples.h"

#include <QJsonDocument>
#include <QJsonObject>

#include <numeric>

namespace oplens::test {

/// ONNX Runtime, JAX and Arm NN's reports against the values in the samples' `expected` folders.
class FrameworkSamplesTest : public QObject {
    Q_OBJECT

    using Durations = std::map<QString, std::vector<Nanos>>;

    static QStringList summed(const Durations& groups)
    {
        QStringList rows;
        for (const auto& [name, times] : groups)
            rows << QString("%1 %2 %3 %4 %5")
                        .arg(name)
                        .arg(times.size())
                        .arg(std::reduce(times.begin(), times.end()))
                        .arg(std::ranges::min(times))
                        .arg(std::ranges::max(times));
        rows.sort();
        return rows;
    }

    static QStringList listed(const QJsonValue& list, const QString& keys = "name count total_ns min_ns max_ns",
                              bool sorts = true)
    {
        QStringList rows;
        for (const QJsonValue row : list.toArray()) {
            QStringList cells;
            for (const QString& key : keys.split(' '))
                cells << row[key].toVariant().toString();
            rows << cells.join(' ');
        }
        if (sorts)
            rows.sort();
        return rows;
    }

    QString rows(const QString& path, const char* analyser, const char* columns)
    {
        return m_sandbox.rows(path, analyser, columns);
    }

    static Nanos totalOf(const Durations& groups)
    {
        Nanos total = 0;
        for (const auto& [name, times] : groups)
            total = std::reduce(times.begin(), times.end(), total);
        return total;
    }

    static std::int64_t productFlopsOf(const Rank& rank)
    {
        std::int64_t flops = 0;
        forEachOperator(rank, [&](SliceId, const OpFacts& facts) {
            flops += facts.opClass <= OpClass::MatMul ? facts.flops.value() : 0;
        });
        return flops;
    }

    void compareLatency(const QString& path, const QJsonObject& expected)
    {
        std::vector<qint64> later;
        for (const QJsonValue run : expected["runs"].toArray())
            later.push_back(run["dur_ns"].toInteger());
        const qint64 first = later[0];
        later.erase(later.begin());
        std::ranges::sort(later);
        QCOMPARE(later.size(), 9U);
        const Query runs{.table = "latency", .filters = {{"part", Filter::NotIn, {"session_start"}}}};
        QCOMPARE(m_sandbox.rows(path, "step_trace", "part,p50_ns,p99_ns", runs),
                 QString("first_run %1 %1 | steady %2 %3").arg(first).arg(later[4]).arg(later[8]));
    }

    /// Each event of an Arm NN report has its first slice within its parent's, and a last one.
    static void compareEventTree(const Trace& trace, const QJsonObject& expected)
    {
        QSet<std::pair<Nanos, Nanos>> startsAndParents;
        QSet<Nanos> ends;
        std::int64_t kernels = 0;
        trace.forEachSlice([&](SliceId slice) {
            const SliceId parent = trace.derived<Hierarchy>().parent(slice);
            kernels += isDeviceWork(trace.label(slice).kind) ? 1 : 0;
            startsAndParents.insert({trace.start(slice), parent == noSlice ? 0 : trace.start(parent)});
            ends << trace.end(slice);
        });
        const qint64 inferences = expected["inference_count"].toInteger();
        QCOMPARE(kernels, expected["kernel_count"].toInteger() * inferences);
        QCOMPARE(trace.sliceCount() - kernels, expected["event_count"].toInteger() * inferences);
        QMap<int, Nanos> starts;
        for (const QJsonValue event : expected["events"].toArray()) {
            const Nanos start = starts[event["id"].toInt()] = event["first_start_ns"].toInteger();
            QVERIFY2(startsAndParents.contains({start, starts.value(event["parent"].toInt(-1))})
                         && ends.contains(event["last_stop_ns"].toInteger()),
                     qPrintable(event["name"].toString()));
        }
    }

    /// The events of each plane, and where each step and its operators lie.
    void comparePlanesAndSteps(const QString& path, const Trace& trace, const QJsonObject& expected)
    {
        std::map<QString, int> events;
        const auto count = [&](TrackId track) {
            ++events[trace.catalogue().processes[trace.catalogue().tracks[track].process].name];
        };
        for (const auto& segment : trace.segments()) {
            std::ranges::for_each(segment->track, count);
            std::ranges::for_each(segment->instants, count, &Instant::track);
        }
        for (const QJsonValue plane : expected["planes"].toArray())
            QCOMPARE(events[plane["name"].toString()], plane["events"].toInt());

        const QJsonArray steps = expected["steps"].toArray();
        const QStringList own = rows(path, "step_trace", "step,start_ns").split(" | ");
        for (qsizetype index = 0; index < steps.size(); ++index) {
            const QJsonValue step = steps[index];
            const qint64 number = own[index].section(' ', 0, 0).toLongLong();
            QCOMPARE(number, step["step_num"].toInteger());
            QCOMPARE(own[index].section(' ', 1).toLongLong() - own[0].section(' ', 1).toLongLong(),
                     step["start_ns"].toInteger() - steps[0]["start_ns"].toInteger());
            const QJsonArray operators =
                objectsOf(m_sandbox.ask(path, "operators", {}, ofSteps(number, number)).value());
            for (const auto& [column, key] :
                 {std::pair("count", "hlo_events"), std::pair("total_ns", "hlo_total_ns")}) {
                qint64 sum = 0;
                for (const QJsonValue row : operators)
                    sum += row[column].toInteger();
                QCOMPARE(sum, step[key].toInteger());
            }
        }
    }

    /// A data row for each sample, with the expected file of the same stem.
    static void addSamples(const QString& folder, const QStringList& files)
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QJsonObject>("expected");
        for (const QString& file : files) {
            const QString name = folder + '/' + file;
            QTest::newRow(qPrintable(name))
                << sample(name) << readJson(sample(folder + "/expected/" + file.section('.', 0, 0) + ".json"));
        }
    }

    Sandbox m_sandbox;

private slots:
    void init() { NEED_SAMPLE(QTest::currentDataTag()); }

    void onnxRuntime_data()
    {
        addSamples("onnxruntime", {"conv_opt_off.json", "conv_opt_extended.json", "conv_opt_all.json"});
    }
    void onnxRuntime()
    {
        QFETCH(const QString, path);
        QFETCH(const QJsonObject, expected);
        const auto rank = loadRank(path);
        const Trace& trace = *rank->trace;
        QCOMPARE(trace.sliceCount(), expected["events"].toInteger());
        QCOMPARE(rows(path, "step_trace", "start_ns,duration_ns,forward_ns"),
                 listed(expected["runs"], "start_ns dur_ns node_total_ns", false).join(" | "));

        Durations nodes, types, laterTypes, providers, session;
        forEachOperator(*rank, [&](SliceId slice, const OpFacts& facts) {
            nodes[toQString(facts.name)].push_back(trace.duration(slice));
            types[toQString(facts.type)].push_back(trace.duration(slice));
            providers[toQString(facts.provider)].push_back(trace.duration(slice));
            if (trace.start(slice) >= expected["runs"][1]["start_ns"].toInteger())
                laterTypes[toQString(facts.type)].push_back(trace.duration(slice));
            QVERIFY2(facts.opClass != OpClass::Other, facts.type.c_str());
        });
        // It is one model, however it is fused.
        QCOMPARE(productFlopsOf(*rank), productFlopsOf(*loadRank(sample("onnxruntime/conv_opt_extended.json"))));
        trace.forEachSlice([&](SliceId slice) {
            if (!isOperator(trace.label(slice).kind))
                session[toQString(trace.name(slice))].push_back(trace.duration(slice));
        });
        QCOMPARE(summed(nodes), listed(expected["by_node"]));
        QCOMPARE(summed(types), listed(expected["by_op_type"]));
        QCOMPARE(summed(laterTypes), listed(expected["by_op_type_without_first_run"]));
        QCOMPARE(summed(providers), listed(expected["by_provider"]));
        QCOMPARE(m_sandbox.rows(path, "operators", "name,count,total_ns", {.groupBy = "provider"}),
                 listed(expected["by_provider"], "name count total_ns").join(" | "));
        QCOMPARE(summed(session), listed(expected["session"]));
        QCOMPARE(std::ssize(nodes), expected["nodes_per_run"].toInteger());
        QCOMPARE(std::ssize(providers.begin()->second), expected["node_events"].toInteger());
        QCOMPARE(totalOf(nodes), expected["node_total_ns"].toInteger());
        for (const QJsonValue node : expected["by_node"].toArray())
            VERIFY_CONTAINS(operatorsOf(*rank), node["name"].toString() + ' ' + node["op_type"].toString() + ' ');
        compareLatency(path, expected);
    }

    void jax_data() { addSamples("jax", {"train_mlp.xplane.pb", "mi300_conv.xplane.pb", "train_mlp.trace.json.gz"}); }
    void jax()
    {
        QFETCH(const QString, path);
        QFETCH(const QJsonObject, expected);
        const auto rank = loadRank(path);
        const Trace& trace = *rank->trace;
        const bool isProtobuf = path.endsWith(".pb");
        QCOMPARE(m_sandbox.warnings(path), "");
        QCOMPARE(trace.sliceCount(),
                 expected["events"].toInt() - (isProtobuf ? expected["zero_length_events"].toInt() : 0));
        QCOMPARE(detailOf(*rank, "Host"), isProtobuf ? expected["hostnames"][0].toString() : "");
        if (!expected["steps"].toArray().isEmpty())
            QCOMPARE(rows(path, "step_trace", "duration_ns"), listed(expected["steps"], "dur_ns", false).join(" | "));

        Durations operators, kernels, devices;
        QSet<QString> opcodes;
        QSet<QString> scopes;
        std::vector<Interval> running;
        forEachOperator(*rank, [&](SliceId slice, const OpFacts& facts) {
            operators[toQString(facts.name)].push_back(trace.duration(slice));
            opcodes << toQString(facts.name + ' ' + facts.type);
            const QByteArray description(QByteArrayView(OpCall::of(trace, slice).values).toByteArray());
            scopes << toQString(facts.name) + ' ' + QJsonDocument::fromJson(description)["scope"].toString();
            running.push_back(trace.interval(slice));
            QVERIFY2(!isProtobuf || (facts.opClass != OpClass::Other && facts.bytes), facts.name.c_str());
        });
        QCOMPARE(summed(operators), listed(expected["by_hlo_op"]));
        for (const QString& opcode : listed(expected["by_hlo_op"], "name opcode"))
            QVERIFY2(!isProtobuf || opcodes.contains(opcode), qPrintable(opcode));
        for (const QString& scope : listed(expected["by_hlo_op"], "name op_name"))
            QVERIFY2(!isProtobuf || scopes.contains(scope), qPrintable(scope));
        QCOMPARE(std::ssize(running), expected["hlo_events"].toInteger());
        QCOMPARE(totalOf(operators), expected["hlo_total_ns"].toInteger());
        QCOMPARE(IntervalUnion(running).length(), expected["hlo_union_ns"].toInteger());
        if (isProtobuf)
            comparePlanesAndSteps(path, trace, expected);
        std::map<QString, std::vector<Interval>> work;
        trace.forEachSlice([&](SliceId slice) {
            if (!isDeviceWork(trace.label(slice).kind))
                return;
            kernels[toQString(trace.name(slice))].push_back(trace.duration(slice));
            const QString device =
                trace.catalogue().processes[trace.catalogue().tracks[trace.track(slice)].process].name;
            devices[device].push_back(trace.duration(slice));
            work[device].push_back(trace.interval(slice));
        });
        QCOMPARE(summed(kernels), listed(expected["by_kernel"]));
        QStringList totals;
        for (const QString& device : summed(devices))
            totals << device.section(' ', 0, 2);
        QCOMPARE(totals, listed(expected["devices"], "name events total_ns"));
        for (const QJsonValue device : expected["devices"].toArray()) {
            const std::vector<Interval>& own = work[device["name"].toString()];
            QCOMPARE(IntervalUnion(own).length(), device["busy_ns"].toInteger());
            QCOMPARE(std::ranges::max(own, {}, &Interval::end).end - std::ranges::min(own, {}, &Interval::begin).begin,
                     device["span_ns"].toInteger());
        }
    }

    void armNn_data() { addSamples("armnn", {"internal_conv.json", "internal_conv.txt", "execute_network_gpu.log"}); }
    void armNn()
    {
        QFETCH(const QString, path);
        QFETCH(const QJsonObject, expected);
        std::map<QString, std::pair<qint64, qint64>> wanted;
        const auto add = [&](const QString& slice, qint64 count, qint64 total) {
            wanted[slice] = {wanted[slice].first + count, wanted[slice].second + total};
        };
        for (const QJsonValue event : expected["events"].toArray()) {
            const bool isTextRoot = path.endsWith(".txt") && event["parent"].isNull();
            add(isTextRoot ? "EnqueueWorkload" : event["name"].toString(), event["count"].toInteger(),
                event["total_ns"].toInteger());
            for (const QJsonValue kernel : event["kernels"].toArray())
                add(kernel["name"].toString().section(": ", 1), event["count"].toInteger(),
                    kernel["total_ns"].toInteger());
        }
        const QStringList totals = rows(path, "slice_totals", "name,count,total_ns").split(" | ");
        QCOMPARE(totals.size(), std::ssize(wanted));
        for (const auto& [slice, sums] : wanted)
            QVERIFY2(totals.contains(QString("%1 %2 %3").arg(slice).arg(sums.first).arg(sums.second)),
                     qPrintable(slice));

        const auto rank = loadRank(path);
        QCOMPARE(rank->trace->span()->begin, expected["events"][0]["first_start_ns"].toInteger());
        QCOMPARE(rank->trace->span()->end, expected["events"][0]["last_stop_ns"].toInteger());
        QCOMPARE(rows(path, "summary", "steps").toInt(), expected["inference_count"].toInt());
        compareEventTree(*rank->trace, expected);
        QCOMPARE(m_sandbox.warnings(path), "");
    }
};

static const Suite<FrameworkSamplesTest> frameworkSamplesSuite;

} // namespace oplens::test

#include "frameworksamplestest.moc"
