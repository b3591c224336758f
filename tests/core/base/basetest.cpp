#include "core/base/csvreader.h"
#include "core/base/repacking.h"
#include "core/base/sort.h"
#include "core/base/units.h"
#include "core/model/namesearch.h"
#include "tests/support/testing.h"

#include <QRandomGenerator>

#include <rapidcheck.h>

#include <numeric>

namespace oplens::test {

class BaseTest : public QObject {
    Q_OBJECT

    static QString readCsv(const QByteArray& content)
    {
        const Sandbox sandbox;
        Task task;
        CsvReader csv(sandbox.write("t.csv", content), {"op_name", "time"}, task);
        QStringList rows;
        while (csv.next())
            rows << QString("%1=%2")
                        .arg(toQString(csv.text(csv.find("op_name"))))
                        .arg(csv.scaled(csv.find("time"), 3).value_or(-1));
        return csv.status() ? rows.join('|') : csv.status().error().message.section('/', -1);
    }

private slots:
    void plainTextIsFoundAsItsExpressionFindsIt()
    {
        QVERIFY(rc::check([] {
            const auto letter = rc::gen::element<std::string>("a", "A", "b", "@", "`", "[", "{", "é");
            const auto joined = [&letter](int size) {
                const auto letters = *rc::gen::resize(size, rc::gen::container<std::vector<std::string>>(letter));
                return std::accumulate(letters.begin(), letters.end(), std::string());
            };
            const Search search{toQString(joined(3))};
            for (int turn = 0; turn < 20; ++turn) {
                const std::string name = joined(40);
                RC_ASSERT(isFound(search, search.expression(), name) == toQString(name).contains(search.expression()));
            }
        }));
    }

    void aRepackedStreamReadsItsSourceOnlyOnce()
    {
        QByteArray text;
        for (int line = 0; text.size() < 2'500'000; ++line)
            text += QByteArray::number(line) + '\n';
        const auto front = repacking(StoredBytes("text", text).open().value()); // That source cannot go back.
        for (const qsizetype offset : {2'000'000, 5, (1 << 20) - 10, 2'499'990, 9'000'000, 0}) {
            const auto stream = front->fork();
            std::string part;
            QVERIFY(stream->skip(offset) && stream->appendTo(part, 100));
            QCOMPARE(QByteArray::fromStdString(part), text.mid(offset, 100));
        }
    }

    void sharedTextOutlivesItsPoolAndSortsAlikeInEveryPage()
    {
        QRandomGenerator random(6);
        Table table({{"name", Quantity::Text, {}}, {"place", Quantity::Id, {}}});
        std::vector<std::pair<std::string, std::uint32_t>> expected;
        {
            StringPool pool;
            for (std::uint32_t row = 0; row < 5000; ++row) {
                const std::string& name = expected.emplace_back(std::to_string(random.bounded(3000)), row).first;
                const StringId id = pool.intern(name);
                QCOMPARE(pool.find(name), id);
            }
            table.shareTextsOf(pool);
            for (const auto& [name, row] : expected)
                table.addRow({pool[pool.intern(name)], row});
        }
        std::ranges::stable_sort(expected, std::greater(), [](const auto& entry) { return entry.first; });
        for (const std::size_t limit : {1, 40, 5000}) {
            const auto rows = selectRows(table, {.sort = Sort{"name"}, .offset = 7, .limit = limit})->rows;
            QCOMPARE(rows.size(), std::min<std::size_t>(limit, 4993));
            for (std::size_t index = 0; index < rows.size(); ++index) {
                QCOMPARE(rows[index], expected[index + 7].second);
                QCOMPARE(table.at(rows[index], 0).text(), expected[index + 7].first);
            }
        }
    }
    void decimalsKeepTheirDigits()
    {
        QCOMPARE(parseScaled("1712195495519689.047", 3), 1712195495519689047);
        QCOMPARE(parseScaled("27267.459999999999", 3), 27267460);
        QCOMPARE(parseScaled("9.9999999999999995e-07", 3), 0);
        QCOMPARE(parseScaled("-0.0005", 3), -1);
        QCOMPARE(parseScaled("12.5", 3), 12500);
        QCOMPARE(parseScaled("-123456789.012", 3), -123456789012);
        QVERIFY(!parseScaled("9999999999999999.999", 3) && !parseScaled("12345x789.012", 3));
        QCOMPARE(parseScaled("1.0005", 3), 1001);
        QCOMPARE(parseScaled("1.5E+3", 3), 1500000);
        QCOMPARE(parseScaled("9223372036854775807", 0), std::numeric_limits<std::int64_t>::max());
        for (const char* wrong :
             {"", "-", ".", "1e", "1x", "1.2.3", "1..", "NaN", "9223372036854775808", "1e30", "99999999999999999999"})
            QVERIFY2(!parseScaled(wrong, 0), wrong);
    }

