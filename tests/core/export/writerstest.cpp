#include "core/export/eventarguments.h"
#include "core/export/tablewriter.h"
#include "core/export/workbook.h"
#include "tests/support/processes.h"

#include <rapidcheck.h>

#include <numeric>

namespace oplens::test {

/// What the command line cannot reach quickly. tests/app/export reads back the rest.
class WritersTest : public QObject {
    Q_OBJECT

    static Answer countingFrom(std::int64_t first, std::uint32_t count)
    {
        Table table({{"n", Quantity::Count, "N"}});
        Selection all{std::vector<std::uint32_t>(count), count};
        std::iota(all.rows.begin(), all.rows.end(), 0);
        for (const std::uint32_t row : all.rows)
            table.addRow({first + row});
        return {std::make_shared<const Table>(std::move(table)), all, {}};
    }

private slots:
    void rowsPastTheLimitContinueAndLongIntegersStayExact()
    {
        const Sandbox sandbox;
        const Answer answer = countingFrom(999'999'999'999'997, 5);
        const Workbook book{.tables = {{"a/b", answer.table, answer.selection.rows}}, .rowsPerSheet = 2};
        Task task;
        QVERIFY(writeExport(
            sandbox.path("t.xlsx"), {},
            [&](QIODevice& device, Task& writing) { return writeWorkbook(device, book, writing); }, task));
        QCOMPARE(task.progress(), 1.0);

        Process reader(testPython(), {"-c",
                                      "import openpyxl, sys\n"
                                      "for sheet in openpyxl.load_workbook(sys.argv[1]):\n"
                                      "    print(sheet.title, [row[0] for row in sheet.values])",
                                      sandbox.path("t.xlsx")});
        QCOMPARE(reader.status(), 0);
        QCOMPARE(reader.output(), "a b ['N', 999999999999997, 999999999999998]\n"
                                  "a b (2) ['N', 999999999999999, '1000000000000000']\n"
                                  "a b (3) ['N', '1000000000000001']\n");
    }

    void cancellingLeavesTheOldFileAndNothingElse()
    {
        const Sandbox sandbox;
        const QString path = sandbox.write("old", "precious");
        const Answer answer = countingFrom(0, 100'000);
        for (const TableFormat format : {TableFormat::Csv, TableFormat::Json, TableFormat::Workbook}) {
            Task task;
            const auto write = [&](QIODevice& device, Task& writing) {
                device.write("begun");
                writing.cancel();
                return writeTable(device, format, "numbers", answer, writing);
            };
            QCOMPARE(writeExport(path, {}, write, task).error().code, ErrorCode::Cancelled);
            QVERIFY(task.progress() < 0.5);
            QCOMPARE(readFile(path), "precious");
            QCOMPARE(QDir(sandbox.path()).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot),
                     QStringList{"old"});
        }
    }

    void argumentsAreExportedAlikeAmongSoundAndBrokenEvents()
    {
        // As recorded, and as exported.
        static const std::vector<std::pair<QByteArray, std::string>> kinds{
            {"", ""},
            {"\"a\": [1.50, {\"b\": \"x y\"}]", "\"a\":[1.50,{\"b\":\"x y\"}]"},
            {"\"a\": 123456789012345678901234567890", "\"a\":123456789012345678901234567890"},
            {"\"a\": NaN, \"b\": [-inf]", "\"a\":\"NaN\",\"b\":[\"-inf\"]"},
            {"\"a\": \"C:\\users\"", "\"a\":\"C:\\\\users\""},
            {"\"a\": \"say \"hi\" now\"", "\"a\":\"say \\\"hi\\\" now\""},
            {"\"a\": 1,", "\"a\":1"},
            {"\"a\": \"" + QByteArray(100'000, 'x') + "\"", "\"a\":\"" + std::string(100'000, 'x') + "\""}};
        Sandbox sandbox;
        QVERIFY(rc::check([&](std::vector<std::uint8_t> choices) {
            choices.resize(choices.size() / 4 + 1);
            QByteArrayList events;
            for (const std::uint8_t choice : choices)
                events << slice("cpu_op", "op", 1 + static_cast<int>(events.size()), 1,
                                kinds[choice % kinds.size()].first);
            Task task;
            const RankPtr rank = sandbox.open(sandbox.write("t.json", traceOf(events))).value()->rank(0, task).value();
            const Segment& segment = *rank->trace->segments().front();
            RC_ASSERT(segment.size() == choices.size());
            std::vector<std::int64_t> offsets(segment.offset.rbegin(), segment.offset.rend());
            offsets.push_back(offsets.front());
            const auto members = ArgumentMembers::fetch(segment.source.get(), offsets, task).value();
            for (std::size_t place = 0; place < choices.size(); ++place)
                RC_ASSERT(std::string(members[choices.size() - 1 - place])
                          == kinds[choices[place] % kinds.size()].second);
            RC_ASSERT(members[choices.size()] == members[0]);
        }));
    }

    void aPastedCellIsNoFormula()
    {
        QCOMPARE(tabSeparatedText("=1+1"), "'=1+1");
        QCOMPARE(tabSeparatedText("a\t=1"), "a =1");
        QCOMPARE(tabSeparatedText("a\n=1"), "\"a\n=1\"");
        QCOMPARE(tabSeparatedText("\"=1\""), "\"\"\"=1\"\"\"");
    }
};

static const Suite<WritersTest> writersSuite;

} // namespace oplens::test

#include "writerstest.moc"
