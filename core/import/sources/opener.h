#pragma once

#include "core/config/settings.h"
#include "core/import/formats/runfinder.h"
#include "core/model/profile.h"

namespace oplens {

/// Goes from what a user typed to an open profile. Safe to use from any thread once its finder is filled.
class Opener {
public:
    RunFinder& finder() { return m_finder; }

    /// `place` is a path, an archive, `host:path` or a Run's location. The result is never empty.
    Result<std::vector<Run>> find(const QString& place, const Settings& settings, Task& task) const;

    /// Fails with a list of the runs if there are several.
    Result<Run> findOne(const QString& place, const Settings& settings, Task& task) const;

    /// Whether `place` is `host:path`, and no local file of that name.
    static bool isRemote(const QString& place);

    static LoadOptions loadOptions(const Settings& settings);
    static Result<ProfilePtr> open(Run run, const Settings& settings, Task& task);

private:
    Result<std::vector<Run>> findAll(const QString& place, const Settings& settings, Task& task) const;

    RunFinder m_finder;
};

} // namespace oplens
