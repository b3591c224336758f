#include "core/import/formats/mindspore/ascend/database/databaserows.h"

#include <cmath>

namespace oplens::mindspore {
namespace {

struct SampledColumn {
    std::string_view column;
    Phrase title; ///< `%1` stands for the part of the device.
    QString unit = {}; ///< Empty for bytes.
};

/// Each row samples one part of a device, which a number, a text or both name.
struct SampledTable {
    std::string_view name;
    std::string_view numberColumn;
    std::string_view textColumn;
    std::vector<SampledColumn> columns;
};

std::vector<SampledTable> sampledTables()
{
    return {
        {"MEMORY_RECORD", // Its components overlap, so each has counters of its own.
         {},
         "component",
         {{"totalAllocated|total_allocated", Tr::tr("%1 memory allocated")},
          {"totalReserved|total_reserved", Tr::tr("%1 memory reserved")},
          {"totalActive|total_active", Tr::tr("%1 memory active")}}},
        {"NPU_MEM", {}, "type", {{"hbm", Tr::tr("HBM in use (%1)")}, {"ddr", Tr::tr("DDR in use (%1)")}}},
        {"HBM", "hbmId", "type", {{"bandwidth", Tr::tr("HBM %1 bandwidth"), "B/s"}}},
        {"LLC",
         "llcId",
         "mode",
         {{"hitRate", Tr::tr("LLC %1 hit rate"), "%"}, {"throughput", Tr::tr("LLC %1 bandwidth"), "B/s"}}},
        {"AICORE_FREQ", {}, {}, {{"freq", Tr::tr("AI Core frequency"), "MHz"}}},
    };
}

Status readSamples(DatabaseRows& rows, const SampledTable& table)
{
    enum Column : std::uint8_t { Time, Device, Number, Text, FirstValue };
    database::Database::Columns columns{"timestampNs|timestamp|time_stamp", "deviceId|device_id", table.numberColumn,
                                        table.textColumn};
    for (const SampledColumn& sampled : table.columns)
        columns.push_back(sampled.column);

    TraceBuilder& builder = rows.builder();
    const auto counterOf = [&](const Row& row, const SampledColumn& sampled) {
        const QString part = (toQString(row.text(Number)) + ' ' + toQString(rows.text(row, Text))).trimmed();
        const Phrase name = table.textColumn.empty() ? sampled.title : sampled.title.arg(part);
        const QString device = QString("NPU %1").arg(row.integer(Device));
        const std::uint32_t counter = builder.counter(builder.process(device.toStdString(), device),
                                                      builder.englishOf(name).toStdString(), sampled.unit.isEmpty());
        builder.catalogue().counters[counter].unit = sampled.unit;
        return counter;
    };
    std::map<std::array<std::int64_t, 4>, std::uint32_t> counters;
    return rows.scan(table.name, columns, [&](const Row& row) {
        const auto time = rows.timeAt(row, Time);
        for (std::size_t index = 0; time && index < table.columns.size(); ++index) {
            const int column = FirstValue + static_cast<int>(index);
            if (row.isNull(column) || !std::isfinite(row.real(column)))
                continue;
            const auto [known, isNew] =
                counters.try_emplace({row.integer(Device), row.integer(Number), row.integer(Text), column});
            if (isNew)
                known->second = counterOf(row, table.columns[index]);
            builder.openEnd().counterSamples.push_back({*time, row.real(column), known->second});
        }
    });
}

} // namespace

Status readCounterRows(DatabaseRows& rows)
{
    rows.builder().beginFile(nullptr);
    for (const SampledTable& table : sampledTables())
        OPLENS_TRY(readSamples(rows, table));
    return {};
}

} // namespace oplens::mindspore
