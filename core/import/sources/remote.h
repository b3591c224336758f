#pragma once

#include "core/import/formats/runfinder.h"

namespace oplens {

/// `host:path`, as scp takes it. The host may be `user@host` or a name from the user's ssh configuration.
struct RemotePlace {
    QString host;
    QString path;

    static std::optional<RemotePlace> parse(const QString& place);
    QString text() const { return host + ':' + path; }
};

/// Finds runs by content, as on this machine, from the first kilobytes of each remote file. A rank's files are copied
/// when it is first loaded.
Result<std::vector<Run>> findRemote(const RemotePlace& place, const RunFinder& finder, std::int64_t cacheBytes,
                                    Task& task);

} // namespace oplens
