#include "core/import/graphs/capturedgraphs.h"

#include "core/base/decimal.h"
#include "core/base/text.h"
#include "core/model/hierarchy.h"
#include "core/model/launches.h"

#include <unordered_set>

namespace oplens::graphs {
namespace {

enum class CaptureRole : std::uint8_t { None, Begin, End, Node };

std::vector<CaptureRole> captureRoles(const Trace& trace)
{
    std::vector<CaptureRole> roles;
    for (const Label& label : trace.catalogue().labels) {
        const auto is = [&](Term term) {
            return label.kind == SliceKind::ApiCall && trace.vocabulary().is(term, trace.text(label.name));
        };
        const bool isNode = is(Term::MemoryCall) || (is(Term::KernelLaunch) && !is(Term::HostCallback));
        roles.push_back(is(Term::GraphCaptureBegin) ? CaptureRole::Begin
                        : is(Term::GraphCaptureEnd) ? CaptureRole::End
                        : isNode                    ? CaptureRole::Node
                                                    : CaptureRole::None);
    }
    return roles;
}

/// vLLM's is named like `capture_32_FULL`.
void findSizeRange(const Trace& trace, SliceId begin, CapturedGraph& graph)
{
    constexpr std::string_view prefix = "capture_";
    const auto& hierarchy = trace.derived<Hierarchy>();
    for (SliceId range = begin; range != noSlice && !graph.size; range = hierarchy.parent(range)) {
        if (const std::string_view name = trace.name(range); name.starts_with(prefix))
            graph.size = parseInteger(beforeFirst(name.substr(prefix.size()), '_'));
        graph.range = graph.size ? range : noSlice;
    }
}

Status describeNodes(const Trace& trace, CapturedGraph& graph, Task& task)
{
    OPLENS_LET(arguments, trace.arguments(graph.calls, task));
    for (const SliceId call : graph.calls) {
        const SliceId caller = trace.derived<Hierarchy>().parent(call);
        const bool isInOperator = caller != noSlice && isOperator(trace.label(caller).kind);
        graph.nodes.push_back({trace.isNamed(call, Term::MemoryCall),
                               trace.vocabulary().launchOf({.arguments = arguments[graph.nodes.size()]}).kernel,
                               std::string(isInOperator ? trace.name(caller) : "")});
    }
    return {};
}

} // namespace

std::vector<bool> callLabels(const Trace& trace, Term term)
{
    std::vector<bool> matches;
    for (const Label& label : trace.catalogue().labels)
        matches.push_back(label.kind == SliceKind::ApiCall && trace.vocabulary().is(term, trace.text(label.name)));
    return matches;
}

Result<std::vector<CapturedGraph>> capturedGraphsIn(const Trace& trace, Task& task)
{
    const std::vector<CaptureRole> roles = captureRoles(trace);
    std::vector<CapturedGraph> graphs;
    if (std::ranges::count(roles, CaptureRole::Begin) == 0)
        return graphs;

    std::vector<SliceId> calls;
    trace.forEachSlice([&](SliceId slice) {
        if (roles[trace.labelId(slice)] != CaptureRole::None)
            calls.push_back(slice);
    });
    sortByStart(trace, calls);
    std::unordered_set<SliceId> started; // Another thread may go on launching during a capture.
    for (const Launches::Work& work : trace.derived<Launches>().work())
        started.insert(work.launch);

    std::optional<CapturedGraph> open;
    for (const SliceId call : calls) {
        const CaptureRole role = roles[trace.labelId(call)];
        if (const SliceId parent = trace.derived<Hierarchy>().parent(call);
            parent != noSlice && roles[trace.labelId(parent)] == role)
            continue; // The driver's call inside the runtime's.
        if (role == CaptureRole::Begin) {
            findSizeRange(trace, call, open.emplace(CapturedGraph{trace.interval(call)}));
        } else if (open && role == CaptureRole::End) {
            open->time.end = trace.end(call);
            OPLENS_TRY(describeNodes(trace, graphs.emplace_back(std::move(*open)), task));
            open.reset();
        } else if (open && !started.contains(call)) {
            open->calls.push_back(call);
        }
    }
    return graphs;
}

} // namespace oplens::graphs
