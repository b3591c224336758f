#include "ui/shell/livemenu.h"

#include "core/analysis/time/steps.h"
#include "core/export/replaceable.h"
#include "core/live/recordings/recording.h"
#include "ui/kit/theme/theme.h"
#include "ui/shell/live/attachdialog.h"
#include "ui/shell/live/livebar.h"
#include "ui/shell/workspace.h"

#include <QFileDialog>

namespace oplens {
namespace {

Result<Interval> timeOfScope(const Profile& profile, const Request& request, Task& task)
{
    OPLENS_LET(rank, profile.rank(request.scope.ranks.front(), task));
    std::optional<Interval> time = request.scope.time;
    for (const Steps steps(*rank, request.settings); const Step& step : steps.all()) {
        if (request.scope.steps && request.scope.steps->contains(step.number))
            extend(time, step.time);
    }
    return time.value_or(Interval());
}

} // namespace

LiveMenu::LiveMenu(Services& services, std::function<Workspace*()> current, QWidget* window)
    : QMenu(tr("&Live"), window)
    , m_services(services)
    , m_current(std::move(current))
    , m_attach(addAction(oplens::icon("live"), tr("&Attach…"), Qt::CTRL | Qt::SHIFT | Qt::Key_A, this,
                         &LiveMenu::showAttachDialog))
{
    m_attach->setObjectName("attach");
    addAction(tr("&Replay a Recording…"), this, [this, window] {
        if (const QString path = QFileDialog::getOpenFileName(window, tr("Replay a recording"), recording());
            !path.isEmpty())
            emit watchRequested(LiveRequest::toReplay(m_services, path));
    });
    addAction(oplens::icon("play"), tr("D&emo"), this, [this] {
        emit watchRequested(LiveRequest::toReplay(m_services, ":/demo/Live demo.oplens"));
    })->setObjectName("liveDemo");
    addSeparator();
    m_savePart = addAction(tr("Sa&ve the Scope as a Recording…"), this, &LiveMenu::savePart);
    m_savePart->setObjectName("savePart");
    connect(this, &QMenu::aboutToShow, this, &LiveMenu::offerControls);
}

void LiveMenu::showAttachDialog()
{
    auto* dialog = new AttachDialog(m_services, parentWidget());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [this, dialog] { emit watchRequested(dialog->request()); });
    dialog->open();
}

void LiveMenu::offerControls()
{
    m_savePart->setEnabled(!recording().isEmpty() && !m_current()->session().scope().isWholeRun());
    const LiveBar* bar = m_current() ? m_current()->findChild<LiveBar*>() : nullptr;
    if (!bar)
        return;
    // Only while the menu is open, or their keys would reach tabs that are not shown.
    insertActions(m_savePart, bar->actions());
    connect(
        this, &QMenu::aboutToHide, bar,
        [this, bar] {
            for (QAction* action : bar->actions())
                removeAction(action);
        },
        static_cast<Qt::ConnectionType>(Qt::QueuedConnection | Qt::SingleShotConnection));
}

QString LiveMenu::recording() const
{
    const QString location = m_current() ? m_current()->session().profile()->run().location : QString();
    return live::isRecording(location) ? location : QString();
}

void LiveMenu::savePart()
{
    const Session& session = m_current()->session();
    const ProfilePtr profile = session.profile();
    const Request request = session.request(TableName());
    const QString target =
        QFileDialog::getSaveFileName(parentWidget(), tr("Save the scope as a recording"), defaultRecordingPath());
    if (target.isEmpty())
        return;
    m_saving.start(
        [&connections = m_services.connections, profile, request, target](Task& task) -> Status {
            OPLENS_TRY(checkReplaceable(target, profile->run()));
            OPLENS_LET(time, timeOfScope(*profile, request, task));
            return live::saveRecordingPart(connections, profile->run().location, time, target, task);
        },
        [this](const Status& status) {
            if (!status)
                emit problemOccurred(status.error().message);
        });
}

} // namespace oplens
