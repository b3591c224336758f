#include "core/analysis/analysers/sidework/contents.h"

#include <QRegularExpression>

#include <unordered_map>

namespace oplens {
namespace {

struct LabelSum {
    SliceId first = noSlice;
    Nanos time = 0;
    std::int64_t count = 0;
    Nanos until = std::numeric_limits<Nanos>::min(); ///< A function may call itself.

    void add(SliceId slice, Interval own)
    {
        if (own.begin < until)
            return;
        *this = {count == 0 ? slice : first, time + own.length(), count + 1, own.end};
    }
};

std::vector<LabelSum> costliestFirst(const std::unordered_map<LabelId, LabelSum>& byLabel)
{
    std::vector<LabelSum> sums;
    sums.reserve(byLabel.size());
    for (const auto& [label, sum] : byLabel)
        sums.push_back(sum);
    std::ranges::sort(sums, {}, [](const LabelSum& sum) { return std::pair(-sum.time, sum.first); });
    return sums;
}

} // namespace

std::span<const SliceId> startingWithin(const Trace& trace, TrackId track, Layer layer, Interval time)
{
    const auto slices = trace.derived<Hierarchy>().ordered(track, layer);
    const auto startOf = [&trace](SliceId slice) { return trace.start(slice); };
    return {std::ranges::lower_bound(slices, time.begin, {}, startOf),
            std::ranges::lower_bound(slices, std::max(time.begin, time.end), {}, startOf)};
}

QString plainName(std::string_view name)
{
    constexpr qsizetype longest = 120;
    static const QRegularExpression builtIn(
        R"(^<built-in \w+ (.*?)( of (pybind11|PyCapsule|type ).*| object at 0x\w+)?>$)");
    return toQString(name).replace(builtIn, R"(\1())").left(longest);
}

Contents::Contents(const Trace& trace, TrackId track, Interval time)
    : m_trace(trace)
{
    constexpr std::size_t mostOperators = 4;
    std::unordered_map<LabelId, LabelSum> frames;
    for (const SliceId frame : startingWithin(trace, track, Layer::Frames, time)) {
        if (trace.end(frame) <= time.end)
            frames[trace.labelId(frame)].add(frame, trace.interval(frame));
    }
    for (const LabelSum& sum : costliestFirst(frames)) {
        if (3 * sum.time > time.length())
            functions.push_back(sum.first);
    }

    std::unordered_map<LabelId, LabelSum> outermost;
    Nanos inCalls = 0;
    for (Nanos until = time.begin; const SliceId call : startingWithin(trace, track, Layer::Host, time)) {
        if (trace.label(call).kind != SliceKind::Operator || trace.start(call) < until)
            continue;
        outermost[trace.labelId(call)].add(call, trace.interval(call));
        until = trace.end(call);
        inCalls += trace.duration(call);
        ++calls;
    }
    for (const LabelSum& sum : costliestFirst(outermost)) {
        if (8 * inCalls > time.length() && 12 * sum.time > inCalls && operators.size() < mostOperators)
            operators.push_back(sum.first);
        scalarReads += trace.isNamed(sum.first, Term::ScalarRead) ? sum.count : 0;
    }
}

QString Contents::functionChain(std::string_view except) const
{
    constexpr qsizetype mostOfUser = 3;
    QStringList names;
    for (const SliceId& frame : functions) {
        const bool isWanted = m_trace.label(frame).role == SliceRole::UserCode && names.size() < mostOfUser;
        if ((isWanted || &frame == &functions.back()) && m_trace.name(frame) != except)
            names << plainName(m_trace.name(frame));
    }
    return names.join(" → ");
}

QString Contents::operatorList() const
{
    QStringList names;
    for (const SliceId call : operators)
        names << plainName(m_trace.name(call));
    return names.join(", ");
}

} // namespace oplens
