#include "ui/views/memory/memoryview.h"

#include "core/analysis/tables/memory.h"
#include "ui/views/memory/allocationspage.h"
#include "ui/views/memory/graphmemorypage.h"

namespace oplens {
namespace {

ViewRegistry memoryPages()
{
    ViewRegistry pages;
    pages.add<GraphMemoryPage>("memory_usage", MemoryView::tr("In order of execution"), {tables::memoryUsage.analyser});
    // Planned memory has no times, and `memory` gives only its peak.
    pages.add<AllocationsPage>("memory", MemoryView::tr("Over time"), {tables::memoryPeaks.analyser}).condition =
        [](const Session& session) { return !session.offers(tables::memoryUsage.analyser); };
    return pages;
}

} // namespace

MemoryView::MemoryView(Session& session)
    : PagedView(session, memoryPages())
{
}

} // namespace oplens
