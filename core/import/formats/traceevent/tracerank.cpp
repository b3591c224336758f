#include "core/import/formats/traceevent/tracerank.h"

#include "core/import/dialects/dialects.h"
#include "core/import/dialects/exported/exporteddialect.h"
#include "core/import/formats/traceevent/devicechecks.h"
#include "core/import/formats/traceevent/rankmarks.h"
#include "core/import/formats/traceevent/tracefile.h"

namespace oplens::traceevent {
namespace {

/// What must wait until the whole file is read, and its producer is known.
void reviewFile(const FileSlices& slices, Rank& rank, const QString& path, bool isExported)
{
    const DialectList& dialects = Dialects::known().all();
    if (std::ranges::any_of(dialects, [&](const auto& of) { return of->explainsDevices(rank, slices.catalogue()); }))
        return;
    const std::vector<Kinds> kinds = slices.kindsByTrack();
    reportUnknownDeviceWork(slices, kinds, path, rank.warnings);
    if (!isExported && (rank.framework != Framework::Unknown || rank.device == DeviceType::Gpu))
        markMergedRanks(slices, slices.kindsByProcess(kinds), path, rank.warnings);
    if (!isExported && rank.device == DeviceType::Gpu)
        checkDeviceRecords(slices, path, rank.warnings);
    for (const auto& dialect : dialects)
        dialect->mendFile(slices, rank);
}

} // namespace

void describeRank(Rank& rank, const Envelope& envelope)
{
    for (const auto& dialect : Dialects::known().all())
        dialect->describe(rank, envelope);
}

Result<Rank> loadTraceRank(const QStringList& files, const LoadOptions& options, Task& task)
{
    Rank rank;
    rank.format = "trace-event";
    TraceBuilder builder(Dialects::known());
    bool isExported = false;
    for (int index = 0; index < files.size(); ++index) {
        OPLENS_LET(envelope, readTraceFile(StoredBytes(files[index]), index, 0, builder, rank, options, task));
        describeRank(rank, envelope);
        isExported = ExportedDialect::isUsedIn(envelope);
        if (isExported)
            OPLENS_TRY(ExportedDialect::describe(rank, envelope, files[index]));
        reviewFile(FileSlices(builder), rank, files[index], isExported);
    }
    for (const auto& dialect : Dialects::known().all()) {
        if (!isExported)
            dialect->finishRank(builder, rank);
    }
    rank.trace = builder.finish(rank.traits().resolution);
    return rank;
}

} // namespace oplens::traceevent
