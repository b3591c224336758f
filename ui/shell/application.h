#pragma once

#include "core/services/services.h"

namespace oplens {

/// The embedded demo, wherever a path is expected.
inline const QString demoPlace = ":/demo/Simulated GPU job";
inline const QString fixedDemoPlace = ":/demo/Simulated GPU job, fixed";
inline const QString cpuDemoPlace = ":/demo/Demo.pt.trace.json.gz";

bool hasDisplay();

/// Call it before createApplication(), for a command that draws views and must not depend on a display.
void doWithoutDisplay();

/// `argc` must outlive the application.
std::unique_ptr<QCoreApplication> createApplication(int& argc, char** argv);

/// Shows the main window with a tab for each place, and returns when it is closed.
void runWindow(Services& services, const QStringList& places);

} // namespace oplens
