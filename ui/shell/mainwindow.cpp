#include "ui/shell/mainwindow.h"

#include "core/base/log.h"
#include "core/base/platform.h"
#include "core/export/replaceable.h"
#include "ui/export/exportlist.h"
#include "ui/kit/theme/theme.h"
#include "ui/kit/widgets/controls.h"
#include "ui/kit/widgets/labels.h"
#include "ui/kit/widgets/layouts.h"
#include "ui/session/recentprofiles.h"
#include "ui/shell/application.h"
#include "ui/shell/commandpalette.h"
#include "ui/shell/exportmenu.h"
#include "ui/shell/livemenu.h"
#include "ui/shell/profiletab.h"
#include "ui/shell/settingsdialog.h"
#include "ui/shell/startpage.h"
#include "ui/shell/viewlist.h"
#include "ui/views/compare/baselinemenu.h"
#include "ui/views/compare/compareview.h"
#include "ui/views/views.h"

#include <QActionGroup>
#include <QButtonGroup>
#include <QDesktopServices>
#include <QDropEvent>
#include <QFileDialog>
#include <QInputDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QStackedWidget>
#include <QTabBar>
#include <QTimer>

namespace oplens {
namespace {

QToolButton* buttonOfMenu(const QMenu& menu, const char* name)
{
    QToolButton* button = makeToolButton(menu.menuAction());
    button->setObjectName(name);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setPopupMode(QToolButton::InstantPopup);
    return button;
}

bool isTabStop(const QWidget& widget)
{
    if (widget.focusProxy() || !widget.isVisible() || !widget.isEnabled())
        return false;
    const auto* button = qobject_cast<const QAbstractButton*>(&widget);
    if (button && button->group() && button->group()->exclusive() && button->group()->checkedButton())
        return button->isChecked(); // The arrow keys reach the others.
    return widget.focusPolicy() & Qt::TabFocus;
}

} // namespace

MainWindow::MainWindow(Services& services)
    : m_services(services)
    , m_theme(services.config)
    , m_pages(new QStackedWidget)
    , m_tabs(new QTabWidget)
    , m_exports(new ExportList)
    , m_exportMenu(new ExportMenu(
          services, m_views, [this] { return workspace(); }, *m_exports, this))
    , m_noticeText(makeParagraph({}, TextStyle::Problem))
{
    registerViews(m_views);
    setAcceptDrops(true);
    m_tabs->setObjectName("tabs");
    m_tabs->tabBar()->setAccessibleName(tr("Open profiles"));
    m_tabs->setMovable(true);
    m_tabs->setElideMode(Qt::ElideMiddle);
    connect(m_tabs, &QTabWidget::currentChanged, this, &MainWindow::updateState);

    QList<QAction*> ways = buildFileMenu();
    buildViewMenu();
    ways.insert(ways.size() - 1, buildLiveMenu());
    buildHelpMenu();
    auto* start = new StartPage(services.config, ways);
    connect(start, &StartPage::openRequested, this, &MainWindow::open);
    m_pages->addWidget(start);
    m_pages->addWidget(m_tabs);

    auto* dismiss = new QAction(icon("close"), tr("Dismiss"), this);
    m_noticeText->setObjectName("notice");
    m_notice = makeCard(makeRow({{m_noticeText, 1}, makeToolButton(dismiss)}), 6);
    connect(dismiss, &QAction::triggered, m_notice, &QWidget::hide);
    setCentralWidget(new QWidget);
    centralWidget()->setLayout(makeColumn({m_notice, {m_pages, 1}, m_exports}, 0));
    m_notice->hide();
    showNotice(services.config.takeNotices().join('\n'));

    if (!restoreGeometry(QByteArray::fromBase64(services.config.remembered("geometry").toString().toLatin1()))) {
        resize(1280, 720);
        // With its title bar it would hang over the edge of a small screen.
        if (constexpr int frame = 40; screen()->availableSize().height() < height() + frame)
            setWindowState(Qt::WindowMaximized);
    }
    updateState();
}

MainWindow::~MainWindow()
{
    m_tabs->disconnect(this);
    delete m_pages; // The tabs use the registry of views.
}

QList<QAction*> MainWindow::buildFileMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    const auto lastFolder = [this] { return QFileInfo(recentProfiles(m_services.config).value(0)).path(); };
    QAction* file = menu->addAction(icon("open"), tr("&Open File…"), QKeySequence::Open, this, [this, lastFolder] {
        for (const QString& path :
             QFileDialog::getOpenFileNames(this, tr("Open a trace, an archive or a saved view"), lastFolder()))
            open(path);
    });
    QAction* folder = menu->addAction(
        icon("folder"), tr("Open &Folder…"), Qt::CTRL | Qt::SHIFT | Qt::Key_O, this, [this, lastFolder] {
            open(QFileDialog::getExistingDirectory(this, tr("Open a profile's folder"), lastFolder()));
        });
    menu->addAction(tr("Open Re&mote…"), this, [this] {
        open(QInputDialog::getText(this, tr("Open over ssh"), tr("A folder or file on another machine, as host:path"))
                 .trimmed());
    });
    QMenu* recent = menu->addMenu(tr("Open &Recent"));
    connect(menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& location : recentProfiles(m_services.config))
            recent->addAction(withoutMnemonics(location), this, [this, location] { open(location); });
        recent->setEnabled(!recent->isEmpty());
    });
    QAction* demo = menu->addAction(icon("play"), tr("Open the &Demo"), this, [this] { open(demoPlace); });
    demo->setObjectName("demo");
    QMenu* demos = menu->addMenu(tr("Ot&her Demos"));
    demos
        ->addAction(tr("The Simulated GPU Job, &Fixed and Compared"), this,
                    [this] { openComparison(fixedDemoPlace, demoPlace); })
        ->setObjectName("fixedDemo");
    demos->addAction(tr("A &Recording on a CPU"), this, [this] { open(cpuDemoPlace); });

    menu->addSeparator();
    addProfileAction(menu, tr("&Save View…"), {QKeySequence::Save}, [this](Workspace& source) { saveView(source); });
    addProfileAction(menu, tr("&Apply Saved View…"), {}, [this](Workspace& target) { applyView(target); });
    QWidget* compare = addCompareMenu(menu);
    menu->addMenu(m_exportMenu->menu());
    m_profileActions << m_exportMenu->actions();
    connect(m_exportMenu, &ExportMenu::problemOccurred, this, &MainWindow::showNotice);
    menu->addSeparator();
    QAction* reload = menu->addAction(icon("reload"), tr("Re&load"), Qt::Key_F5, this,
                                      [this] { tabAt(m_tabs->currentIndex())->reload(); });
    m_tabActions << reload << menu->addAction(tr("&Close Tab"), Qt::CTRL | Qt::Key_W, this, [this] {
        closeTab(m_tabs->currentIndex());
    });
    menu->addSeparator();
    QAction* settings = menu->addAction(icon("settings"), tr("Se&ttings…"), Qt::CTRL | Qt::Key_Comma, this,
                                        [this] { showSettings(false); });
    menu->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);

    auto* corner = new QWidget;
    corner->setLayout(makeRow({makeToolButton(file), makeToolButton(folder), makeToolButton(reload), compare,
                               buttonOfMenu(*m_exportMenu->menu(), "export"), makeToolButton(settings)},
                              0));
    corner->layout()->setContentsMargins(0, 0, gutter, 2);
    m_tabs->setCornerWidget(corner);
    return {file, folder, demo};
}

