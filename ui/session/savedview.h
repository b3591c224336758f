#pragma once

#include "core/config/configmanager.h"
#include "core/model/scope.h"

namespace oplens {

/// Where someone was in a profile: the scope, the page, and each page's zoom, pins and notes.
struct SavedView {
    static constexpr auto suffix = ".oplens-view";

    QString profile; ///< A Run's location. In a file, a local one is relative to that file.
    QString view;
    Scope scope;
    QJsonObject states; ///< By the view's id.

    /// By content.
    static bool isSavedView(const QString& path);
    static Result<SavedView> read(const QString& path);
    Status write(const QString& path) const;

    /// The view in which a profile was last closed; a default one if there is none.
    static SavedView lastOf(const QString& profile, const ConfigManager& config);
    /// `earlier` are the states that this window last read or stored. Only its own changes to the marks are applied, so
    /// those of another window on the same profile stay.
    Status rememberAsLast(const ConfigManager& config, const QJsonObject& earlier) const;
};

/// A line for each of the timeline's marks in these states, with its time on the ruler and its whole note.
QStringList describeMarks(const QJsonObject& states, Nanos rankOrigin);

/// Times are written as text, because many JSON tools round large numbers.
QJsonValue toJson(std::optional<Interval> time);
std::optional<Interval> intervalFromJson(const QJsonValue& json);

} // namespace oplens
