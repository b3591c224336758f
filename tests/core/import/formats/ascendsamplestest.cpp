#include "core/base/csvreader.h"
#include "tests/support/objects.h"
#include "tests/support/samples.h"

#include <cmath>

namespace oplens::test {

/// Ascend's profilers store many quantities twice. Those that Oplens derives must agree with the stored ones.
class AscendSamplesTest : public QObject {
    Q_OBJECT

    QJsonArray objects(const QString& name, const QString& analyser, const Query& query = {}, int rank = 0)
    {
        return objectsOf(m_sandbox.ask(sample("mindspore/" + name), analyser, query, ofRank(rank)).value());
    }

    static double sum(const QJsonArray& rows, const QString& column)
    {
        double total = 0;
        for (const QJsonValue row : rows)
            total += row[column].toDouble();
        return total;
    }

    RankPtr rankOf(const QString& name, int rank)
    {
        Task task;
        return m_sandbox.open(sample("mindspore/" + name)).value()->rank(rank, task).value();
    }

#define VERIFY_NEAR(got, want, tolerance)                                                                              \
    QVERIFY2(std::abs((got) - (want)) <= (tolerance), qPrintable(QString::number(got, 'f', 6)))

    Sandbox m_sandbox;

private slots:
    void kernelsGiveTheStepTable_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("rank");
        QTest::newRow("with a trace") << "torch_npu_level1" << 0;
        QTest::newRow("without a trace") << "torch_npu_level1" << 1;
        QTest::newRow("level 0") << "torch_npu_level0" << 0;
        QTest::newRow("MindSpore") << "constructed_ascend_ms" << 0;
    }
    void kernelsGiveTheStepTable()
    {
        QFETCH(const QString, name);
        QFETCH(const int, rank);
        NEED_SAMPLE("mindspore/" + name);
        const RankPtr loaded = rankOf(name, rank);
        const Trace& trace = *loaded->trace;
        std::vector<Interval> computing;
        std::vector<Interval> communicating;
        std::optional<Interval> span;
        trace.forEachSlice([&](SliceId slice) {
            if (const SliceKind kind = trace.label(slice).kind; isDeviceWork(kind))
                extend(span,
                       (kind == SliceKind::Collective ? communicating : computing).emplace_back(trace.interval(slice)));
        });
        const IntervalUnion compute(computing);
        const IntervalUnion communication(communicating);
        const Nanos busy = compute.united(communication).length();
        const auto millis = [](Nanos time) { return static_cast<double>(time) / 1e6; };

        const QJsonValue stored = objects(name, "cluster_step_trace", {}, rank).at(0);
        const double tolerance = 0.00012 + 0.00005; // The files' own disagreement, and rounding to four decimals.
        VERIFY_NEAR(millis(compute.length()), stored["computation"].toDouble(), tolerance);
        VERIFY_NEAR(millis(busy - compute.length()), stored["communication_alone"].toDouble(), tolerance);
        VERIFY_NEAR(millis(compute.length() + communication.length() - busy), stored["overlapped"].toDouble(),
                    tolerance);
        VERIFY_NEAR(millis(span.value().length() - busy), stored["free"].toDouble(), tolerance);
        VERIFY_NEAR(millis(span.value().length()), stored["total"].toDouble(), tolerance);
        QCOMPARE(m_sandbox.warnings(sample("mindspore/" + name)), "");
    }

    void eachKernelCountsOnce()
    {
        NEED_SAMPLE("mindspore/torch_npu_level1");
        const QJsonArray kernels = objects("torch_npu_level1", "kernels");
        QCOMPARE(sum(kernels, "count"), 191);
        VERIFY_NEAR(sum(kernels, "total_ns"), 114865613, 0);
        VERIFY_NEAR(sum(objects("torch_npu_level1", "operators"), "device_ns"), 114865613, 0);
        const Query collectives{.filters = {{"class", Filter::In, {"communication"}}}};
        QCOMPARE(sum(objects("torch_npu_level1", "kernels", collectives), "count"), 4);
        // The trace gives the same by itself, and every kernel has the operator that launched it.
        const QString trace = "torch_npu_level1/rank0_ascend_pt/ASCEND_PROFILER_OUTPUT/trace_view.json";
        QCOMPARE(sum(objects(trace, "kernels"), "count"), 191);
        QCOMPARE(
            objects("torch_npu_level1", "operators", {.filters = {{"name", Filter::In, {"(unattributed)"}}}}).size(),
            0);
    }

    void waitsAreTheGapsBetweenKernels()
    {
        NEED_SAMPLE("mindspore/torch_npu_level1");
        const QString output = "torch_npu_level1/rank0_ascend_pt/ASCEND_PROFILER_OUTPUT/";
        const RankPtr rank = rankOf("torch_npu_level1", 0);
        std::vector<SliceId> work;
        rank->trace->forEachSlice([&](SliceId slice) {
            if (isDeviceWork(rank->trace->label(slice).kind))
                work.push_back(slice);
        });
        sortByStart(*rank->trace, work);
        QCOMPARE(work.size(), 191U);

        Task task;
        CsvReader stored(sample("mindspore/" + output + "kernel_details.csv"), {"name", "wait_time"}, task);
        for (std::size_t place = 0; place < work.size(); ++place) {
            QVERIFY(stored.next());
            QCOMPARE(rank->trace->name(work[place]), stored.text(stored.find("name")));
            const Nanos gap = place == 0 ? 0 : rank->trace->start(work[place]) - rank->trace->end(work[place - 1]);
            VERIFY_NEAR(std::max<Nanos>(gap, 0) / 1e3, stored.real(stored.find("wait_time")).value(), 0.003);
        }
    }

