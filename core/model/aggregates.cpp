#include "core/model/aggregates.h"

namespace oplens {

bool Aggregates::listsOperators() const
{
    return std::ranges::any_of(sites, [](const auto& site) { return site.second.operators || site.second.types; });
}

bool Aggregates::listsDeviceWork() const
{
    return activities || std::ranges::any_of(sites, [](const auto& site) {
               return isDeviceSite(site.first) && (site.second.operators || site.second.types);
           });
}

Status Aggregates::checkOperatorsReadable() const
{
    for (const auto& [site, tables] : sites) {
        if (!tables.operators.isAbsent())
            OPLENS_TRY(tables.operators);
        else if (!tables.types.isAbsent())
            OPLENS_TRY(tables.types);
    }
    if (!activities.isAbsent())
        OPLENS_TRY(activities);
    return {};
}

} // namespace oplens
