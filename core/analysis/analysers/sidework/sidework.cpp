#include "core/analysis/analysers/builtin.h"
#include "core/analysis/analysers/sidework/contents.h"
#include "core/analysis/analysers/sidework/modelwork.h"
#include "core/analysis/engine/slicescope.h"
#include "core/analysis/tables/steps.h"
#include "core/analysis/time/account.h"
#include "core/analysis/time/slicecauses.h"

namespace oplens {
namespace {

/// Divides what steps do besides the model among the functions and ranges that do it.
class SideStretches {
public:
    SideStretches(const Context& context, const TimeAccount& account)
        : m_trace(context.trace())
        , m_hierarchy(m_trace.derived<Hierarchy>())
        , m_model(context)
        , m_causes(account.causes(context).map())
    {
        SliceCauses causes(context);
        for (const Launches::Work& work : m_trace.derived<Launches>().work()) {
            if (work.launch != noSlice && m_trace.track(work.launch) == m_model.track()
                && m_trace.label(work.slice).kind == SliceKind::Kernel && causes.ofWork(work) == Cause::Work)
                m_launched.emplace_back(work.issued, m_trace.duration(work.slice));
        }
        std::ranges::sort(m_launched);
    }

    void add(const PacedStep& step, Interval onHost)
    {
        // Shorter gaps are the interpreter's own time between two calls.
        const Nanos shortest = std::max<Nanos>(step.period().length() / 60, 150'000);
        for (const auto& [time, place] : m_model.gapsWithin(onHost, shortest)) {
            Nanos now = time.begin;
            const auto addRest = [&, place = place](Nanos end) {
                if (end - now >= shortest)
                    addRow(step, {{now, end}}, place);
            };
            for (const Part& named : namedPartsOf(time)) {
                addRest(named.time.begin);
                addRow(step, named, place);
                now = named.time.end;
            }
            addRest(time.end);
        }
    }

    Table table{tables::sideWork};

private:
    struct Part {
        Interval time;
        SliceId named = noSlice;
    };

    /// The user's function or else the range around a time, or the profiler's function if that is nearer.
    SliceId callerOf(Interval time) const
    {
        for (const Layer layer : {Layer::Frames, Layer::Host}) {
            for (SliceId slice = m_hierarchy.innermostAt(m_model.track(), layer, time.begin + time.length() / 2);
                 slice != noSlice; slice = m_hierarchy.parent(slice)) {
                const Label& label = m_trace.label(slice);
                const bool isAround = m_trace.start(slice) < time.begin || m_trace.end(slice) > time.end;
                if (isAround
                    && (label.role == SliceRole::UserCode || label.kind == SliceKind::Annotation
                        || m_trace.isNamed(slice, Term::ProfilingCode)))
                    return slice;
            }
        }
        return noSlice;
    }

    /// The outermost functions in a gap, or without any its ranges, whose name holds a good part of it.
    std::vector<Part> namedPartsOf(Interval gap) const
    {
        constexpr std::size_t mostParts = 8;
        for (const Layer layer : {Layer::Frames, Layer::Host}) {
            std::vector<Part> parts;
            std::map<LabelId, Nanos> times;
            for (const SliceId slice : startingWithin(m_trace, m_model.track(), layer, gap)) {
                const bool isOutermost = parts.empty() || m_trace.start(slice) >= parts.back().time.end;
                if (isOutermost && m_trace.end(slice) <= gap.end
                    && (layer == Layer::Frames || m_trace.label(slice).kind == SliceKind::Annotation)) {
                    parts.push_back({m_trace.interval(slice), slice});
                    times[m_trace.labelId(slice)] += m_trace.duration(slice);
                }
            }
            const auto timeOfName = [&](const Part& part) { return times[m_trace.labelId(part.named)]; };
            std::erase_if(parts, [&](const Part& part) { return 3 * timeOfName(part) < gap.length(); });
            if (parts.size() > mostParts) // A loop.
                return {
                    {{parts.front().time.begin, parts.back().time.end}, std::ranges::max(parts, {}, timeOfName).named}};
            if (!parts.empty())
                return parts;
        }
        return {};
    }

    /// With a device, host code costs only while that idles, and by the kernels that it launches. What is next to
    /// nothing but a cause of `step_costs` is left to that, and so is nameless code after a synchronisation.
    Nanos costOf(Interval time, bool isNamed) const
    {
        Nanos cost = 0;
        Nanos known = 0;
        m_causes.divide(time, [&](const Stretch& part) {
            using enum Cause;
            const bool isIdle =
                part.cause == Host || part.cause == Launch || (part.cause == Sync && isNamed) || part.cause == Fallback;
            const bool isBusy = part.cause == Work || part.cause == Conversion || part.cause == Other;
            if (!isIdle && (!isBusy || m_trace.hasDeviceWork()))
                return;
            cost += part.time.length();
            known += part.cause == Conversion || part.cause == Fallback ? part.time.length() : 0;
        });
        for (auto work = std::ranges::lower_bound(m_launched, std::pair(time.begin, Nanos(0)));
             work != m_launched.end() && work->first < time.end; ++work)
            cost += work->second;
        return known > cost / 4 * 3 ? 0 : cost;
    }

    std::string_view kindOf(Interval time, const Contents& contents, SliceId caller) const
    {
        constexpr std::int64_t manyReads = 16;
        constexpr auto kinds = std::to_array<std::pair<Term, std::string_view>>({
            {Term::ProfilingCode, "profiler"},
            {Term::SavingCode, "checkpoint"},
            {Term::CollectingCode, "garbage_collection"},
            {Term::ReleasingCode, "cache_release"},
            {Term::SpawningCode, "worker_start"},
            {Term::CopyingCode, "deep_copy"},
            {Term::LoggingCode, "logging"},
            {Term::SleepingCode, "sleep"},
        });
        for (const auto& [term, kind] : kinds) {
            const auto isSuch = [&, term = term](SliceId frame) {
                return frame != noSlice && m_trace.isNamed(frame, term);
            };
            if (std::ranges::any_of(contents.functions, isSuch) || isSuch(caller))
                return kind;
        }
        return 3 * m_model.layerTimeWithin(time) > time.length() ? "evaluation"
             : contents.scalarReads >= manyReads                 ? "scalar_reads"
                                                                 : "";
    }

    void addRow(const PacedStep& step, const Part& part, ModelWork::Place place)
    {
        constexpr std::array<std::string_view, 4> places{"before_forward", "in_forward", "before_backward",
                                                         "after_model"};
        const Nanos cost = costOf(part.time, part.named != noSlice);
        if (cost == 0)
            return;
        const Contents contents(m_trace, m_model.track(), part.time);
        const SliceId caller = callerOf(part.time);
        const SliceId named = part.named != noSlice                           ? part.named
                            : caller != noSlice || contents.operators.empty() ? caller
                                                                              : contents.operators.front();
        const std::string_view name = named == noSlice ? untracedName : m_trace.name(named);
        table.addRow({step.number, name, cost, textOrNull(kindOf(part.time, contents, caller)),
                      places[static_cast<std::size_t>(place)],
                      caller == named || caller == noSlice ? Value() : m_trace.name(caller),
                      textOrNull(contents.functionChain(name).toStdString()),
                      textOrNull(contents.operatorList().toStdString()), contents.calls, part.time.begin,
                      part.time.length(), m_model.track()});
    }

    const Trace& m_trace;
    const Hierarchy& m_hierarchy;
    ModelWork m_model;
    const CauseMap& m_causes;
    std::vector<std::pair<Nanos, Nanos>> m_launched; ///< When each kernel was issued, and how long it ran.
};

/// Calls `visit(step, its time on the host)`.
template <typename Visitor>
Status forEachHostStep(const Context& context, const TimeAccount& account, Visitor visit)
{
    for (const PacedStep* before = nullptr; const PacedStep& step : account.steps()) {
        OPLENS_TRY(context.task.check());
        const bool hasGap = before && step.isGapCounted && step.gap > 0;
        if (step.hasDetail && holds(context.scope, step))
            visit(step,
                  Interval{hasGap ? std::min(before->time.end, step.time.begin) : step.time.begin, step.time.end});
        before = &step;
    }
    return {};
}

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
        SideStretches stretches(context, *account);
        OPLENS_TRY(forEachHostStep(context, *account, std::bind_front(&SideStretches::add, &stretches)));
        return std::move(stretches.table);
    }
};

class StepCode final : public Analyser {
public:
    Status check(const Rank& rank, const Settings& settings) const override
    {
        if (!rank.trace->has(SliceKind::Frame) && !rank.trace->has(SliceKind::Annotation))
            return missingData(Tr::tr("This profile has neither Python stacks nor annotations."));
        return Steps::check(rank, settings);
    }

