#include "ui/export/report.h"

#include "core/base/units.h"

#include <QDate>

namespace oplens {

std::optional<ReportFormat> reportFormatOf(const QString& suffix)
{
    using enum ReportFormat;
    static const QMap<QString, ReportFormat> formats{
        {"html", Html}, {"htm", Html}, {"pdf", Pdf}, {"md", Markdown}, {"xlsx", Workbook}};
    return formats.contains(suffix) ? std::optional(formats[suffix]) : std::nullopt;
}

QSize chartRoomIn(ReportFormat format)
{
    return format == ReportFormat::Pdf ? QSize(820, 900) : QSize(1040, 1000);
}

QString Report::title() const
{
    return Tr::tr("Profile report: %1").arg(profile->run().name);
}

QString Report::subtitle() const
{
    return Tr::tr("%1 · Made on %2 with %3")
        .arg(scope, QDate::currentDate().toString(Qt::ISODate),
             ("Oplens " + QCoreApplication::applicationVersion()).trimmed());
}

QString Report::aboutWarnings() const
{
    return warnings.all().empty() ? Tr::tr("None: no data had to be repaired or skipped.")
                                  : Tr::tr("Some data was repaired or skipped, which can affect the figures.");
}

QString Report::aboutRows() const
{
    if (mostRows == allRows)
        return Tr::tr("Every table holds all of its rows.");
    return Tr::tr("Tables are limited to their first %1 rows, and each one that has more says so.")
        .arg(formatCount(static_cast<std::int64_t>(mostRows)));
}

Status Report::write(const AnalyserFactory& analysers, QIODevice& device, Task& task) const
{
    switch (format) {
    case ReportFormat::Html:
        return writeHtmlReport(*this, device, task);
    case ReportFormat::Pdf:
        return writePdfReport(*this, device, task);
    case ReportFormat::Markdown:
        return writeMarkdownReport(*this, device, task);
    case ReportFormat::Workbook:
        break;
    }
    return writeWorkbookReport(*this, analysers, device, task);
}

} // namespace oplens
