#include "ui/shell/live/livebar.h"

#include "core/base/sentences.h"
#include "core/base/units.h"
#include "core/live/jobs/agentattachment.h"
#include "core/live/jobs/dumps.h"
#include "core/live/recordings/replay.h"
#include "ui/kit/theme/theme.h"
#include "ui/kit/widgets/controls.h"
#include "ui/kit/widgets/labels.h"
#include "ui/kit/widgets/layouts.h"
#include "ui/shell/live/liverequest.h"
#include "ui/shell/live/stacksdialog.h"
#include "ui/shell/mainwindow.h"

#include <QAction>
#include <QComboBox>
#include <QFileDialog>
#include <QMouseEvent>
#include <QSlider>
#include <QStyle>

namespace oplens {
namespace {

constexpr int sliderPlaces = 1000;

/// A click goes straight to its place, as in a media player.
class PositionSlider final : public QSlider {
public:
    using QSlider::QSlider;

protected:
    void mousePressEvent(QMouseEvent* event) override
    {
        setSliderDown(true);
        mouseMoveEvent(event);
    }
    void mouseMoveEvent(QMouseEvent* event) override
    {
        if (isSliderDown())
            setSliderPosition(QStyle::sliderValueFromPosition(0, maximum(), event->pos().x(), width()));
    }
    void mouseReleaseEvent(QMouseEvent* /*event*/) override { setSliderDown(false); }
};

void relabel(QAction& action, const QString& text, const QString& iconName)
{
    if (action.text() != text) {
        action.setText(text);
        action.setIcon(icon(iconName));
    }
}

} // namespace

LiveBar::LiveBar(Session& session)
    : m_session(session)
    , m_live(*session.live())
    , m_attachment(dynamic_cast<live::Attachment*>(&m_live.source()))
    , m_replay(dynamic_cast<live::Replay*>(&m_live.source()))
    , m_badge(makeLabel({}, TextStyle::Heading))
    , m_text(m_replay ? makeLabel({}, TextStyle::Muted) : new ElidedLabel(TextStyle::Muted))
    , m_problems(makeParagraph({}, TextStyle::Problem))
    , m_pause(addControl("pause", Qt::Key_F6, &LiveBar::togglePause))
{
    m_badge->setObjectName("liveState");
    m_text->setObjectName("liveText");
    m_problems->setObjectName("liveProblems");
    if (m_attachment)
        m_record = addControl("record", Qt::Key_F7, &LiveBar::toggleRecording);
    if (const auto* agents = dynamic_cast<live::AgentAttachment*>(m_attachment)) {
        if (agents->isWatching()) {
            m_sample = addControl("sample", Qt::Key_F4, &LiveBar::takeSample);
            relabel(*m_sample, tr("Profile &Now"), "timeline");
        }
        relabel(*addControl("stacks", Qt::Key_F9, &LiveBar::showStacks), tr("Stac&ks"), "flame");
        m_dumpActions = {addControl("flightRecord", Qt::SHIFT | Qt::Key_F9, &LiveBar::takeFlightRecord),
                         addControl("memorySnapshot", Qt::CTRL | Qt::Key_F9, &LiveBar::takeMemorySnapshot)};
        relabel(*m_dumpActions[0], tr("&Flight Record"), "hangs");
        relabel(*m_dumpActions[1], tr("Memory &Snapshot"), "memory");
    }
    if (!m_replay) {
        m_detach = addControl("detach", Qt::Key_F8, &LiveBar::detach);
        relabel(*m_detach, m_attachment ? tr("&Detach") : tr("&Stop Following"), "detach");
    }

    // So many buttons would leave the text no room.
    const bool isTextBelow = !m_dumpActions.isEmpty();
    QBoxLayout* row = makeRow({m_badge, isTextBelow ? LayoutItem() : LayoutItem(m_text, m_replay ? 0 : 1)}, gutter);
    if (m_replay)
        row->addLayout(buildReplayControls(), 1);
    for (QAction* action : actions()) {
        QToolButton* button = makeToolButton(action);
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        row->addWidget(button);
    }
    row->setContentsMargins(8, 0, 0, 0);
    m_problems->setContentsMargins(8, 0, 0, 4);
    QBoxLayout* lines = makeColumn({row, m_problems}, 2);
    if (isTextBelow) {
        QBoxLayout* below = makeRow({m_text});
        below->setContentsMargins(m_problems->contentsMargins());
        lines->insertLayout(1, below);
    }
    setLayout(makeColumn({makeCard(lines, 4)}));
    connect(&m_live, &LiveUpdater::statusChanged, this, &LiveBar::showStatus);
    showStatus();
}

QAction* LiveBar::addControl(const QString& name, const QKeySequence& keys, void (LiveBar::*act)())
{
    QAction* action = addAction(QString(), keys, this, act);
    action->setObjectName(name);
    return action;
}

QLayout* LiveBar::buildReplayControls()
{
    m_text->setMinimumWidth(fontMetrics().horizontalAdvance("000.0 s of 000.0 s"));
    m_position = new PositionSlider(Qt::Horizontal);
    m_position->setObjectName("replayPosition");
    m_position->setAccessibleName(tr("Position"));
    m_position->setRange(0, sliderPlaces);
    m_position->setSingleStep(sliderPlaces / 100);
    m_position->setPageStep(sliderPlaces / 10);
    connect(m_position, &QSlider::actionTriggered, this, [this] {
        const int place = m_position->sliderPosition();
        m_replay->seek(place == sliderPlaces ? m_replay->length() : m_replay->length() / sliderPlaces * place);
    });

    auto* speed = new QComboBox;
    speed->setObjectName("replaySpeed");
    speed->setAccessibleName(tr("Speed"));
    for (const double factor : {0.01, 0.1, 0.5, 1.0, 2.0, 10.0, 100.0})
        speed->addItem(QString("%L1×").arg(factor), factor);
    speed->setCurrentIndex(speed->findData(1.0));
    connect(speed, &QComboBox::activated, this, [this, speed] { m_replay->setSpeed(speed->currentData().toDouble()); });
    return makeRow({{m_position, 1}, speed}, gutter);
}

void LiveBar::togglePause()
{
    if (m_replay)
        m_replay->setPlaying(!m_replay->isPlaying());
    else
        m_live.setPaused(!m_live.isPaused());
    showStatus();
}

void LiveBar::toggleRecording()
{
    QString path;
    if (m_live.status().recordings.isEmpty()) {
        path = QFileDialog::getSaveFileName(this, tr("Record from now on"), defaultRecordingPath());
        if (path.isEmpty())
            return;
    }
    if (const Status status = m_attachment->record(path); !status)
        emit m_session.problemOccurred(status.error().message);
}

void LiveBar::takeSample()
{
    dynamic_cast<live::AgentAttachment&>(*m_attachment).takeSample();
}

void LiveBar::showStacks()
{
    (new StacksDialog(dynamic_cast<live::AgentAttachment&>(*m_attachment).job(), this))->show();
}

void LiveBar::takeFlightRecord()
{
    takeDumps(live::DumpKind::FlightRecord);
}

void LiveBar::takeMemorySnapshot()
{
    takeDumps(live::DumpKind::MemorySnapshot);
}

void LiveBar::takeDumps(live::DumpKind kind)
{
    m_dumping.start(
        [job = dynamic_cast<live::AgentAttachment&>(*m_attachment).job(), kind](Task& task) {
            const QString folder = live::newDumpFolder(kind);
            return live::takeDumps(job, kind, folder, task).map([&folder](const QStringList& remarks) {
                return std::pair(folder, remarks.join('\n'));
            });
        },
        [this](const Result<std::pair<QString, QString>>& taken) {
            showStatus();
            if (auto* main = qobject_cast<MainWindow*>(window()); main && taken)
                main->open(taken->first);
            // Without remarks, this clears those of the last dump.
            emit m_session.problemOccurred(taken ? taken->second : QString(taken.error().message));
        });
    showStatus();
}

void LiveBar::detach()
{
    m_live.source().detach();
}

void LiveBar::showStatus()
{
    const live::SourceStatus& status = m_live.status();
    const bool hasEnded = status.phase == live::SourceStatus::Ended;
    const bool isPaused = m_replay ? !m_replay->isPlaying() : m_live.isPaused();
    m_badge->setText(m_replay                                      ? tr("Replay")
                     : isPaused                                    ? tr("Paused")
                     : hasEnded                                    ? tr("Ended")
                     : status.phase == live::SourceStatus::Waiting ? tr("Waiting")
                                                                   : tr("Live"));
    relabel(*m_pause, !isPaused ? tr("&Pause") : m_replay ? tr("&Play") : tr("Resu&me"), isPaused ? "play" : "pause");
    m_pause->setEnabled(m_replay || isPaused || !hasEnded);

    QStringList problems;
    for (const Error& problem : status.problems)
        problems << problem.message;
    m_problems->setText(problems.mid(std::max<qsizetype>(problems.size() - 3, 0)).join('\n'));
    m_problems->setVisible(!problems.isEmpty());

    if (m_replay) {
        const Nanos position = m_replay->position();
        const Nanos length = std::max<Nanos>(m_replay->length(), 1);
        m_text->setText(tr("%1 of %2").arg(formatDuration(position), formatDuration(length)));
        if (!m_position->isSliderDown())
            m_position->setValue(qRound(sliderPlaces * static_cast<double>(position) / static_cast<double>(length)));
        return;
    }
    for (QAction* action : m_dumpActions)
        action->setEnabled(!m_dumping.isRunning());
    m_text->setText(m_dumping.isRunning() ? tr("Asking each rank for its dump…")
                    : status.recordings.isEmpty()
                        ? status.text
                        : sentencesOf({status.text, tr("Recording to %1.").arg(status.recordings.join(", "))}));
    m_detach->setEnabled(!hasEnded);
    if (m_sample)
        m_sample->setEnabled(!hasEnded);
    if (m_record) {
        relabel(*m_record, status.recordings.isEmpty() ? tr("Re&cord…") : tr("Stop Re&cording"),
                status.recordings.isEmpty() ? "record" : "stop");
        m_record->setEnabled(!hasEnded);
    }
}

} // namespace oplens
