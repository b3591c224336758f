#include "core/base/translations.h"
#include "tests/support/gestures.h"
#include "tests/support/simulatedgpu.h"
#include "tests/support/simulatedjob.h"

namespace oplens::test {

/// Cells that Oplens has worded hold English. People read them in their own language.
class ChineseWindowTest : public QObject {
    Q_OBJECT

    const QRegularExpression m_english{"[a-z]+ [a-z]+ [a-z]+"};
    const QRegularExpression m_onlyChinese{"^[^a-z]*\\p{Han}[^a-z]*$"};

private slots:
    void initTestCase() { installTranslations("zh_CN"); }

    void findingsDetailsAndCausesAreTranslated()
    {
        Sandbox sandbox;
        const SimulatedGpu gpu(6, [](SimulatedGpu& program, int) {
            program.kernels(1, 100);
            program.range("log", [&] { program.idle(5000); });
        });
        Window window(sandbox, sandbox.write("run.json", gpu.trace()));
        const FactList::Facts details =
            std::get<FactList::Facts>(window.main().workspace()->currentView().content().parts.back().content);
        VERIFY_CONTAINS(details.first().first, m_onlyChinese);
        openView(window, "findings");
        VERIFY_CONTAINS(window.textsIn("finding1"), QRegularExpression("^1\\D+\\p{Han}"));
        QVERIFY2(!window.textsIn("finding1").contains(m_english), qUtf8Printable(window.textsIn("finding1")));
        openView(window, "idle");
        VERIFY_CONTAINS(barLabels(window.get<ChartWidget>("idleChart")), m_onlyChinese);
        VERIFY_CONTAINS(Window::column(window.get<TableView>("gapTable"), Tr::tr("Cause")), m_onlyChinese);
    }

    void verdictsAreTranslatedButCopiedInEnglish()
    {
        Sandbox sandbox;
        const auto write = [&sandbox](const QString& name, int time) {
            return sandbox.write(name, runOfSteps(5, [time](int) { return std::vector<TimedCall>{{"mm", time}}; }));
        };
        Window window(sandbox, write("after.json", 600));
        window.main().workspace()->navigate({.view = "compare", .name = write("before.json", 200)});
        settle();
        auto& table = window.get<TableView>("changeTable");
        VERIFY_CONTAINS(Window::column(table, Tr::tr("Verdict")), m_onlyChinese);
        VERIFY_CONTAINS(Window::column(table, Tr::tr("Cause")), m_onlyChinese);
        table.selectAll();
        VERIFY_CONTAINS(table.selectionAsText(), "slower\tspeed");
    }
};

static const Suite<ChineseWindowTest> chineseWindowSuite;

} // namespace oplens::test

#include "chinesewindowtest.moc"
