#pragma once

#include "ui/views/timeline/scene.h"

#include <QAction>

namespace oplens {

/// A list of all tracks that narrows as the user types. Hidden tracks can be found too.
void showTrackFinder(QWidget* parent, const Scene& scene, const std::function<void(const QString& key)>& choose);

/// The keys of `actions`, and what the mouse does.
void showKeyHelp(QWidget* parent, const QList<QAction*>& actions);

void askForNote(QWidget* parent, const QString& note, const std::function<void(const QString&)>& accept);

} // namespace oplens
