#pragma once

#include "app/exportcommands.h"
#include "core/export/excerpt.h"
#include "ui/export/stage.h"

namespace oplens {

/// That of --format, or else the suffix of the output.
QString formatNameOf(const TableOptions& options);
tl::unexpected<Error> unknownFormat(const TableOptions& options, const QString& known);

/// The profile and scope that a call of `export` or `report` names, and the file that it goes to.
struct ExportSource {
    QString path;
    QString output;
    Excerpt excerpt; ///< Its ranks are empty unless some were named.
    RankFacts facts; ///< Of its first rank.
    QJsonObject states; ///< Of the views, as in a SavedView.

    static Result<ExportSource> open(Services& services, const QString& path, const ExportCall& call,
                                     const TableOptions& options);

    /// Fails for several ranks, since a view shows one.
    Result<std::unique_ptr<Stage>> stage(Services& services) const;
    /// Shows the progress on a terminal. An interrupt leaves no file behind.
    Status write(const FileWriter& writer) const;
    /// Puts the profile's path before a complaint about missing data.
    Status named(const Status& status) const;
};

} // namespace oplens
