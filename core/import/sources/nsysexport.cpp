#include "core/import/sources/nsysexport.h"

#include "core/base/escaping.h"
#include "core/import/formats/nsight/nsightformat.h"
#include "core/import/sources/remotecache.h"
#include "core/import/sources/ssh.h"

#include <QDateTime>
#include <QFileInfo>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace oplens {
namespace {

QStringList identityOfReport(const QFileInfo& report)
{
    return {"nsys", report.canonicalFilePath(), QString::number(report.size()),
            QString::number(report.lastModified().toMSecsSinceEpoch())};
}

QString exportOf(const QFileInfo& report)
{
    return RemoteCache::folderOf(identityOfReport(report)) + '/' + report.completeBaseName() + ".sqlite";
}

/// Returns its last words if it fails.
Result<std::optional<QString>> runNsys(const QStringList& arguments, Task& task)
{
    static const QRegularExpression percentage(R"((\d{1,3})%)");
    QProcess nsys;
    nsys.setProcessChannelMode(QProcess::MergedChannels);
    nsys.setStandardInputFile(QProcess::nullDevice());
    nsys.start(QStandardPaths::findExecutable("nsys"), arguments);
    task.expect(100);
    QString said;
    for (int done = 0; nsys.state() != QProcess::NotRunning;) {
        nsys.waitForFinished(100);
        if (task.isCancelled()) {
            nsys.kill();
            nsys.waitForFinished();
        }
        OPLENS_TRY(task.check());
        said = (said + QString::fromLocal8Bit(nsys.readAll())).right(1000);
        for (const QRegularExpressionMatch& match : percentage.globalMatch(said)) {
            if (const int percent = std::min(match.captured(1).toInt(), 100); percent > done)
                task.advance(percent - std::exchange(done, percent));
        }
    }
    if (nsys.error() != QProcess::FailedToStart && nsys.exitStatus() == QProcess::NormalExit && nsys.exitCode() == 0)
        return std::nullopt;
    return said.trimmed().isEmpty() ? nsys.errorString() : printable(said.trimmed().section('\n', -1));
}

Status exportReport(const QFileInfo& report, const RemoteCache& cache, Task& task)
{
    OPLENS_LET(folder, cache.reserve(identityOfReport(report), report.size()));
    const QTemporaryDir unfinished(folder + "/unfinished");
    const QString output = unfinished.filePath("export.sqlite");
    QStringList arguments{"export", "-t", "sqlite", "--include-blobs=true", "-o", output, report.absoluteFilePath()};
    OPLENS_LET(complaint, runNsys(arguments, task));
    if (complaint) { // Older versions lack the option, which only NCCL's sizes need.
        QFile::remove(output);
        arguments.removeOne("--include-blobs=true");
        OPLENS_LET(second, runNsys(arguments, task));
        complaint = second;
    }
    if (complaint || !QFile::rename(output, exportOf(report)))
        return fail(ErrorCode::BadInput, Tr::tr("%1: nsys could not export it: %2")
                                             .arg(report.filePath(), complaint.value_or(Tr::tr("it wrote no file"))));
    return {};
}

} // namespace

bool needsNsysExport(const QString& report)
{
    return nsight::isClosedReport(report) && !QStandardPaths::findExecutable("nsys").isEmpty()
        && !QFileInfo::exists(exportOf(QFileInfo(report)));
}

Result<std::vector<Run>> findInNsysReport(const QString& report, const RunFinder& finder, std::int64_t cacheBytes,
                                          Task& task)
{
    const QFileInfo file(report);
    const RemoteCache cache(cacheBytes);
    if (needsNsysExport(report))
        OPLENS_TRY(exportReport(file, cache, task));
    const QFileInfo exported(exportOf(file));
    if (!exported.exists())
        return fail(ErrorCode::BadInput,
                    Tr::tr("%1 is in Nsight Systems's closed format. Export it, and open the .sqlite file: %2")
                        .arg(report, "nsys export -t sqlite " + shellWord(report)));
    OPLENS_TRY(cache.reserve(identityOfReport(file), exported.size()));
    OPLENS_LET(runs, finder.find(exported.filePath(), task));
    for (Run& run : runs)
        run.location = file.canonicalFilePath();
    return std::move(runs);
}

} // namespace oplens
