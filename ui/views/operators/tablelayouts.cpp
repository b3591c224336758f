#include "ui/views/operators/tablelayouts.h"

#include "core/analysis/tables/events.h"
#include "core/analysis/tables/operators.h"
#include "ui/views/common/cells.h"

namespace oplens {

TableView::Layout layoutOfCalls(const Table& table, const QString& analyser)
{
    const auto& of = tables::calls;
    Fields shown{of.name, of.step, of.start, of.duration, of.self, of.device, of.shape};
    shown.removeIf(
        [&](const Field& field) { return (field == of.device || field == of.shape) && !table[0].has(field); });
    return {"calls", shown, {of.track, of.type, tables::slices.category}, analyser};
}

TableView::Layout layoutOfGroups(const OperatorListing& listing, const QString& analyser)
{
    if (const auto& of = tables::kernels; analyser == of.analyser)
        return {"kernels",
                {of.name, of.kernelClass, of.count, of.total, of.percent, of.mean},
                {of.activity, of.shortest, of.longest}};
    if (const auto& of = tables::sliceTotals; analyser == of.analyser)
        return {"slices", {of.name, of.count, of.self, of.total, of.mean, of.longest}};

    const Table& table = *listing.content.table;
    const auto& of = tables::operators;
    TableView::Layout layout{"host_operators", {of.name, of.count, of.self, of.selfPercent, of.total, of.mean}};
    if (listing.isDeviceOnly) {
        layout = {"graph_operators", {of.name, of.count, of.device, of.devicePercent, of.mean}};
        if (hasFigures(table, of.flops))
            layout.shown << of.flops;
    } else if (table[0].has(of.device)) {
        layout = {"device_operators",
                  {of.name, of.count, of.device, of.devicePercent, of.self, of.total},
                  {of.selfPercent, of.mean}};
    }
    layout.optional += Fields{of.shortest, of.p50,     of.p99,       of.longest, of.flops,   of.bytes,
                              of.type,     of.opClass, of.dataTypes, of.side,    of.provider};
    layout.optional.removeIf([&layout](const Field& field) { return layout.shown.contains(field); });
    return layout;
}

} // namespace oplens
