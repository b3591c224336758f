#pragma once

#include "ui/kit/charts/chartdata.h"
#include "ui/kit/charts/curvewidget.h"
#include "ui/session/asker.h"

namespace oplens {

/// What the Memory view says about one device's allocations.
struct AllocationFigures {
    TablePtr devices;
    std::size_t deviceRow = 0;
    CurveData curve;
    TablePtr steps; ///< Null for a profile without steps. Each row has a bar.
    ChartData stepChart;
    QString growth;
    QString failure; ///< Why a request failed, and what to do. Empty if none did.

    /// Narrows a question to the trace, where a snapshot lies beside it.
    static Filter ofTrace() { return {"recording", Filter::In, {"trace"}}; }

    /// Of the device that held most, unless `wanted` is among them.
    static Result<AllocationFigures> of(const Asker& asker, const QString& wanted, Nanos origin, Task& task);
};

} // namespace oplens
