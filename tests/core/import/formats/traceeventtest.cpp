#include "core/import/formats/traceevent/tracerank.h"
#include "core/timeline/timelineindex.h"
#include "tests/support/testing.h"

#include <QStringEncoder>

#include <rapidcheck.h>
#include <simdjson.h>

namespace oplens::test {

class TraceEventTest : public QObject {
    Q_OBJECT

    static Result<Rank> load(const QString& path, std::size_t chunkBytes = 256 << 10, int threads = 2)
    {
        Task task;
        return traceevent::loadTraceRank({path}, {.threads = threads, .chunkBytes = chunkBytes}, task);
    }

    /// All that was read, as text.
    static std::string dump(const Result<Rank>& rank)
    {
        if (!rank)
            return rank.error().message.toStdString();
        std::ostringstream text;
        const Trace& trace = *rank->trace;
        trace.forEachSlice([&](SliceId s) {
            text << trace.name(s) << ' ' << trace.labelId(s) << ' ' << trace.track(s) << ' ' << trace.signature(s)
                 << ' ' << trace.start(s) << ' ' << trace.duration(s) << ' '
                 << trace.segments()[segmentOf(s)]->offset[rowOf(s)] << '\n';
        });
        for (const Warning& warning : rank->warnings.all())
            text << warning.message().toStdString() << '\n';
        return text.str();
    }

    static QString argumentsOf(const Trace& trace, SliceId slice)
    {
        const auto arguments = trace.arguments(slice);
        if (!arguments)
            return arguments.error().message;
        QStringList texts;
        for (const auto& [name, value] : *arguments)
            texts << name + '=' + value;
        return texts.join(' ');
    }

    /// Longer than the head that is read ahead, so that what follows is cut into chunks.
    static QByteArray filler() { return slice("c", "filler", 1, 1, "\"pad\": \"" + QByteArray(17000, 'x') + "\""); }

    Sandbox m_sandbox;

private slots:
    void everyPhaseIsKept()
    {
        const QString path = m_sandbox.write(
            "phases.json",
            R"([)"
            R"({"ph": "E", "pid": 1, "tid": 1, "ts": 30, "args": {"b": 2}}, {"ph": "B", "name": "range", "pid": 1, "tid": 1, "ts": 10, "args": {"a": "x"}},)"
            R"({"ph": "b", "cat": "io", "id": "0x1", "name": "read", "pid": 1, "tid": 1, "ts": 12}, {"ph": "e", "cat": "io", "id": "0x1", "pid": 1, "tid": 2, "ts": "40.5"},)"
            R"({"args": {"used": 3, "free": 5}, "ph": "C", "name": "pool", "pid": 1, "ts": 11}, {"ph": "i", "name": "tick", "pid": 1, "tid": 1, "ts": 15},)"
            R"({"ph": "X", "name": "[memory]", "pid": 1, "tid": 1, "ts": 16, "dur": 9, "args": {"Bytes": 64, "Total Allocated": 128, "Device Type": 1, "Device Id": 0}},)"
            R"({"ph": "M", "name": "process_name", "pid": "1", "args": {"name": "job"}}, {"ph": "M", "name": "thread_name", "pid": 1, "tid": 1, "args": {"name": "main"}}, {},)");
        QCOMPARE(m_sandbox.rows(path, "slices", "name,track,start_ns,duration_ns"),
                 "range job / main 10000 20000 | read job / Async io 12000 28500");
        QCOMPARE(m_sandbox.warnings(path), "");
        const auto rank = load(path);
        QCOMPARE(argumentsOf(*rank->trace, 0), "a=x b=2");
        const Segment& segment = *rank->trace->segments()[0];
        QCOMPARE(segment.instants.size(), 1U);
        QCOMPARE(segment.memoryEvents.at(0).bytes, 64);
        QStringList samples;
        for (const CounterSample& counted : segment.counterSamples)
            samples << QString("%1=%2").arg(rank->trace->catalogue().counters[counted.counter].name).arg(counted.value);
        QCOMPARE(samples.join(", "), "pool used=3, pool free=5, GPU 0 memory allocated=128");
    }

