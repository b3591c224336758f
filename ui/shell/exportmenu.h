#pragma once

#include "core/export/excerpt.h"
#include "ui/export/picturedialog.h"

#include <QPointer>

namespace oplens {

class ExportList;
class ExportRow;
class Workspace;

/// Every way to export from the window: the Export menu, and the context menus of charts and tables.
class ExportMenu : public ExportHost {
    Q_OBJECT

public:
    /// `workspace` gives that of the current tab, or null.
    ExportMenu(Services& services, const ViewRegistry& views, std::function<Workspace*()> workspace, ExportList& list,
               QWidget* window);

    QMenu* menu() const { return m_menu; }
    /// They need an open profile.
    const QList<QAction*>& actions() const { return m_actions; }

    void addActionsFor(QWidget& source, QMenu& menu) override;
    /// Shows the context menu of the chart or table that holds `widget`. Returns whether there is one.
    bool showMenuFor(QWidget* widget, QPoint globalPosition);

signals:
    void problemOccurred(const QString& message);

private:
    /// Titles with the suffix of their files.
    using Formats = QList<std::pair<QString, QString>>;
    using Starter = std::function<void(ExportRow&, const QString& suffix)>;

    QWidget* window() const { return static_cast<QWidget*>(parent()); }
    Session& session() const;
    void listCharts();
    /// The table that has the focus, or else the view's first. Null if it has none.
    QWidget* currentTable() const;

    /// Without a chart, of the whole view.
    PictureDialog::Maker posterMaker(QWidget* chart) const;
    void copyPicture(const PictureDialog::Maker& make, const PictureOptions& options);
    void exportPicture(QWidget* chart);
    /// Without a widget, the table of the view's analyser.
    void exportTable(QWidget* source, bool onlySelection);
    void exportReport();
    void copySummary();
    void exportTrace();
    void exportDatabase();
    void askForFile(const QString& title, const QString& subject, const Formats& formats, const Starter& start);

    Services& m_services;
    const ViewRegistry& m_views;
    std::function<Workspace*()> m_workspace;
    ExportList& m_list;
    QMenu* m_menu;
    QMenu* m_charts = nullptr;
    QAction* m_selection = nullptr;
    QList<QAction*> m_actions;
    PictureOptions m_pictureOptions{.scale = 2};
    QString m_pictureSuffix = "png";
    Job m_summaryJob;
};

} // namespace oplens
