#pragma once

#include "core/analysis/engine/analyserfactory.h"
#include "core/config/configmanager.h"
#include "core/import/sources/opener.h"
#include "core/live/connections/connectionfactory.h"

namespace oplens {

/// The parts that the program builds once, and hands down to its commands and its window.
struct Services {
    ConfigManager config;
    live::ProfilingConnectionFactory connections;
    Opener opener;
    CustomParserAdapterRegistry adapters;
    AnalyserFactory analysers{adapters};

    explicit Services(const QString& configFolder = ConfigManager::defaultFolder());

    Settings settingsOf(const Run& run) const { return config.effective(run.location, run.recordedSettings); }
};

} // namespace oplens