    void decimalsRoundToNearest()
    {
        QVERIFY(rc::check([] {
            const auto nanos = *rc::gen::resize(100, rc::gen::inRange<qint64>(0, 4'000'000'000'000'000'000))
                            >> *rc::gen::resize(100, rc::gen::inRange(0, 62));
            const int extra = *rc::gen::resize(100, rc::gen::inRange(0, 1000));
            const std::string text =
                QString::asprintf("%lld.%03lld%03d", nanos / 1000, nanos % 1000, extra).toStdString();
            RC_ASSERT(parseScaled(text, 3).value() == nanos + (extra >= 500 ? 1 : 0));
            RC_ASSERT(parseScaled(text.substr(0, text.size() - 3), 3).value() == nanos);
        }));
    }

    void unionsEqualCountedTicks()
    {
        QVERIFY(rc::check([](const std::vector<std::pair<std::uint8_t, std::uint8_t>>& parts, std::uint8_t from,
                             std::uint8_t length) {
            std::vector<Interval> intervals;
            std::array<bool, 512> covered{};
            for (const auto& [begin, size] : parts) {
                intervals.push_back({begin, begin + size % 16});
                std::fill_n(covered.begin() + begin, size % 16, true);
            }
            const IntervalUnion all(intervals);
            RC_ASSERT(all.length() == std::ranges::count(covered, true));
            RC_ASSERT(all.lengthWithin({from, from + length})
                      == std::count(covered.begin() + from, covered.begin() + from + length, true));
            RC_ASSERT(all.contains(from) == covered[from]);
        }));
    }

    void sortingEqualsStableSort()
    {
        QVERIFY(rc::check([] {
            const auto noise = *rc::gen::scale(10, rc::gen::arbitrary<std::vector<std::uint8_t>>());
            const int disorder = *rc::gen::element(3, 40, 256);
            std::vector<std::pair<int, int>> items(noise.size());
            for (int index = 0; index < std::ssize(noise); ++index)
                items[index] = {index % 300 / 2 + noise[index] % disorder, index};
            auto expected = items;
            std::ranges::sort(expected);
            sortNearlySorted(items, [](const auto& a, const auto& b) { return a.first < b.first; });
            RC_ASSERT(items == expected);
        }));
    }

    void csvAsPeopleSaveIt()
    {
        for (const char* content :
             {"op_name,time\na,1.5\nb,2\nTotal,3.5\n", "\xef\xbb\xbfOP_NAME;Time(ms)\r\na;1,5\r\n;\r\n\r\nb;2",
              "op_name,\u00a0time\na\u00a0,\u00a01.5\nb,2\n", "Op Name,Time（ms）\na,1.5\nb,2\n",
              "Report\n\ntime\top name\n1.5\ta\n2\tb\n", "\"op_name\", \"time\",\ra, 1.5,\r\"b\",\"2\",\r"})
            QCOMPARE(readCsv(content), "a=1500|b=2000");
    }

    void csvCellsSurviveQuoting()
    {
        QVERIFY(rc::check([] {
            const auto inner = *rc::gen::container<std::string>(rc::gen::element('a', ',', '"', '\n', ';', ' '));
            const QString cell = 'x' + toQString(inner) + 'x';
            RC_ASSERT(readCsv("op_name,time\n\"" + cell.toUtf8().replace('"', "\"\"") + "\",1\n") == cell + "=1000");
        }));
    }

    void csvFaultsNameTheirPlace()
    {
        QCOMPARE(readCsv(""), "t.csv, line 1: the file is empty.");
        QCOMPARE(readCsv("Title\nop_name,count\n"), "t.csv, line 2: the header has no column \"time\".");
        QCOMPARE(readCsv("op_name,time\na,1\nb\n"), "t.csv, line 3: the row has 1 cell, but the header has 2.");
        QCOMPARE(readCsv("op_name,time\n\"a,1\nb,2\n"), "t.csv, line 2: a quote opens here and is never closed.");
        VERIFY_CONTAINS(readCsv("op_name,time\na,fast\n"),
                        "line 2: column \"time\" holds \"fast\", which is not a number");
        VERIFY_CONTAINS(readCsv("op_name;time\na;1,5\nb;1.234\n"), "could mark decimals or thousands");
    }

    void unitsReadWell()
    {
        QCOMPARE(formatDuration(999), "999 ns");
        QCOMPARE(formatDuration(999'700), "1.00 ms");
        QCOMPARE(formatDuration(205'380'900), "205 ms");
        QCOMPARE(formatTime(1'250'004'000, 1000), "1.250 004 s");
        QCOMPARE(formatTime(20'000'000, 5'000'000), "20 ms");
        QCOMPARE(formatMetric(56'623'104), "56.6 M");
    }

    void factoryTakesTheFirstCreatorForADevice()
    {
        Factory<QString> factory;
        Registrar(factory)
            .add<QString>({DeviceType::Ascend310}, "310")
            .add<QString>({DeviceType::Ascend, DeviceType::Gpu}, "accelerator");
        QCOMPARE(*factory.create(DeviceType::Ascend310).value(), "310");
        QCOMPARE(*factory.create(DeviceType::Ascend910).value(), "accelerator");
        QCOMPARE(*factory.create(DeviceType::Gpu).value(), "accelerator");
        VERIFY_CONTAINS(factory.create(DeviceType::Cpu).error().message, "CPU");
    }
};

static const Suite<BaseTest> baseSuite;

} // namespace oplens::test

#include "basetest.moc"
