#include "app/exportsource.h"
#include "core/base/decimal.h"
#include "ui/export/reportbuilder.h"
#include "ui/kit/theme/theme.h"
#include "ui/views/views.h"

#include <QEventLoop>

namespace oplens {

Status runReport(Services& services, const QString& path, const ExportCall& call, const TableOptions& options)
{
    const auto format = reportFormatOf(formatNameOf(options));
    if (!format)
        return unknownFormat(options, "html, pdf, xlsx");
    std::optional<std::size_t> mostRows;
    if (const auto count = parseInteger(call.rows.toStdString()); count >= 1 || call.rows == "all")
        mostRows = count ? static_cast<std::size_t>(*count) : Report::allRows;
    else if (!call.rows.isEmpty())
        return fail(ErrorCode::WrongCall,
                    Tr::tr("\"%1\" is not a number of rows. Write 1 or more, or all.").arg(call.rows));
    applyTheme(false);
    OPLENS_LET(source, ExportSource::open(services, path, call, options));
    OPLENS_LET(stage, source.stage(services));

    ViewRegistry views;
    registerViews(views);
    Report result;
    QEventLoop loop;
    const ReportBuilder builder(std::move(stage), views, *format, mostRows, [&](Report built) {
        result = std::move(built);
        loop.quit();
    });
    loop.exec();
    reportWarnings(result.warnings);
    return source.write(std::bind_front(&Report::write, &result, std::cref(services.analysers)));
}

} // namespace oplens
