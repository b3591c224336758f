#pragma once

#include "app/commands.h"

namespace oplens {

/// What `export` and `report` take beyond TableOptions, as it was typed.
struct ExportCall {
    QString view;
    QString time;
    QString search;
    QString section; ///< Of a view, or those of a report.
    QString base; ///< The run that the Compare view compares with.
    QString sql; ///< What the Query view asks.
    QString size;
    std::optional<double> scale;
    std::optional<int> chart;
    bool isDark = false;
    QString rows;
};

/// Both need a QApplication, but no display.
Status runExport(Services& services, const QString& path, const ExportCall& call, const TableOptions& options);
Status runReport(Services& services, const QString& path, const ExportCall& call, const TableOptions& options);

} // namespace oplens