QWidget* MainWindow::addCompareMenu(QMenu* parent)
{
    auto* menu = new BaselineMenu([this] { return baselinesFor(workspace()->session()); }, this);
    menu->setTitle(tr("Com&pare"));
    menu->setIcon(icon("compare"));
    connect(menu, &BaselineMenu::chosen, this, [this](const QString& place) {
        if (workspace())
            workspace()->session().jump({.view = "compare", .name = place});
    });
    m_profileActions << parent->addMenu(menu);
    return buttonOfMenu(*menu, "compareWith");
}

void MainWindow::buildViewMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    menu->addAction(tr("&Command Palette…"), Qt::CTRL | Qt::SHIFT | Qt::Key_P, this, &MainWindow::showCommands);
    menu->addSeparator();
    addProfileAction(menu, tr("Bac&k"), {QKeySequence::Back, QKeySequence::Undo},
                     [](Workspace& w) { w.session().goBack(); });
    addProfileAction(menu, tr("&Forward"), {QKeySequence::Forward, QKeySequence::Redo},
                     [](Workspace& w) { w.session().goForward(); });
    addProfileAction(menu, tr("&Whole Run"), {Qt::CTRL | Qt::Key_0}, [](Workspace& w) {
        w.session().setScope({w.session().scope().ranks, {}, {}, {}});
    });
    addProfileAction(menu, tr("&Search"), {QKeySequence::Find, Qt::Key_Slash}, &Workspace::focusSearch);
    menu->addSeparator();
    addProfileAction(menu, tr("View A&bove"), {Qt::ALT | Qt::Key_Up}, [](Workspace& w) { w.focusNeighbour(-1); });
    addProfileAction(menu, tr("View Be&low"), {Qt::ALT | Qt::Key_Down}, [](Workspace& w) { w.focusNeighbour(1); });
    for (const ViewType& type : m_views.types()) {
        m_viewActions[type.id] =
            addProfileAction(menu, type.title, {}, [id = type.id](Workspace& w) { w.focusView(id); });
        m_viewActions[type.id]->setIcon(icon(type.id));
    }

    menu->addSeparator();
    m_tabActions << menu->addAction(tr("Previous Tab"), Qt::CTRL | Qt::Key_PageUp, this, [this] {
        showNeighbouringTab(-1);
    }) << menu->addAction(tr("Next Tab"), Qt::CTRL | Qt::Key_PageDown, this, [this] { showNeighbouringTab(1); });
    QMenu* themes = menu->addMenu(tr("&Theme"));
    auto* group = new QActionGroup(this);
    for (const auto& choice : {std::pair("system", tr("Follow the &System")), std::pair("light", tr("&Light")),
                               std::pair("dark", tr("&Dark"))}) {
        const QString value = choice.first;
        QAction* action = group->addAction(themes->addAction(choice.second, this, [this, value] {
            if (const Status status = m_services.config.set("theme", value); !status)
                showNotice(status.error().message);
        }));
        action->setObjectName(value);
        action->setCheckable(true);
        connect(themes, &QMenu::aboutToShow, action,
                [this, action, value] { action->setChecked(m_services.config.effective().text("theme") == value); });
    }
}