    void keysAfterTheEventsApply()
    {
        const QString path = m_sandbox.write(
            "late.json",
            traceOf(
                {slice("cpu_op", "a", "2000.047", "1")},
                R"("traceName": "[a]", "distributedInfo": {"rank": 3}, "baseTimeNanoseconds": 1711964646000000001)"));
        QCOMPARE(m_sandbox.rows(path, "summary", "rank,framework,device,start_ns"),
                 "3 PyTorch CPU 1711964646002000048");
    }

    void damageCostsOneEventAtMost_data()
    {
        QTest::addColumn<QByteArray>("event");
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("warnings");
        QTest::newRow("quotes") << slice("c", R"(<frame "fit", 2>)", 20, 1) << "<frame \"fit\", 2> | "
                                << "repaired_event×1";
        for (const QByteArray name : {R"(make("a", "b")(1))", R"(f({"a": "b", "c": "d"}, "e", {"g"}))"})
            QTest::newRow(name) << slice("c", name, 20, 1) << name + QString(" | ") << "repaired_event×1";
        QTest::newRow("decimal comma") << slice("c", "k", 20, 1, R"("blocks": 7,25, "warps": 1,5e-05)") << "k | "
                                       << "repaired_event×1";
        QTest::newRow("backslashes") << slice("c", R"(C:\users\train.py)", 20, 1) << "C:\\users\\train.py | "
                                     << "repaired_event×1";
        QTest::newRow("bad UTF-8") << slice("c", "a\xffz", 20, 1) << "a\uFFFDz | "
                                   << "repaired_event×1";
        QTest::newRow("stray comma") << slice("c", "list", 20, 1, R"("sizes": [[1, 2], [3,]])") << "list | "
                                     << "repaired_event×1";
        QTest::newRow("escapes") << slice("c", R"(\u4e2d\"q\")", 20, 1) << "中\"q\" | "
                                 << "";
        QTest::newRow("cut") << QByteArray(R"({"ph": "X", "name": "cut", "ts": 2)") << ""
                             << "skipped_event×1";
        QTest::newRow("garbage") << QByteArray("\0\0?]}", 5) << ""
                                 << "skipped_event×1";
        QTest::newRow("negative") << slice("c", "back", 20, -1) << ""
                                  << "invalid_time×1";
        QTest::newRow("overflow") << slice("c", "far", "1e30", "1") << ""
                                  << "invalid_time×1";
        QTest::newRow("lone end") << QByteArray(R"({"ph": "E", "ts": 20})") << ""
                                  << "unmatched_end×1";
        QTest::newRow("lone begin") << QByteArray(R"({"ph": "B", "name": "open", "ts": 20})") << "open | "
                                    << "unclosed_begin×1";
    }

    void damageCostsOneEventAtMost()
    {
        QFETCH(QByteArray, event);
        QFETCH(QString, name);
        QFETCH(QString, warnings);
        const QString path =
            m_sandbox.write("damaged.json", traceOf({slice("c", "before", 10, 1), event, slice("c", "after", 30, 1)}));
        QCOMPARE(m_sandbox.rows(path, "slices", "name"), "before | " + name + "after");
        QCOMPARE(m_sandbox.warnings(path), warnings);
    }

    void numbersInTheWritersLocale()
    {
        const QString path = m_sandbox.write(
            "locale.json", traceOf({slice("c", "a", "10,5", "2,250", R"("share": 0,25,"grid": [4,1,1])"),
                                    slice("c", "b", "1,000,020.5", "2,250"), slice("c", "c", "2.000.030,5", "3")}));
        QCOMPARE(m_sandbox.rows(path, "slices", "start_ns,duration_ns"),
                 "10500 2250 | 1000020500 2250000 | 2000030500 3000");
        QCOMPARE(argumentsOf(*load(path)->trace, 0), "share=0.25 grid=[4, 1, 1]");
    }

    void aCutFileKeepsItsWholeEvents()
    {
        const QByteArray first = slice("c", "first", 10, 1);
        const QByteArray whole =
            traceOf({first, slice("c", "second", 20, 1, "\"text\": \"}, {\"")}, R"("traceName": "x")");
        const qsizetype afterSecond = whole.lastIndexOf("\n]");
        for (qsizetype size = whole.indexOf(first) + first.size(); size < whole.size(); ++size) {
            const QString path = m_sandbox.write("cut.json", whole.first(size));
            QCOMPARE(m_sandbox.rows(path, "slices", "name"), size < afterSecond ? "first" : "first | second");
            QCOMPARE(m_sandbox.warnings(path), "truncated_file×1");
        }
    }

