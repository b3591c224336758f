#pragma once

#include "ui/views/memory/historyplot.h"

class QFontMetrics;
class QPainter;

namespace oplens {

/// What the legend, the lanes and the axes leave for the plot.
QRect historyAreaIn(QSize size, const QFontMetrics& metrics, const HistoryData& data);
/// The step or annotation that is painted at `position`, if one is.
const HistoryData::Range* historyRangeAt(QPointF position, const QFontMetrics& metrics, const HistoryData& data,
                                         const HistoryPlot& plot);
QString titleOfRange(const HistoryData::Range& range);
/// Its source line, or else its operator, or else its category.
QString titleOfAllocation(const snapshot::History& history, snapshot::AllocationId id);

/// Swatches with their words, along the top. Those that do not fit are left out.
void paintLegendRow(QPainter& painter, const QFontMetrics& metrics, int width,
                    const std::vector<std::pair<QString, QColor>>& entries);
void paintHistory(QPainter& painter, const QFontMetrics& metrics, const HistoryData& data, const HistoryPlot& plot,
                  std::optional<snapshot::Index> moment);

} // namespace oplens
