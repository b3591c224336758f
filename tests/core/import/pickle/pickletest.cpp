#include "core/import/pickle/reader.h"
#include "tests/support/processes.h"

#include <rapidcheck.h>

namespace oplens::test {

class PickleTest : public QObject {
    Q_OBJECT

    /// As write_pickles.py spells a value.
    static QByteArray spelt(const pickle::Document& document, pickle::Value value)
    {
        using enum pickle::Kind;
        if (value.is(List) || value.is(Dict)) {
            QByteArray text = value.is(List) ? "[" : "{";
            for (const pickle::Value item : value.is(List) ? document.items(value) : document.members(value))
                text += spelt(document, item) + ',';
            return text + (value.is(List) ? ']' : '}');
        }
        if (value.is(Text))
            return '\'' + QByteArray::fromStdString(std::string(document.text(value))) + '\'';
        if (value.is(Real))
            return 'f' + QByteArray::number(std::bit_cast<qint64>(*document.real(value)));
        if (value.is(Integer) || value.is(Record))
            return value.is(Record) ? '#' + QByteArray::number(qint64(value.id()))
                                    : QByteArray::number(qint64(*document.integer(value)));
        return value.is(Boolean) ? (value.isTrue() ? "True" : "False") : "None";
    }

    static Result<pickle::Document> read(const QByteArray& bytes, const pickle::Options& options = {})
    {
        Task task;
        return pickle::read(StoredBytes("x.pickle", bytes), options, task);
    }

    static QString outcome(const QByteArray& bytes, const pickle::Options& options = {})
    {
        const auto document = read(bytes, options);
        return document ? QString(spelt(*document, document->root)) : QString(document.error().message);
    }

    static QByteArray hex(const char* digits) { return QByteArray::fromHex(digits); }

    /// pickle.dumps({"a": [[{"n": 1}, {"n": 2}]], "b": (3, 4)}, 4)
    const QByteArray m_small = hex(
        "8004952a000000000000007d94288c0161945d945d94287d948c016e944b01737d9468054b027365618c0162944b034b048694752e");

private slots:
    void readsWhatPythonReads()
    {
        Sandbox sandbox;
        sandbox.write("empty", "");
        QVERIFY(runTool(testPython(), {fixture("../core/import/pickle/write_pickles.py"), sandbox.path()}));
        const QFileInfoList files = QDir(sandbox.path()).entryInfoList({"*.pickle"});
        QCOMPARE(files.size(), 6 * 4 * 3);
        for (const QFileInfo& file : files) {
            Task task;
            const auto document = pickle::read(StoredBytes(file.filePath()), {}, task);
            QVERIFY2(document, document ? "" : qPrintable(document.error().message));
            QVERIFY2(spelt(*document, document->root) == readFile(sandbox.path(file.baseName() + ".txt")),
                     qPrintable(file.fileName()));
        }
    }

    void refuses_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("message");
        QByteArray doubling = hex("8002 29 7100");
        for (int level = 0; level < 60; ++level)
            doubling += hex("6800 86 7100");
        QTest::newRow("function") << hex("8002") + "cos\nsystem\n)R."
                                  << "at byte 2: the pickle asks for the Python class or function os.system.";
        QTest::newRow("class") << hex("8004 8c0161 8c0162 93")
                               << "at byte 8: the pickle asks for the Python class or function a.b.";
        QTest::newRow("list in itself") << hex("8004 5d94 6800 61 2e") << "contains itself";
        QTest::newRow("dict in its list") << hex("8004 7d94 4e 5d94 6800 61 73 2e") << "contains itself";
        QTest::newRow("exponential") << doubling + '.' << "hundreds of times its size";
        QTest::newRow("deep marks") << hex("8002") + QByteArray(5000, '(') << "nested more than 100";
        QTest::newRow("deep tuples") << hex("8002 4e") + QByteArray(5000, '\x85') + '.' << "nested more than 100";
        QTest::newRow("huge length") << hex("8004 8d ffffffffffffff7f 2e") << "announces a text of more than";
        QTest::newRow("false length") << hex("8004 58 00001000 61 2e") << "at byte 2: the pickle ends too early";
        QTest::newRow("huge slot") << hex("8002 4e 72 ffffffff 2e") << "has not stored";
        QTest::newRow("unknown slot") << hex("8002 6805 2e") << "has not stored";
        QTest::newRow("below a mark") << hex("8002 4e 28 85 2e") << "does not fit";
        QTest::newRow("key alone") << hex("8002 7d 28 4e 75 2e") << "does not fit";
        QTest::newRow("no value") << hex("8002 2e") << "does not fit";
        QTest::newRow("protocol") << hex("8006 4e 2e") << "not a pickle of protocol 2 to 5";
        QTest::newRow("empty") << QByteArray() << "x.pickle: the file is empty";
    }
    void refuses()
    {
        QFETCH(const QByteArray, bytes);
        QFETCH(const QString, message);
        VERIFY_CONTAINS(outcome(bytes), message);
    }

