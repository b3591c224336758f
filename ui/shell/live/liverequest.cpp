#include "ui/shell/live/liverequest.h"

#include "core/live/follower.h"
#include "core/live/recordings/replay.h"

#include <QDir>

namespace oplens {

LiveRequest LiveRequest::toFollow(Services& services, const QString& path)
{
    return {path, [&services, path](Task&) {
                return std::make_shared<live::Follower>(services.opener, services.config.effective(), path);
            }};
}

LiveRequest LiveRequest::toReplay(Services& services, const QString& path)
{
    return {path, [&services, path](Task& task) {
                return live::Replay::open(services.connections, path,
                                          services.config.effective().integer("live.history_events"), task);
            }};
}

QString defaultRecordingPath()
{
    return QDir::current().filePath(QDateTime::currentDateTime().toString("'job-'yyyyMMdd-HHmmss'.oplens'"));
}

QString typedPath(const QString& text)
{
    const QString path = text.trimmed();
    return path.startsWith("~/") ? QDir::homePath() + path.mid(1) : path;
}

} // namespace oplens
