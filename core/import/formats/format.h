#pragma once

#include "core/model/run.h"

namespace oplens {

/// Recognises one kind of profile. Finding runs must be quick: a run's ranks load later.
class Format {
public:
    struct Found {
        std::vector<Run> runs;
        /// The folder and all below it belong to these runs, so that no other format should look there.
        bool ownsFolder = false;
        std::vector<Error> unreadable;
        QStringList ownedFolders = {}; ///< The same for single folders in it.
    };

    virtual ~Format() = default;

    /// What it reads, for a message about input that nothing recognises.
    virtual QString description() const = 0;

    /// A file that the user named. Fails with MissingData if it is not of this format, with the reason if any.
    virtual Result<Run> findInFile(const QString& path) const = 0;

    /// `files` are the paths of the files directly in `folder`.
    virtual Result<Found> findInFolder(const QString& folder, const QStringList& files, Task& task) const = 0;
};

} // namespace oplens
