#include "ui/views/operators/level.h"

#include "core/analysis/tables/operators.h"

namespace oplens {

std::vector<Filter> OperatorLevel::callsOf(const TableRow& group) const
{
    const auto& of = tables::operators;
    const auto is = [&](const QString& property, const Field& column) {
        return Filter{property, Filter::In, {group.text(column)}};
    };
    std::vector<Filter> filters = within;
    if (grouping == "shape")
        filters.insert(filters.end(), {is(of.shape, of.shape), group.has(of.operatorName) ? is(of.name, of.operatorName)
                                                                                          : is(of.type, of.type)});
    else if (!grouping.isEmpty())
        filters.push_back(is(grouping, of.name));
    return filters;
}

bool OperatorLevel::leadsToOperators(const TableRow& group) const
{
    if (grouping == "shape")
        return !group.has(tables::operators.operatorName);
    return !grouping.isEmpty() && grouping != "name";
}

} // namespace oplens