    void typesAgreeWithTheStatistics()
    {
        NEED_SAMPLE("mindspore/torch_npu_level1");
        QMap<QString, QJsonValue> types;
        for (const char* analyser : {"aicore_type", "aicpu_type"}) {
            const auto answer = m_sandbox.ask(sample("mindspore/torch_npu_level1"), analyser);
            for (const QJsonValue row : answer ? objectsOf(*answer) : QJsonArray())
                types[row["kernel_type"].toString()] = row;
        }
        QCOMPARE(types.size(), 33);
        QMap<QString, std::pair<int, double>> stored;
        const QString path =
            sample("mindspore/torch_npu_level1/rank0_ascend_pt/ASCEND_PROFILER_OUTPUT/op_statistic.csv");
        for (const QByteArray& line : readFile(path).trimmed().split('\n').mid(1)) {
            const QByteArrayList cells = line.split(',');
            stored[cells[0]].first += cells[2].toInt();
            stored[cells[0]].second += cells[3].toDouble();
        }
        QCOMPARE(types.keys(), stored.keys());
        for (const QString& type : types.keys()) {
            QCOMPARE(types[type]["execution_frequency"].toInt(), stored[type].first);
            VERIFY_NEAR(types[type]["total_time"].toDouble(), stored[type].second, 0.0061);
        }
    }

    void preparingIsTheTimeToTheFirstKernel()
    {
        NEED_SAMPLE("mindspore/torch_npu_level1");
        const RankPtr rank = rankOf("torch_npu_level1", 0);
        std::optional<Interval> work;
        std::optional<Interval> step;
        std::int64_t hostOperators = 0;
        Nanos hostTime = 0;
        rank->trace->forEachSlice([&](SliceId slice) {
            const SliceKind kind = rank->trace->label(slice).kind;
            if (isDeviceWork(kind) || kind == SliceKind::Step)
                extend(kind == SliceKind::Step ? step : work, rank->trace->interval(slice));
            hostOperators += kind == SliceKind::Operator ? 1 : 0;
            hostTime += kind == SliceKind::Operator ? rank->trace->duration(slice) : 0;
        });
        QCOMPARE(work.value().begin - step.value().begin, 17902502);
        QCOMPARE(work.value().length(), 136581009);
        QCOMPARE(hostOperators, 859);
        QCOMPARE(hostTime, 340579440);
        QCOMPARE(m_sandbox.rows(sample("mindspore/torch_npu_level1"), "step_trace", "step"), "50");
    }

    void collectivesAndMemoryAgree()
    {
        NEED_SAMPLE("mindspore/torch_npu_level1");
        const QJsonValue rank = objects("torch_npu_level1", "cluster_hccl").at(0);
        QCOMPARE(rank["operator_count"].toInt(), 4);
        VERIFY_NEAR(rank["elapse_cost"].toDouble(), 105.991878, 1e-6);
        VERIFY_NEAR(rank["communication_size"].toDouble(), 427596, 1);
        const Query links{.table = "links", .filters = {{"link_type", Filter::In, {"HCCS"}}}};
        VERIFY_NEAR(sum(objects("torch_npu_level1", "cluster_hccl", links), "communication_size"), 427596, 1);

        const QJsonValue memory = objects("torch_npu_level1", "memory_usage").at(0);
        VERIFY_NEAR(memory["peak_mem"].toDouble() * 1024, 1187.981, 0.001);
        const Query pool{.filters = {{"name", Filter::In, {"PTA memory allocated"}}}};
        VERIFY_NEAR(sum(objects("torch_npu_level1", "counters", pool), "max") / (1 << 20), 1187.981, 0.001);
        QCOMPARE(memory["allocations"].toInt() - memory["deallocations"].toInt(), 24);
    }

    void whatIsListedRuns_data()
    {
        QTest::addColumn<QString>("path");
        for (const QString& name : samplesMatching("mindspore/*_*"))
            QTest::newRow(qPrintable(name)) << sample(name);
    }
    void whatIsListedRuns()
    {
        NEED_SAMPLE(QTest::currentDataTag());
        QFETCH(const QString, path);
        Task task;
        const auto profile = m_sandbox.open(path);
        QCOMPARE(profile ? Phrase() : profile.error().message, QString());
        const AnalyserFactory& analysers = m_sandbox.services().analysers;
        const QStringList available = analysers.available(**profile, {}, task).value();
        QVERIFY(available.size() > 3);
        for (const QString& type : available) {
            const auto answer = analysers.run(**profile, {type}, task);
            QCOMPARE(answer ? type : type + ": " + answer.error().message, type);
            // The files of these two are not of one run.
            QVERIFY2(answer->warnings.all().empty() || path.endsWith("torch_npu_2023")
                         || path.contains("constructed_msprof"),
                     qPrintable(type));
        }
    }

    /// One of rank 0's 21 kernels lacks a cell, and a spreadsheet has cut the times of its memory records.
    void anEditedExcerptLosesOnlyWhatIsDamaged()
    {
        NEED_SAMPLE("mindspore/torch_npu_2023");
        const Answer kernels = m_sandbox.ask(sample("mindspore/torch_npu_2023"), "kernels").value();
        QCOMPARE(sum(objectsOf(kernels), "count"), 20);
        VERIFY_CONTAINS(kernels.warnings.all().at(0).message(), "kernel_details.csv, line 17");
        QCOMPARE(sum(objects("torch_npu_2023", "kernels", {}, 1), "count"), 22);
        VERIFY_CONTAINS(m_sandbox.ask(sample("mindspore/torch_npu_2023"), "summary")->warnings.all().at(1).message(),
                        "lost digits");
    }

#undef VERIFY_NEAR
};

static const Suite<AscendSamplesTest> ascendSamplesSuite;

} // namespace oplens::test

#include "ascendsamplestest.moc"
