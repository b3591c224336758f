#include "core/analysis/time/inference/period.h"
#include "tests/support/testing.h"

#include <rapidcheck.h>

namespace oplens::test {

/// Steps of traces that mark none.
class InferenceTest : public QObject {
    Q_OBJECT

    /// Each word is a call of 90 µs, and they start 100 µs apart. `name{` opens a range, `Name{` a module, `Step{` an
    /// optimizer's call, and `}` closes it. `.` is a pause of 100 µs, and `-` one of 10 ms.
    static QByteArray traceOfProgram(const QString& program)
    {
        const QMap<QString, QByteArray> ranges{{"load", "enumerate(DataLoader)#Iter.__next__"},
                                               {"zero", "Optimizer.zero_grad#SGD.zero_grad"},
                                               {"sgd", "Optimizer.step#SGD.step"},
                                               {"adam", "Optimizer.step#Adam.step"}};
        QByteArrayList events;
        std::vector<std::pair<QByteArray, int>> open;
        int now = 1000;
        for (const QString& word : program.split(' ', Qt::SkipEmptyParts)) {
            const QByteArray name = word.toUtf8();
            if (word.endsWith('{')) {
                open.emplace_back(name.chopped(1), now - 5 + static_cast<int>(open.size()));
                continue;
            }
            if (word == "}") {
                const auto [title, start] = open.back();
                open.pop_back();
                const int length = now - 6 - static_cast<int>(open.size()) - start;
                events << (title == "Step"          ? slice("user_annotation", ranges["adam"], start, length)
                           : std::isupper(title[0]) ? slice("python_function", "nn.Module: " + title, start, length)
                                                    : slice("user_annotation", title, start, length));
                continue;
            }
            if (ranges.contains(word)) {
                events << slice("user_annotation", ranges[word], now, 90);
            } else if (word == "back") {
                events << slice("cpu_op", "autograd::engine::evaluate_function: MmBackward0", now, 90, {}, 1, 2);
            } else if (word.startsWith("graph")) {
                const QByteArray link = "\"correlation\": " + QByteArray::number(now);
                events << slice("cuda_runtime", "cudaGraphLaunch", now, 90, link)
                       << slice("kernel", name, now + 10, 20, link, 0, 7)
                       << slice("kernel", "add", now + 40, 20, link, 0, 7);
            } else if (word != "." && word != "-") {
                events << slice("cpu_op", "aten::" + name, now, 90);
            }
            now += word == "-" ? 10'000 : 100;
        }
        return traceOf(events);
    }

    QString write(const QString& program)
    {
        return m_sandbox.write(QString("%1.json").arg(++m_files), traceOfProgram(program));
    }

    Sandbox m_sandbox;
    int m_files = 0;

private slots:
    void stepsAreFound_data()
    {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("evidence");
        QTest::addColumn<int>("steps");
        QTest::addColumn<int>("secondStep"); // In µs.
        const auto add = [](const char* name, const QString& program, const char* evidence, int steps, int second) {
            QTest::newRow(name) << program << evidence << steps << second;
        };
        const auto times = [](int count, const QString& words) { return (words + ' ').repeated(count); };
        const QString layers = times(4, "layer_norm linear gelu linear add");
        const QString pass = "embedding " + layers + "layer_norm linear";

        add("training", times(3, "zero linear relu back back sgd"), "optimizer", 3, 600);
        add("zeroing after the forward pass", times(3, "linear zero back sgd"), "optimizer", 3, 400);
        add("work after the update", times(3, "zero linear back sgd mul add copy_ item"), "optimizer", 3, 800);
        add("untraced input", times(4, ". . . linear back sgd"), "optimizer", 4, 600);
        add("micro-batches", times(2, times(4, "load linear back") + "sgd zero"), "optimizer", 2, 1390);
        add("two optimizers", times(3, "linear back sgd adam"), "optimizer", 3, 400);
        add("a GAN", times(3, "linear back adam linear linear back back adam"), "optimizer", 3, 800);
        add("a closure", times(3, "Step{ linear back add_ }"), "optimizer", 3, 300);
        add("begun and ended mid-step", "back sgd " + times(3, "linear relu linear back back sgd") + "linear relu",
            "optimizer", 3, 600);
        add("set-up first", times(20, "uniform_") + times(3, "linear back sgd"), "optimizer", 3, 300);
        add("a loader", times(3, "load linear softmax") + "load", "loader", 3, 300);
        add("two loaders", times(3, "load to load linear softmax"), "loader", 3, 500);
        add("numbered ranges", "run_1{ linear relu } run_2{ linear } run_3{ linear relu }", "ranges: run_N", 3, 99);
        add("batches in epochs", times(2, "epoch{ " + times(3, "batch{ linear relu }") + "}"), "ranges: batch", 6, 197);
        add("ranges for parts", times(3, "pre{ to to } model{ conv2d relu linear } post{ argmax item }"),
            "ranges: model", 3, 700);
        add("a module", times(2, "to Net_0{ linear relu linear }") + "to Net_0{ linear }", "module: Net_0", 3, 400);
        add("one graph", times(5, "copy_ graphA"), "graphs", 5, 200);
        add("graphs in pieces", times(2, "graphA graphB graphB graphB graphC"), "graphs", 2, 490);
        add("passes", times(3, pass), "operators", 3, 2300);
        add("passes with logging", times(2, pass) + "item " + times(2, pass), "operators", 4, 2400);
        add("passes of an MLP", times(3, "linear relu linear relu linear"), "operators", 3, 500);
        add("decoding after an encoder", "conv1d conv1d " + times(8, pass) + "conv2d", "operators", 8, 2300);
        add("training without an optimizer", times(3, layers + "back back add_"), "operators", 3, 2300);
        add("experts that vary",
            "embedding " + layers + "linear embedding " + layers + "embedding " + layers + "linear linear", "operators",
            3, 2100);
        add("a cell that loops", times(2, times(5, "Cell_0{ linear }") + "Head_0{ softmax }"), "module: Cell_0", 2,
            590);
        add("layers in passes", times(3, "embedding " + times(4, "unit_1{ linear gelu }")), "operators", 3, 900);
        add("one pass of a cell", times(8, "Cell_0{ linear }") + "Head_0{ layer_norm }", "whole", 1, 0);
        add("layers that are called steps", "embedding " + times(6, "decoder_step{ linear gelu }") + "linear", "whole",
            1, 0);
        add("one pass", pass, "whole", 1, 0);
        add("one pass without a head", "embedding " + layers, "whole", 1, 0);
        add("one pass of an MLP", "linear relu linear relu linear", "whole", 1, 0);
        add("layers in a module", "Net_0{ " + layers + "}", "whole", 1, 0);
        add("layers as ranges", "embedding " + times(6, "unit_1{ linear gelu linear }") + "linear", "whole", 1, 0);
        add("layers as graphs", "embedding " + times(6, "graphA") + "linear", "whole", 1, 0);
    }
    void stepsAreFound()
    {
        QFETCH(const QString, program);
        QFETCH(const int, secondStep);
        const auto answer = m_sandbox.ask(write(program), "step_trace");
        QVERIFY(answer);
        const Table& table = *answer->table;
        QTEST(toQString(cellOf(table, 0, u"evidence").text()), "evidence");
        QTEST(static_cast<int>(table.rowCount()), "steps");
        QCOMPARE(cellOf(table, 0, u"source").text(), "inferred");
        VERIFY_CONTAINS(table.note(), "No steps are marked");
        if (secondStep > 0)
            QCOMPARE(cellOf(table, 1, u"pace_ns").integer(), Nanos(1000) * secondStep);
    }

