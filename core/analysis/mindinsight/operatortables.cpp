// MindInsight's operator tables, with the column names, units and rounding of its version 2.3.

#include "core/analysis/analysers/builtin.h"
#include "core/analysis/mindinsight/tables.h"
#include "core/analysis/tables/mindinsight/operators.h"

#include <cmath>

namespace oplens {
namespace {

/// Six decimals below 1, and three otherwise.
Value rounded(std::optional<double> value)
{
    if (!value)
        return {};
    const double scale = *value < 1 ? 1e6 : 1e3;
    return std::round(*value * scale) / scale;
}

Value micros(std::optional<Picos> time)
{
    if (!time)
        return {};
    return static_cast<double>(*time < 1'000'000 ? *time : toNanos(*time) * 1000) / 1e6;
}

Value storedPercent(std::optional<double> fraction)
{
    return fraction ? rounded(*fraction * 100) : Value();
}

Table aiCoreTypes(const std::vector<TypeRecord>& types, const Aggregates& stored)
{
    Table table(tables::aiCoreTypes);
    // The stored shares are percentages in some versions and fractions in others, so they are computed again.
    Picos all = 0;
    for (const TypeRecord& type : types)
        all += type.total;
    for (const TypeRecord& type : types) {
        table.addRow({stored.strings[type.type], micros(type.total), type.count, rounded(percentOf(type.total, all)),
                      type.count > 0 ? micros(divideRounded(type.total, type.count)) : Value()});
    }
    return table;
}

Result<Table> aiCoreOperators(const std::vector<OperatorRecord>& operators, const Aggregates& stored)
{
    Table table(tables::aiCoreOperators);

    table.shareTextsOf(stored.strings);
    OPLENS_TRY(table.reserve(operators.size()));
    const StringPool& text = stored.strings;
    for (const OperatorRecord& op : operators) {
        const auto known = stored.flops.find(op.name);
        const FlopsRecord flops = known == stored.flops.end() ? FlopsRecord() : known->second;
        table.addRow({text[op.name], text[op.shortName], text[op.type], micros(op.mean), op.calls,
                      rounded(flops.cubeMflops), rounded(flops.cubeGflops), rounded(flops.vectorMflops),
                      rounded(flops.vectorGflops), textOrNull(text[op.tensors])});
    }
    return table;
}

Value microsToThreeDecimals(std::optional<Picos> time)
{
    return time ? static_cast<double>(toNanos(*time)) / 1e3 : Value();
}

Table aiCpuTypes(const std::vector<OperatorRecord>& operators, const Aggregates& stored)
{
    std::vector<TypeRecord> types;
    Picos all = 0;
    for (const OperatorRecord& op : operators) {
        const auto known = std::ranges::find(types, op.type, &TypeRecord::type);
        TypeRecord& type = known == types.end() ? types.emplace_back(TypeRecord{op.type, 0, {}, 0, {}, {}}) : *known;
        type.count += op.calls.value_or(1);
        type.total += op.total;
        all += op.total;
    }
    Table table(tables::aiCpuTypes);
    for (const TypeRecord& type : types)
        table.addRow({stored.strings[type.type], microsToThreeDecimals(type.total), type.count,
                      roundedTo(2, percentOf(type.total, all))});
    return table;
}

Table aiCpuOperators(const std::vector<OperatorRecord>& operators, const Aggregates& stored)
{
    Table table(tables::aiCpuOperators);
    for (const OperatorRecord& op : operators) {
        const auto dispatch = op.extras().dispatchTime;
        table.addRow({stored.strings[op.name], stored.strings[op.type], microsToThreeDecimals(op.mean),
                      dispatch ? microsToThreeDecimals(divideRounded(*dispatch, op.calls.value_or(1))) : Value(),
                      op.calls});
    }
    return table;
}

/// These two tables round milliseconds, and then show microseconds.
Value microsOfRoundedMillis(Picos time)
{
    const Picos unit = time < 1'000'000'000 ? 1000 : 1'000'000;
    return static_cast<double>(divideRounded(time, unit) * unit) / 1e6;
}

Table pynativeTypes(const Aggregates& stored)
{
    Table table(tables::pynativeTypes);
    for (const TypeRecord& type : *stored.sites.at(Site::AiCore).types)
        table.addRow({stored.strings[type.type], microsOfRoundedMillis(type.total), type.count, type.storedShare});
    return table;
}

Table pynativeOperators(const Aggregates& stored)
{
    Table table(tables::pynativeOperators);
    const StringPool& text = stored.strings;
    for (const OperatorRecord& op : *stored.sites.at(Site::AiCore).operators) {
        table.addRow({text[op.shortName], text[op.type], microsOfRoundedMillis(op.mean), text[op.subgraph],
                      std::string(op.name == op.shortName ? "Default/" : "").append(text[op.name])});
    }
    return table;
}

class PynativeTable final : public Analyser {
public:
    PynativeTable(const char* file, const Attachment<Deferred<Aggregates>>* report, Table (*present)(const Aggregates&))
        : m_file(file)
        , m_report(report)
        , m_present(present)
    {
    }

