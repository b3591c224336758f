#include "ui/views/memory/memoryview.h"

#include "core/analysis/tables/memory.h"
#include "ui/views/memory/allocationspage.h"
#include "ui/views/memory/graphmemorypage.h"

namespace oplens {
namespace {

ViewRegistry memoryPages()
{
    ViewRegistry pages;
    pages.add<GraphMemoryPage>("memory_usage", MemoryView::tr("In order of execution"), {tables::memoryUsage});
    // Planned memory has no times, and `memory` gives only its peak.
    pages.add<AllocationsPage>("memory", MemoryView::tr("Over time"), {tables::memoryPeaks}).condition =
        [](const Session& session) { return !session.offers(tables::memoryUsage); };
    return pages;
}

} // namespace

MemoryView::MemoryView(Session& session)
    : PagedView(session, memoryPages())
{
}

} // namespace oplens
