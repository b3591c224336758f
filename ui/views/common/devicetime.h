#pragma once

#include "ui/kit/charts/chartdata.h"
#include "ui/kit/charts/strip.h"

namespace oplens {

/// A bar for each row of `device_time` by step.
ChartData deviceTimeChart(const TablePtr& steps);
/// These take its table `total`.
QString deviceTimeSentence(const Table& total);
/// What the shares are of: "Of 56.5 ms in all", or "Of 2 s, with warm-up".
QString deviceTimeBasis(const Table& total, const QString& besides);

std::vector<Strip::Piece> deviceTimePieces(const Table& total);

} // namespace oplens
