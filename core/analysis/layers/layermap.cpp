#include "core/analysis/layers/layermap.h"

#include "core/analysis/analysers/operators/origins.h"
#include "core/analysis/layers/modulelayers.h"
#include "core/analysis/layers/repetition.h"
#include "core/analysis/time/account.h"
#include "core/analysis/time/remembered.h"
#include "core/model/replays.h"

#include <numeric>

namespace oplens::layers {
namespace {

using WorkSpan = std::span<const Launches::Work* const>;

/// The places of one sequence of kernels. Steps repeat their sequences, so each is worked out once.
struct Layout {
    std::vector<LayerMap::Place> places = {};
    std::size_t layerCount = 0;
    Nanos time = 0; ///< Of all the work that has this layout.
};

class Mapper {
public:
    explicit Mapper(const Context& context)
        : m_trace(context.trace())
        , m_work(m_trace.derived<Launches>().work())
        , m_modules(context)
        , m_knowsPhases(m_trace.has(SliceKind::Operator))
    {
        const auto& labels = m_trace.catalogue().labels;
        if (std::ranges::count(labels, SliceRole::Backward, &Label::role) > 0)
            m_origins = &m_trace.derived<Origins>();
        KernelClassifier classifier(context.settings);
        for (const KernelClass& kernelClass : classifier.classifyWithOperators(context.rank)) {
            const std::string_view name = m_trace.text(labels[m_roles.size()].name);
            m_roles.push_back(isOperator(labels[m_roles.size()].kind)
                                      && m_trace.vocabulary().is(Term::BatchedProduct, name)
                                  ? Role::BatchedProduct
                                  : roleOfKernel(name, kernelClass));
        }
    }

    /// Each device goes through its passes by itself, in the order of the launches.
    void addStep(std::vector<const Launches::Work*> work)
    {
        const auto deviceOf = [this](const Launches::Work* item) {
            return m_trace.catalogue().tracks[m_trace.track(item->slice)].process;
        };
        const auto orderOf = [&](const Launches::Work* item) { return std::pair(deviceOf(item), item->issued); };
        std::erase_if(work, [this](const Launches::Work* item) { return phaseOfWork(*item) < Phase::Backward; });
        if (!std::ranges::is_sorted(work, {}, orderOf))
            std::ranges::stable_sort(work, {}, orderOf);
        for (auto first = work.begin(); first != work.end();) {
            const Phase phase = phaseOfWork(**first);
            const auto last = std::find_if(first, work.end(), [&](const Launches::Work* item) {
                return deviceOf(item) != deviceOf(*first) || phaseOfWork(*item) != phase;
            });
            addSequence({first, last}, phase == Phase::Backward);
            first = last;
        }
    }

    /// A draft model, or a step that was cut off, has another number of layers than the model.
    LayerMap finish()
    {
        std::map<std::size_t, Nanos> timeByCount;
        for (const auto& [key, layout] : m_layouts) {
            if (layout.layerCount > 0)
                timeByCount[layout.layerCount] += layout.time;
        }
        LayerMap map{0, std::move(m_modules.paths), std::vector<LayerMap::Place>(m_work.size())};
        map.layerCount = map.modules.size();
        if (map.modules.empty() && !timeByCount.empty())
            map.layerCount = std::ranges::max_element(timeByCount, {}, [](const auto& of) { return of.second; })->first;
        auto place = m_order.begin();
        for (const Layout* layout : m_sequences) {
            for (const LayerMap::Place& own : layout->places)
                map.places[*place++] = layout->layerCount == map.layerCount ? own : LayerMap::Place();
        }
        if (map.modules.empty() && !coversModel(map))
            map = {0, {}, std::vector<LayerMap::Place>(m_work.size())};
        return map;
    }

private:
    /// A few blocks may repeat by chance, and in a convolutional network those of one stage do.
    bool coversModel(const LayerMap& map) const
    {
        Nanos inLayers = 0;
        Nanos all = 0;
        bool hasConvolutions = false;
        for (const std::uint32_t place : m_order) {
            const SliceId slice = m_work[place].slice;
            if (m_roles[m_trace.labelId(slice)] == Role::Communication || m_trace.label(slice).kind == SliceKind::Copy)
                continue;
            all += m_trace.duration(slice);
            inLayers += map.places[place].layer == noLayer ? 0 : m_trace.duration(slice);
            hasConvolutions |= map.places[place].part == Part::Convolutions;
        }
        return percentOf(inLayers, all) > (hasConvolutions ? 60 : 20);
    }

    Phase phaseOfWork(const Launches::Work& work) const
    {
        return m_origins && work.site != noSlice ? m_origins->of(work.site).phase : Phase::Forward;
    }

