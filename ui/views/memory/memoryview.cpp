#include "ui/views/memory/memoryview.h"

#include "core/analysis/tables/events.h"
#include "core/analysis/tables/memory.h"
#include "ui/views/memory/allocationspage.h"
#include "ui/views/memory/graphmemorypage.h"
#include "ui/views/memory/memoryrankspage.h"
#include "ui/views/memory/snapshotpage.h"

namespace oplens {
namespace {

ViewRegistry memoryPages()
{
    ViewRegistry pages;
    pages.add<GraphMemoryPage>("memory_usage", MemoryView::tr("In order of execution"), {tables::memoryUsage});
    pages.add<SnapshotPage>("snapshot", MemoryView::tr("Snapshot"), {tables::allocatorState});
    // Planned memory has no times, and `memory` gives only its peak.
    pages.add<AllocationsPage>("memory", MemoryView::tr("Over time"), {tables::memoryPeaks}).condition =
        [](const Session& session) {
            return !session.offers(tables::memoryUsage)
                && (!session.offers(tables::allocatorState) || session.offers(tables::counters));
        };
    pages.add<MemoryRanksPage>("ranks", MemoryView::tr("Ranks"), {tables::allocatorState}).condition =
        [](const Session& session) { return session.profile()->rankIds().size() > 1; };
    return pages;
}

} // namespace

MemoryView::MemoryView(Session& session)
    : PagedView(session, memoryPages())
{
}

} // namespace oplens
