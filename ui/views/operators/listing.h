#pragma once

#include "ui/kit/charts/chartdata.h"
#include "ui/kit/tables/tablemodel.h"

namespace oplens {

/// The rows, the chart and the sentence of one level of the Operators view. Plain data, so that a worker can prepare
/// it.
struct OperatorListing {
    TableModel::Content content;
    ChartData chart;
    std::vector<std::uint32_t> rowsOfBars;
    QString sentence;
    QString measure = {}; ///< The title of that of a ranking.
    double unattributedPercent = 0;
    /// A graph's operators may be timed on the device alone. Their self and total time then say nothing more.
    bool isDeviceOnly = false;

    static OperatorListing ofGroups(const TablePtr& groups, const std::optional<Sort>& wanted);
    static OperatorListing ofCalls(const TablePtr& calls, const std::optional<Sort>& wanted);
};

} // namespace oplens