QAction* MainWindow::buildLiveMenu()
{
    auto* menu = new LiveMenu(
        m_services, [this] { return workspace(); }, this);
    connect(menu, &LiveMenu::watchRequested, this, &MainWindow::watch);
    connect(menu, &LiveMenu::problemOccurred, this, &MainWindow::showNotice);
    menuBar()->addMenu(menu);
    static_cast<QBoxLayout*>(m_tabs->cornerWidget()->layout())->insertWidget(2, makeToolButton(menu->attachAction()));
    return menu->attachAction();
}

void MainWindow::buildHelpMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&Help"));
    menu->addAction(tr("Show the &Log"), this, [] { QDesktopServices::openUrl(QUrl::fromLocalFile(logFilePath())); });
    menu->addAction(tr("&About Oplens"), this, [this] {
        QMessageBox::about(this, tr("About Oplens"),
                           tr("Oplens %1\nA profile viewer for machine-learning jobs.\n\nBuilt with Qt %2 and Qt "
                              "Charts, which is under the GNU GPL version 3.")
                               .arg(QCoreApplication::applicationVersion(), qVersion()));
    });
}

QAction* MainWindow::addProfileAction(QMenu* menu, const QString& text, const QList<QKeySequence>& keys,
                                      const std::function<void(Workspace&)>& act)
{
    QAction* action = menu->addAction(text, this, [this, act] { act(*workspace()); });
    action->setShortcuts(keys);
    m_profileActions << action;
    return action;
}

ProfileTab* MainWindow::tabAt(int index) const
{
    return static_cast<ProfileTab*>(m_tabs->widget(index));
}

Workspace* MainWindow::workspace() const
{
    return m_tabs->count() > 0 ? tabAt(m_tabs->currentIndex())->workspace() : nullptr;
}

