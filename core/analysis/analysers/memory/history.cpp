#include "core/analysis/analysers/memory/history.h"

namespace oplens::snapshot {
namespace {

constexpr std::array<std::string_view, categoryCount> categoryNames{
    "unknown", "parameters", "optimizer_state", "gradients", "other", "activations", "temporaries"};

std::int64_t reservedBy(const Entry& entry)
{
    return entry.action == Action::AddSegment || entry.action == Action::Map    ? entry.size
         : entry.action == Action::DropSegment || entry.action == Action::Unmap ? -entry.size
                                                                                : 0;
}

void takeHigher(History::Peak& peak, const History::Peak& later)
{
    if (later.active > peak.active) {
        peak.index = later.index;
        peak.active = later.active;
    }
    peak.reserved = std::max(peak.reserved, later.reserved);
}

} // namespace

std::string_view nameOf(Category category)
{
    return categoryNames[static_cast<std::size_t>(category)];
}

std::optional<Category> categoryNamed(std::string_view name)
{
    const auto* found = std::ranges::find(categoryNames, name);
    return found == categoryNames.end() ? std::nullopt
                                        : std::optional(static_cast<Category>(found - categoryNames.begin()));
}

bool isNamedBy(const Snapshot& snapshot, const Stack& stack, const QRegularExpression& pattern)
{
    return toQString(snapshot.strings[stack.site]).contains(pattern)
        || toQString(snapshot.strings[stack.operatorName]).contains(pattern);
}

History::History(const Snapshot& snapshot, const Device& device)
    : m_snapshot(&snapshot)
    , m_device(&device)
    , m_subjects(device.entries.size(), noSubject)
{
    pairEntries();
    takeCheckpoints();
    for (const Nanos stepEnd : device.stepEnds)
        m_steps.push_back({m_steps.empty() ? 0 : m_steps.back().last + 1, indexAt(stepEnd)});
    if (!m_hasChanges)
        m_steps.clear();
}

void History::pairEntries()
{
    std::size_t allocations = 0;
    bool hasFrees = false;
    for (Index index = 0; index < end(); ++index) {
        const Entry& entry = m_device->entries[index];
        allocations += entry.action == Action::Allocate ? 1 : 0;
        hasFrees |= entry.action == Action::Free;
        m_hasChanges |= entry.action != Action::Other;
        if (entry.action == Action::Fail)
            m_failures.push_back(index);
        else if (reservedBy(entry) != 0)
            m_segmentEntries.push_back(index);
    }
    m_allocations.reserve(allocations + allocations / 16);
    // A recording can leave out either kind of free. The other then stands for both.
    Addresses latest;
    for (Index index = 0; index < end(); ++index)
        pairEntry(index, !hasFrees, latest);
    addFinalBlocks(!hasFrees, latest);
}

void History::pairEntry(Index index, bool freesAtOnce, Addresses& latest)
{
    const Entry& entry = m_device->entries[index];
    if (entry.action != Action::Allocate && entry.action != Action::Release && entry.action != Action::Free)
        return;
    AllocationId& id = latest.try_emplace(entry.address, noSubject).first->second;
    const bool isOpen = id != noSubject && m_allocations[id].freed == never;
    const auto finish = [index](Allocation& allocation) {
        allocation.released = std::min(allocation.released, index);
        allocation.freed = index;
    };
    if (entry.action == Action::Allocate && isOpen) {
        finish(m_allocations[id]);
        m_displaced[index] = id;
    }
    if (entry.action == Action::Allocate || !isOpen) {
        id = static_cast<AllocationId>(m_allocations.size());
        m_allocations.push_back({entry.address, entry.size});
    }
    m_subjects[index] = id;
    Allocation& allocation = m_allocations[id];
    const Category phase = m_snapshot->stacks[entry.stack].phase;
    if (entry.action == Action::Allocate) {
        allocation.stack = entry.stack;
        allocation.from = index;
        allocation.category = phase;
    } else if (entry.action == Action::Release) {
        allocation.released = std::min(allocation.released, index);
        if (allocation.category == phase && (phase == Category::OptimizerState || phase == Category::Gradients))
            allocation.category = Category::Temporaries;
    }
    if (entry.action == Action::Free || (entry.action == Action::Release && freesAtOnce))
        finish(allocation);
}

void History::addFinalBlocks(bool freesAtOnce, const Addresses& latest)
{
    // A free whose release is not in a history that has releases was pending when that began.
    if (std::ranges::count(m_device->entries, Action::Release, &Entry::action) > 0 && !freesAtOnce) {
        for (Allocation& allocation : m_allocations) {
            if (allocation.from < 0 && allocation.released == allocation.freed)
                allocation.released = -1;
        }
    }
    for (const Segment& segment : m_device->segments) {
        for (const Block& block : segment.blocks) {
            if (block.state == Block::Free)
                continue;
            const auto found = latest.find(block.address);
            Allocation* allocation = found == latest.end() ? nullptr : &m_allocations[found->second];
            if (allocation && freesAtOnce && block.state == Block::Pending)
                allocation->freed = never;
            if (!allocation || allocation->freed != never)
                allocation = &m_allocations.emplace_back(
                    Allocation{block.address, block.requested, 0, -1, block.state == Block::Pending ? -1 : never});
            if (allocation->from < 0) {
                allocation->stack = block.stack;
                allocation->category = stackOf(*allocation).phase;
            }
        }
    }
}

void History::takeCheckpoints()
{
    Levels levels;
    for (const Segment& segment : m_device->segments)
        levels.reserved += segment.size;
    for (const Index index : m_segmentEntries)
        levels.reserved -= reservedBy(m_device->entries[index]);
    for (std::size_t id = 0; id < m_allocations.size(); ++id) {
        const Allocation& allocation = m_allocations[id];
        if (id % stride == 0)
            m_lifetimes.push_back({never, -1});
        m_lifetimes.back() = {std::min(m_lifetimes.back().first, allocation.from),
                              std::max(m_lifetimes.back().last, allocation.freed)};
        if (allocation.from < 0) {
            levels.allocated += allocation.released < 0 ? 0 : allocation.size;
            levels.active += allocation.size;
            levels.byCategory[static_cast<std::size_t>(allocation.category)] += allocation.size;
        }
    }
    m_checkpoints.reserve(static_cast<std::size_t>(end() / stride) + 1);
    for (Index index = 0; index <= end(); ++index) {
        if (index % stride == 0)
            m_checkpoints.push_back({levels, {index, -1, levels.reserved}});
        apply(index, levels);
        takeHigher(m_checkpoints.back().peak, {index, levels.active, levels.reserved});
    }
}

std::optional<Nanos> History::timeOf(Index index) const
{
    return m_device->hasTimes ? std::optional(m_device->entries[std::clamp(index, 0, end() - 1)].time) : std::nullopt;
}

Index History::indexAt(Nanos time) const
{
    const std::vector<Entry>& entries = m_device->entries;
    return static_cast<Index>(std::ranges::upper_bound(entries, time, {}, &Entry::time) - entries.begin()) - 1;
}

std::optional<std::size_t> History::stepAt(Index index) const
{
    const auto step = std::ranges::lower_bound(m_steps, index, {}, &IndexRange::last);
    return step != m_steps.end() && step->contains(index) ? std::optional<std::size_t>(step - m_steps.begin())
                                                          : std::nullopt;
}

void History::apply(Index index, Levels& levels) const
{
    if (index < end() && m_subjects[index] == noSubject)
        levels.reserved += reservedBy(m_device->entries[index]);
    forEachSubject(index, [&](AllocationId id) {
        const Allocation& allocation = m_allocations[id];
        const std::int64_t made = allocation.from == index ? allocation.size : 0;
        const std::int64_t change = made - (allocation.freed == index ? allocation.size : 0);
        levels.allocated += made - (allocation.released == index ? allocation.size : 0);
        levels.active += change;
        levels.byCategory[static_cast<std::size_t>(allocation.category)] += change;
    });
}

Levels History::levelsAt(Index index) const
{
    const Index first = std::max(index, 0) / stride * stride;
    Levels levels = m_checkpoints[first / stride].before;
    for (Index next = first; next <= index; ++next)
        apply(next, levels);
    return levels;
}

History::Peak History::peakIn(IndexRange range) const
{
    Peak peak{range.first, -1, 0};
    for (Index index = range.first; index <= range.last;) {
        if (index % stride == 0 && index + stride - 1 <= range.last) {
            takeHigher(peak, m_checkpoints[index / stride].peak);
            index += stride;
            continue;
        }
        Levels levels = levelsAt(index);
        takeHigher(peak, {index, levels.active, levels.reserved});
        for (++index; index <= range.last && index % stride != 0; ++index) {
            apply(index, levels);
            takeHigher(peak, {index, levels.active, levels.reserved});
        }
    }
    return peak;
}

std::optional<AllocationId> History::subjectOf(Index index) const
{
    return index >= 0 && index < end() && m_subjects[index] != noSubject ? std::optional(m_subjects[index])
                                                                         : std::nullopt;
}

std::vector<AllocationId> History::liveIn(IndexRange range) const
{
    std::vector<AllocationId> live;
    for (std::size_t group = 0; group < m_lifetimes.size(); ++group) {
        if (m_lifetimes[group].first > range.last || m_lifetimes[group].last <= range.first)
            continue;
        for (std::size_t id = group * stride; id < std::min((group + 1) * stride, m_allocations.size()); ++id) {
            if (m_allocations[id].from <= range.last && m_allocations[id].freed > range.first)
                live.push_back(static_cast<AllocationId>(id));
        }
    }
    return live;
}

Histories::Histories(const Snapshot& snapshot)
{
    devices.reserve(snapshot.devices.size());
    for (const Device& device : snapshot.devices)
        devices.emplace_back(snapshot, device);
}

} // namespace oplens::snapshot
