#include "ui/shell/exportmenu.h"

#include "core/export/databasewriter.h"
#include "core/export/tablewriter.h"
#include "core/export/tracewriter.h"
#include "ui/export/exportlist.h"
#include "ui/export/filedialog.h"
#include "ui/export/markdown.h"
#include "ui/export/sectionsdialog.h"
#include "ui/export/svg.h"
#include "ui/kit/theme/theme.h"
#include "ui/kit/widgets/controls.h"
#include "ui/kit/widgets/labels.h"
#include "ui/shell/workspace.h"
#include "ui/views/overview/summarytext.h"
#include "ui/views/whatif/offer.h"

#include <QApplication>
#include <QBuffer>
#include <QClipboard>
#include <QMenu>
#include <QMimeData>

namespace oplens {
namespace {

Excerpt excerptOf(const Session& session)
{
    return {session.profile(), session.scope(), session.settings()};
}

bool hasSelection(const QWidget* table)
{
    const auto* tabular = dynamic_cast<const Tabular*>(table);
    return tabular && !tabular->selectedRows().empty();
}

/// Those that are selected if there are several, or else the first.
QString markdownOfRows(const Tabular& table)
{
    constexpr std::size_t mostRows = 20;
    ShownTable shown = table.shownTable();
    if (std::vector<std::uint32_t> selected = table.selectedRows(); selected.size() > 1) {
        shown.rows = std::move(selected);
        shown.depths.clear();
    }
    return shown.table ? markdownOf({shown, mostRows}) : QString();
}

} // namespace

ExportMenu::ExportMenu(Services& services, const ViewRegistry& views, std::function<Workspace*()> workspace,
                       ExportList& list, QWidget* window)
    : ExportHost(window)
    , m_services(services)
    , m_views(views)
    , m_workspace(std::move(workspace))
    , m_list(list)
    , m_menu(new QMenu(tr("&Export"), window))
{
    const auto add = [this](const char* name, const QString& text, const QKeySequence& key, auto act) {
        QAction* action = m_actions.emplace_back(m_menu->addAction(text, key, this, act));
        action->setObjectName(name);
        return action;
    };
    m_menu->setIcon(icon("export"));
    m_menu->setObjectName("exportMenu");
    add("exportView", tr("&View as Picture…"), Qt::CTRL | Qt::Key_E, [this] { exportPicture(nullptr); });
    add("copyView", tr("&Copy View as Picture"), Qt::CTRL | Qt::SHIFT | Qt::Key_C,
        [this] { copyPicture(posterMaker(nullptr), {.scale = 2}); });
    m_charts = m_menu->addMenu(tr("&One Chart"));
    m_menu->addSeparator();
    add("exportTable", tr("&Table…"), Qt::CTRL | Qt::SHIFT | Qt::Key_E, [this] { exportTable(currentTable(), false); });
    m_selection = add("exportSelection", tr("&Selected Rows…"), {}, [this] { exportTable(currentTable(), true); });
    m_menu->addSeparator();
    add("copySummary", tr("Copy Su&mmary"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, [this] { copySummary(); });
    add("exportReport", tr("&Report…"), Qt::CTRL | Qt::SHIFT | Qt::Key_R, [this] { exportReport(); });
    m_menu->addSeparator();
    add("exportTrace", tr("Scope as Trace &File…"), {}, [this] { exportTrace(); });
    add("exportDatabase", tr("Scope as SQLite &Database…"), {}, [this] { exportDatabase(); });
    m_actions << m_menu->menuAction();
    connect(m_menu, &QMenu::aboutToShow, this, [this] {
        listCharts();
        m_selection->setEnabled(hasSelection(currentTable()));
    });
}

Session& ExportMenu::session() const
{
    return m_workspace()->session();
}

void ExportMenu::listCharts()
{
    m_charts->clear();
    for (const Part& part : m_workspace()->currentView().content().parts) {
        if (part.as<const Picture*>())
            m_charts->addAction(withoutMnemonics(elidedName(m_charts->fontMetrics(), printable(part.title), 360)) + "…",
                                part.widget, [this, chart = part.widget] { exportPicture(chart); });
    }
    m_charts->setEnabled(!m_charts->isEmpty());
}

QWidget* ExportMenu::currentTable() const
{
    QWidget* first = nullptr;
    for (const Part& part : m_workspace()->currentView().content().parts) {
        if (part.as<ShownTable>() && (window()->focusWidget() == part.widget || (!first && !part.isAside)))
            first = part.widget;
    }
    return first;
}

void ExportMenu::addActionsFor(QWidget& source, QMenu& menu)
{
    if (!m_workspace() || !m_workspace()->currentView().isAncestorOf(&source))
        return;
    menu.addSeparator();
    if (const auto* table = dynamic_cast<Tabular*>(&source); table && m_workspace()->lists("what_if"))
        offerWhatIf(menu, *table, session());
    if (dynamic_cast<Picture*>(&source)) {
        menu.addAction(tr("Copy as &Picture"), &source,
                       [this, &source] { copyPicture(posterMaker(&source), {.scale = 2}); });
        menu.addAction(icon("export"), tr("&Export Picture…"), &source, [this, &source] { exportPicture(&source); });
    }
    if (const auto* table = dynamic_cast<Tabular*>(&source)) {
        menu.addAction(tr("Copy as &Markdown"), &source,
                       [table] { QGuiApplication::clipboard()->setText(markdownOfRows(*table)); });
        menu.addAction(icon("export"), tr("Export &Table…"), &source, [this, &source] { exportTable(&source, false); });
        menu.addAction(tr("Export Selected Ro&ws…"), &source, [this, &source] { exportTable(&source, true); })
            ->setEnabled(hasSelection(&source));
    }
    menu.addSeparator();
}

bool ExportMenu::showMenuFor(QWidget* widget, QPoint globalPosition)
{
    while (widget && !dynamic_cast<Picture*>(widget) && !dynamic_cast<Tabular*>(widget))
        widget = widget->parentWidget();
    if (!widget)
        return false;
    auto* menu = new QMenu(widget);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    addActionsFor(*widget, *menu);
    menu->popup(globalPosition);
    return true;
}

PictureDialog::Maker ExportMenu::posterMaker(QWidget* chart) const
{
    return [&session = session(), view = QPointer(&m_workspace()->currentView()),
            title = m_workspace()->currentType().title, chart](const PictureOptions& options) -> Result<Poster> {
        if (!view)
            return fail(ErrorCode::Cancelled, tr("The view was closed."));
        return Poster::of(view->content(), title, session, options, chart);
    };
}

void ExportMenu::copyPicture(const PictureDialog::Maker& make, const PictureOptions& options)
{
    const auto poster = make(options);
    const auto image = poster.and_then(&Poster::image);
    if (!image)
        return emit problemOccurred(image.error().message);
    auto* data = new QMimeData;
    // Given an image, Qt on Wayland would answer a request for the SVG with a bitmap.
    if (QBuffer png; QGuiApplication::platformName().startsWith("wayland") && image->save(&png, "PNG"))
        data->setData("image/png", png.data());
    else
        data->setImageData(*image);
    data->setData("image/svg+xml", svgOf(poster->drawing, poster->title).toUtf8());
    QGuiApplication::clipboard()->setMimeData(data);
}

void ExportMenu::exportPicture(QWidget* chart)
{
    const PictureDialog::Maker make = posterMaker(chart);
    if (const auto poster = make({}); !poster)
        return emit problemOccurred(poster.error().message);
    auto* dialog = new PictureDialog(make, m_pictureOptions, m_pictureSuffix, &m_workspace()->currentView());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &PictureDialog::copyRequested, this,
            [this, dialog, make] { copyPicture(make, dialog->options()); });
    connect(dialog, &QDialog::accepted, this, [this, dialog, make] {
        m_pictureOptions = dialog->options();
        m_pictureSuffix = dialog->suffix();
        const auto poster = make(m_pictureOptions);
        if (!poster)
            return emit problemOccurred(poster.error().message);
        Formats formats{{tr("PNG picture"), "png"}, {tr("SVG drawing"), "svg"}, {tr("PDF document"), "pdf"}};
        std::ranges::stable_partition(formats, [this](const auto& format) { return format.second == m_pictureSuffix; });
        askForFile(tr("Export the picture"), poster->title, formats,
                   [poster = *poster](ExportRow& row, const QString& suffix) {
                       row.write(std::bind_front(&Poster::write, poster, *pictureFormatOf(suffix)));
                   });
    });
    dialog->open();
}

void ExportMenu::exportTable(QWidget* source, bool onlySelection)
{
    const ViewType& type = m_workspace()->currentType();
    Request request = requestOf(type, session(), m_workspace()->currentView().content().currentIds());
    std::shared_ptr<Answer> shown;
    if (const auto* tabular = dynamic_cast<Tabular*>(source)) {
        ShownTable table = tabular->shownTable();
        request.type = table.analyser.isEmpty() ? request.type : table.analyser;
        shown = std::make_shared<Answer>(Answer{table.table,
                                                {onlySelection ? tabular->selectedRows() : std::move(table.rows)},
                                                session().facts().warnings});
        shown->selection.matchCount = shown->selection.rows.size();
    }
    const auto write = [&analysers = m_services.analysers, profile = session().profile(), request,
                        shown](TableFormat format, QIODevice& device, Task& task) -> Status {
        if (shown)
            return writeTable(device, format, request.type, *shown, task);
        OPLENS_LET(answer, analysers.run(*profile, request, task));
        return writeTable(device, format, request.type, answer, task);
    };
    askForFile(
        onlySelection ? tr("Export the selected rows") : tr("Export the table"), request.type,
        {{tr("Comma-separated values"), "csv"}, {tr("Excel workbook"), "xlsx"}, {"JSON", "json"}, {"Markdown", "md"}},
        [write](ExportRow& row, const QString& suffix) { row.write(std::bind_front(write, *tableFormatOf(suffix))); });
}

void ExportMenu::exportReport()
{
    auto* sections = new SectionsDialog(m_views, session(), window());
    connect(sections, &SectionsDialog::chosen, this, [this](const QStringList& ids) {
        askForFile(tr("Export a report"), tr("report"),
                   {{tr("Web page"), "html"},
                    {tr("PDF document"), "pdf"},
                    {tr("Markdown"), "md"},
                    {tr("Excel workbook"), "xlsx"}},
                   [this, ids, excerpt = excerptOf(session()), facts = session().facts(),
                    states = m_workspace()->savedView().states](ExportRow& row, const QString& suffix) {
                       row.writeReport(
                           std::make_unique<Stage>(m_services, excerpt.profile, facts, excerpt.scope, states), m_views,
                           {.format = *reportFormatOf(suffix), .views = ids});
                   });
    });
    sections->open();
}

void ExportMenu::copySummary()
{
    askForSummaryText(session(), m_workspace()->remarks(), m_summaryJob, [this](const Result<QString>& text) {
        if (text)
            QGuiApplication::clipboard()->setText(*text);
        else
            emit problemOccurred(text.error().message);
    });
}

void ExportMenu::exportTrace()
{
    askForFile(tr("Export the scope as a trace"), tr("excerpt"),
               {{tr("Trace Event JSON"), "json"}, {tr("Compressed Trace Event JSON"), "json.gz"}},
               [excerpt = excerptOf(session()), lost = session().facts().leftOutOfTrace](ExportRow& row,
                                                                                         const QString& suffix) {
                   row.setRemark(lost);
                   row.write([excerpt, suffix](QIODevice& device, Task& task) {
                       return writeTrace(device, excerpt, suffix == "json" ? Packing::None : Packing::Gzip, task);
                   });
               });
}

void ExportMenu::exportDatabase()
{
    askForFile(tr("Export the scope as a database"), {},
               {{tr("SQLite database"), "sqlite"}, {tr("SQLite database"), "db"}},
               [&analysers = m_services.analysers, excerpt = excerptOf(session())](ExportRow& row, const QString&) {
                   row.write([&analysers, excerpt](QIODevice& device, Task& task) {
                       return writeDatabase(device, excerpt, analysers, task);
                   });
               });
}

void ExportMenu::askForFile(const QString& title, const QString& subject, const Formats& formats, const Starter& start)
{
    const ProfilePtr profile = session().profile();
    auto* dialog = new ExportFileDialog(m_services.config, profile->run().name + ' ' + subject, formats, window());
    dialog->setWindowTitle(title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &ExportFileDialog::chosen, this,
            [this, profile, start](const QString& path, const QString& suffix) {
                start(m_list.add(path, profile), suffix);
            });
    dialog->open();
}

} // namespace oplens
