#include "core/analysis/cluster/stepactivity.h"

#include "core/analysis/cluster/collectives.h"
#include "core/analysis/engine/slicescope.h"
#include "core/analysis/tables/steps.h"
#include "core/analysis/time/account.h"
#include "core/analysis/time/cycles.h"

#include <unordered_map>

namespace oplens::cluster {
namespace {

std::string_view kindOfActivity(const Label& label)
{
    if (isDeviceWork(label.kind))
        return "device";
    if (label.role == SliceRole::Input)
        return "input";
    return label.kind == SliceKind::Annotation ? "annotation" : label.kind == SliceKind::Frame ? "python" : "host";
}

/// Sums the account's stretches by the name of what ran in them.
class Activities {
public:
    Activities(const Trace& trace, const TimeAccount::Causes& causes)
        : m_trace(trace)
        , m_causes(causes)
    {
        for (const Label& label : trace.catalogue().labels)
            m_communicates.push_back(isCollective(trace, label));
    }

    void addRows(const Value& step, std::span<const Interval> windows, Table& table) const
    {
        constexpr std::size_t mostRows = 16; // Enough to explain a delay, and few enough for a digest.
        ByName all;
        for (const Interval& window : windows)
            m_causes.map().divide(window, [&](const Stretch& stretch) { add(stretch, all); });
        std::vector<std::pair<std::string_view, Sum>> largest(all.begin(), all.end());
        std::ranges::sort(largest, {}, [](const auto& entry) { return std::pair(-entry.second.time, entry.first); });
        largest.resize(std::min(largest.size(), mostRows));
        for (const auto& [name, sum] : largest)
            table.addRow({step, name, sum.kind, sum.time, sum.longest.begin, sum.longest.length()});
    }

private:
    struct Sum {
        std::string_view kind;
        Nanos time = 0;
        Interval longest = {};
    };
    using ByName = std::unordered_map<std::string_view, Sum>;

    void add(const Stretch& stretch, ByName& all) const
    {
        if (stretch.cause == Cause::Communication)
            return;
        // An idle device may be blamed on a call that had returned by then.
        const Nanos middle = stretch.time.begin + stretch.time.length() / 2;
        const bool isOwn = stretch.slice != noSlice && m_trace.interval(stretch.slice).contains(middle);
        const auto occupation = isOwn ? HostActivity::Occupation{stretch.slice} : m_causes.host.during(stretch.time);
        const SliceId slice = occupation.telling();
        if (slice != noSlice && m_communicates[m_trace.labelId(slice)])
            return;
        const std::string_view name = m_causes.host.nameOf(occupation, stretch.time);
        Sum& sum = all[name];
        sum.kind = slice != noSlice ? kindOfActivity(m_trace.label(slice)) : name == untracedName ? "untraced" : "host";
        sum.time += stretch.time.length();
        sum.longest = std::ranges::max(sum.longest, stretch.time, {}, &Interval::length);
    }

    const Trace& m_trace;
    const TimeAccount::Causes& m_causes;
    std::vector<bool> m_communicates; ///< By label.
};

class StepActivity final : public Analyser {
public:
    Status check(const Rank& rank, const Settings& /*settings*/) const override { return checkHasSlices(rank); }

    Result<Table> run(const Context& context, const Query& query) const override
    {
        OPLENS_TRY(SliceScope::of(context, query));
        Table table(tables::stepActivity);
        const auto account = TimeAccount::of(context);
        const Activities activities(context.trace(), account->causes(context));
        for (const PacedStep& step : account->steps()) {
            OPLENS_TRY(context.task.check());
            if (step.hasDetail && holds(context.scope, step))
                activities.addRows(step.number, std::array{step.period()}, table);
        }
        if (const auto& cycles = context.trace().derived<Cycles>(); account->steps().empty())
            activities.addRows({}, context.scope.time ? cycles.partsOf(*context.scope.time) : cycles.all(), table);
        return table;
    }
};

} // namespace

void addStepActivity(AnalyserFactory& factory)
{
    factory.add({{tables::stepActivity}, Tr::tr("What takes most of each step's time, apart from communicating")})
        .add<StepActivity>();
}

} // namespace oplens::cluster
