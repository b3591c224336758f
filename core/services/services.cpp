#include "core/services/services.h"

#include "core/analysis/advice/advice.h"
#include "core/analysis/cluster/cluster.h"
#include "core/analysis/compare/stepsums.h"
#include "core/analysis/digest/digestformat.h"
#include "core/analysis/layers/layers.h"
#include "core/analysis/replay/whatif.h"
#include "core/analysis/serving/serving.h"
#include "core/live/recordings/recordingformat.h"

namespace oplens {

Services::Services(const QString& configFolder)
    : config(configFolder)
{
    registerFormats(opener.finder());
    opener.finder().add(std::make_unique<live::RecordingFormat>(connections));
    opener.finder().add(std::make_unique<digest::DigestFormat>());
    registerCustomParserAdapters(adapters);
    registerAnalysers(analysers);
    addLayers(analysers);
    addServing(analysers);
    registerClusterAnalysers(analysers);
    registerReplayAnalysers(analysers);
    registerCompareAnalysers(analysers);
    registerAdvice(analysers);
}

} // namespace oplens
