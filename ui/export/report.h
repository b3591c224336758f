#pragma once

#include "ui/session/view.h"

class QIODevice;

namespace oplens {

enum class ReportFormat { Html, Pdf, Markdown, Workbook };

std::optional<ReportFormat> reportFormatOf(const QString& suffix);

struct ReportChoices {
    ReportFormat format = ReportFormat::Html;
    std::optional<std::size_t> mostRows = {}; ///< By default, a limit that suits the format.
    std::optional<QStringList> views = {}; ///< The ids of those that follow the summary. By default, all.
};

/// Every view of a profile as plain data, with its charts as Drawings.
struct Report {
    static constexpr std::size_t allRows = std::numeric_limits<std::size_t>::max();

    /// A view, or one section of it.
    struct Chapter {
        QString title;
        QString shortTitle;
        std::vector<Part> parts;
        Request request; ///< For a workbook, if none of the parts is a table.
    };

    ReportFormat format = ReportFormat::Html;
    std::size_t mostRows = allRows;
    ProfilePtr profile = {};
    QString scope = {};
    std::vector<Part> summary = {}; ///< The first page: the step, the findings and the user's marks.
    Warnings warnings = {};
    std::vector<Chapter> chapters = {};
    FactList::Facts omissions = {}; ///< What has nothing to show, and why.

    QString title() const;
    /// The scope, and when and by what it was made.
    QString subtitle() const;
    /// One sentence, also if there are none.
    QString aboutWarnings() const;
    /// One sentence, also if there is no limit.
    QString aboutRows() const;

    Status write(const AnalyserFactory& analysers, QIODevice& device, Task& task) const;
};

Status writeHtmlReport(const Report& report, QIODevice& device, Task& task);
Status writeMarkdownReport(const Report& report, QIODevice& device, Task& task);
Status writePdfReport(const Report& report, QIODevice& device, Task& task);
Status writeWorkbookReport(const Report& report, const AnalyserFactory& analysers, QIODevice& device, Task& task);

/// The width that a format gives its charts, and the most height.
QSize chartRoomIn(ReportFormat format);

} // namespace oplens