    Token tokenOf(const Launches::Work& work, std::size_t place) const
    {
        Token token{m_trace.labelId(work.slice)};
        token.role = m_roles[token.label];
        if (token.role == Role::Product && work.owner != noSlice
            && m_roles[m_trace.labelId(work.owner)] == Role::BatchedProduct)
            token.role = Role::BatchedProduct;
        if (!m_modules.layerOfWork.empty()) {
            token.module = m_modules.layerOfWork[place];
            token.role = token.role == Role::Other && m_modules.isInNorm[place] ? Role::Norm : token.role;
        }
        return token;
    }

    void addSequence(WorkSpan work, bool isBackward)
    {
        m_key.first = isBackward;
        m_key.second.clear();
        Nanos time = 0;
        for (const Launches::Work* item : work) {
            m_key.second.push_back(tokenOf(*item, m_order.emplace_back(item - m_work.data())));
            time += m_trace.duration(item->slice);
        }
        const auto [known, isNew] = m_layouts.try_emplace(m_key);
        if (isNew)
            known->second = layOut(m_key.second, isBackward);
        known->second.time += time;
        m_sequences.push_back(&known->second);
    }

    Layout layOut(Tokens tokens, bool isBackward) const
    {
        Layout layout{std::vector<LayerMap::Place>(tokens.size())};
        const auto placeLayer = [&](std::vector<std::size_t> members, std::size_t layer, bool runsBackward) {
            if (runsBackward)
                std::ranges::reverse(members);
            std::vector<Token> own(members.size());
            std::ranges::transform(members, own.begin(), [tokens](std::size_t member) { return tokens[member]; });
            const std::vector<Part> parts = partsOf(own);
            for (std::size_t index = 0; index < members.size(); ++index)
                layout.places[members[index]] = {static_cast<std::uint16_t>(layer), parts[index], runsBackward};
        };
        // The captures may have recorded modules, and the steps outside graphs none.
        if (std::ranges::any_of(tokens, [](const Token& token) { return token.module != noLayer; })) {
            std::map<std::uint16_t, std::vector<std::size_t>> byLayer;
            for (std::size_t place = 0; place < tokens.size(); ++place) {
                if (tokens[place].module == noLayer)
                    continue;
                std::vector<std::size_t>& members = byLayer[tokens[place].module];
                while (m_hasReplays && !members.empty() && members.back() + 1 < place
                       && tokens[members.back() + 1].module == noLayer)
                    members.push_back(members.back() + 1); // Attention runs between two graphs.
                members.push_back(place);
            }
            layout.layerCount = m_modules.paths.size();
            for (const auto& [layer, members] : byLayer)
                placeLayer(members, layer, isBackward);
            return layout;
        }
        for (const Pass& pass : findPasses(tokens)) {
            const bool runsBackward = isBackward || (!m_knowsPhases && !pass.isLikeFirst);
            layout.layerCount = pass.size();
            for (std::size_t block = 0; block < pass.size(); ++block) {
                std::vector<std::size_t> members(pass.bounds[block + 1] - pass.bounds[block]);
                std::iota(members.begin(), members.end(), pass.bounds[block]);
                placeLayer(std::move(members), runsBackward ? pass.size() - 1 - block : block, runsBackward);
            }
        }
        return layout;
    }

    const Trace& m_trace;
    const std::vector<Launches::Work>& m_work;
    ModuleLayers m_modules;
    bool m_knowsPhases;
    bool m_hasReplays = !m_trace.replays().launches.empty();
    const Origins* m_origins = nullptr;
    std::vector<Role> m_roles; ///< By label.
    std::pair<bool, std::vector<Token>> m_key;
    std::map<decltype(m_key), Layout> m_layouts;
    std::vector<const Layout*> m_sequences;
    std::vector<std::uint32_t> m_order; ///< The places of their work, one after the other.
};

} // namespace

std::shared_ptr<const LayerMap> LayerMap::of(const Context& context)
{
    const auto make = [&context]() -> std::shared_ptr<const LayerMap> {
        const auto account = TimeAccount::of(context.rank, context.settings);
        WorkOfSteps steps = workOfSteps(context.trace(), account->marks());
        if (std::ranges::all_of(steps, [](const auto& work) { return work.empty(); })) {
            auto& all = steps.emplace_back();
            for (const Launches::Work& work : context.trace().derived<Launches>().work())
                all.push_back(&work);
            std::ranges::stable_sort(all, {}, [&](const auto* work) { return context.trace().start(work->slice); });
        }
        Mapper mapper(context);
        for (auto& work : steps) {
            if (context.task.isCancelled())
                return nullptr;
            mapper.addStep(std::move(work));
        }
        return std::make_shared<const LayerMap>(mapper.finish());
    };
    return context.trace().derived<Remembered<QMap<QString, QString>, LayerMap>>().get(context.settings.chosen(), make);
}

} // namespace oplens::layers
