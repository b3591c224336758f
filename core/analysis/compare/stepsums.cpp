#include "core/analysis/compare/stepsums.h"

#include "core/analysis/analysers/kernels/kernelclasses.h"
#include "core/analysis/analysers/operators/operatorgroups.h"
#include "core/analysis/tables/operators.h"

namespace oplens {
namespace {

class SumsByStep {
public:
    struct Sums : CallSums {
        KnownSum flops;
    };
    class ByStep {
    public:
        using Step = std::optional<std::int64_t>;

        ByStep() = default;
        Q_DISABLE_COPY_MOVE(ByStep)

        /// Calls mostly come in the order of their steps, which spares the search.
        Sums& operator[](Step step)
        {
            if (m_latest != m_sums.end() && m_latest->first != step)
                ++m_latest;
            if (m_latest == m_sums.end() || m_latest->first != step)
                m_latest = m_sums.try_emplace(m_latest, step);
            return m_latest->second;
        }
        const std::map<Step, Sums>& all() const { return m_sums; }

    private:
        std::map<Step, Sums> m_sums;
        std::map<Step, Sums>::iterator m_latest = m_sums.end();
    };

    explicit SumsByStep(const Trace& trace) { m_texts.shareTextsOf(trace.catalogue().strings); }

    /// The reference stays valid.
    ByStep& of(std::string_view name, std::string_view type = {}, std::string_view kernelClass = {})
    {
        const auto kept = [this](std::string_view text) { return m_texts[m_texts.intern(text)]; };
        return m_sums[{kept(name), kept(type), kept(kernelClass)}];
    }

    Table table(bool hasDeviceTime) const
    {
        Table table(tables::stepSums);
        table.shareTextsOf(m_texts);
        for (const auto& [key, byStep] : m_sums) {
            for (const auto& [step, sums] : byStep.all())
                table.addRow({key[0], step, sums.count, sums.total, sums.self, hasDeviceTime ? sums.device : Value(),
                              sums.shortest, sums.longest, sums.flops.value(), textOrNull(key[1]), textOrNull(key[2])});
        }
        return table;
    }

private:
    StringPool m_texts;
    std::map<std::array<std::string_view, 3>, ByStep> m_sums;
};

void sumKernelsByStep(const Context& context, const SliceScope& scope, SumsByStep& all)
{
    const Trace& trace = context.trace();
    KernelClassifier classifier(context.settings);
    const auto classes = classifier.classifyWithOperators(context.rank);
    std::vector<SumsByStep::ByStep*> byLabel(trace.catalogue().labels.size());
    scope.forEach(isDeviceWork, [&](SliceId slice) {
        SumsByStep::ByStep*& byStep = byLabel[trace.labelId(slice)];
        if (!byStep)
            byStep = &all.of(trace.name(slice), {}, classes[trace.labelId(slice)].name);
        SumsByStep::Sums& sums = (*byStep)[scope.stepServedBy(slice)];
        sums.addCall(trace.duration(slice));
        sums.self = sums.device = sums.total;
    });
}

/// Groups and counts calls as `operators` does.
class OperatorsByStep {
public:
    OperatorsByStep(const Context& context, const Query& query, const SliceScope& scope, SumsByStep& all)
        : m_rank(context.rank)
        , m_trace(context.trace())
        , m_classifier(context.settings)
        , m_scope(scope)
        , m_calls(context, query, scope)
        , m_grouping(query.groupBy)
        , m_areMixed(m_grouping != "name")
        , m_all(all)
    {
        if (Places::aspects.contains(m_grouping))
            m_places.emplace(m_trace, m_grouping);
    }

