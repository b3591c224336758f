#include "core/analysis/time/inference/evidence.h"
#include "core/base/text.h"
#include "core/base/tr.h"

#include <QRegularExpression>

#include <numeric>
#include <unordered_map>

namespace oplens::evidence {
namespace {

/// The places of the calls in which these times lie, each once.
std::vector<std::size_t> anchorsAt(const MainLoop& loop, const std::vector<Interval>& times)
{
    std::vector<std::size_t> anchors;
    for (const Interval& time : times) {
        const std::size_t place = loop.placeAt(time.begin);
        if (place < loop.calls.size() && (anchors.empty() || place > anchors.back()))
            anchors.push_back(place);
    }
    return anchors;
}

/// Whether there are several of them for each period of the model's operators.
bool outnumberPasses(const MainLoop& loop, std::size_t count)
{
    const auto period = periodBy(loop.landmarks, &MainLoop::Landmark::label);
    return period > 1U && count >= 2 * (loop.landmarks.size() / *period);
}

/// The occurrences of one name on one track, whatever number it carries.
struct RepeatedRange {
    QString name;
    std::vector<Interval> times;

    std::size_t callsWithin(const MainLoop& loop) const
    {
        std::size_t count = 0;
        for (const Interval& time : times)
            count += loop.placeAt(time.end) - loop.placeAt(time.begin);
        return count;
    }
};

std::vector<RepeatedRange> repeatedRanges(const Trace& trace, const MainLoop& loop)
{
    static const QRegularExpression number(R"(\d+)");
    const bool isDrivenByOperators = loop.track && !loop.calls.empty()
                                  && trace.label(loop.calls.front().slice).kind != SliceKind::ApiCall
                                  && !isDeviceWork(trace.label(loop.calls.front().slice).kind);
    std::unordered_map<LabelId, QString> stems;
    std::vector<RepeatedRange> repeated;
    QHash<QString, int> threads;
    for (TrackId track = 0; track < trace.catalogue().tracks.size(); ++track) {
        QHash<QString, std::vector<Interval>> byStem;
        for (const Layer layer : {Layer::Host, Layer::Ranges}) {
            std::optional<Nanos> operatorEnd;
            for (const SliceId slice : slicesInCycle(trace, track, layer, loop.cycle)) {
                const Label& label = trace.label(slice);
                if (label.kind == SliceKind::Operator || label.role != SliceRole::None)
                    operatorEnd = std::max<std::optional<Nanos>>(operatorEnd, trace.end(slice));
                const bool isRange = label.kind == SliceKind::Annotation || label.kind == SliceKind::Other
                                  || (label.kind == SliceKind::DeviceRange && !isDrivenByOperators);
                if (!isRange || trace.start(slice) < operatorEnd)
                    continue;
                const auto [stem, isNew] = stems.try_emplace(trace.labelId(slice));
                if (isNew)
                    stem->second = toQString(trace.name(slice)).replace(number, "N");
                if (auto& times = byStem[stem->second]; times.empty() || trace.start(slice) >= times.back().end)
                    times.push_back(trace.interval(slice));
            }
        }
        const bool isOfHost = !slicesInCycle(trace, track, Layer::Host, loop.cycle).empty();
        for (auto&& [stem, times] : byStem.asKeyValueRange()) {
            threads[stem] += isOfHost && times.size() > 1 ? 1 : 0;
            if (times.size() > 1)
                repeated.push_back({stem, std::move(times)});
        }
    }
    // What a pool of threads repeats is no one loop.
    std::erase_if(repeated, [&threads](const RepeatedRange& range) { return threads[range.name] > 1; });
    return repeated;
}

} // namespace

/// A step is one round of the outermost modules. Where they do not repeat exactly, it is a call of the costliest,
/// unless that is a cell or a block which runs several times for each call of another.
Division byModule(const Trace& trace, const MainLoop& loop)
{
    const std::vector<SliceId> modules = outermostModules(trace, loop);
    if (modules.empty())
        return {};
    std::map<LabelId, std::pair<Nanos, std::vector<SliceId>>> byLabel;
    for (const SliceId call : modules) {
        auto& [total, calls] = byLabel[trace.labelId(call)];
        total += trace.duration(calls.emplace_back(call));
    }
    const auto& costliest =
        std::ranges::max_element(byLabel, {}, [](const auto& entry) { return entry.second.first; })->second.second;
    const auto period = periodBy(modules, [&trace](SliceId call) { return trace.labelId(call); });
    const auto followsItself = [&](SliceId a, SliceId b) {
        return trace.labelId(a) == trace.labelId(b) && trace.labelId(a) == trace.labelId(costliest.front());
    };
    const auto repeats = std::inner_product(modules.begin(), modules.end() - 1, modules.begin() + 1, std::size_t(0),
                                            std::plus(), followsItself);
    if (!period && byLabel.size() > 1 && 4 * repeats >= 3 * costliest.size())
        return {};
    const std::vector<std::size_t> anchors =
        anchorsAt(loop, projected(period ? everyNth(modules, 0, *period) : costliest,
                                  [&](SliceId call) { return trace.interval(call); }));
    return anchors.empty() || loop.isMidPass(anchors.front())
             ? Division()
             : beginningAt(loop, anchors, toQString(afterLast(trace.name(costliest.front()), ' ')));
}

/// Of the ranges that go on through the recording, the one that holds most of it, unless one is named like a step.
Division byRanges(const Trace& trace, const MainLoop& loop)
{
    const auto options = QRegularExpression::CaseInsensitiveOption;
    static const QRegularExpression likeStep("(?<![a-z])(step|iter|iteration|batch)(?![a-z])", options);
    static const QRegularExpression likeLayer("layer|block|att(n|ention)|mlp|ffn|expert|(en|de)coder|cell", options);
    const std::vector<SliceId> modules = outermostModules(trace, loop);

    std::optional<RepeatedRange> best;
    std::tuple<bool, Nanos, Nanos> bestScore;
    for (RepeatedRange& range : repeatedRanges(trace, loop)) {
        const Nanos inside = IntervalUnion(range.times).length();
        const Interval hull{range.times.front().begin, range.times.back().end};
        const Nanos period = (range.times.back().begin - hull.begin) / (std::ssize(range.times) - 1);
        const std::size_t reached = loop.placeAt(hull.end + period) - loop.placeAt(hull.begin - period);
        const bool isStepLike = range.name.contains(likeStep) && !range.name.contains(likeLayer);
        const bool fills = loop.calls.empty() ? range.times.size() > 2 && 2 * inside >= loop.cycle.length()
                                              : 5 * reached >= 4 * loop.calls.size()
                                                    && (isStepLike || 4 * inside >= hull.length()
                                                        || 4 * range.callsWithin(loop) >= reached);
        const auto areLayers = [&] {
            return range.name.contains(likeLayer) || loop.isMidPass(loop.placeAt(hull.begin))
                || outnumberPasses(loop, range.times.size());
        };
        if (!fills || isInOneModule(trace, modules, {hull.begin, range.times[1].end}) || (!isStepLike && areLayers()))
            continue;
        if (const std::tuple score(isStepLike, inside, -hull.begin); !best || score > bestScore)
            std::tie(best, bestScore) = std::pair(std::move(range), score);
    }
    if (!best)
        return {};
    const std::size_t spanned = loop.placeAt(best->times.back().end) - loop.placeAt(best->times.front().begin);
    if (5 * best->callsWithin(loop) >= 4 * spanned)
        return {best->times, best->name};
    return beginningAt(loop, anchorsAt(loop, best->times), best->name); // It is only a part of each step.
}

} // namespace oplens::evidence