    Result<Table> run(const Context& context, const Query& query) const override
    {
        OPLENS_TRY(SliceScope::of(context, query));
        const Trace& trace = context.trace();
        const std::vector<SliceId> code = codeOf(trace);
        const auto startOf = [&trace](SliceId slice) { return trace.start(slice); };
        Table table(tables::stepCode);
        OPLENS_TRY(forEachHostStep(context, *TimeAccount::of(context), [&](const PacedStep& step, Interval time) {
            std::map<LabelId, Sum> sums;
            for (auto slice = std::ranges::lower_bound(code, time.begin, {}, startOf);
                 slice != code.end() && trace.start(*slice) < time.end; ++slice)
                sums[trace.labelId(*slice)].add({trace.start(*slice), std::min(trace.end(*slice), time.end)});
            // The many functions that take next to nothing would fill a digest.
            for (const auto& [label, sum] : sums) {
                if (sum.time >= time.length() / 200)
                    table.addRow({step.number, trace.text(trace.catalogue().labels[label].name), sum.count, sum.time});
            }
        }));
        return table;
    }

private:
    struct Sum {
        std::int64_t count = 0;
        Nanos time = 0;
        Nanos until = std::numeric_limits<Nanos>::min(); ///< A function may call itself.

        void add(Interval own)
        {
            *this = {count + 1, time + std::max<Nanos>(own.end - std::max(own.begin, until), 0),
                     std::max(until, own.end)};
        }
    };