    void resultsDoNotDependOnChunksThreadsOrInstructions()
    {
        const std::vector<QByteArray> shapes{
            slice("cpu_op", "aten::mm", "@.5", "2", R"("Input Dims": [[2, @]], "Input type": ["float"])"),
            slice("kernel", "k@", "@", "1", R"("correlation": @)", 0, 7),
            slice("c", "nest", "@", "3", R"("list": [{"ph": "X", "ts": 1, "dur": 1}, {"ph": "X", "ts": 2, "dur": 1}])"),
            slice("c", "text", "@", "3", "\"text\": \"}, {\\\"ph\\\": \\\"X\\\"}, {\""),
            slice("c", R"(a "quoted" name)", "@", "1"),
            slice("c", R"(f("a", "b"))", "@,5", "1", R"("share": 0,25, "text": "x", "next": 1)"),
            slice("c", "nan", "@", "1", R"("loss": NaN, "list": [1,])"),
            R"({"ph": "X", "name": "broken", "ts": @)",
            R"({"zz": 1, "ph": "B", "name": "b", "ts": @})",
            R"({"ph": "E", "ts": @})",
            "{}"};
        const simdjson::implementation* best = simdjson::get_active_implementation();
        QVERIFY(rc::check([&] {
            QByteArrayList events{filler()};
            for (const QByteArray& shape : *rc::gen::container<std::vector<QByteArray>>(rc::gen::elementOf(shapes)))
                events << QByteArray(shape).replace('@', QByteArray::number(events.size() * 7 % 50 + 1));
            const QString path = m_sandbox.write(
                "random.json", traceOf(events, R"("list": [{"id": 1}, {"id": 2}], "baseTimeNanoseconds": 5)")
                                   .replace('\n', *rc::gen::element("", "\n  ")));
            simdjson::get_active_implementation() = best;
            const std::string expected = dump(load(path, 1 << 20, 1));
            for (const simdjson::implementation* instructions : simdjson::get_available_implementations()) {
                if (!instructions->supported_by_runtime_system())
                    continue;
                simdjson::get_active_implementation() = instructions;
                RC_ASSERT(dump(load(path, *rc::gen::resize(100, rc::gen::inRange<std::size_t>(1, 1500)),
                                    *rc::gen::element(1, 2, 5)))
                          == expected);
            }
        }));
        simdjson::get_active_implementation() = best;
    }

    void changedBytesNeverCostTheRestOfTheFile()
    {
        const QByteArray whole = threeSteps();
        QVERIFY(rc::check([&] {
            QByteArray changed = whole;
            changed[*rc::gen::resize(100, rc::gen::inRange<qsizetype>(20, whole.size() - 400))] =
                *rc::gen::element('"', '{', '}', '[', ']', ',', ':', '\\', '\0', 'x');
            const auto rank = load(m_sandbox.write("changed.json", changed));
            RC_ASSERT(rank.has_value());
            RC_ASSERT(rank->trace->sliceCount() >= 14); // Of 16: two events can run into one.
        }));
    }

