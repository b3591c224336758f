#include "core/analysis/analysers/builtin.h"
#include "core/analysis/analysers/sidework/modelwork.h"
#include "core/analysis/engine/slicescope.h"
#include "core/analysis/tables/steps.h"
#include "core/analysis/time/account.h"
#include "core/model/hierarchy.h"

namespace oplens {
namespace {

/// What one function or range, or the code at one place in the loop, does besides the model.
struct SideTask {
    struct InStep {
        Nanos host = 0;
        Nanos cost = 0;
        std::int64_t calls = 0;
        Interval longest = {};
    };

    std::map<std::int64_t, InStep> steps;
    std::map<std::string_view, Nanos> operators;
    std::map<std::string_view, Nanos> functions; ///< By self time.
};

/// The name with most of the time, if that is a good part of `whole`.
std::string_view largestOf(const std::map<std::string_view, Nanos>& times, Nanos whole)
{
    Nanos all = 0;
    for (const auto& [name, time] : times)
        all += time;
    const auto largest = std::ranges::max_element(times, {}, [](const auto& entry) { return entry.second; });
    return 4 * all > whole ? largest->first : std::string_view();
}

class SideTasks {
public:
    SideTasks(const Context& context, const TimeAccount& account)
        : m_trace(context.trace())
        , m_hierarchy(m_trace.derived<Hierarchy>())
        , m_model(context)
        , m_causes(account.causes(context).map())
    {
        for (const Launches::Work& work : m_trace.derived<Launches>().work()) {
            if (work.launch != noSlice && m_trace.track(work.launch) == m_model.track()
                && m_trace.label(work.slice).kind == SliceKind::Kernel)
                m_launched.emplace_back(work.issued, m_trace.duration(work.slice));
        }
        std::ranges::sort(m_launched);
    }

