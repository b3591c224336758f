#include "core/analysis/analysers/operators/operatorgroups.h"

#include "core/analysis/tables/operators.h"
#include "core/base/statistics.h"

#include <numeric>

namespace oplens {

void OperatorGroups::Group::addCalls(std::optional<std::int64_t> calls, Nanos time)
{
    knowsCount &= calls.has_value();
    timedCalls += calls.value_or(1);
    total += time;
}

bool OperatorGroups::Group::hasSpread() const
{
    if (!durations || !knowsCount || std::ssize(*durations) != timedCalls)
        return false;
    // A stored total is rounded, and that of an AI CPU operator also holds its dispatch, which its events lack.
    constexpr Nanos rounding = 1000;
    const Nanos traced = std::accumulate(durations->begin(), durations->end(), Nanos(0), saturatingSum);
    return std::abs(traced - total) <= total / 100 + rounding * timedCalls;
}

void OperatorGroups::Group::addDuration(Nanos time)
{
    if (!durations)
        durations = std::make_unique<std::vector<Nanos>>();
    durations->push_back(time);
}

OperatorGroups::OperatorGroups(const Context& context, const QString& grouping)
    : m_isByShape(grouping == "shape")
{
    if (const qsizetype key = QStringList{"name", "type", "class", "provider", "side"}.indexOf(grouping); key >= 0)
        m_key = static_cast<Key>(key);
    // No two nodes of a graph have the same name, so their shapes are compared within a type.
    if (m_isByShape && context.parsers.notation().namesNodes())
        m_key = Key::Type;
    if (grouping == "name")
        m_labelsOfStoredNames.resize(context.rank.aggregates.strings.size());
    m_labels.shareTextsOf(context.rank.aggregates.strings);
    m_texts.shareTextsOf(context.rank.aggregates.strings);
}

OperatorGroups::OperatorGroups(const Context& context, Places& places, bool splitsPhases)
    : OperatorGroups(context, QString())
{
    m_places = &places;
    m_splitsPhases = splitsPhases;
}

OperatorGroups::Group*& OperatorGroups::known(std::size_t index)
{
    if (index >= m_known.size())
        m_known.resize(index + 1);
    return m_known[index];
}

OperatorGroups::Group& OperatorGroups::ofVariant(const OperatorVariant& variant)
{
    if (variant.storedName != 0 && !m_labelsOfStoredNames.empty()) {
        StringId& label = m_labelsOfStoredNames[variant.storedName];
        label = label == 0 ? m_labels.append(variant.name) : label;
        return noting(variant, ofLabel(label));
    }
    const std::string_view label = std::array{variant.name, variant.type, className(variant.opClass), variant.provider,
                                              sideName(variant.side)}[static_cast<int>(m_key)];
    return noting(variant, m_isByShape && !variant.shape.empty()
                               ? labelled((std::string(label) += ' ') += variant.shape)
                               : labelled(label));
}

OperatorGroups::Group& OperatorGroups::ofPlace(Places::Place place)
{
    Group*& group =
        known(m_splitsPhases ? place.node * phaseCount + static_cast<std::size_t>(place.phase) : place.node);
    if (!group)
        group = m_splitsPhases ? &m_groups.emplace_back() : &labelled(m_places->label(place.node));
    return *group;
}

OperatorGroups::Group& OperatorGroups::noting(const OperatorVariant& variant, Group& group)
{
    const std::array texts{variant.type,    variant.shape,    variant.dataTypes,
                           variant.members, variant.provider, isNamedByLabel() ? std::string_view() : variant.name};
    for (std::size_t index = 0; index < texts.size(); ++index) {
        StringId& common = group.texts[index];
        if (!group.hasVariant)
            common = texts[index].empty() ? 0 : m_texts.intern(texts[index]);
        else if (common != 0 && m_texts[common] != texts[index])
            common = 0;
    }
    group.opClass =
        !group.hasVariant || group.opClass == variant.opClass ? std::optional(variant.opClass) : std::nullopt;
    group.side = !group.hasVariant || group.side == variant.side ? std::optional(variant.side) : std::nullopt;
    if (!variant.familiarName.empty() && !m_places && m_key == Key::Name)
        m_familiarNames[&group].try_emplace(std::string(variant.familiarName));
    group.hasVariant = true;
    return group;
}

OperatorGroups::Group& OperatorGroups::of(const OperatorVariant& variant, SliceId slice)
{
    if (m_places) {
        Group& group = ofPlace(m_places->of(&variant, slice));
        return m_splitsPhases ? group : noting(variant, group);
    }
    if (slice == noSlice)
        return ofVariant(variant);
    Group*& group = known(variant.index);
    if (!group)
        group = &ofVariant(variant);
    return *group;
}

void OperatorGroups::addDeviceTime(const OperatorVariant& owner, SliceId slice, Nanos time)
{
    Group& group = of(owner, slice);
    group.device += time;
    if (!owner.familiarName.empty() && m_familiarNames.contains(&group))
        m_familiarNames[&group][std::string(owner.familiarName)] += time;
}

void OperatorGroups::addUnattributed(SliceId launch, Nanos time)
{
    if (m_places)
        ofPlace(m_places->of(nullptr, launch)).device += time;
    else
        m_unattributed = m_unattributed.value_or(0) + time;
}

bool OperatorGroups::hasShapes() const
{
    return std::ranges::any_of(m_groups, [](const Group& group) { return group.texts[1] != 0; });
}

/// One recorded name may stand for several, as in "all_reduce, broadcast". Those without work are left out.
std::string OperatorGroups::familiarNameOf(const Group& group, std::string_view label) const
{
    const auto found = m_familiarNames.find(&group);
    if (found == m_familiarNames.end())
        return {};
    std::vector<std::pair<std::string, Nanos>> names(found->second.begin(), found->second.end());
    std::ranges::stable_sort(names, std::greater(), &std::pair<std::string, Nanos>::second);
    std::string text;
    for (const auto& [name, time] : names) {
        if (time > 0 || group.device == 0)
            (text += text.empty() ? "" : ", ") += name;
    }
    if (const std::size_t shape = label.find(" ["); m_isByShape && shape != std::string_view::npos)
        text += label.substr(shape);
    return text;
}

void OperatorGroups::addRow(Table& table, std::size_t place, const CallSums& all, bool hasDeviceTime)
{
    Group& group = m_groups[place];
    const std::string_view label = m_labels[static_cast<StringId>(place + 1)];
    std::array<Value, 4> spread;
    if (group.hasSpread()) {
        const auto [shortest, longest] = std::ranges::minmax(*group.durations);
        spread = {shortest, percentile(*group.durations, 50), percentile(*group.durations, 99), longest};
    }
    const auto text = [this](StringId id) { return textOrNull(m_texts[id]); };
    const auto& [type, shape, dataTypes, members, provider, name] = group.texts;
    const std::string familiarName = familiarNameOf(group, label);
    table.addRow({label,
                  group.count(),
                  group.total,
                  group.self,
                  hasDeviceTime ? group.device : Value(),
                  group.mean(),
                  spread[0],
                  spread[1],
                  spread[2],
                  spread[3],
                  group.flops.value(),
                  percentOf(group.self, all.self),
                  hasDeviceTime ? percentOf(group.device, all.device) : std::nullopt,
                  text(type),
                  isNamedByLabel() ? label : text(name),
                  text(shape),
                  text(dataTypes),
                  group.side ? sideName(*group.side) : Value(),
                  group.opClass ? className(*group.opClass) : Value(),
                  group.bytes.value(),
                  text(members),
                  text(provider),
                  textOrNull(familiarName)});
}

std::optional<std::vector<std::int64_t>> OperatorGroups::figuresIn(const QString& column, bool hasDeviceTime) const
{
    const auto& of = tables::operators;
    const auto each = [this](auto figureOf, std::optional<Nanos> ofUnattributed = {}) {
        constexpr std::int64_t null = std::numeric_limits<std::int64_t>::min();
        std::vector<std::int64_t> figures(m_groups.size() + 1, ofUnattributed.value_or(null));
        std::ranges::transform(m_groups, figures.begin(), [&](const Group& group) {
            return std::optional<std::int64_t>(std::invoke(figureOf, group)).value_or(null);
        });
        return figures;
    };
    if (column == of.total.name)
        return each(&Group::total);
    if (column == of.self.name)
        return each(&Group::self);
    if (column == of.device.name && hasDeviceTime)
        return each(&Group::device, m_unattributed);
    if (column == of.mean.name)
        return each(&Group::mean);
    if (column == of.count.name)
        return each(&Group::count);
    return std::nullopt;
}

std::vector<std::uint32_t> OperatorGroups::placesToFill(const Query& query, bool hasDeviceTime) const
{
    struct Row {
        std::int64_t figure;
        Nanos device;
        Nanos self;
        std::uint32_t place;
    };
    const std::size_t count = m_groups.size() + (m_unattributed ? 1 : 0);
    const bool isPage = query.limit > 0 && query.filters.empty() && query.offset < count
                     && *query.limit < count - query.offset && !(query.sort && query.sort->ascending);
    const auto figures = isPage && query.sort ? figuresIn(query.sort->column, hasDeviceTime) : std::nullopt;
    std::vector<Row> rows;
    rows.reserve(count);
    const auto add = [&](Nanos device, Nanos self) {
        rows.push_back({figures ? (*figures)[rows.size()] : 0, device, self, static_cast<std::uint32_t>(rows.size())});
    };
    for (const Group& group : m_groups)
        add(group.device, group.self);
    if (m_unattributed)
        add(*m_unattributed, 0);
    const auto isBefore = [](const Row& a, const Row& b) {
        return std::tie(b.figure, b.device, b.self, a.place) < std::tie(a.figure, a.device, a.self, b.place);
    };
    if (isPage && (figures || !query.sort)) {
        const std::size_t needed = query.offset + *query.limit;
        std::ranges::nth_element(rows, rows.begin() + static_cast<std::ptrdiff_t>(needed), isBefore);
        rows.resize(needed);
    }
    std::ranges::sort(rows, isBefore);
    std::vector<std::uint32_t> places(rows.size());
    std::ranges::transform(rows, places.begin(), &Row::place);
    return places;
}

Result<Table> OperatorGroups::table(const Query& query, bool hasDeviceTime, const Task& task)
{
    const std::vector<std::uint32_t> places = placesToFill(query, hasDeviceTime);
    CallSums all{.device = m_unattributed.value_or(0)};
    for (const Group& group : m_groups) {
        all.self += group.self;
        all.device += group.device;
    }
    Table table(tables::operators);
    table.shareTextsOf(m_texts);
    table.shareTextsOf(m_labels);
    OPLENS_TRY(table.reserve(places.size()));
    const std::vector<Value> blank(table.columns().size());
    for (std::size_t index = 0; index < places.size(); ++index) {
        OPLENS_TRY(task.check());
        constexpr std::size_t lookAhead = 8; // Sorting has scattered the groups over memory.
        if (index + lookAhead < places.size() && places[index + lookAhead] < m_groups.size()) {
            __builtin_prefetch(&m_groups[places[index + lookAhead]].texts);
            __builtin_prefetch(&m_groups[places[index + lookAhead]].durations);
            __builtin_prefetch(&m_labels.all()[places[index + lookAhead] + 1]);
        }
        if (places[index] < m_groups.size()) {
            addRow(table, places[index], all, hasDeviceTime);
            continue;
        }
        const auto device = hasDeviceTime ? m_unattributed : std::nullopt;
        table.addRow(blank);
        table.set(index, tables::operators.name, unattributedName);
        table.set(index, tables::operators.device, device);
        table.set(index, tables::operators.devicePercent, percentOf(device, all.device));
    }
    while (table.rowCount() < m_groups.size() + (m_unattributed ? 1 : 0)) // Blank rows take no memory.
        table.addRow(blank);
    return table;
}

void OperatorGroups::setShares(Table& table)
{
    oplens::setShares(table, tables::operators.selfPercent, tables::operators.self);
    oplens::setShares(table, tables::operators.devicePercent, tables::operators.device);
}

} // namespace oplens
