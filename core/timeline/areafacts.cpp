#include "core/timeline/areafacts.h"

#include "core/analysis/analysers/area/area.h"
#include "core/analysis/tables/steps.h"
#include "core/analysis/tables/timeline.h"

namespace oplens {
namespace {

std::vector<TrackLayer> layersOf(const AreaPart& part)
{
    std::vector<TrackLayer> layers;
    for (const std::size_t place : part.items) {
        const Outline::Item& item = part.content->outline.items[place];
        for (const Layer layer : {Layer::Ranges, Layer::Host, Layer::Work, Layer::Frames}) {
            if (item.hasSlices() && item.is(part.content->index->kindOf(item.band->source, layer)))
                layers.push_back({item.band->source, layer});
        }
    }
    return layers;
}

void addDevicesOf(const AreaPart& part, const Scope& scope, bool isOneOfMany, AreaFacts& facts)
{
    const Outline& outline = part.content->outline;
    for (const Outline::Group& group : outline.groups) {
        const auto isOwn = [&](std::size_t item) { return outline.items[item].device == group.device; };
        if (!group.device || std::ranges::none_of(part.items, isOwn))
            continue;
        const DeviceLoad& load = group.device->device->load;
        const bool isOnlyDevice = part.content->devices.size() == 1;
        facts.devices.push_back({!isOneOfMany   ? group.title
                                 : isOnlyDevice ? part.title
                                                : part.title + " · " + group.title,
                                 load.within(part.content->account->windowsOf(load, scope))});
    }
}

} // namespace

Result<AreaFacts> AreaFacts::of(const std::vector<AreaPart>& parts, const QString& grouping, Task& task)
{
    std::vector<Field> fields = fieldsOf(tables::area);
    if (parts.size() > 1)
        fields.push_back(part);
    Table all = Table::ofFields(fields);
    AreaFacts facts;
    for (std::size_t place = 0; place < parts.size(); ++place) {
        const AreaPart& own = parts[place];
        const Scope scope{{own.content->id}, {}, own.time};
        OPLENS_LET(table, own.content->inContext(scope, task, [&](const Context& context) {
            return totalArea(context, layersOf(own), grouping);
        }));
        for (const TableRow& row : table.rows()) {
            all.addRow(row);
            all.set(all.rowCount() - 1, part, own.title.toStdString());
            facts.partsOfRows.push_back(place);
        }
        addDevicesOf(own, scope, parts.size() > 1, facts);
        if (parts.size() == 1 && facts.devices.size() == 1 && own.content->devices.size() == 1) {
            facts.idleCauses = own.content->source.table(tables::idleCauses, scope, task).value_or(nullptr);
            facts.idleGaps = own.content->source.table(tables::idleGaps, scope, task).value_or(nullptr);
        }
    }
    OPLENS_LET(order, selectRows(all, {.sort = Sort{tables::area.self}}, task));
    facts.rows = std::move(order.rows);
    facts.totals = std::make_shared<const Table>(std::move(all));
    return facts;
}

} // namespace oplens
