#include "tests/support/window.h"
#include "ui/views/timeline/timelinewidget.h"

namespace oplens::test {

class TwoWindowsTest : public QObject {
    Q_OBJECT

    /// Changes the marks as the timeline's own commands do.
    static void editMarks(Window& window, const std::function<void(std::vector<Mark>&)>& change)
    {
        window.main().workspace()->focusView("timeline");
        settle();
        window.get<TimelineWidget>().edit([&change](Scene& scene) { change(scene.marks); });
        emit window.main().workspace()->currentView().edited();
    }

    static void addNote(Window& window, const QString& note)
    {
        editMarks(window, [&note](auto& marks) { marks.push_back({{1'000'000, 1'100'000}, note}); });
    }

    static QString notesOnReopening(Sandbox& sandbox, const QString& trace)
    {
        Window window(sandbox, trace);
        window.main().workspace()->focusView("timeline");
        settle();
        QStringList notes;
        for (const Mark& mark : window.get<TimelineWidget>().scene().marks)
            notes << mark.note;
        notes.sort();
        return notes.join(' ');
    }

private slots:
    void eachKeepsTheOthersNotesAndDeletions()
    {
        Sandbox sandbox;
        const QString trace = sandbox.write("t.json", threeSteps());
        {
            const Window idle(sandbox, trace); // It never shows the timeline, and is closed last.
            Window first(sandbox, trace);
            Window second(sandbox, trace);
            addNote(first, "a");
            addNote(second, "b");
            addNote(first, "c");
        }
        QCOMPARE(notesOnReopening(sandbox, trace), "a b c");
        {
            Window last(sandbox, trace);
            Window deleting(sandbox, trace);
            editMarks(deleting, [](auto& marks) { std::erase_if(marks, [](const Mark& m) { return m.note == "b"; }); });
            editMarks(last, [](auto& marks) { std::ranges::find(marks, "a", &Mark::note)->note = "edited"; });
        }
        QCOMPARE(notesOnReopening(sandbox, trace), "c edited");
    }

    void aNoteThatCannotBeStoredSaysSo()
    {
        Sandbox sandbox;
        Window window(sandbox, sandbox.write("t.json", threeSteps()));
        QDir().mkpath(sandbox.configFolder());
        QVERIFY(QFile::copy(sandbox.path("t.json"), sandbox.configFolder() + "/views"));
        QString problem;
        connect(&window.session(), &Session::problemOccurred, [&problem](const QString& text) { problem = text; });
        addNote(window, "a");
        VERIFY_CONTAINS(problem, "The marks were not saved");
    }
};

static const Suite<TwoWindowsTest> twoWindowsSuite;

} // namespace oplens::test

#include "twowindowstest.moc"
