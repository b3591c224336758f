#pragma once

#include "ui/kit/theme/themefollower.h"
#include "ui/session/view.h"

#include <QMainWindow>

class QLabel;
class QStackedWidget;
class QTabWidget;

namespace oplens {

class ExportList;
class ExportMenu;
struct LiveRequest;
class ProfileTab;
class Workspace;

/// The menus, and a tab for each open profile.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Services& services);
    ~MainWindow() override;

    /// Opens a tab, or shows the one that has this place already.
    void open(const QString& place);

    /// Opens a tab for a job, a replay, or files that are being written.
    void watch(const LiveRequest& request);

    /// Of the current tab. Null while that has no open profile.
    Workspace* workspace() const;

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    bool focusNextPrevChild(bool next) override;

private:
    QList<QAction*> buildFileMenu();
    void buildViewMenu();
    /// Returns its action for attaching.
    QAction* buildLiveMenu();
    /// Returns its button for the toolbar.
    QWidget* addCompareMenu(QMenu* parent);
    void buildHelpMenu();
    /// An action that is enabled only while a profile is open.
    QAction* addProfileAction(QMenu* menu, const QString& text, const QList<QKeySequence>& keys,
                              const std::function<void(Workspace&)>& act);
    ProfileTab* tabAt(int index) const;
    void addTab(ProfileTab* tab);
    void closeTab(int index);
    void showNeighbouringTab(int direction);
    void openComparison(const QString& place, const QString& baseline);
    void showCommands();
    void updateState();
    void showNotice(const QString& text);
    void showSettings(bool forRun);
    void saveView(Workspace& source);
    void applyView(Workspace& target);

    Services& m_services;
    ThemeFollower m_theme;
    ViewRegistry m_views;
    QStackedWidget* m_pages;
    QTabWidget* m_tabs;
    ExportList* m_exports;
    ExportMenu* m_exportMenu;
    QWidget* m_notice = nullptr;
    QLabel* m_noticeText;
    QList<QAction*> m_tabActions;
    QList<QAction*> m_profileActions;
    QMap<QString, QAction*> m_viewActions;
};

} // namespace oplens