    void anEvenPauseIsTheLoopsAndAnUnevenOneIsAWait()
    {
        QCOMPARE(m_sandbox.rows(write(QString("conv2d relu linear - ").repeated(3)), "step_trace", "period_ns,gap_ns"),
                 "290000 0 | 10300000 0 | 10300000 0");
        const QString pass = "conv2d relu linear ";
        QCOMPARE(m_sandbox.rows(write(pass + "- " + pass + "- - - - " + pass + "- - " + pass), "step_trace",
                                "period_ns,gap_ns"),
                 "290000 0 | 290000 10010000 | 290000 40010000 | 290000 20010000");
    }

    void theOtherCandidatesAreOffered()
    {
        const QString path = write(QString("load linear back load linear back sgd ").repeated(2));
        const Query candidates{.table = "candidates"};
        QCOMPARE(m_sandbox.rows(path, "step_trace", "step_source,steps,chosen", candidates),
                 "optimizer 2 true | loader 4 false | operators 4 false | whole 1 false");
        ConfigManager& config = m_sandbox.services().config;
        QVERIFY(config.set("step_source", "loader", path));
        QCOMPARE(m_sandbox.rows(path, "step_trace", "step"), "1 | 2 | 3 | 4");
        QVERIFY(config.set("step_source", "graphs", path));
        VERIFY_CONTAINS(m_sandbox.rows(path, "step_trace", "step"), "step_source");
        QVERIFY(config.set("step_pattern", "^Optimizer", path));
        QCOMPARE(m_sandbox.rows(path, "step_trace", "source"), "pattern | pattern");
    }

    void anyProgramGivesStepsThatTile()
    {
        QVERIFY(rc::check([this] {
            const auto word =
                rc::gen::element<std::string>("load", "zero", "sgd", "back", "linear", "relu", "embedding", "graphA",
                                              "-", "r{ linear }", "M{ conv2d }", "Step{ back }");
            QString program = "linear ";
            for (const std::string& one : *rc::gen::container<std::vector<std::string>>(word))
                program += toQString(one) + ' ';
            const QString path = write(program.repeated(*rc::gen::inRange(1, 4)));
            const TablePtr candidates = m_sandbox.ask(path, "step_trace", {.table = "candidates"}).value().table;
            for (std::size_t choice = 0; choice < candidates->rowCount(); ++choice) {
                const QString source = toQString(cellOf(*candidates, choice, u"step_source").text());
                RC_ASSERT(m_sandbox.services().config.set("step_source", source, path).has_value());
                const TablePtr steps = m_sandbox.ask(path, "step_trace").value().table;
                for (std::size_t row = 1; row < steps->rowCount(); ++row) {
                    const auto before = [&](QStringView column) { return *cellOf(*steps, row - 1, column).integer(); };
                    RC_ASSERT(before(u"duration_ns") > 0);
                    RC_ASSERT(before(u"start_ns") + before(u"duration_ns")
                              <= *cellOf(*steps, row, u"start_ns").integer());
                }
            }
        }));
    }

    void thePeriodIsTheShortestShiftThatFits()
    {
        QVERIFY(rc::check([] {
            const auto items = *rc::gen::scale(0.12, rc::gen::container<std::vector<bool>>(rc::gen::arbitrary<bool>()));
            const std::vector<int> values(items.begin(), items.end());
            std::optional<std::size_t> expected;
            for (auto shift = std::ssize(values) / 2; shift > 0; --shift) {
                if (std::equal(values.begin() + shift, values.end(), values.begin()))
                    expected = shift;
            }
            RC_ASSERT(periodOf(std::span(values)) == expected);
        }));
    }
};

static const Suite<InferenceTest> inferenceSuite;

} // namespace oplens::test

#include "inferencetest.moc"
