#include "core/services/services.h"

namespace oplens {

Services::Services(const QString& configFolder)
    : config(configFolder)
{
    registerFormats(opener.finder());
    registerAnalysers(analysers);
}

} // namespace oplens
