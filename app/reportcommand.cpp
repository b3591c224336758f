#include "app/exportsource.h"
#include "core/base/decimal.h"
#include "core/base/names.h"
#include "ui/export/reportbuilder.h"
#include "ui/kit/theme/theme.h"
#include "ui/views/views.h"

#include <QEventLoop>

namespace oplens {
namespace {

Result<std::optional<QStringList>> sectionsNamed(const QString& list, const ViewRegistry& views)
{
    if (list.isEmpty())
        return std::nullopt;
    QStringList known{"summary"};
    for (const ViewType& type : views.types())
        known << type.id;
    const QStringList ids = list.split(',', Qt::SkipEmptyParts);
    for (const QString& id : ids) {
        if (!known.contains(id))
            return unknownName(Tr::tr("There is no section \"%1\".").arg(id), id, known);
    }
    return ids;
}

} // namespace

Status runReport(Services& services, const QString& path, const ExportCall& call, const TableOptions& options)
{
    const auto format = reportFormatOf(formatNameOf(options));
    if (!format)
        return unknownFormat(options, "html, pdf, md, xlsx");
    std::optional<std::size_t> mostRows;
    if (const auto count = parseInteger(call.rows.toStdString()); count >= 1 || call.rows == "all")
        mostRows = count ? static_cast<std::size_t>(*count) : Report::allRows;
    else if (!call.rows.isEmpty())
        return fail(ErrorCode::WrongCall,
                    Tr::tr("\"%1\" is not a number of rows. Write 1 or more, or all.").arg(call.rows));
    ViewRegistry views;
    registerViews(views);
    OPLENS_LET(sections, sectionsNamed(call.section, views));
    applyTheme(false);
    OPLENS_LET(source, ExportSource::open(services, path, call, options));
    OPLENS_LET(stage, source.stage(services));

    Report result;
    QEventLoop loop;
    const ReportBuilder builder(std::move(stage), views, {*format, mostRows, sections}, [&](Report built) {
        result = std::move(built);
        loop.quit();
    });
    loop.exec();
    reportWarnings(result.warnings);
    return source.write(std::bind_front(&Report::write, &result, std::cref(services.analysers)));
}

} // namespace oplens