    void generatedTotalsEqualTheTruth()
    {
        const QString path = m_sandbox.path("made.json");
        QVERIFY(runTool(OPLENS_SOURCE_DIR "/tests/bench/make_trace.py", {"--events", "150000", path}));
        QVERIFY(runTool("gzip", {"-1k", path}) && runTool("zstd", {"-q", path}));
        const QJsonObject truth = readJson(path + ".truth");
        for (const QString& file : QStringList{path, path + ".gz", path + ".zst"}) {
            const auto answer = m_sandbox.ask(file, "slice_totals");
            QJsonObject names;
            for (std::size_t row = 0; row < answer->table->rowCount(); ++row)
                names[toQString(answer->table->at(row, 0).text())] =
                    QJsonObject{{"count", qint64(*answer->table->at(row, 1).integer())},
                                {"total_ns", qint64(*answer->table->at(row, 2).integer())}};
            QCOMPARE(names, truth["names"].toObject());
            QVERIFY(answer->warnings.all().empty());

            // The last slice lies past a checkpoint, and in a later segment.
            const auto rank = load(file);
            const auto& segments = rank->trace->segments();
            QVERIFY(segments.size() > 1);
            const SliceId last = sliceId(segments.size() - 1, segments.back()->size() - 1);
            const QString ofEarlier = argumentsOf(*rank->trace, last - 1000);
            for (int turn = 0; turn < 3; ++turn) { // Going back again and again makes it keep a copy of zstd's text.
                QCOMPARE(argumentsOf(*rank->trace, last), "Op count=0");
                QCOMPARE(argumentsOf(*rank->trace, last - 1000), ofEarlier);
            }
        }

        const QByteArray packed = readFile(path + ".gz");
        QCOMPARE(m_sandbox.warnings(m_sandbox.write("half.gz", packed.first(packed.size() / 2))),
                 "truncated_file×1 damaged_compression×1");
        QVERIFY(m_sandbox.services().config.set("load.memory_mib", "1"));
        VERIFY_CONTAINS(m_sandbox.warnings(path), "raise the setting load.memory_mib");
        QVERIFY(m_sandbox.services().config.reset({}));

        Task task;
        task.cancel();
        QCOMPARE(traceevent::loadTraceRank({path}, {}, task).error().code, ErrorCode::Cancelled);
    }

    void gzipMembersAndByteOrderMarksAreRead()
    {
        const QByteArray text = traceOf({slice("c", "名", 10, 1)});
        m_sandbox.write("a", text.first(30));
        m_sandbox.write("b", text.sliced(30));
        QVERIFY(runTool("gzip", {"a", "b"}, m_sandbox.path()));
        const QByteArray members = readFile(m_sandbox.path("a.gz")) + readFile(m_sandbox.path("b.gz"));
        const QByteArray utf16 = QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(QString(text));
        for (const QByteArray& content : QByteArrayList{members, utf16, "\xef\xbb\xbf" + text}) {
            QCOMPARE(m_sandbox.rows(m_sandbox.write("any.name", content), "slices", "name"), "名");
            QCOMPARE(m_sandbox.warnings(m_sandbox.path("any.name")), "");
        }
    }

    void argumentsOfAChangedFileAreRefused()
    {
        const QString path = m_sandbox.write(
            "args.json", traceOf({slice("c", "a", 10, 1, R"("id": 18446744073709551615, "list": [1, 2])")}));
        const auto rank = load(path);
        QCOMPARE(argumentsOf(*rank->trace, 0), "id=18446744073709551615 list=[1, 2]");
        m_sandbox.write("args.json", threeSteps());
        VERIFY_CONTAINS(argumentsOf(*rank->trace, 0), "was changed or removed");
    }

    void anImpossibleAllocationIsSkipped()
    {
        const auto allocation = [](const QByteArray& bytes) -> QByteArray {
            return "{\"ph\": \"i\", \"name\": \"[memory]\", \"ts\": 5, \"args\": {\"Bytes\": " + bytes + "}}";
        };
        const QString path = m_sandbox.write(
            "huge.json", traceOf({slice("cpu_op", "a", 1, 9), allocation("64"), allocation("9223372036854775807")}));
        QCOMPARE(m_sandbox.rows(path, "memory", "peak_bytes"), "64");
        QCOMPARE(m_sandbox.warnings(path), "skipped_event×1");
    }

    void lostTimesAreSkippedButAnOriginIsNot()
    {
        const QString lost = m_sandbox.write(
            "lost.json", traceOf({slice("kernel", "k", 0, 0), slice("kernel", "k", "1712195495406000", "40")}));
        QCOMPARE(m_sandbox.rows(lost, "summary", "span_ns"), "40000");
        QCOMPARE(m_sandbox.warnings(lost), "zero_timestamp×1");
        QCOMPARE(
            m_sandbox.rows(m_sandbox.write("origin.json", traceOf({slice("c", "a", 0, 50), slice("c", "b", 10, 5)})),
                           "slices", "name,self_ns"),
            "a 45000 | b 5000");
    }
};

static const Suite<TraceEventTest> traceEventSuite;

} // namespace oplens::test

#include "traceeventtest.moc"