    Status check(const Rank& rank, const Settings& /*settings*/) const override
    {
        if (rank.attachments[*m_report].exists())
            return {};
        return missingData(Tr::tr("%1 is missing. MindSpore writes it on Ascend in PYNATIVE_MODE, with "
                                  "Profiler(op_time=True).")
                               .arg(QString(m_file).arg(rank.id())));
    }

    Result<Table> run(const Context& context, const Query& /*query*/) const override
    {
        OPLENS_TRY(checkWholeRun(context.scope));
        OPLENS_LET(stored, context.rank.attachments[*m_report].get(context.task));
        return m_present(*stored);
    }

private:
    const char* m_file;
    const Attachment<Deferred<Aggregates>>* m_report;
    Table (*m_present)(const Aggregates&);
};

Table cpuTypes(const std::vector<TypeRecord>& types, const Aggregates& stored)
{
    Table table(tables::cpuTypes);
    for (const TypeRecord& type : types)
        table.addRow({stored.strings[type.type], type.count, type.countPerStep, micros(type.total), micros(type.mean),
                      storedPercent(type.storedShare)});
    return table;
}

Table gpuTypes(const std::vector<TypeRecord>& types, const Aggregates& stored)
{
    Table table(tables::gpuTypes);
    for (const TypeRecord& type : types)
        table.addRow({stored.strings[type.type], micros(type.total), type.count, storedPercent(type.storedShare),
                      micros(type.mean)});
    return table;
}

/// The CPU's and the GPU's table differ in two names, and in their last columns.
Table operatorInfo(Site site, const std::vector<OperatorRecord>& operators, const Aggregates& stored)
{
    const bool isGpu = site == Site::Gpu;
    Table table = isGpu ? Table(tables::gpuOperators) : Table(tables::cpuOperators);
    table.shareTextsOf(stored.strings);
    const StringPool& text = stored.strings;
    for (const OperatorRecord& op : operators) {
        const std::array<Value, 10> values{textOrNull(text[op.side]),
                                           text[op.type],
                                           text[op.shortName],
                                           text[op.name],
                                           op.calls,
                                           micros(op.total),
                                           micros(op.mean),
                                           rounded(op.extras().storedShare),
                                           isGpu ? micros(op.extras().deviceTime) : text[op.subgraph],
                                           op.extras().deviceCalls};
        table.addRow(std::span(values).first(table.columns().size()));
    }
    return table;
}

Table gpuActivities(const std::vector<ActivityRecord>& activities, const Aggregates& stored)
{
    Table table(tables::gpuActivities);
    const auto text = [&stored](StringId id) { return textOrNull(stored.strings[id]); };
    for (const ActivityRecord& a : activities) {
        table.addRow({text(a.name), text(a.type), text(a.operatorName), text(a.stream), text(a.block), text(a.grid),
                      a.count, micros(a.total), micros(a.mean), micros(a.longest), micros(a.shortest)});
    }
    return table;
}

/// Shows the records that `select` picks, in the columns that `present` gives them.
template <typename Select, typename Present>
class StoredTable final : public Analyser {
public:
    StoredTable(const char* file, Select select, Present present)
        : m_file(file)
        , m_select(std::move(select))
        , m_present(std::move(present))
    {
    }

    Status check(const Rank& rank, const Settings& /*settings*/) const override
    {
        QString missing = Tr::tr("%1 is missing, or has no rows. MindSpore writes it with Profiler(op_time=True).")
                              .arg(QString(m_file).arg(rank.id()));
        if (std::string_view(m_file).starts_with("ai"))
            missing +=
                ' ' + Tr::tr("Later profilers list such kernels in kernel_details.csv, with profiler_level=Level1.");
        return checkRecorded(m_select(sourceOf(rank)), missing);
    }

