#include "core/analysis/analysers/kernels/kernellist.h"

#include "core/analysis/analysers/kernels/kernelnames.h"
#include "core/analysis/time/remembered.h"
#include "core/model/hierarchy.h"

namespace oplens {
namespace {

std::pair<Nanos, std::uint32_t> largestKernelFirst(const KernelSum& sum)
{
    return {-sum.total, sum.place};
}

/// The Kernels view asks for both lists, so each has a key of its own type.
template <bool withLaunches>
struct KernelListKey {
    const Aggregates* stored = nullptr;
    QMap<QString, QString> settings;
    std::optional<StepRange> steps;
    std::optional<Interval> time;

    bool operator==(const KernelListKey&) const = default;
};

template <bool withLaunches>
std::shared_ptr<const KernelList> keptKernelList(const Context& context, const SliceScope& scope)
{
    const Aggregates& stored = context.rank.aggregates;
    const KernelListKey<withLaunches> key{stored.listsDeviceWork() ? &stored : nullptr, context.settings.chosen(),
                                          context.scope.steps, context.scope.time};
    return context.trace().derived<Remembered<KernelListKey<withLaunches>, KernelList>>().get(key, [&] {
        auto list = std::make_shared<const KernelList>(context, scope, withLaunches);
        return context.task.isCancelled() ? nullptr : list;
    });
}

} // namespace

void KernelSum::add(const KernelSum& more)
{
    count = count && more.count ? std::optional(*count + *more.count) : std::nullopt;
    total += more.total;
    mixesActivities |= more.kind.activity != kind.activity;
    slowest = more.longest > longest ? more.slowest : slowest;
    shortest = std::min(shortest, more.shortest);
    longest = std::max(longest, more.longest);
    launches += more.launches;
    delay += more.delay;
    queued += more.queued;
    if (more.place < place)
        std::tie(place, kind) = std::tie(more.place, more.kind);
}

std::shared_ptr<const KernelList> KernelList::of(const Context& context, const SliceScope& scope, bool withLaunches)
{
    return withLaunches ? keptKernelList<true>(context, scope) : keptKernelList<false>(context, scope);
}

KernelList::KernelList(const Context& context, const SliceScope& scope, bool withLaunches)
    : m_trace(context.trace())
    , m_classifier(context.settings)
    , m_isStored(context.scope.isWholeRun() && context.rank.aggregates.listsDeviceWork())
    , m_nameCount(m_isStored ? context.rank.aggregates.strings.size() : m_trace.catalogue().strings.size())
{
    if (m_isStored)
        addStored(context.rank.aggregates, context.task);
    else
        addRuns(context.rank, scope, withLaunches);
    std::ranges::sort(m_sums, {}, largestKernelFirst);
}

void KernelList::addStored(const Aggregates& stored, const Task& task)
{
    const auto nanos = [](std::optional<Picos> time) { return time ? std::optional(toNanos(*time)) : std::nullopt; };
    const auto add = [&](StringId id, SliceKind kind, std::optional<std::int64_t> count, Picos total,
                         std::optional<Picos> shortest = {}, std::optional<Picos> longest = {}) {
        if (task.isCancelled())
            return;
        const std::string_view name = stored.strings[id];
        m_sums.push_back({name, m_classifier.classify(name, kind), count, toNanos(total), nanos(shortest),
                          nanos(longest), noSlice, id, static_cast<std::uint32_t>(m_sums.size())});
    };
    if (stored.activities) {
        for (const ActivityRecord& record : *stored.activities)
            add(record.name, record.kind, record.count, record.total, record.shortest, record.longest);
    }
    for (const auto& [site, tables] : stored.sites) {
        if (isDeviceSite(site) && tables.operators) {
            for (const OperatorRecord& record : *tables.operators)
                add(record.name, SliceKind::Kernel, record.calls, record.total);
        } else if (isDeviceSite(site) && tables.types) {
            for (const TypeRecord& record : *tables.types)
                add(record.type, SliceKind::Kernel, record.count, record.total);
        }
    }
}

void KernelList::addRuns(const Rank& rank, const SliceScope& scope, bool withLaunches)
{
    const std::vector<KernelClass> classes = m_classifier.classifyWithOperators(rank);
    const auto* launches = withLaunches ? &m_trace.derived<Launches>() : nullptr;
    std::vector<std::uint32_t> sumsOfLabels(classes.size()); // Counts from 1.
    for (TrackId track = 0; track < m_trace.catalogue().tracks.size(); ++track) {
        const auto stream = m_trace.derived<Hierarchy>().ordered(track, Layer::Work);
        for (auto run = stream.begin(); run != stream.end(); ++run) {
            if (!isDeviceWork(m_trace.label(*run).kind) || !scope.holds(*run))
                continue;
            const Nanos time = m_trace.duration(*run);
            const LabelId label = m_trace.labelId(*run);
            const StringId name = m_trace.label(*run).name;
            KernelSum sum{m_trace.text(name), classes[label], 1, time, time, time, *run, name, label};
            if (const SliceId launch = launches ? launches->of(*run).launch : noSlice; launch != noSlice) {
                sum.launches = 1;
                sum.delay = std::max<Nanos>(m_trace.start(*run) - m_trace.end(launch), 0);
                // A stream runs in order, so what starts between the launch and the run was waiting before it.
                sum.queued = run
                           - std::ranges::upper_bound(stream.begin(), run, m_trace.start(launch), {},
                                                      [this](SliceId slice) { return m_trace.start(slice); });
            }
            if (sumsOfLabels[label] != 0) {
                m_sums[sumsOfLabels[label] - 1].add(sum);
                continue;
            }
            m_sums.push_back(sum);
            sumsOfLabels[label] = static_cast<std::uint32_t>(m_sums.size());
        }
    }
}

std::vector<const KernelSum*> KernelList::rows(const Query& query, const SliceScope& scope,
                                               std::deque<KernelSum>& merged) const
{
    const bool isByClass = query.groupBy == "class";
    StringPool classNames;
    std::vector<std::uint32_t> rowsOfIds(isByClass ? m_sums.size() + 1 : m_nameCount); // Counts from 1.
    std::vector<const KernelSum*> picked;
    std::map<std::uint32_t, KernelSum*> sumsOfRows;
    for (const KernelSum& sum : m_sums) {
        if (!query.isWithin(u"kernel_class", sum.kind.name) || !scope.holdsName(sum.name))
            continue;
        std::uint32_t& row = rowsOfIds[isByClass ? classNames.intern(sum.kind.name) : sum.nameId];
        const bool isNew = row == 0;
        if (isNew) {
            picked.push_back(&sum);
            row = static_cast<std::uint32_t>(picked.size());
        }
        if (isNew && !isByClass)
            continue;
        KernelSum*& ofRow = sumsOfRows[row];
        if (!ofRow)
            picked[row - 1] = ofRow = &merged.emplace_back(*picked[row - 1]);
        if (isNew)
            ofRow->name = sum.kind.name;
        else
            ofRow->add(sum);
    }
    if (!sumsOfRows.empty())
        std::ranges::sort(picked, {}, [](const KernelSum* sum) { return largestKernelFirst(*sum); });
    return picked;
}

const KernelFacts& KernelList::facts() const
{
    if (!m_isStored)
        return m_trace.derived<KernelFacts>();
    std::call_once(m_hasStoredFacts, [this] {
        std::vector<std::string_view> names(m_sums.size());
        for (const KernelSum& sum : m_sums)
            names[sum.place] = sum.name;
        m_storedFacts.emplace(names);
    });
    return *m_storedFacts;
}

const StringPool& KernelList::shortNames() const
{
    std::call_once(m_hasShortNames, [this] {
        const KernelFacts& all = facts();
        std::vector<bool> isSeen(m_nameCount);
        std::vector<StringId> ids;
        std::vector<std::string_view> names;
        std::vector<std::string> shortened;
        for (const KernelSum& sum : m_sums) {
            if (isSeen[sum.nameId])
                continue;
            isSeen[sum.nameId] = true;
            ids.push_back(sum.nameId);
            names.push_back(sum.name);
            shortened.push_back(all.shortName(sum.place));
        }
        tellApart(names, shortened);
        m_shortNamesOfIds.resize(m_nameCount);
        for (std::size_t place = 0; place < ids.size(); ++place)
            m_shortNamesOfIds[ids[place]] = m_shortNames.append(shortened[place]);
    });
    return m_shortNames;
}

} // namespace oplens