void MainWindow::open(const QString& place)
{
    if (place.isEmpty())
        return;
    for (int index = 0; index < m_tabs->count(); ++index) {
        const ProfileTab& tab = *tabAt(index);
        if (!tab.isLive() && (tab.place() == place || tab.place() == QFileInfo(place).canonicalFilePath()))
            return m_tabs->setCurrentIndex(index);
    }
    addTab(new ProfileTab(m_services, m_views, place));
}

void MainWindow::openComparison(const QString& place, const QString& baseline)
{
    open(place);
    const auto compare = [baseline](Workspace& opened) {
        opened.session().jump({.view = "compare", .name = baseline});
    };
    if (workspace())
        return compare(*workspace());
    ProfileTab* tab = tabAt(m_tabs->currentIndex());
    auto* waiting = new QObject(tab);
    connect(tab, &ProfileTab::pageChanged, waiting, [tab, waiting, compare] {
        if (tab->workspace()) {
            waiting->deleteLater();
            compare(*tab->workspace());
        }
    });
}

void MainWindow::watch(const LiveRequest& request)
{
    addTab(new ProfileTab(m_services, m_views, request));
}

void MainWindow::addTab(ProfileTab* tab)
{
    const int index = m_tabs->addTab(tab, {});
    auto* close = new QAction(icon("close"), tr("Close tab"), tab);
    QToolButton* closeButton = makeToolButton(close);
    closeButton->setFixedSize(18, 18);
    m_tabs->tabBar()->setTabButton(index, QTabBar::RightSide, closeButton);
    connect(close, &QAction::triggered, tab, &ProfileTab::closeRequested);
    connect(tab, &ProfileTab::closeRequested, this, [this, tab] { closeTab(m_tabs->indexOf(tab)); });
    connect(tab, &QWidget::windowTitleChanged, this, &MainWindow::updateState);
    connect(tab, &ProfileTab::pageChanged, this, [this, tab] {
        if (Workspace* opened = tab->workspace()) {
            connect(&opened->session(), &Session::runSettingsRequested, this, [this] { showSettings(true); });
            connect(opened, &Workspace::viewsListed, this, &MainWindow::updateState);
            connect(&opened->session(), &Session::problemOccurred, this, &MainWindow::showNotice);
        }
        updateState();
    });
    m_tabs->setCurrentIndex(index);
    updateState();
}

void MainWindow::closeTab(int index)
{
    ProfileTab* tab = tabAt(index);
    tab->disconnect(this);
    m_tabs->removeTab(index);
    tab->deleteLater();
    // The allocator would keep what the profile leaves, once its cancelled jobs have let go of it too.
    QTimer::singleShot(1000, this, [] { QThreadPool::globalInstance()->start(platform::releaseFreedMemory); });
    updateState();
}

void MainWindow::showNeighbouringTab(int direction)
{
    m_tabs->setCurrentIndex((m_tabs->currentIndex() + direction + m_tabs->count()) % m_tabs->count());
}

void MainWindow::showCommands()
{
    if (const auto* open = findChild<CommandPalette*>(); open && open->isVisible())
        return;
    auto* palette = new CommandPalette(*this);
    std::vector<Command> commands = commandsOf(*menuBar());
    // A view is what people look for most.
    std::ranges::stable_partition(commands, [this](const Command& command) {
        return std::ranges::count(m_views.types(), command.title, &ViewType::title) > 0;
    });
    const auto add = [&commands](std::vector<Command> more) { std::ranges::move(more, std::back_inserter(commands)); };
    const View* view = workspace() ? &workspace()->currentView() : nullptr;
    if (view)
        add(commandsIn(*view, workspace()->currentType().title, *palette));
    for (const QWidget* part : std::initializer_list<const QWidget*>{m_tabs->currentWidget(), m_notice, m_exports}) {
        if (part)
            add(commandsIn(*part, {}, *palette, view));
    }
    palette->offer(std::move(commands));
}