    Result<Table> run(const Context& context, const Query& /*query*/) const override
    {
        if (!context.scope.isWholeRun())
            return missingData(Tr::tr("This table sums the whole run. Use the analyser operators for a part of it."));
        const Aggregates& source = sourceOf(context.rank);
        return m_present(*m_select(source), source);
    }

private:
    /// Later layouts store no such tables, so their kernels are summed instead.
    const Aggregates& sourceOf(const Rank& rank) const
    {
        const auto& sums = rank.attachments[reports::kernelSums];
        return sums && m_select(rank.aggregates).isAbsent() ? *sums : rank.aggregates;
    }
    const char* m_file;
    Select m_select;
    Present m_present;
};

} // namespace

void addMindInsightTables(AnalyserFactory& factory)
{
    const auto add = [&factory](const AnalyserType& type, const Devices& devices, const char* file, auto select,
                                auto present) {
        factory.add(type).add<StoredTable<decltype(select), decltype(present)>>(devices, file, select, present);
    };
    const auto typesAt = [](Site site) {
        return [site](const Aggregates& stored) -> auto& { return stored.sites.at(site).types; };
    };
    const auto operatorsAt = [](Site site) {
        return [site](const Aggregates& stored) -> auto& { return stored.sites.at(site).operators; };
    };

    add({{tables::aiCoreTypes}, Tr::tr("MindSpore: AI Core time by operator type")}, {DeviceType::Ascend},
        "aicore_intermediate_%1_type.csv", typesAt(Site::AiCore), aiCoreTypes);
    add({{tables::aiCoreOperators}, Tr::tr("MindSpore: each AI Core operator, with FLOPs and tensors")},
        {DeviceType::Ascend}, "aicore_intermediate_%1_detail.csv", operatorsAt(Site::AiCore), aiCoreOperators);
    add({{tables::aiCpuTypes}, Tr::tr("MindSpore: AI CPU time by operator type")}, {DeviceType::Ascend},
        "aicpu_intermediate_%1.csv", operatorsAt(Site::AiCpu), aiCpuTypes);
    add({{tables::aiCpuOperators}, Tr::tr("MindSpore: each AI CPU operator")}, {DeviceType::Ascend},
        "aicpu_intermediate_%1.csv", operatorsAt(Site::AiCpu), aiCpuOperators);
    factory.add({{tables::pynativeTypes}, Tr::tr("MindSpore: time by operator type in PyNative mode")})
        .add<PynativeTable>(anyDevice, "pynative_op_intermediate_%1_type.csv", &reports::pynativeTypes, pynativeTypes);
    factory.add({{tables::pynativeOperators}, Tr::tr("MindSpore: each operator in PyNative mode")})
        .add<PynativeTable>(anyDevice, "pynative_op_intermediate_%1_detail.csv", &reports::pynativeOperators,
                            pynativeOperators);
    add({{tables::gpuTypes}, Tr::tr("MindSpore: GPU time by operator type")}, {DeviceType::Gpu},
        "gpu_op_type_info_%1.csv", typesAt(Site::Gpu), gpuTypes);
    add({{tables::gpuOperators}, Tr::tr("MindSpore: each GPU operator")}, {DeviceType::Gpu},
        "gpu_op_detail_info_%1.csv", operatorsAt(Site::Gpu), std::bind_front(operatorInfo, Site::Gpu));
    add({{tables::gpuActivities}, Tr::tr("MindSpore: CUDA kernels and copies")}, {DeviceType::Gpu},
        "gpu_activity_data_%1.csv", std::mem_fn(&Aggregates::activities), gpuActivities);
    add({{tables::cpuTypes}, Tr::tr("MindSpore: host time by operator type")}, anyDevice, "cpu_op_type_info_%1.csv",
        typesAt(Site::Host), cpuTypes);
    add({{tables::cpuOperators}, Tr::tr("MindSpore: each host operator")}, anyDevice, "cpu_op_detail_info_%1.csv",
        operatorsAt(Site::Host), std::bind_front(operatorInfo, Site::Host));
}

} // namespace oplens
