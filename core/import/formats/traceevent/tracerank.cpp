#include "core/import/formats/traceevent/tracerank.h"

#include "core/base/units.h"
#include "core/import/dialects/ascend/ascenddialect.h"
#include "core/import/dialects/autograd/autograddialect.h"
#include "core/import/dialects/exported/exporteddialect.h"
#include "core/import/formats/traceevent/boundarylaunches.h"
#include "core/import/formats/traceevent/devicechecks.h"
#include "core/import/formats/traceevent/rankmarks.h"
#include "core/import/formats/traceevent/tracefile.h"

#include <QJsonArray>
#include <QJsonObject>

namespace oplens::traceevent {
namespace {

QString deviceModels(const Envelope& envelope)
{
    QStringList models; // The list has every device of the machine, used or not.
    for (const auto& device : envelope.value("deviceProperties").toArray()) {
        const QJsonObject properties = device.toObject();
        const qint64 memory = properties["totalGlobalMem"].toInteger();
        QStringList parts{properties["name"].toString().trimmed(), memory > 0 ? formatBytes(memory) : QString()};
        parts.removeAll(QString()); // ROCm can leave the name empty.
        if (!parts.isEmpty())
            models << parts.join(", ");
    }
    models.removeDuplicates();
    return models.join("; ");
}

QString recordingOptions(const Envelope& envelope)
{
    QStringList options;
    for (const auto& [key, title] :
         {std::pair("record_shapes", Tr::tr("shapes")), std::pair("with_stack", Tr::tr("stacks")),
          std::pair("profile_memory", Tr::tr("memory"))}) {
        if (envelope.value(key).toVariant().toBool())
            options << title;
    }
    return options.join(", ");
}

/// "0: 8, 3: 2", in the order in which they were made. Empty unless the rank is in several.
QString glooGroupSizes(const QJsonValue& job)
{
    QStringList groups;
    for (const auto& group : job[u"pg_config"].toArray()) {
        if (group[u"backend_config"].toString().contains("gloo"))
            groups << group[u"pg_name"].toString() + ": " + QString::number(group[u"pg_size"].toInt());
    }
    return groups.size() > 1 ? groups.join(", ") : QString();
}

/// Replaces those of an earlier file, and keeps those that the events gave.
void setDetails(Rank& rank, const Envelope& envelope)
{
    const QJsonValue job = envelope.value("distributedInfo");
    std::vector<RunDetail> details{
        {QT_TRANSLATE_NOOP("Tr", "Hardware"), deviceModels(envelope)},
        {QT_TRANSLATE_NOOP("Tr", "Host"), envelope.value("host_name").toString()},
        {RunDetail::worldSize, job[u"world_size"].toVariant().toString()},
        {QT_TRANSLATE_NOOP("Tr", "Backend"), job[u"backend"].toString()},
        {RunDetail::glooGroupSizes, glooGroupSizes(job)},
        {QT_TRANSLATE_NOOP("Tr", "Recorded with"), recordingOptions(envelope)},
    };
    for (const RunDetail& known : rank.details) {
        if (std::ranges::find(details, known.title, &RunDetail::title) == details.end())
            details.push_back(known);
    }
    std::erase_if(details, [](const RunDetail& detail) { return detail.value.isEmpty(); });
    rank.details = std::move(details);
}

/// The other producers' dialects give every track of a device its meaning.
bool goesByCategories(const Rank& rank, const Catalogue& catalogue)
{
    return rank.framework != Framework::MindSpore && rank.framework != Framework::Xla
        && rank.framework != Framework::OnnxRuntime && !covers(DeviceType::Ascend, rank.device)
        && !isAscendTrace(catalogue);
}

/// What must wait until the whole file is read, and its producer is known.
void reviewFile(const FileSlices& slices, Rank& rank, const QString& path, bool isExported)
{
    const std::vector<Kinds> kinds = slices.kindsByTrack();
    reportUnknownDeviceWork(slices, kinds, path, rank.warnings);
    if (!isExported && (rank.framework != Framework::Unknown || rank.device == DeviceType::Gpu))
        markMergedRanks(slices, slices.kindsByProcess(kinds), path, rank.warnings);
    if (!isExported && rank.device == DeviceType::Gpu)
        checkDeviceRecords(slices, path, rank.warnings);
    if (rank.framework == Framework::PyTorch)
        settleBoundaryLaunches(slices);
}

} // namespace

void describeRank(Rank& rank, const Envelope& envelope)
{
    rank.recordedId = envelope.rank();
    rank.hardware = deviceModels(envelope);
    setDetails(rank, envelope);
    // A trace of kernels alone has only categories that other producers use too. PaddlePaddle's version is a text.
    if (rank.framework == Framework::Unknown && rank.device == DeviceType::Gpu
        && envelope.value("schemaVersion").isDouble())
        rank.framework = Framework::PyTorch;
    if ((rank.framework == Framework::PyTorch || rank.framework == Framework::Paddle)
        && rank.device == DeviceType::Unknown)
        rank.device = DeviceType::Cpu;
}

Result<Rank> loadTraceRank(const QStringList& files, const LoadOptions& options, Task& task)
{
    Rank rank;
    rank.format = "trace-event";
    TraceBuilder builder;
    bool isExported = false;
    for (int index = 0; index < files.size(); ++index) {
        OPLENS_LET(envelope, readTraceFile(StoredBytes(files[index]), index, 0, builder, rank, options, task));
        describeRank(rank, envelope);
        isExported = ExportedDialect::isUsedIn(envelope);
        if (isExported)
            OPLENS_TRY(ExportedDialect::describe(rank, envelope, files[index]));
        if (goesByCategories(rank, builder.catalogue()))
            reviewFile(FileSlices(builder), rank, files[index], isExported);
    }
    if (!isExported && rank.framework == Framework::PyTorch)
        markBareBackwardNodes(builder.catalogue());
    if (!isExported && isAscendTrace(builder.catalogue()))
        applyAscendDialect(builder, rank);
    rank.trace = builder.finish(rank.framework == Framework::Paddle ? 1000 : 1); // It cuts starts to microseconds.
    return rank;
}

} // namespace oplens::traceevent
