#include "core/import/formats/mindspore/ascend/database/databaseevents.h"

#include "core/import/formats/mindspore/ascend/database/databaserows.h"
#include "core/import/formats/mindspore/reports/reports.h"

namespace oplens::mindspore {
namespace {

Status readHardware(DatabaseRows& rows, Rank& rank)
{
    QStringList models;
    OPLENS_TRY(rows.scan("NPU_INFO", {"name"}, [&](const Row& row) {
        constexpr qsizetype mostModels = 8;
        const QString model = toQString(row.text(0));
        if (!model.isEmpty() && models.size() < mostModels && !models.contains(model))
            models << model;
    }));
    rank.hardware = models.join("; ");
    return {};
}

} // namespace

Status readDatabaseEvents(const QString& path, Nanos origin, TraceBuilder& builder, Rank& rank,
                          const LoadOptions& options, Task& task)
{
    OPLENS_LET(file, database::Database::open(path, task));
    if (!file->has("STRING_IDS"))
        return fail(ErrorCode::BadInput,
                    Tr::tr("%1 has no table STRING_IDS, so its export did not finish. Export it again.").arg(path));
    rank.warnings.add(file->warnings());
    if (file->has("PYTORCH_API"))
        rank.framework = Framework::PyTorch;

    OPLENS_LET(strings, database::Strings::read(*file, "STRING_IDS", "id", "value", task));
    DatabaseRows rows(file, std::move(strings), origin, builder, rank.warnings, options.memoryBudget, task);
    OPLENS_TRY(readHardware(rows, rank));
    OPLENS_LET(hosts, readHostRows(rows));
    OPLENS_TRY(readDeviceRows(rows, hosts, rank));
    OPLENS_TRY(readCounterRows(rows));
    findStoredAllocations(file, rows.strings(), rank.attachments);
    return {};
}

} // namespace oplens::mindspore
