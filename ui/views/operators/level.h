#pragma once

#include "core/model/query.h"

namespace oplens {

/// One stage of the drill-down from a group to its operators to their single calls.
struct OperatorLevel {
    QString title;
    QString grouping; ///< Empty for single calls.
    std::vector<Filter> within = {};
    std::optional<Sort> sort = {};
    QString selectedName = {};
    std::optional<Nanos> selectedStart = {}; ///< Tells calls of one name apart.

    std::vector<Filter> callsOf(const TableRow& group) const;
    bool leadsToOperators(const TableRow& group) const;
};

} // namespace oplens
