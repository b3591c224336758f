#include "tests/support/gestures.h"
#include "tests/support/ownprofiles.h"
#include "ui/kit/widgets/controls.h"
#include "ui/session/pagedview.h"
#include "ui/shell/live/liverequest.h"
#include "ui/views/views.h"

#include <QAbstractButton>
#include <QLabel>

namespace oplens::test {

/// A plain clone can test every view. A new one that fails here needs a profile in ownProfiles().
class EveryViewTest : public QObject {
    Q_OBJECT

    static QList<QAbstractButton*> pageButtonsOf(const View& view)
    {
        if (!qobject_cast<const PagedView*>(&view))
            return {};
        return view.findChild<Segments*>({}, Qt::FindDirectChildrenOnly)->findChildren<QAbstractButton*>();
    }

    /// It has content, and nowhere a message in place of some.
    static bool isFilled(const View& view)
    {
        return std::ranges::none_of(view.findChildren<QLabel*>("message"), &QWidget::isVisible);
    }

    QStringList unfilled() const { return m_filled.keys(false); }

    /// Opens each listed view that no earlier profile has filled.
    void visitViews(const Window& window, const QString& baseline)
    {
        for (const QString& id : listedViews(window)) {
            if (unfilled().filter(QRegularExpression('^' + id + "(/|$)")).isEmpty())
                continue;
            window.main().workspace()->navigate({.view = id, .name = id == "compare" ? baseline : QString()});
            settle();
            const View& view = window.main().workspace()->currentView();
            m_filled[id] |= isFilled(view);
            for (QAbstractButton* page : pageButtonsOf(view)) {
                bool& isPageFilled = m_filled[id + '/' + page->objectName()];
                if (isPageFilled || page->isHidden())
                    continue;
                page->click();
                settle();
                isPageFilled = isFilled(view);
            }
        }
    }

    QMap<QString, bool> m_filled; ///< By view or "view/page". Pages are added as they are met.

private slots:
    void eachViewAndPageIsFilled()
    {
        ViewRegistry registry;
        registerViews(registry);
        for (const ViewType& type : registry.types())
            m_filled[type.id] = false;

        Sandbox sandbox;
        {
            const Window window(sandbox);
            window.main().watch(LiveRequest::toReplay(sandbox.services(), fixture("formats/recording-1.oplens")));
            QTRY_VERIFY(window.main().workspace());
            openView(window, "live");
            QTRY_VERIFY(isFilled(window.main().workspace()->currentView()));
            m_filled["live"] = true;
        }
        for (const auto& [name, path] : ownProfiles(sandbox)) {
            if (!unfilled().isEmpty())
                visitViews(Window(sandbox, path), path);
        }
        QCOMPARE(unfilled().join(", "), "");
    }
};

static const Suite<EveryViewTest> everyViewSuite;

} // namespace oplens::test

#include "everyviewtest.moc"