void MainWindow::updateState()
{
    const bool hasTabs = m_tabs->count() > 0;
    m_pages->setCurrentIndex(hasTabs ? 1 : 0);
    setWindowTitle(hasTabs ? m_tabs->currentWidget()->windowTitle() : QString());
    for (int index = 0; index < m_tabs->count(); ++index) {
        m_tabs->setTabText(index, withoutMnemonics(tabAt(index)->windowTitle()));
        m_tabs->setTabToolTip(index, plainToolTip(tabAt(index)->place()));
    }
    for (QAction* action : std::as_const(m_tabActions))
        action->setEnabled(hasTabs);
    for (QAction* action : std::as_const(m_profileActions))
        action->setEnabled(workspace() != nullptr);
    for (const auto& [id, action] : m_viewActions.asKeyValueRange()) {
        const qsizetype place = workspace() ? workspace()->listed().indexOf(id) : -1;
        action->setVisible(place >= 0);
        action->setShortcut(ViewList::keyAt(place));
    }
}

void MainWindow::showNotice(const QString& text)
{
    m_noticeText->setText(text);
    m_notice->setVisible(!text.isEmpty());
}

void MainWindow::showSettings(bool forRun)
{
    auto* dialog =
        new SettingsDialog(m_services.config, workspace() ? &workspace()->session().profile()->run() : nullptr, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    if (forRun)
        dialog->showRunSettings();
    dialog->open();
}

void MainWindow::saveView(Workspace& source)
{
    const Run& run = source.session().profile()->run();
    const QString folder = run.location.startsWith('/') ? QFileInfo(run.location).path() : QDir::homePath();
    QFileDialog dialog(this, tr("Save the view"), folder + '/' + run.name + SavedView::suffix,
                       tr("Saved views (*%1)").arg(SavedView::suffix));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(SavedView::suffix);
    if (dialog.exec() != QDialog::Accepted)
        return;
    const QString path = dialog.selectedFiles().value(0);
    if (const Status status = checkReplaceable(path, run).and_then([&] { return source.savedView().write(path); });
        !status)
        showNotice(status.error().message);
}

void MainWindow::applyView(Workspace& target)
{
    const QString folder = QFileInfo(target.session().profile()->run().location).path();
    const QString path = QFileDialog::getOpenFileName(this, tr("Apply a saved view to this profile"), folder,
                                                      tr("Saved views (*%1)").arg(SavedView::suffix));
    if (path.isEmpty())
        return;
    if (const auto saved = SavedView::read(path))
        target.restore(*saved);
    else
        showNotice(saved.error().message);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    // Wayland settles the action while the pointer moves, so the drop would be too late to turn down a move.
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(event->possibleActions().testFlag(Qt::CopyAction)
                       && std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile));
}

void MainWindow::dropEvent(QDropEvent* event)
{
    for (const QUrl& url : event->mimeData()->urls())
        open(url.toLocalFile());
    event->setDropAction(Qt::CopyAction); // Accepting a move would let the source delete the profile.
    event->accept();
}

void MainWindow::contextMenuEvent(QContextMenuEvent* event)
{
    QWidget* source = event->reason() == QContextMenuEvent::Keyboard ? focusWidget() : childAt(event->pos());
    event->setAccepted(m_exportMenu->showMenuFor(source, event->globalPos()));
}

/// Qt would jump to a view's focus proxy, past the controls before it.
bool MainWindow::focusNextPrevChild(bool next)
{
    const auto after = [next](const QWidget* one) {
        return next ? one->nextInFocusChain() : one->previousInFocusChain();
    };
    const QWidget* start = focusWidget() ? focusWidget() : this;
    for (QWidget* widget = after(start); widget != start; widget = after(widget)) {
        if (widget->window() == this && isTabStop(*widget)) {
            widget->setFocus(next ? Qt::TabFocusReason : Qt::BacktabFocusReason);
            return true;
        }
    }
    return false;
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    if (m_exports->isBusy()
        && QMessageBox::question(this, tr("Quit"), tr("An export is still running. Cancel it and quit?"),
                                 QMessageBox::Yes | QMessageBox::No, QMessageBox::No)
               != QMessageBox::Yes)
        return event->ignore();
    qDeleteAll(m_exports->findChildren<ExportRow*>()); // That cancels them.
    m_services.config.remember("geometry", QString(saveGeometry().toBase64()));
    QMainWindow::closeEvent(event);
}

} // namespace oplens