    void add(const PacedStep& step, Interval onHost)
    {
        // Shorter gaps are the interpreter's own time between two calls.
        const Nanos shortest = std::max<Nanos>(step.period().length() / 25, 200'000);
        for (const ModelWork::Gap& gap : m_model.gapsWithin(onHost, shortest)) {
            Nanos now = gap.time.begin;
            const std::string_view caller = callerOf(gap.time);
            for (const SliceId named : namedPartsOf(gap.time)) {
                addPart(step, {gap.place, {}, caller}, {now, m_trace.start(named)});
                addPart(step, {gap.place, m_trace.name(named), caller}, m_trace.interval(named));
                now = m_trace.end(named);
            }
            addPart(step, {gap.place, {}, caller}, {now, gap.time.end});
        }
    }

    Table table() const
    {
        constexpr std::array<std::string_view, 4> places{"before_forward", "in_forward", "before_backward",
                                                         "after_model"};
        Table table(tables::sideWork);
        for (const auto& [key, task] : m_tasks) {
            const auto& [place, named, caller] = key;
            Nanos whole = 0;
            for (const auto& [number, step] : task.steps)
                whole += step.host;
            const std::string_view ofOperators = largestOf(task.operators, whole);
            const std::string_view inner = ofOperators.empty() ? largestOf(task.functions, whole) : ofOperators;
            const std::string_view name = !named.empty() ? named : !caller.empty() ? caller : inner;
            for (const auto& [number, step] : task.steps) {
                if (step.cost > 0)
                    table.addRow({number, name.empty() ? untracedName : name, step.cost, step.host,
                                  places[static_cast<std::size_t>(place)],
                                  name == caller ? Value() : textOrNull(caller),
                                  name == inner ? Value() : textOrNull(inner), step.calls, step.longest.begin,
                                  step.longest.length()});
            }
        }
        return table;
    }

private:
    using Key = std::tuple<ModelWork::Place, std::string_view, std::string_view>; ///< With its name and its caller.

    std::span<const SliceId> startingWithin(Layer layer, Interval time) const
    {
        const auto slices = m_hierarchy.ordered(m_model.track(), layer);
        const auto startOf = [this](SliceId slice) { return m_trace.start(slice); };
        return {std::ranges::lower_bound(slices, time.begin, {}, startOf),
                std::ranges::lower_bound(slices, time.end, {}, startOf)};
    }

    std::string_view callerOf(Interval time) const
    {
        for (const Layer layer : {Layer::Frames, Layer::Host}) {
            for (SliceId slice = m_hierarchy.innermostAt(m_model.track(), layer, time.begin + time.length() / 2);
                 slice != noSlice; slice = m_hierarchy.parent(slice)) {
                const Label& label = m_trace.label(slice);
                const bool isAround = m_trace.start(slice) < time.begin || m_trace.end(slice) > time.end;
                if (isAround && (label.role == SliceRole::UserCode || label.kind == SliceKind::Annotation))
                    return m_trace.name(slice);
            }
        }
        return {};
    }

    /// The outermost functions in a gap, or without any its ranges, whose name holds a good part of it.
    std::vector<SliceId> namedPartsOf(Interval gap) const
    {
        for (const Layer layer : {Layer::Frames, Layer::Host}) {
            std::vector<SliceId> parts;
            std::map<LabelId, Nanos> times;
            for (const SliceId slice : startingWithin(layer, gap)) {
                const bool isOutermost = parts.empty() || m_trace.start(slice) >= m_trace.end(parts.back());
                if (isOutermost && m_trace.end(slice) <= gap.end
                    && (layer == Layer::Frames || m_trace.label(slice).kind == SliceKind::Annotation))
                    times[m_trace.labelId(parts.emplace_back(slice))] += m_trace.duration(slice);
            }
            std::erase_if(parts, [&](SliceId slice) { return 3 * times[m_trace.labelId(slice)] < gap.length(); });
            if (!parts.empty())
                return parts;
        }
        return {};
    }

    /// With a device, host code costs only while that idles, and by the kernels that it launches.
    Nanos costOf(Interval time) const
    {
        Nanos cost = 0;
        m_causes.divide(time, [&](const Stretch& part) {
            using enum Cause;
            const bool isIdle =
                part.cause == Host || part.cause == Launch || part.cause == Sync || part.cause == Fallback;
            const bool isBusy = part.cause == Work || part.cause == Conversion || part.cause == Other;
            cost += isIdle || (isBusy && !m_trace.hasDeviceWork()) ? part.time.length() : 0;
        });
        for (auto work = std::ranges::lower_bound(m_launched, std::pair(time.begin, Nanos(0)));
             work != m_launched.end() && work->first < time.end; ++work)
            cost += work->second;
        return cost;
    }

    void addPart(const PacedStep& step, const Key& key, Interval time)
    {
        if (time.length() <= 0)
            return;
        SideTask& task = m_tasks[key];
        SideTask::InStep& sums = task.steps[step.number];
        sums.host += time.length();
        sums.cost += costOf(time);
        sums.longest = std::ranges::max(sums.longest, time, {}, &Interval::length);
        for (const SliceId call : m_model.callsWithin(time)) {
            task.operators[m_trace.name(call)] += m_trace.duration(call);
            ++sums.calls;
        }
        for (const SliceId frame : startingWithin(Layer::Frames, time)) {
            if (m_trace.end(frame) <= time.end)
                task.functions[m_trace.name(frame)] += m_hierarchy.self(frame);
        }
    }

    const Trace& m_trace;
    const Hierarchy& m_hierarchy;
    ModelWork m_model;
    const CauseMap& m_causes;
    std::vector<std::pair<Nanos, Nanos>> m_launched; ///< When each kernel was issued, and how long it ran.
    std::map<Key, SideTask> m_tasks;
};

class SideWork final : public Analyser {
public:
    Status check(const Rank& rank, const Settings& settings) const override
    {
        if (!rank.trace->has(SliceKind::Operator)
            || OpParserFactories::builtIn().of(rank.framework).notation().namesNodes())
            return missingData(Tr::tr("This profile does not show the loop that calls the model's operators."));
        return Steps::check(rank, settings);
    }

    Result<Table> run(const Context& context, const Query& query) const override
    {
        OPLENS_TRY(SliceScope::of(context, query));
        const auto account = TimeAccount::of(context);
        SideTasks tasks(context, *account);
        for (const PacedStep* before = nullptr; const PacedStep& step : account->steps()) {
            OPLENS_TRY(context.task.check());
            const bool hasGap = before && step.isGapCounted && step.gap > 0;
            if (step.hasDetail && holds(context.scope, step))
                tasks.add(step,
                          {hasGap ? std::min(before->time.end, step.time.begin) : step.time.begin, step.time.end});
            before = &step;
        }
        return tasks.table();
    }
};

} // namespace

void addSideWork(AnalyserFactory& factory)
{
    factory.add({{tables::sideWork}, Tr::tr("What each step does besides the model, by function, range or operator")})
        .add<SideWork>();
}

} // namespace oplens
