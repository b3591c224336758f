#include "core/analysis/digest/digestformat.h"

#include "core/analysis/digest/digestfile.h"
#include "core/analysis/digest/digestheader.h"
#include "core/analysis/digest/versionone.h"
#include "core/analysis/tables/steps.h"
#include "core/analysis/time/steptable.h"
#include "core/base/arithmetic.h"
#include "core/import/dialects/dialects.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace oplens::digest {
namespace {

/// The steps and the recording's span are the only events, so that steps can be picked and times have their origin.
Result<Rank> loadDigestedRank(const QStringList& files, const LoadOptions& /*options*/, Task& /*task*/)
{
    auto opened = DigestFile::open(files[0]);
    if (!opened && opened.error().code == ErrorCode::MissingData)
        return fail(ErrorCode::BadInput,
                    Tr::tr("%1 was changed or removed after it was opened. Reload it.").arg(files[0]));
    OPLENS_LET(file, std::move(opened));
    Rank rank = rankInHeader(file->header());
    TraceBuilder builder(traceevent::Dialects::known());
    const TrackId track = builder.track(builder.process("digest", Tr::tr("Digest")), "steps", Tr::tr("Steps"));
    const auto add = [&](std::string_view name, SliceKind kind, Nanos start, Nanos duration) {
        if (std::abs(start / 2) <= TraceBuilder::latestTime / 2 && duration >= 0
            && duration <= TraceBuilder::latestTime)
            builder.addSlice({start, duration, builder.label(name, {}, {kind}), track});
    };
    if (const auto span = spanInHeader(file->header()))
        add("Recording", SliceKind::DeviceRange, span->begin, span->length());
    const auto steps = file->table(tables::stepTrace.analyser, "step", tables::stepTrace.table);
    if (!steps && steps.error().code != ErrorCode::MissingData)
        return fail(steps.error());
    for (std::size_t row = 0; steps && row < steps->rowCount(); ++row) {
        const Interval time = steptable::periodOf(*steps, row);
        add("Step#" + std::to_string((*steps)[row].integer(columns::step)), SliceKind::Step, time.begin,
            saturatingSum(time.end, -time.begin));
    }
    if (steps && file->version() == 1 && hasWrongStepTimes(*steps))
        rank.warnings.add(WarningKind::OutdatedDigest, files[0]);
    rank.memoryBytes = builder.memoryBytes();
    rank.trace = builder.finish();
    rank.digest = file;
    return rank;
}

} // namespace

QString DigestFormat::description() const
{
    return Tr::tr("its own digests");
}

Result<Run> DigestFormat::findInFile(const QString& path) const
{
    OPLENS_LET(file, DigestFile::open(path));
    return Run{path,
               QFileInfo(path).fileName().remove(digestSuffix),
               Tr::tr("Digest"),
               {{rankInHeader(file->header()).recordedId, {path}, loadDigestedRank}},
               runSettingsInHeader(file->header()),
               {},
               file->header()["world_size"].toInt()};
}

Result<Format::Found> DigestFormat::findInFolder(const QString& folder, const QStringList& files, Task& task) const
{
    // A task that is killed while it writes can leave its temporary file behind.
    static const QRegularExpression unfinished(QRegularExpression::escape(digestSuffix) + R"(\.[A-Za-z]{6}$)");
    Found found;
    std::map<std::optional<int>, RankSource> ranks;
    for (const QString& path : files) {
        OPLENS_TRY(task.check());
        if (path.contains(unfinished))
            continue;
        if (const auto run = findInFile(path))
            ranks[run->ranks[0].id] = found.runs.emplace_back(*run).ranks[0];
        else if (run.error().code != ErrorCode::MissingData)
            found.unreadable.push_back(run.error());
        else if (path.endsWith(digestSuffix))
            found.unreadable.push_back(
                {ErrorCode::BadInput, Tr::tr("%1: the file is empty, or is not a digest.").arg(path)});
    }
    if (ranks.size() < 2 || ranks.size() < found.runs.size() || ranks.contains(std::nullopt))
        return found;

    Run job{folder, QFileInfo(folder).fileName(), Tr::tr("Digest"), {}, found.runs[0].recordedSettings, {}};
    job.recordedSettings["parallel_strategy"] = "distribution";
    job.worldSize = std::ranges::max(found.runs, {}, &Run::worldSize).worldSize;
    for (auto& [id, source] : ranks)
        job.ranks.push_back(std::move(source));
    found.runs = {std::move(job)};
    return found;
}

} // namespace oplens::digest
