#pragma once

#include "ui/kit/charts/curvewidget.h"
#include "ui/session/session.h"

namespace oplens {

/// The curve of one row of the `counters` table. A double click leads to that time on the timeline.
class CounterChart : public CurveWidget {
    Q_OBJECT

public:
    explicit CounterChart(Session& session);

    void showCounter(const TableRow& counter, const Scope& scope);
    /// The one that changes most, as the likeliest to be of interest.
    static std::size_t liveliestRow(const Table& counters);

private:
    Session& m_session;
    Job m_job;
};

} // namespace oplens
