#include "ui/export/exportlist.h"

#include "ui/kit/theme/theme.h"
#include "ui/kit/widgets/controls.h"
#include "ui/kit/widgets/labels.h"
#include "ui/kit/widgets/layouts.h"

#include <QAction>
#include <QDesktopServices>
#include <QFileInfo>
#include <QProgressBar>
#include <QStyle>
#include <QUrl>

namespace oplens {

ExportRow::ExportRow(QString path, ProfilePtr profile)
    : m_path(std::move(path))
    , m_profile(std::move(profile))
    , m_text(makeParagraph(tr("Exporting %1…").arg(m_path)))
    , m_progress(new QProgressBar)
    , m_cancel(makeToolButton(tr("Cancel"), "link"))
    , m_afterwards(new QWidget)
{
    m_text->setObjectName("exportStatus");
    m_cancel->setObjectName("cancelExport");
    m_progress->setAccessibleName(tr("Progress of the export"));
    m_progress->setFixedWidth(180);
    m_progress->setTextVisible(false);
    QBoxLayout* buttons = makeRow({}, gutter);
    for (const auto& [title, target] : {std::pair(tr("Open"), m_path), {tr("Show folder"), QFileInfo(m_path).path()}}) {
        QToolButton* button = makeToolButton(title, "link");
        connect(button, &QToolButton::clicked, this,
                [url = QUrl::fromLocalFile(target)] { QDesktopServices::openUrl(url); });
        buttons->addWidget(button);
    }
    m_afterwards->setLayout(buttons);
    setProperty("role", "strip");
    setLayout(makeRow({{m_text, 1}, m_progress, m_cancel, m_afterwards}, gutter));
    layout()->setContentsMargins(gutter, 4, gutter, 4);
    m_afterwards->hide();

    connect(m_cancel, &QToolButton::clicked, this, [this] {
        m_builder.reset();
        m_job.cancel();
        deleteLater();
    });
    m_ticker.callOnTimeout(
        this, [this] { showProgressOf(m_builder ? m_builder->progress() : m_job.progress(), *m_progress); });
    m_ticker.start(50);
}

void ExportRow::write(FileWriter writer)
{
    m_job.start([path = m_path, profile = m_profile,
                 writer = std::move(writer)](Task& task) { return writeExport(path, profile->run(), writer, task); },
                std::bind_front(&ExportRow::showOutcome, this));
}

void ExportRow::writeReport(std::unique_ptr<Stage> stage, const ViewRegistry& views, const ReportChoices& choices)
{
    const AnalyserFactory& analysers = stage->session().services().analysers;
    m_builder = std::make_unique<ReportBuilder>(std::move(stage), views, choices, [this, &analysers](Report report) {
        write(std::bind_front(&Report::write, std::make_shared<const Report>(std::move(report)), std::cref(analysers)));
        QTimer::singleShot(0, this, [this] { m_builder.reset(); }); // It is the caller.
    });
}

void ExportRow::showOutcome(const Status& status)
{
    m_ticker.stop();
    m_progress->hide();
    m_cancel->hide();
    m_hasSucceeded = status.has_value();
    m_afterwards->setVisible(m_hasSucceeded);
    if (!status) {
        qWarning("%s", qUtf8Printable(status.error().message));
        m_text->setProperty("role", "problem");
        m_text->style()->polish(m_text);
    }
    m_text->setText(status ? (tr("Exported %1").arg(m_path) + '\n' + m_remark).trimmed()
                           : tr("Nothing was exported. %1").arg(status.error().message));
    auto* dismiss = new QAction(icon("close"), tr("Dismiss"), this);
    connect(dismiss, &QAction::triggered, this, &QObject::deleteLater);
    layout()->addWidget(makeToolButton(dismiss));
}

ExportList::ExportList()
{
    setLayout(makeColumn({}, 0));
}

ExportRow& ExportList::add(const QString& path, ProfilePtr profile)
{
    for (ExportRow* earlier : findChildren<ExportRow*>()) {
        if (earlier->hasSucceeded())
            delete earlier;
    }
    auto* row = new ExportRow(path, std::move(profile));
    layout()->addWidget(row);
    return *row;
}

bool ExportList::isBusy() const
{
    return std::ranges::any_of(findChildren<ExportRow*>(), &ExportRow::isRunning);
}

} // namespace oplens
