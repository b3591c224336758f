#include "core/model/launches.h"
#include "tests/support/perfettopackets.h"
#include "tests/support/ranks.h"
#include "tests/support/samples.h"

namespace oplens::test::pftrace {

/// What each writer means by its events, and the samples' expected values.
class PerfettoWritersTest : public QObject {
    Q_OBJECT

    using Totals = QMap<QString, std::pair<qint64, qint64>>;

    Sandbox m_sandbox;

    /// A process that ran from `start` for 1 ms, on a machine that was started at `boot`.
    static QByteArray rocprofProcess(std::int64_t start, std::int64_t boot = 0)
    {
        const auto id = [](int value) { return argument("corr_id", value); };
        const std::int64_t end = start + 1'000'000;
        return packet(number(8, end) + nested(6, clockAt(6, end) + clockAt(1, boot + end)))
             + process(1, 41, "python3", nested(2, "--token=hunter2")) + track(2, 1, "THREAD 1 (42)")
             + track(3, 1, "STREAM [\" 0 \"] ") + range(2, "marker_api", "ProfilerStep#7", start, 900'000, id(1))
             + range(2, "hip_api", "hipLaunchKernel", start + 1'000, 2'000, id(2))
             + range(2, "hip_api", "hipMemcpyAsync", start + 5'000, 2'000, id(3))
             + range(3, "kernel_dispatch", "Cijk_Ailk", start + 10'000, 300'000,
                     id(2) + argument("agent", "Agent-2") + argument("grid_size", 1024)
                         + argument("workgroup_size", 256))
             + range(3, "memory_copy", "MEMORY_COPY_DEVICE_TO_HOST", start + 400'000, 50'000,
                     id(3) + argument("src_agent", 2) + argument("dst_agent", "Agent-0") + argument("copy_bytes", 64));
    }

    /// Each piece of device work as its launch, its name, its track, and its grid or its bytes.
    static QString launchesOf(const Trace& trace)
    {
        QStringList rows;
        for (const Launches::Work& work : trace.derived<Launches>().work()) {
            const std::vector<Argument> arguments = trace.arguments(work.slice).value();
            const LaunchFacts facts = trace.vocabulary().launchOf({.arguments = arguments});
            rows << QString("%1>%2 on %3: %4")
                        .arg(toQString(work.launch == noSlice ? "" : trace.name(work.launch)),
                             toQString(trace.name(work.slice)), toQString(trace.trackPaths()[trace.track(work.slice)]),
                             facts.copiedBytes ? QString::number(*facts.copiedBytes) : toQString(facts.grid));
        }
        return rows.join(" | ");
    }

    static Totals expectedTotals(const QJsonValue& list, const QString& key)
    {
        Totals totals;
        for (const auto& row : list.toArray()) {
            totals[row[key].toString()].first += row[u"count"].toInteger();
            totals[row[key].toString()].second += row[u"total_ns"].toInteger();
        }
        return totals;
    }

    template <typename KeyOf>
    static Totals totalsOf(const Trace& trace, KeyOf keyOf)
    {
        Totals totals;
        trace.forEachSlice([&](SliceId slice) {
            auto& [count, total] = totals[keyOf(slice)];
            ++count;
            total += trace.duration(slice);
        });
        return totals;
    }

    static qint64 countOf(const Rank& rank, WarningKind kind)
    {
        const auto found = std::ranges::find(rank.warnings.all(), kind, &Warning::kind);
        return found == rank.warnings.all().end() ? 0 : found->count;
    }

private slots:
    void pyTorchHasStepsOperatorsAndRenderStages()
    {
        const QString path = m_sandbox.write("torch.pftrace", pyTorchSteps());
        QCOMPARE(m_sandbox.rows(path, "summary", "format,framework,device,slices,steps"), "perfetto PyTorch GPU 14 2");
        QCOMPARE(m_sandbox.rows(path, "operators", "name,count,device_ns,flops"),
                 "(unattributed) - 600000 - | aten::mm 2 400000 256 | MmBackward0 2 0 -");
        QCOMPARE(m_sandbox.rows(path, "device_time", "compute_ns,communication_ns"), "400000 600000");
        VERIFY_CONTAINS(launchesOf(*loadRank(path)->trace),
                        "cudaLaunchKernel>sm90_gemm on GPU 0 (python) / stream 7: 132 × 2 × 1");
        QCOMPARE(m_sandbox.warnings(path), "");
    }

    void allocationsAreInstantsAsInJson()
    {
        const QByteArray allocation = nested(22, "cpu_instant_event") + nested(23, "[memory]") + argument("Bytes", 512)
                                    + argument("Total Allocated", 2048) + argument("Device Type", 1);
        const QString path =
            m_sandbox.write("memory.pftrace", pyTorchSteps() + packet(trackEvent(Mark, 2, 1'015'000, allocation)));
        QCOMPARE(m_sandbox.rows(path, "memory", "device,peak_bytes,operator"), "GPU 0 2048 aten::mm");
    }

    void rocprofV3NamesTheDeviceInItsWork()
    {
        const QString path = m_sandbox.write("one/41_results.pftrace", rocprofProcess(1'000'000));
        QCOMPARE(launchesOf(*loadRank(path)->trace),
                 "hipLaunchKernel>Cijk_Ailk on GPU agent 2 / STREAM [\" 0 \"] : 4 | "
                 "hipMemcpyAsync>MEMORY_COPY_DEVICE_TO_HOST on GPU agent 2 / STREAM [\" 0 \"] : 64");
        QCOMPARE(m_sandbox.rows(path, "step_trace", "step,start_ns,device_busy_ns"), "7 1000000 350000");
        QCOMPARE(m_sandbox.warnings(path), "");
    }

    void commandLinesAreNotKept()
    {
        const QByteArray unnamed = process(8, 9, "", nested(2, "hunter2")) + range(8, "", "a", 1, 1);
        const auto rank = loadRank(m_sandbox.write("secret.pftrace", rocprofProcess(1'000'000) + unnamed));
        QStringList texts;
        for (const std::string_view text : rank->trace->catalogue().strings.all())
            texts << toQString(text);
        for (const std::string& path : rank->trace->trackPaths())
            texts << toQString(path);
        for (const RunDetail& detail : rank->details)
            texts << detail.value;
        VERIFY_CONTAINS(texts.join(' '), "Process 9");
        QVERIFY(!texts.join(' ').contains("hunter2"));
    }

    void protonsScopesThatLaunchAreOperators()
    {
        const QString path =
            m_sandbox.write("proton.pftrace", process(1, 0, "Trace") + track(2, 1, "CPU Thread 0")
                                                  + track(3, 1, "GPU Stream 7") + range(2, "scope", "model", 0, 900)
                                                  + range(2, "scope", "gemm", 10, 20, number(36, 5))
                                                  + range(3, "kernel", "gemm_kernel", 40, 300, number(42, 5)));
        QCOMPARE(m_sandbox.rows(path, "operators", "name,total_ns,device_ns"), "gemm 20 300");
        QCOMPARE(launchesOf(*loadRank(path)->trace), "gemm>gemm_kernel on GPU 0 (Trace) / GPU Stream 7: ");
    }

    void filesWithRanksInTheirNamesAreOneJob()
    {
        m_sandbox.write("job/trace_rank0.pftrace", pyTorchSteps());
        m_sandbox.write("job/trace_rank1.pftrace", pyTorchSteps(200'000));
        QCOMPARE(m_sandbox.rows(m_sandbox.path("job"), "stragglers", "rank,wait_ns"), "1 0 | 0 400000");
        m_sandbox.write("folders/rank_0/trace.pftrace", pyTorchSteps());
        m_sandbox.write("folders/rank_1/trace.pftrace", pyTorchSteps());
        QCOMPARE(m_sandbox.rows(m_sandbox.path("folders"), "summary", "rank,steps"), "0 2 | 1 2");
    }

    void processesThatRanTogetherAreRanksOnTheCalendarsClock()
    {
        m_sandbox.write("together/100_results.pftrace", rocprofProcess(1'200'000, 7'000'000'000));
        m_sandbox.write("together/99_results.pftrace", rocprofProcess(1'000'000, 7'000'000'000));
        QCOMPARE(m_sandbox.rows(m_sandbox.path("together"), "step_trace", "start_ns", {}, ofRank(1)), "7001200000");

        m_sandbox.write("apart/1_results.pftrace", rocprofProcess(1'000'000));
        m_sandbox.write("apart/2_results.pftrace", rocprofProcess(9'000'000));
        Task task;
        QCOMPARE(m_sandbox.services().opener.finder().find(m_sandbox.path("apart"), task)->size(), 2U);
    }

    void samplesHaveTheExpectedValues_data()
    {
        QTest::addColumn<QString>("name");
        for (const QString& name : samplesMatching("perfetto/expected/*.json"))
            QTest::newRow(qPrintable(name)) << name;
    }

    void samplesHaveTheExpectedValues()
    {
        QFETCH(QString, name);
        NEED_SAMPLE(name);
        const QJsonObject expected = readJson(sample(name));
        const QString path = sample("perfetto/" + expected["file"].toString());
        const auto rank = loadRank(path);
        QVERIFY2(rank, qPrintable(rank.error().message));
        const Trace& trace = *rank->trace;
        QCOMPARE(trace.span()->begin, expected["start_ns"].toInteger());
        QCOMPARE(trace.span()->end, expected["end_ns"].toInteger());
        const auto categoryOf = [&](SliceId slice) { return toQString(trace.text(trace.label(slice).category)); };
        const auto trackOf = [&](SliceId slice) {
            const Track& track = trace.catalogue().tracks[trace.track(slice)];
            const QString device = trace.catalogue().processes[track.process].name.section(" (", 0, 0);
            return categoryOf(slice).startsWith("gpu:") ? device + ' ' + track.name : track.name;
        };
        QCOMPARE(totalsOf(trace, [&](SliceId slice) { return toQString(trace.name(slice)); }),
                 expectedTotals(expected["by_name"], "name"));
        QCOMPARE(totalsOf(trace, categoryOf), expectedTotals(expected["by_category"], "category"));
        QCOMPARE(totalsOf(trace, trackOf), expectedTotals(expected["by_track"], "name"));

        QCOMPARE(countOf(*rank, WarningKind::TruncatedFile), expected["cut_bytes"].toInt() > 0 ? 1 : 0);
        QCOMPARE(countOf(*rank, WarningKind::LostPackets), expected["losses"].toInteger());
        QCOMPARE(countOf(*rank, WarningKind::SkippedEvent), expected["skipped_packets"].toInteger());
        QCOMPARE(countOf(*rank, WarningKind::UnmatchedEnd), expected["unmatched_ends"].toInteger());
        QCOMPARE(countOf(*rank, WarningKind::UnfinishedSpan), expected["unfinished"].toArray().size());

        qint64 flows = 0;
        for (const auto& segment : trace.segments())
            flows += std::ranges::count_if(segment->flowPoints, [](auto of) { return of.part != FlowPoint::Start; });
        QCOMPARE(flows, expected["flows"].toInteger());
        const auto isLaunchedStage = [&](const Launches::Work& work) {
            return work.launch != noSlice && categoryOf(work.slice).startsWith("gpu:");
        };
        QCOMPARE(std::ranges::count_if(trace.derived<Launches>().work(), isLaunchedStage),
                 expected["gpu_launch_links"].toInteger());
        for (const auto& counter : expected["counters"].toArray()) {
            QStringList cells{counter[u"name"].toString()};
            for (const QStringView key : {u"samples", u"min", u"max", u"last"})
                cells << QString::number(counter[key].toDouble(), 'g', 15);
            VERIFY_CONTAINS(m_sandbox.rows(path, "counters", "name,samples,min,max,last"), cells.join(' '));
        }
    }

    void aConvertedTraceGivesTheAnswersOfItsJson()
    {
        NEED_SAMPLE("perfetto/nuggets_h100_bert.pftrace.gz");
        const Query byName{.sort = Sort{"name"}};
        for (const auto& [analyser, columns, query] : {std::tuple("operators", "name,count,flops", byName),
                                                       {"kernels", "name,class,count", byName},
                                                       {"memory", "device,peak_bytes,operator", {}},
                                                       {"step_trace", "step,source", {}}}) {
            QCOMPARE(m_sandbox.rows(sample("perfetto/nuggets_h100_bert.pftrace.gz"), analyser, columns, query),
                     m_sandbox.rows(sample("pytorch/h100_bert.json.gz"), analyser, columns, query));
        }
    }
};

static const Suite<PerfettoWritersTest> perfettoWritersSuite;

} // namespace oplens::test::pftrace

#include "perfettowriterstest.moc"
