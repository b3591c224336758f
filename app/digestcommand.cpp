#include "app/digestcommand.h"

#include "core/analysis/digest/digester.h"
#include "core/analysis/digest/digestfile.h"
#include "core/analysis/digest/share.h"
#include "core/base/units.h"
#include "core/export/replaceable.h"
#include "core/live/recordings/recordingformat.h"

#include <QDir>

namespace oplens {
namespace {

using digest::DigestWork;

/// Digests below a folder are not looked for, since they may be the output of other tasks, half done.
Result<std::vector<Run>> runsToDigest(Services& services, const QString& path, Task& task)
{
    Opener ofTraces;
    registerFormats(ofTraces.finder());
    ofTraces.finder().add(std::make_unique<live::RecordingFormat>(services.connections));
    return (QFileInfo(path).isDir() ? ofTraces : services.opener).find(path, services.config.effective(), task);
}

/// Relative to the output folder. Each of several runs gets a folder, named after its place among the traces.
QString digestName(const QString& path, const Run& run, const RankSource& rank, bool isOnlyRun)
{
    QString place = run.location.mid(std::min(QFileInfo(path).canonicalFilePath().size(), run.location.size()));
    place = QDir::cleanPath('/' + place.replace('#', '/')).remove("/..").mid(1);
    if (!rank.id)
        return (isOnlyRun || place.isEmpty() ? run.name : place) + digest::digestSuffix;
    return (isOnlyRun || place.isEmpty() ? "" : place + '/') + "rank" + QString::number(*rank.id)
         + digest::digestSuffix;
}

Result<std::vector<DigestWork>> plannedWork(const Services& services, const DigestCall& call,
                                            const std::vector<Run>& runs)
{
    const QString& path = call.path;
    bool isNumber = false;
    const int wanted = call.rank.toInt(&isNumber);
    if (!isNumber && !call.rank.isEmpty() && call.rank != "all")
        return fail(ErrorCode::WrongCall, Tr::tr("\"%1\" is not a rank. Write a number, or all.").arg(call.rank));
    std::vector<DigestWork> work;
    for (const Run& run : runs) {
        const Settings settings = services.settingsOf(run);
        for (std::size_t place = 0; place < run.ranks.size(); ++place) {
            if (!isNumber || run.ranks[place].id.value_or(0) == wanted)
                work.push_back({&run, place,
                                QDir(call.output).filePath(digestName(path, run, run.ranks[place], runs.size() == 1)),
                                settings});
        }
    }
    if (work.empty())
        return fail(ErrorCode::WrongCall, Tr::tr("%1 has no rank %2.").arg(path, call.rank));

    const QFileInfo output(call.output);
    const bool isFolder = output.isDir() || call.output.endsWith('/')
                       || (QFileInfo(path).isDir() && !isNumber && !output.exists() && output.suffix().isEmpty());
    if (work.size() == 1 && !isFolder)
        work[0].output = call.output;
    else if (output.exists() && !output.isDir())
        return fail(ErrorCode::CannotWrite,
                    Tr::tr("%1 is a file, but %2 has several ranks. Name a folder, or one rank with --rank.")
                        .arg(call.output, path));
    return work;
}

Status digestOne(const Services& services, const DigestWork& work, bool isInFolder, Task& task)
{
    if (const QString folder = QFileInfo(work.output).path(); isInFolder && !QDir().mkpath(folder))
        return fail(ErrorCode::CannotWrite,
                    Tr::tr("%1: cannot make the folder: %2").arg(folder, qt_error_string(errno)));
    OPLENS_TRY(checkReplaceable(work.output, *work.run));
    OPLENS_LET(warnings, work.perform(services.analysers, Opener::loadOptions(work.settings), task));
    reportWarnings(warnings);
    return {};
}

} // namespace

Status runDigest(Services& services, const DigestCall& call)
{
    const auto& [path, output, rank, share] = call;
    OPLENS_LET(own, share.isEmpty() ? digest::Share::of(QProcessEnvironment::systemEnvironment())
                                    : digest::Share::parse(share));
    Task task;
    OPLENS_LET(runs, runsToDigest(services, path, task));
    OPLENS_LET(work, plannedWork(services, call, runs));
    const bool isInFolder = work[0].output != output;
    if (work.size() == 1 && share.isEmpty() && (!isInFolder || !QFileInfo(path).isDir() || !rank.isEmpty()))
        own = {}; // The job's script has given each task its own file.
    for (const Run& run : runs) {
        if (own.index == 0)
            reportWarnings(run.warnings);
    }

    int made = 0;
    int done = 0;
    std::int64_t bytes = 0;
    std::vector<Error> failures;
    for (std::size_t position = 0; position < work.size(); ++position) {
        if (!own.holds(position))
            continue;
        if (work[position].isDone()) {
            ++done;
        } else if (Status status = digestOne(services, work[position], isInFolder, task)) {
            ++made;
            bytes += QFileInfo(work[position].output).size();
        } else if (work.size() == 1 || status.error().code == ErrorCode::CannotWrite) {
            return status;
        } else { // One bad trace must not cost the others.
            if (failures.empty() || failures.back().message != status.error().message)
                report(status.error().message);
            failures.push_back(status.error());
        }
    }
    const QString who = own.count > 1 ? Tr::tr("Task %1 of %2. ").arg(own.index).arg(own.count) : QString();
    const QString tally =
        who + Tr::tr("Digests made: %1 (%2). Done before: %3.").arg(made).arg(formatBytes(bytes)).arg(done);
    if (!failures.empty())
        return fail(failures[0].code, tally + ' ' + Tr::tr("Failed: %1.").arg(failures.size()));
    report(tally);
    return {};
}

} // namespace oplens
