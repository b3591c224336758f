#include "core/analysis/operators/custom/customparsers.h"
#include "tests/support/ranks.h"

#include <QRegularExpression>

#include <rapidcheck.h>

namespace oplens::test {

class OperatorRulesTest : public QObject {
    Q_OBJECT

    static Result<OpParserFactories> parsersWithRules(const QString& path)
    {
        CustomParserAdapterRegistry adapters;
        registerCustomParserAdapters(adapters);
        return adapters.parsersWithRules(path);
    }

    /// The figures of a call with inputs of 2x8, 32x8 and 8x32, or the error after the file's name.
    static QString figures(const QString& path, const char* name)
    {
        const auto parsers = parsersWithRules(path);
        if (!parsers)
            return parsers.error().message.mid(path.size());
        return figuresOf(parsers->of(Framework::PyTorch)
                             .describe({name, "[[2,8],[32,8],[8,32],[]]", "[\"float\",\"float\",\"float\",\"Scalar\"]",
                                        "[\"\",\"\",\"\",\"7\"]"},
                                       DeviceType::Gpu));
    }

    QString withRules(const QByteArray& rules, const char* name = "op")
    {
        return figures(m_sandbox.write("rules.ini", rules), name);
    }
    QString flops(const QByteArray& formula) { return withRules("[op]\nflops = " + formula).section(' ', 1, 1); }

    Sandbox m_sandbox;

private slots:
    void version1IsRead()
    {
        const QString path = fixture("formats/operator-rules-1.ini");
        QCOMPARE(figures(path, "mylib::fused_mlp_v2"), "matmul 2048 2176 aten::linear+aten::gelu+aten::linear");
        QCOMPARE(figures(path, "Custom-op1"), "other - -");

        const auto parsers = parsersWithRules(path);
        const OpFacts product =
            parsers->of(Framework::PyTorch).describe({"mylib::fast_mm", "[[2,3],[3,4]]"}, DeviceType::Cpu);
        QCOMPARE(toQString(product.type) + ' ' + figuresOf(product), "aten::mm matmul 48 -");
        QCOMPARE(figuresOf(parsers->of(Framework::MindSpore)
                               .describe({"Default/net-Net/Custom-op7", "{\"output_0\": {\"shape\": [5]}}"},
                                         DeviceType::Ascend)),
                 "elementwise 15 -");
    }

    void theFirstMatchWinsAndKeepsWhatItLeavesOut()
    {
        QCOMPARE(withRules("[aten::l?n*r]\nclass = attention\n[*]\nclass = copy", "aten::linear"),
                 "attention 1024 2368");
        QCOMPARE(withRules("[aten::l]\nclass = attention\n[*]\nclass = copy", "aten::linear"), "copy 1024 2368");
    }

    void formulas()
    {
        QCOMPARE(flops("2 + 3 * 4 - 10 / 4 / 5"), "14");
        QCOMPARE(flops("2 ^ 3 ** 2 // 100"), "5");
        QCOMPARE(flops("(in0[0] + in0[-1]) * rank(in1) * value(in3)"), "140");
        QCOMPARE(flops("max(1_000, 1e2) + min(ceil(0.2), floor(9.9)) + log2(numel(in0))"), "1005");
        QCOMPARE(flops("2^53 + 1"), "9007199254740993");
        for (const char* unknown : {"in9[0]", "in0[2]", "size(out0)", "1 / 0", "1 - 2", "10^30", "max(1, size(in9))"})
            QCOMPARE(flops(unknown), "-");
    }

    void rulesAsPeopleTypeThem()
    {
        QCOMPARE(
            withRules("\xef\xbb\xbf; mine\r\n\r\nVersion: 1.0\r\n  [ \"op\" ]  # the MLP\r\n\tClass: “Element-wise”\r\n"
                      "FLOPs\xc2\xa0= '2 × Input_0[0]',  # twice\r\nFramework = PyTorch;\r\n"),
            "elementwise 4 2112");
    }

    void aWrongRuleIsReportedWithItsPlace()
    {
        for (const auto& [rules, message] : std::initializer_list<std::pair<QByteArray, const char*>>{
                 {"[op]\nflops = 2 * (3", "line 2, column 15: expected \")\""},
                 {"[op]\n\n  flops = 2 * sise(in0)",
                  "line 3, column 15: \"sise\" means nothing in a formula. Did you mean: size"},
                 {"[op]\nflops = system(\"ls\")", "line 2, column 9: \"system\" means nothing"},
                 {"[op]\nflops = 1,5 * in0[0]", "line 2, column 10: expected +"},
                 {"[op]\nflops = in0 * 2", "line 2, column 13: expected an axis"},
                 {"[op]\nflops = " + QByteArray(1000, '('), "nested too deeply"},
                 {"[op]\nclass = matmull", "line 2, column 9: there is no class \"matmull\". Did you mean: matmul"},
                 {"[op]\nflop = 1", "line 2, column 1: there is no key \"flop\". Did you mean: flops"},
                 {"[op]\ntype = a\ntype = b", "line 3, column 1: this rule already has"},
                 {"[op]\ntype =", "line 2, column 7: the value of \"type\" is missing"},
                 {"class = copy", "line 1, column 1: a rule starts with a name pattern"},
                 {"[op", "line 1, column 1: the name pattern must end"},
                 {"version = 2", "line 1, column 11: this Oplens reads rules of version 1"}})
            VERIFY_CONTAINS(withRules(rules), message);
        VERIFY_CONTAINS(figures(m_sandbox.path("absent.ini"), "op"), "cannot read the file");
    }

    void aSecondAdapterIsIgnored()
    {
        CustomParserAdapterRegistry adapters;
        QVERIFY(adapters.add(Framework::Xla, std::make_unique<CustomParserAdapter>(QStringList{"xla", "flax"})));
        QTest::ignoreMessage(QtWarningMsg, QRegularExpression("XLA already has"));
        QVERIFY(!adapters.add(Framework::Xla, nullptr));
        const auto parsers = adapters.parsersWithRules(m_sandbox.write("rules.ini", "[a]\nframework = Flax\n[b]"));
        QVERIFY(parsers->of(Framework::Xla).hasCustomParsers());
        QVERIFY(!parsers->of(Framework::PyTorch).hasCustomParsers());
        VERIFY_CONTAINS(adapters.parsersWithRules(fixture("formats/operator-rules-1.ini")).error().message,
                        "there is no framework \"pytorch\"");
    }

    void anyEditGivesRulesOrAPlace()
    {
        const QByteArray original = readFile(fixture("formats/operator-rules-1.ini"));
        QVERIFY(rc::check([&] {
            QByteArray rules = original;
            for (int edit = 0; edit < 3; ++edit)
                rules.replace(*rc::gen::resize(100, rc::gen::inRange<qsizetype>(0, rules.size())),
                              *rc::gen::inRange(0, 3),
                              QByteArray(1, *rc::gen::elementOf(std::string("()[]*-,#=\" \n9x\xff"))));
            const QString outcome = withRules(rules, "mylib::fused_mlp");
            RC_ASSERT(
                outcome.contains(QRegularExpression("^(, line \\d+, column [1-9]\\d*: .|[a-z]+ (-|\\d+) (-|\\d+))")));
        }));
    }
};

static const Suite<OperatorRulesTest> operatorRulesSuite;

} // namespace oplens::test

#include "operatorrulestest.moc"
