#include "core/import/formats/armnn/report/reportformat.h"
#include "core/import/formats/database/databaseformat.h"
#include "core/import/formats/flightrecorder/dumpformat.h"
#include "core/import/formats/mindspore/ascend/ascendformat.h"
#include "core/import/formats/mindspore/flatformat.h"
#include "core/import/formats/nsight/nsightformat.h"
#include "core/import/formats/perfetto/perfettoformat.h"
#include "core/import/formats/rocpd/rocpdformat.h"
#include "core/import/formats/rpd/rpdformat.h"
#include "core/import/formats/runfinder.h"
#include "core/import/formats/snapshot/snapshotformat.h"
#include "core/import/formats/traceevent/traceformat.h"
#include "core/import/formats/xla/xplaneformat.h"

namespace oplens {

void registerFormats(RunFinder& finder)
{
    finder.add(flightrecorder::makeFormat());
    finder.add(std::make_unique<mindspore::AscendFormat>());
    finder.add(std::make_unique<mindspore::FlatFormat>());
    finder.add(nsight::makeFormat());
    finder.add(rocpd::makeFormat());
    finder.add(rpd::makeFormat());
    finder.add(database::makeOtherDatabases());
    finder.add(perfetto::makeFormat());
    finder.add(std::make_unique<xla::XPlaneFormat>());
    finder.add(snapshot::makeFormat(std::make_unique<traceevent::TraceFormat>()));
    finder.add(std::make_unique<armnn::ReportFormat>());
}

} // namespace oplens
