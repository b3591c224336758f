#include "core/analysis/time/hostactivity.h"

#include "core/analysis/operators/familiarnames.h"
#include "core/analysis/time/phases.h"
#include "core/analysis/time/slicecauses.h"
#include "core/base/sort.h"
#include "core/model/launches.h"

namespace oplens {

struct HostActivity::Claims {
    SliceCauses& meanings;
    std::vector<SliceId> owners = {}; ///< The operators that launched work, sorted. Empty unless most work has one.
    std::array<std::vector<Stretch>, causeCount> byCause = {};
    std::vector<Stretch> inputInBackground = {};

    std::vector<Stretch>& operator[](Cause cause) { return byCause[static_cast<std::size_t>(cause)]; }
};

HostActivity::HostActivity(const Trace& trace, SliceCauses& causes)
    : m_trace(trace)
    , m_hierarchy(trace.derived<Hierarchy>())
    , m_hasDevice(trace.hasDeviceWork())
    , m_isMain(trace.catalogue().tracks.size())
{
    Claims claims{causes};
    findMainTracks(claims);
    for (TrackId track = 0; track < m_isMain.size(); ++track) {
        scan(track, Layer::Host, claims);
        scan(track, Layer::Frames, claims);
    }
    // A copy that ends within its call has blocked the host until all earlier work was done.
    for (const Launches::Work& work : trace.derived<Launches>().work()) {
        if (work.launch == noSlice || trace.label(work.slice).kind != SliceKind::Copy)
            continue;
        const Cause cause = causes.of(work.slice);
        if (cause != Cause::DeviceCopy && trace.end(work.slice) <= trace.end(work.launch))
            claims[Cause::Sync].push_back({trace.interval(work.launch), work.launch, Cause::Sync});
        if (cause == Cause::PageableCopy)
            claims[cause].push_back({trace.interval(work.launch), work.slice, cause});
    }
    using enum Cause;
    for (const Cause cause : {Sync, Input, Compilation, Fallback})
        m_waits.insert(m_waits.end(), claims[cause].begin(), claims[cause].end());
    std::ranges::sort(m_waits, {}, [](const Stretch& wait) { return wait.time.begin; });

    // Operators matter on a device only because they hide what other threads wait for.
    if (m_hasDevice && claims[Cause::Communication].empty() && claims.inputInBackground.empty())
        claims[Cause::Work].clear();
    for (const Cause cause : {Compilation, Input, Fallback, PageableCopy, Copy, Conversion, Work})
        m_map.claim(std::move(claims[cause]));
    m_map.claim(std::move(claims.inputInBackground));
    m_map.claim(std::move(claims[Communication]));
}

void HostActivity::findMainTracks(Claims& claims)
{
    const auto& launched = m_trace.derived<Launches>().work();
    for (const Launches::Work& work : launched) {
        for (const SliceId call : {work.launch, work.owner}) {
            if (call != noSlice && call != work.slice)
                m_isMain[m_trace.track(call)] = 1;
        }
        if (work.owner != noSlice && work.owner != work.slice && !m_trace.isReplayed(work.owner))
            claims.owners.push_back(work.owner);
    }
    if (claims.owners.size() * 2 <= launched.size())
        claims.owners.clear();
    sortNearlySorted(claims.owners, std::less());
    m_trace.forEachSlice([this](SliceId slice) {
        const SliceKind kind = m_trace.label(slice).kind;
        if (kind == SliceKind::Step || kind == SliceKind::ServingStep || kind == SliceKind::Inference)
            m_isMain[m_trace.track(slice)] = 1;
    });
    if (std::ranges::count(m_isMain, 1) == 0)
        std::ranges::fill(m_isMain, 1);

    for (TrackId track = 0; track < m_isMain.size(); ++track) {
        std::optional<Interval> life;
        for (const Layer layer : {Layer::Host, Layer::Frames}) {
            for (const SliceId slice :
                 m_isMain[track] != 0 ? m_hierarchy.ordered(track, layer) : std::span<const SliceId>())
                extend(life, m_trace.interval(slice));
        }
        if (life)
            m_lives.emplace_back(track, *life);
    }
    std::ranges::stable_sort(m_lives, {}, [](const auto& thread) { return thread.second.begin; });
}

void HostActivity::scan(TrackId track, Layer layer, Claims& claims) const
{
    const auto slices = m_hierarchy.ordered(track, layer);
    const bool isMain = m_isMain[track] != 0;
    std::array<Nanos, causeCount> claimedUntil{};
    claimedUntil.fill(std::numeric_limits<Nanos>::min());
    const auto claim = [&](SliceId slice, Cause cause) {
        if (Nanos& until = claimedUntil[static_cast<std::size_t>(cause)]; m_trace.end(slice) > until) {
            until = m_trace.end(slice);
            (cause == Cause::Input && !isMain ? claims.inputInBackground : claims[cause])
                .push_back({m_trace.interval(slice), slice, cause});
        }
    };
    for (std::size_t place = 0; place < slices.size(); ++place) {
        const SliceId slice = slices[place];
        Cause cause = claims.meanings.of(slice);
        if (cause == Cause::Other || (layer == Layer::Frames && cause != Cause::Compilation && cause != Cause::Sync))
            continue;
        if (cause == Cause::Sync && !(m_hasDevice && isMain))
            continue;
        if (m_hasDevice && cause == Cause::Conversion) // Its kernel is what costs.
            cause = Cause::Work;
        if (m_hasDevice && cause == Cause::Work && isMain && staysOnHost(slices.subspan(place), claims))
            cause = Cause::Fallback;
        if (cause != Cause::Work || isMain || !m_hasDevice)
            claim(slice, cause);
    }
}

bool HostActivity::staysOnHost(std::span<const SliceId> fromOperator, const Claims& claims) const
{
    constexpr Nanos longestScalarWork = 100'000; // Every run does some arithmetic on the host.
    const SliceId call = fromOperator.front();
    if (claims.owners.empty() || m_trace.duration(call) <= longestScalarWork)
        return false;
    // An operator of no known class computes if it does not mostly call others, as those that make views do.
    const OpClass opClass = claims.meanings.classOf(call);
    const bool isOwnWork =
        m_trace.isNamed(call, Term::LibraryOperator) && 2 * m_hierarchy.self(call) > m_trace.duration(call);
    if (opClass >= OpClass::Collective && opClass != OpClass::Embedding && (opClass != OpClass::Other || !isOwnWork))
        return false;
    for (const SliceId inner : fromOperator) {
        if (m_trace.start(inner) >= m_trace.end(call))
            break;
        if (m_trace.label(inner).kind == SliceKind::ApiCall || claims.meanings.of(inner) == Cause::Sync
            || std::ranges::binary_search(claims.owners, inner))
            return false;
    }
    return true;
}

HostActivity::Occupation HostActivity::during(Interval time) const
{
    // Whatever holds half of an interval holds its middle.
    const Nanos middle = time.begin + time.length() / 2;
    const auto holdsHalf = [&](SliceId slice) {
        return 2 * (std::min(m_trace.end(slice), time.end) - std::max(m_trace.start(slice), time.begin))
            >= time.length();
    };
    const auto keepShorter = [this](SliceId& kept, SliceId slice) {
        kept = kept == noSlice || m_trace.duration(slice) < m_trace.duration(kept) ? slice : kept;
    };
    Occupation found;
    for (const auto& [track, life] : m_lives) {
        if (life.begin > middle)
            break;
        if (life.end < middle)
            continue;
        for (const Layer layer : {Layer::Host, Layer::Frames}) {
            for (SliceId slice = m_hierarchy.innermostAt(track, layer, middle); slice != noSlice;
                 slice = m_hierarchy.parent(slice)) {
                const SliceKind kind = m_trace.label(slice).kind;
                if (!holdsHalf(slice))
                    continue;
                if (kind == SliceKind::Operator || kind == SliceKind::ApiCall)
                    keepShorter(found.innerCall, slice);
                else if (kind == SliceKind::Annotation || kind == SliceKind::Other)
                    keepShorter(found.range, slice);
                else if (kind == SliceKind::Frame)
                    keepShorter(found.frame, slice);
                if (m_trace.label(slice).role == SliceRole::Input)
                    found.outerCall = slice;
            }
        }
    }
    if (found.outerCall == noSlice && found.innerCall != noSlice)
        found.outerCall = operatorAround(found.innerCall);
    return found;
}

std::string_view HostActivity::nameOf(const Occupation& occupation, Interval time) const
{
    if (const SliceId slice = occupation.telling(); slice != noSlice)
        return familiarName(m_trace, slice);
    const PerPhase<Nanos> phases = m_trace.derived<PhaseMap>().divide(time);
    return 2 * (phases[Phase::Forward] + phases[Phase::Backward]) >= time.length() ? "(short operators)" : untracedName;
}

SliceId HostActivity::operatorAround(SliceId call) const
{
    // Compiled regions and custom functions are operators too, and can be as long as a step.
    SliceId outermost = call;
    for (SliceId slice = call; slice != noSlice; slice = m_hierarchy.parent(slice)) {
        const bool isFirstOperator = m_trace.label(outermost).kind != SliceKind::Operator;
        if (m_trace.label(slice).kind == SliceKind::Operator
            && (isFirstOperator || m_trace.isNamed(slice, Term::LibraryOperator)))
            outermost = slice;
    }
    return outermost;
}

} // namespace oplens