    /// The user's functions and the ranges on threads that call operators, by start. Other threads mostly sleep.
    static std::vector<SliceId> codeOf(const Trace& trace)
    {
        const auto& hierarchy = trace.derived<Hierarchy>();
        const auto isCall = [&trace](SliceId slice) {
            return trace.label(slice).kind == SliceKind::Operator || trace.label(slice).kind == SliceKind::ApiCall;
        };
        const auto isCode = [&trace](SliceId slice) {
            return trace.label(slice).role == SliceRole::UserCode || trace.label(slice).kind == SliceKind::Annotation;
        };
        std::vector<SliceId> code;
        for (TrackId track = 0; track < trace.catalogue().tracks.size(); ++track) {
            if (std::ranges::none_of(hierarchy.ordered(track, Layer::Host), isCall))
                continue;
            for (const Layer layer : {Layer::Host, Layer::Frames})
                std::ranges::copy_if(hierarchy.ordered(track, layer), std::back_inserter(code), isCode);
        }
        std::ranges::stable_sort(code, {}, [&trace](SliceId slice) { return trace.start(slice); });
        return code;
    }
};

} // namespace

void addSideWork(AnalyserFactory& factory)
{
    factory.add({{tables::sideWork}, Tr::tr("What each step does besides the model, by function, range or operator")})
        .add<SideWork>();
    factory.add({{tables::stepCode}, Tr::tr("Each step's time in the user's functions and annotations")})
        .add<StepCode>();
}

} // namespace oplens
