#include "core/import/formats/armnn/report/reportformat.h"

#include "core/base/bytesource.h"
#include "core/base/text.h"
#include "core/import/formats/armnn/report/events.h"
#include "core/import/formats/wholefile.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace oplens::armnn {
namespace {

/// A report that was pasted through a web page, a mail or a chat has no-break spaces.
void makeSpacesPlain(std::string& text)
{
    for (const std::string_view space : {"\u00a0", "\u2007", "\u202f"}) {
        if (text.find(space) != std::string::npos)
            text = QByteArray::fromStdString(text).replace(QByteArrayView(space), " ").toStdString();
    }
}

bool holdsJsonReport(std::string_view text)
{
    constexpr std::string_view key = "\"ArmNN\"";
    for (std::size_t at = text.find(key); at != std::string_view::npos; at = text.find(key, at + 1)) {
        const std::size_t colon = skipSpace(text, at + key.size());
        if (text.substr(colon).starts_with(':') && text.substr(skipSpace(text, colon + 1)).starts_with('{'))
            return true;
    }
    return false;
}

/// Whether a report starts within about `limit` bytes. A log can print whole tensors before it.
bool holdsReport(const QString& path, std::int64_t limit)
{
    constexpr std::int64_t stepBytes = 64 << 10;
    constexpr std::size_t overlap = 256;
    const auto source = openContent(path);
    std::string text;
    for (std::int64_t read = 0; source && read < limit; read += stepBytes) {
        const bool hasMore = (*source)->appendTo(text, stepBytes).value_or(false);
        if (read == 0 && std::string_view(text).substr(0, overlap).find('\0') != std::string_view::npos)
            return false;
        makeSpacesPlain(text);
        if (holdsJsonReport(text) || text.find(textReportMark) != std::string::npos)
            return true;
        if (!hasMore)
            break;
        text.erase(0, text.size() - overlap);
    }
    return false;
}

Result<Rank> loadReportRank(const QStringList& files, const LoadOptions& options, Task& task)
{
    const QString& path = files[0];
    Rank rank;
    OPLENS_LET(text, readWholeFile(path, options, rank.warnings, task));
    makeSpacesPlain(text);
    const bool isJson = holdsJsonReport(text); // It has the kernels too, so it wins in a log with both.
    rank.format = isJson ? "armnn-json" : "armnn-text";
    OPLENS_LET(events, (isJson ? readJsonReport : readTextReport)(text, path, rank.warnings));
    if (std::ranges::all_of(events, [](const ReportEvent& event) { return event.durations.empty(); })) {
        const auto& warnings = rank.warnings.all();
        return fail(ErrorCode::BadInput,
                    Tr::tr("%1: this Arm NN report holds no inferences. %2")
                        .arg(path, warnings.empty() ? Tr::tr("Call EnableProfiling(true) before they run.")
                                                    : warnings[0].message()));
    }
    buildReportTrace(std::move(events), rank);
    return rank;
}

Run reportRun(const QString& path)
{
    return {path, QFileInfo(path).fileName(), Tr::tr("Arm NN report"), {{std::nullopt, {path}, loadReportRank}}, {},
            {}};
}

} // namespace

QString ReportFormat::description() const
{
    return Tr::tr("Arm NN's profiler reports, also within a log");
}

Result<Run> ReportFormat::findInFile(const QString& path) const
{
    if (!holdsReport(path, 256 << 20))
        return fail(ErrorCode::MissingData, {});
    return reportRun(path);
}

Result<Format::Found> ReportFormat::findInFolder(const QString& /*folder*/, const QStringList& files, Task& task) const
{
    static const QRegularExpression suffix(R"(\.(json|txt|log|prof|out)(\.gz|\.zst)?$)",
                                           QRegularExpression::CaseInsensitiveOption);
    Found found;
    for (const QString& path : files) {
        OPLENS_TRY(task.check());
        const QString kind = suffix.match(path).captured(1).toLower();
        if (!kind.isEmpty() && holdsReport(path, kind == "json" ? 1 : 1 << 20))
            found.runs.push_back(reportRun(path));
    }
    return found;
}

} // namespace oplens::armnn