    void refusesEachOpcodeThatBuildsNoPlainData()
    {
        const QByteArray plain = hex("802e95287d5d756561864b4d4a8a478c5888894e947172686a73298587748d4342");
        for (int opcode = 0; opcode < 256; ++opcode) {
            if (!plain.contains(static_cast<char>(opcode)))
                VERIFY_CONTAINS(outcome(hex("8002 4e4e") + static_cast<char>(opcode) + "\n\n."),
                                QRegularExpression("at byte 4: .* run"));
        }
    }

    void keepsToItsBudgetAndCanBeCancelled()
    {
        const QByteArray wide = hex("8002 28") + QByteArray(1 << 20, 'N') + "t.";
        QVERIFY(read(wide));
        QCOMPARE(read(wide, {.memoryBudget = 1 << 20}).error().code, ErrorCode::TooLarge);
        Task task;
        task.cancel();
        QCOMPARE(pickle::read(StoredBytes("x", wide), {}, task).error().code, ErrorCode::Cancelled);
    }

    void equalValuesAreOneWhetherOrNotTheFileSharesThem()
    {
        const auto document = read(hex("8004 5d28 7d 8c0161 4b01 73 7d 8c0161 4b01 73 7d 8c0161 4b02 73 65 2e"));
        const auto items = document->items(document->root);
        QVERIFY(items[0] == items[1] && items[0] != items[2]);
    }

    void recordsTakeThePlaceOfDicts()
    {
        const std::array<std::string_view, 1> keys{"n"};
        const auto record = [](const pickle::Fields& fields, const pickle::Document& document) {
            return fields.has(0) ? std::optional<std::size_t>(10 * *document.integer(fields[0])) : std::nullopt;
        };
        QCOMPARE(outcome(m_small, {.keys = keys, .record = record}), "{'a',[[#10,#20,],],'b',[3,4,],}");
        QCOMPARE(
            outcome(m_small.first(m_small.indexOf(hex("4b02"))), {.keys = keys, .record = record, .acceptsCut = true})
                .left(11),
            "{'a',[[#10,");
    }

    void aCutAnywhereIsToldAndKeepsTheDict()
    {
        for (qsizetype size = 13; size < m_small.size(); ++size) {
            VERIFY_CONTAINS(outcome(m_small.first(size)), "ends too early");
            const auto document = read(m_small.first(size), {.acceptsCut = true});
            QVERIFY2(document && document->cut && document->root.is(pickle::Kind::Dict),
                     qPrintable(QString::number(size)));
        }
    }

    void changedBytesGiveAValueOrAnErrorWithItsPlace()
    {
        QVERIFY(rc::check([this](const std::vector<std::pair<std::uint8_t, std::uint8_t>>& moves, bool acceptsCut) {
            QByteArray bytes = m_small;
            for (const auto& [to, from] : std::span(moves).first(std::min<std::size_t>(moves.size(), 3)))
                bytes[2 + to % (bytes.size() - 2)] = m_small[from % m_small.size()];
            const auto document = read(bytes, {.acceptsCut = acceptsCut});
            const bool isSound =
                document ? !spelt(*document, document->root).isEmpty() : document.error().message.contains("at byte");
            RC_ASSERT(isSound);
        }));
    }
};

static const Suite<PickleTest> pickleSuite;

} // namespace oplens::test

#include "pickletest.moc"
