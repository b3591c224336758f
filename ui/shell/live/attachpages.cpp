#include "ui/shell/live/attachpages.h"

#include "core/base/units.h"
#include "core/live/platform.h"
#include "ui/kit/theme/theme.h"
#include "ui/kit/widgets/controls.h"
#include "ui/kit/widgets/labels.h"
#include "ui/kit/widgets/layouts.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QSpinBox>

namespace oplens {
namespace {

QPushButton* plainButton(const QString& text)
{
    auto* button = new QPushButton(text);
    button->setAutoDefault(false);
    return button;
}

QString describeJob(const live::AgentJob& job)
{
    const std::vector<agent::Greeting> workers = job.workers();
    QStringList parts;
    for (const agent::Greeting& process : workers) {
        parts << (process.rank ? AgentPage::tr("rank %1: pid %2").arg(*process.rank).arg(process.pid)
                               : AgentPage::tr("pid %1").arg(process.pid));
    }
    parts.prepend(job.lacksAgent              ? AgentPage::tr("started without Oplens")
                  : workers.front().isBusy    ? AgentPage::tr("another viewer is capturing it")
                  : workers.front().steps > 0 ? AgentPage::tr("at step %1").arg(formatCount(workers.front().steps))
                                              : AgentPage::tr("no steps so far"));
    return job.processes.front().command.simplified() + '\n' + parts.join("  ·  ");
}

} // namespace

AgentPage::AgentPage(Services& services)
    : m_services(services)
    , m_host(new QLineEdit)
    , m_list(new QListWidget)
    , m_message(makeParagraph({}, TextStyle::Muted))
    , m_mode(new QComboBox)
    , m_size(new QSpinBox)
    , m_unit(new QComboBox)
    , m_shapes(new QCheckBox(tr("S&hapes")))
    , m_memory(new QCheckBox(tr("M&emory")))
    , m_stacks(new QCheckBox(tr("Python &stacks")))
{
    m_host->setObjectName("host");
    m_host->setPlaceholderText(tr("This one, or a name that ssh knows"));
    QPushButton* look = plainButton(tr("&List jobs"));
    look->setObjectName("listJobs");
    m_list->setObjectName("jobs");
    m_list->setAccessibleName(tr("Running jobs"));
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_message->setObjectName("jobsMessage");
    m_mode->setObjectName("captureMode");
    m_mode->addItems({tr("Watch, with samples of"), tr("Continuous windows of"), tr("One capture of")});
    m_size->setObjectName("captureSize");
    m_size->setAccessibleName(tr("Length of a window"));
    m_size->setRange(1, 100'000);
    m_size->setValue(live::CaptureOptions().steps);
    m_unit->setAccessibleName(tr("Unit of the length"));
    m_unit->addItems({tr("steps"), tr("seconds")});
    m_shapes->setObjectName("shapes");
    setLayout(makeColumn(
        {makeParagraph(tr("Start a job with \"oplens run -- python train.py\". Attaching then shows the times of its "
                          "last million steps. With Python 3.14 or later, you can attach to any job of yours on this "
                          "machine. Watching slows it by less than 2 %."),
                       TextStyle::Muted),
         makeRow({labelFor(tr("&Machine"), m_host), {m_host, 1}, look}),
         {makeCard(makeColumn({{m_list, 1}, m_message}), 6), 1},
         makeRow({labelFor(tr("&Capture"), m_mode), m_mode, m_size, m_unit, {}, m_shapes, m_memory, m_stacks})},
        gutter));

    connect(look, &QPushButton::clicked, this, [this] {
        m_listedHost = m_host->text().trimmed();
        showJobs({});
        m_message->setText(tr("Looking for jobs…"));
        lookForJobs();
    });
    // While a name is being typed, Enter lists its jobs.
    connect(m_host, &QLineEdit::returnPressed, look, &QPushButton::click);
    connect(m_host, &QLineEdit::textEdited, this, &AttachPage::changed);
    connect(m_list, &QListWidget::currentRowChanged, this, &AttachPage::changed);
    connect(m_list, &QListWidget::itemDoubleClicked, this, &AttachPage::confirmed);
    connect(&m_ticker, &QTimer::timeout, this, [this] {
        if (m_listedHost.isEmpty() && !m_job.isRunning()) // Each look at another machine is a login.
            lookForJobs();
    });
    m_ticker.start(1000);
    lookForJobs();
}

void AgentPage::lookForJobs()
{
    m_job.start(std::bind_front(live::findAgentJobs, m_listedHost), std::bind_front(&AgentPage::showJobs, this));
}

void AgentPage::showJobs(Result<std::vector<live::AgentJob>> jobs)
{
    const qint64 chosen = m_list->currentRow() < 0 ? 0 : m_jobs[static_cast<std::size_t>(m_list->currentRow())].id();
    m_jobs = jobs.value_or(std::vector<live::AgentJob>());
    const QSignalBlocker blocker(m_list);
    while (m_list->count() > std::ssize(m_jobs))
        delete m_list->takeItem(m_list->count() - 1);
    for (int row = 0; const live::AgentJob& job : m_jobs) {
        QListWidgetItem* item =
            row < m_list->count() ? m_list->item(row) : new QListWidgetItem(icon("live"), {}, m_list);
        item->setText(describeJob(job));
        item->setToolTip(plainToolTip(item->text()));
        if (job.id() == chosen || m_list->currentRow() < 0)
            m_list->setCurrentRow(row);
        ++row;
    }
    m_message->setText(!jobs ? jobs.error().message
                             : tr("No PyTorch job was found. A job appears here once it has imported torch."));
    m_message->setVisible(m_jobs.empty());
    m_list->setVisible(!m_jobs.empty());
    emit changed();
}

bool AgentPage::isComplete() const
{
    return m_list->currentRow() >= 0 && m_host->text().trimmed() == m_listedHost;
}

LiveRequest AgentPage::request(const live::AttachOptions& options) const
{
    const live::AgentJob& job = m_jobs[static_cast<std::size_t>(m_list->currentRow())];
    const live::CaptureOptions capture{static_cast<live::CaptureOptions::Mode>(m_mode->currentIndex()),
                                       m_size->value(),
                                       m_unit->currentIndex() == 1 ? m_size->value() : 0.0,
                                       m_shapes->isChecked(),
                                       m_memory->isChecked(),
                                       m_stacks->isChecked()};
    return {job.processes.front().command, [&connections = m_services.connections, options, capture, host = job.host,
                                            pid = job.workers().front().pid](Task& task) {
                return live::awaitAgentJob(host, pid, task).and_then([&](const live::AgentJob& now) {
                    return live::attachToAgents(connections, options, now, capture, task);
                });
            }};
}

ArmNnPage::ArmNnPage(Services& services)
    : m_services(services)
    , m_period(new QSpinBox)
    , m_counters(new QLineEdit)
    , m_timeline(new QComboBox)
{
    m_period->setRange(0, 3'600'000);
    m_period->setSingleStep(10);
    m_period->setValue(static_cast<int>(live::ArmNnOptions().samplingPeriod.count()));
    m_period->setSuffix(tr(" ms"));
    m_period->setSpecialValueText(tr("Never"));
    m_counters->setPlaceholderText(tr("All, or parts of their names separated by commas"));
    m_timeline->addItems({tr("As the job has set it"), tr("Turn it on"), tr("Turn it off")});
    auto* form = new QFormLayout;
    form->addRow(tr("&Sample counters every"), m_period);
    form->addRow(tr("&Counters"), m_counters);
    form->addRow(tr("&Timeline"), m_timeline);
    setLayout(makeColumn(
        {makeParagraph(
             tr("Listen first, and then start the job: Arm NN connects only once, as its runtime is created. The job "
                "needs m_EnableProfiling in its profiling options, and m_TimelineEnabled for inferences and layers. "
                "It goes on running when you detach or quit."),
             TextStyle::Muted),
         form,
         {}},
        gutter));
}

LiveRequest ArmNnPage::request(const live::AttachOptions& options) const
{
    const live::ArmNnOptions armNn{std::chrono::milliseconds(m_period->value()),
                                   m_counters->text().trimmed().split(',', Qt::SkipEmptyParts),
                                   static_cast<live::ArmNnOptions::Timeline>(m_timeline->currentIndex()),
                                   m_services.config.effective().text("live.armnn_users") == "any"};
    return {tr("Arm NN"), [&connections = m_services.connections, options, armNn](Task&) {
                return live::listenForArmNn(connections, options, armNn);
            }};
}

FollowPage::FollowPage(Services& services)
    : m_services(services)
    , m_path(new QLineEdit)
{
    m_path->setObjectName("followPath");
    m_path->setPlaceholderText(tr("A folder or a trace. It need not exist yet."));
    QPushButton* folder = plainButton(tr("Folder…"));
    QPushButton* file = plainButton(tr("File…"));
    setLayout(makeColumn(
        {makeParagraph(tr("This works for any framework, and is the way to watch MindSpore. New steps and ranks appear "
                          "as the job writes them. In a folder, a file is read once it is complete."),
                       TextStyle::Muted),
         makeRow({labelFor(tr("&Path"), m_path), {m_path, 1}, folder, file}),
         {}},
        gutter));
    const auto take = [this](const QString& path) { m_path->setText(path.isEmpty() ? m_path->text() : path); };
    connect(folder, &QPushButton::clicked, this,
            [this, take] { take(QFileDialog::getExistingDirectory(this, tr("Follow a folder"))); });
    connect(file, &QPushButton::clicked, this,
            [this, take] { take(QFileDialog::getOpenFileName(this, tr("Follow a trace"))); });
    connect(m_path, &QLineEdit::textChanged, this, &AttachPage::changed);
}

bool FollowPage::isComplete() const
{
    return !typedPath(m_path->text()).isEmpty();
}

LiveRequest FollowPage::request(const live::AttachOptions& /*options*/) const
{
    return LiveRequest::toFollow(m_services, typedPath(m_path->text()));
}

} // namespace oplens
