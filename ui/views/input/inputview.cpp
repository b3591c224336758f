#include "ui/views/input/inputview.h"

#include "core/analysis/tables/mindinsight/input.h"
#include "ui/views/input/cpuusepage.h"
#include "ui/views/input/pipelinepage.h"
#include "ui/views/input/queuespage.h"

namespace oplens {
namespace {

ViewRegistry inputPages()
{
    ViewRegistry pages;
    pages.add<PipelinePage>("minddata_pipeline", InputView::tr("Operators"), {tables::pipeline});
    pages.add<QueuesPage>("minddata", InputView::tr("Queues by step"), {tables::inputQueues});
    pages.add<CpuUsePage>("minddata_cpu_utilization", InputView::tr("CPU use"), {tables::cpuUse});
    return pages;
}

} // namespace

InputView::InputView(Session& session)
    : PagedView(session, inputPages())
{
}

} // namespace oplens
