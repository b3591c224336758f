#include "core/analysers/support/operatorgroups.h"

#include "core/analysers/support/columns.h"

namespace oplens {
namespace {

std::vector<Column> operatorColumns()
{
    return {
        columns::name(),
        columns::count(),
        columns::total(),
        columns::self(),
        columns::device(),
        columns::mean(),
        columns::shortest(),
        {"p50_ns", Quantity::Duration, Tr::tr("Median"), Tr::tr("Half of the calls took this long or less.")},
        {"p99_ns", Quantity::Duration, Tr::tr("99th pct."), Tr::tr("99 % of the calls took this long or less.")},
        columns::longest(),
        {"flops", Quantity::Flops, Tr::tr("FLOPs"),
         Tr::tr("Floating-point operations of all calls, where they are known.")},
        {"self_percent", Quantity::Percent, Tr::tr("Self share"), Tr::tr("Of the self time in this table.")},
        {"device_percent", Quantity::Percent, Tr::tr("Device share"), Tr::tr("Of the device time in this table.")},
        columns::type(),
        {"operator", Quantity::Text, Tr::tr("Operator"), Tr::tr("The operator's name, if the row has only one.")},
        columns::shape(),
        {"data_types", Quantity::Text, Tr::tr("Data types"),
         Tr::tr("Of the inputs, if all calls have the same shapes.")},
    };
}

} // namespace

void OperatorGroups::Group::addCalls(const OperatorVariant& variant, std::optional<std::int64_t> calls, Nanos time)
{
    count = count && calls ? std::optional(*count + *calls) : std::nullopt;
    timedCalls += calls.value_or(1);
    total += time;
    std::int64_t more = 0;
    if (flops
        && (!variant.flops || __builtin_mul_overflow(*variant.flops, calls.value_or(1), &more)
            || __builtin_add_overflow(*flops, more, &*flops)))
        flops.reset();
}

OperatorGroups::OperatorGroups(QString grouping, const Notation& notation)
    : m_grouping(std::move(grouping))
    , m_notation(notation)
{
}

std::size_t OperatorGroups::placeOf(const OperatorVariant& variant)
{
    // No two nodes of a graph have the same name, so their shapes are compared within a type.
    const bool byType = m_grouping == "type" || (m_grouping == "shape" && m_notation.namesNodes());
    std::string label(byType ? variant.type : variant.name);
    if (m_grouping == "shape" && !variant.shape.empty())
        (label += ' ') += variant.shape;
    return m_labels.intern(label.empty() ? "(unnamed)" : label) - 1;
}

OperatorGroups::Group& OperatorGroups::of(const OperatorVariant& variant)
{
    const std::size_t place = placeOf(variant);
    Group& group = place == m_groups.size() ? m_groups.emplace_back(Group{variant}) : m_groups[place];
    group.hasOneName &= variant.name == group.first.name;
    group.hasOneShape &= variant.shape == group.first.shape;
    if (variant.dataTypes != group.first.dataTypes)
        group.first.dataTypes = {};
    return group;
}

OperatorGroups::Group& OperatorGroups::ofSlice(const OperatorVariant& variant)
{
    if (variant.index >= m_groupsOfVariants.size())
        m_groupsOfVariants.resize(variant.index + 1);
    Group*& group = m_groupsOfVariants[variant.index];
    if (!group)
        group = &of(variant);
    return *group;
}

bool OperatorGroups::hasShapes() const
{
    return std::ranges::any_of(m_groups, [](const Group& group) { return !group.first.shape.empty(); });
}

Table OperatorGroups::table(bool hasDeviceTime)
{
    struct Row {
        Nanos device;
        Nanos self;
        std::optional<std::size_t> place; ///< Empty for the unattributed work.
    };
    std::vector<Row> rows;
    for (std::size_t place = 0; place < m_groups.size(); ++place)
        rows.push_back({m_groups[place].device, m_groups[place].self, place});
    if (m_unattributed)
        rows.push_back({*m_unattributed, 0, std::nullopt});
    std::ranges::stable_sort(rows, std::greater(), [](const Row& row) { return std::pair(row.device, row.self); });
    Nanos allSelf = 0;
    Nanos allDevice = 0;
    for (const Row& row : rows) {
        allSelf += row.self;
        allDevice += row.device;
    }

    Table table(operatorColumns());

    for (const Row& row : rows) {
        const auto device = hasDeviceTime ? std::optional(row.device) : std::nullopt;
        if (!row.place) {
            std::vector<Value> values(table.columns().size());
            values[0] = unattributedName;
            values[*table.find(u"device_ns")] = device;
            values[*table.find(u"device_percent")] = percentOf(device, allDevice);
            table.addRow(values);
            continue;
        }
        Group& group = m_groups[*row.place];
        auto& durations = group.durations;
        if (std::ssize(durations) != group.count) // A part of the calls says little about the rest.
            durations.clear();
        const auto [shortest, longest] =
            durations.empty() ? std::ranges::min_max_result<Nanos>() : std::ranges::minmax(durations);
        table.addRow({m_labels[static_cast<StringId>(*row.place + 1)], group.count, group.total, group.self, device,
                      group.timedCalls > 0 ? divideRounded(group.total, group.timedCalls) : Value(),
                      durations.empty() ? Value() : shortest, percentile(durations, 50), percentile(durations, 99),
                      durations.empty() ? Value() : longest, group.timedCalls > 0 ? group.flops : std::nullopt,
                      percentOf(group.self, allSelf), percentOf(device, allDevice), group.first.type,
                      group.hasOneName ? group.first.name : Value(),
                      group.hasOneShape ? textOrNull(group.first.shape) : Value(), textOrNull(group.first.dataTypes)});
    }
    return table;
}

} // namespace oplens
