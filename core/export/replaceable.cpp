#include "core/export/replaceable.h"

#include "core/base/atomicfile.h"
#include "core/import/dialects/exported/exporteddialect.h"
#include "core/import/formats/armnn/report/reportformat.h"
#include "core/import/formats/database/databaseformat.h"
#include "core/import/formats/mindspore/profilerfolders.h"
#include "core/import/formats/nsight/nsightformat.h"
#include "core/import/formats/perfetto/perfettoformat.h"
#include "core/import/formats/xla/xplaneformat.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace oplens {
namespace {

bool holdsRecordedEvents(const QString& path)
{
    constexpr std::size_t headBytes = 4 << 20;
    if (const auto trace = traceevent::openTrace(StoredBytes(path), headBytes))
        return !traceevent::ExportedDialect::isUsedIn(trace->envelope);
    return xla::XPlaneFormat().findInFile(path) || armnn::ReportFormat().findInFile(path)
        || perfetto::makeFormat()->findInFile(path) || database::isProfilersDatabase(path)
        || nsight::isClosedReport(path);
}

/// Profilers write many files that Oplens cannot tell by their content, so here the place or the name decides.
bool liesWithRecordedFiles(const QString& path, const Run& run)
{
    static const QRegularExpression onlyOurs(R"(\.(png|svg|pdf|html|xlsx|md|oplens-\w+)$)");
    static const QRegularExpression onlyTheirs(R"(\.(pb|pickle|pkl)(\.gz|\.zst)?$|/plugins/profile/[^/]+/[^/]+$)");
    return !path.contains(onlyOurs) && !isMarkedAsOutput(path)
        && (path.contains(onlyTheirs) || mindspore::liesInProfilerFolder(path, run.location));
}

} // namespace

Status checkReplaceable(const QString& output, const Run& run)
{
    OPLENS_TRY(run.checkNotReplacedBy(output));
    const QFileInfo target(output);
    if (!target.isFile())
        return {};
    const QString path = target.canonicalFilePath();
    // A folder's name may hold a "#" too, so the run's own name is whatever follows the file.
    const bool isOrigin = run.location == path || run.location.startsWith(path + '#');
    if (isOrigin || holdsRecordedEvents(path) || liesWithRecordedFiles(path, run))
        return fail(
            ErrorCode::CannotWrite,
            Tr::tr("%1 is part of a profile, and Oplens never overwrites a profile. Choose another name.").arg(output));
    return {};
}

} // namespace oplens
