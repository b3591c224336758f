#pragma once

#include "core/live/source.h"
#include "core/services/services.h"

namespace oplens {

/// A live source that is yet to be opened, on a worker.
struct LiveRequest {
    QString title;
    std::function<Result<std::shared_ptr<live::Source>>(Task&)> open;

    static LiveRequest toFollow(Services& services, const QString& path);
    static LiveRequest toReplay(Services& services, const QString& path);
};

/// A new name, to suggest for a recording.
QString defaultRecordingPath();

/// A path as someone typed it into a field, where no shell has expanded its ~.
QString typedPath(const QString& text);

} // namespace oplens