    Status sum()
    {
        if (m_places && m_calls.lacksPlaces(*m_places, m_grouping))
            return Places::notRecorded(m_grouping, m_rank);
        m_trace.forEachSliceAndReplay([this](SliceId slice) {
            if (m_calls.isCall(slice))
                addSlice(slice);
        });
        for (const Launches::Work& work : m_trace.derived<Launches>().work()) {
            const SliceId launcher = m_calls.ownerOf(work);
            const SliceId call = launcher == noSlice ? work.site : m_calls.callOf(launcher);
            const OperatorVariant* owner = launcher == noSlice ? nullptr : &m_calls.variantOf(call);
            if (!m_scope.holds(work.slice) || !m_calls.isWanted(owner, call))
                continue;
            SumsByStep::ByStep& group = !owner && m_grouping == "class" ? ofKernel(work.slice) : groupOf(owner, call);
            group[m_scope.stepServedBy(work.slice)].device += m_trace.duration(work.slice);
        }
        return m_places && m_places->tree().size() == 1 ? Places::notRecorded(m_grouping, m_rank) : Status();
    }

private:
    /// Work without an operator still has the class of its kernel.
    SumsByStep::ByStep& ofKernel(SliceId work)
    {
        SumsByStep::ByStep*& group = m_unattributed[m_trace.labelId(work)];
        if (!group)
            group = &m_all.of(unattributedName, {},
                              m_classifier.classify(m_trace.name(work), m_trace.label(work).kind).name);
        return *group;
    }

    SumsByStep::ByStep& groupOf(const OperatorVariant* variant, SliceId slice)
    {
        const std::size_t index = m_places ? m_places->of(variant, slice).node : variant ? variant->index : 0;
        m_known.resize(std::max(m_known.size(), index + 1));
        SumsByStep::ByStep*& group = m_known[index];
        if (group)
            return *group;
        if (m_places)
            group = &m_all.of(m_places->label(static_cast<PathTree::Node>(index)));
        else if (!variant)
            group = &m_all.of(unattributedName);
        else if (m_areMixed)
            group = &m_all.of(className(variant->opClass));
        else
            group = &m_all.of(variant->name.empty() ? "(unnamed)" : variant->name, variant->type);
        return *group;
    }

    void addSlice(SliceId slice)
    {
        const SliceId call = m_calls.callOf(slice);
        const OperatorVariant& variant = m_calls.variantOf(call);
        if (!m_calls.isWanted(&variant, call) || !m_scope.holds(call))
            return;
        SumsByStep::ByStep& group = groupOf(&variant, call);
        SumsByStep::Sums& sums = group[m_scope.stepServedBy(call)];
        const auto [total, self] = m_calls.timingOf(slice);
        sums.self += self;
        const auto groupOfCaller = [this](const OperatorVariant& outer, SliceId caller) -> auto& {
            return groupOf(&outer, caller);
        };
        const bool isCounted = call == slice && !(m_areMixed && m_calls.isCalledWithin(group, call, groupOfCaller));
        if (isCounted)
            sums.addCall(total);
        if (m_areMixed ? m_calls.outermostWithFigures(slice) == slice : isCounted)
            sums.flops.add(variant.flops, 1, m_areMixed);
    }

    const Rank& m_rank;
    const Trace& m_trace;
    KernelClassifier m_classifier;
    const SliceScope& m_scope;
    OperatorCalls m_calls;
    QString m_grouping;
    bool m_areMixed;
    std::optional<Places> m_places;
    SumsByStep& m_all;
    std::vector<SumsByStep::ByStep*> m_known; ///< By variant, or by place.
    std::unordered_map<LabelId, SumsByStep::ByStep*> m_unattributed;
};

class StepSums final : public Analyser {
public:
    Status check(const Rank& rank, const Settings& /*settings*/) const override
    {
        if (rank.trace->hasOperators() || rank.trace->hasDeviceWork())
            return {};
        return missingData(rank.aggregates.listsOperators() ? Missing::SingleCalls : Missing::Operators, rank);
    }

    Result<Table> run(const Context& context, const Query& query) const override
    {
        OPLENS_LET(scope, SliceScope::of(context, query));
        if (query.groupBy != "kernel")
            OPLENS_TRY(context.parsers.rulesStatus());
        SumsByStep sums(context.trace());
        if (query.groupBy == "kernel")
            sumKernelsByStep(context, scope, sums);
        else
            OPLENS_TRY(OperatorsByStep(context, query, scope, sums).sum());
        return sums.table(context.trace().hasDeviceWork());
    }
};

} // namespace

void registerCompareAnalysers(AnalyserFactory& factory)
{
    factory
        .add({{tables::stepSums},
              Tr::tr("Each operator's or kernel's calls and time in each step"),
              {"name", "class", "module", "annotation", "kernel"}})
        .add<StepSums>();
}

} // namespace oplens
