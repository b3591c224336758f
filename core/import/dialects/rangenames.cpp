#include "core/import/dialects/rangenames.h"

#include "core/base/text.h"
#include "core/base/tr.h"

#include <QRegularExpression>

namespace oplens::traceevent {
namespace {

/// A serving engine annotates each model call.
std::optional<SliceRole> servingRole(const QString& name)
{
    static const QRegularExpression vllm(R"(^execute_(?:\d+_)?context_(\d+)\(.*\)_generation_(\d+)\()");
    static const QRegularExpression tensorRtLlm(R"(^\[Executor\] _forward_step\b.*?(\d+) ctx reqs.*?(\d+) gen reqs)");
    static const QRegularExpression oldVllm(R"(^execute_new_\d+_cached_\d+)");
    static const QRegularExpression sglang(R"(^step\[([A-Z0-9_]+)[ \]])");
    for (const QRegularExpression* counts : {&vllm, &tensorRtLlm}) {
        if (const auto call = counts->match(name); call.hasMatch()) {
            const bool prefills = call.captured(1).toLongLong() > 0;
            if (call.captured(2).toLongLong() > 0)
                return prefills ? SliceRole::Mixed : SliceRole::Decode;
            return prefills ? SliceRole::Prefill : SliceRole::None;
        }
    }
    if (const QString mode = sglang.match(name).captured(1); !mode.isEmpty()) {
        if (mode == "DECODE" || mode.startsWith("DRAFT") || mode.endsWith("VERIFY"))
            return SliceRole::Decode;
        if (mode == "EXTEND" || mode.endsWith("PREFILL"))
            return SliceRole::Prefill;
        return mode == "MIXED" ? SliceRole::Mixed : SliceRole::None;
    }
    if (name.startsWith("prefill[bs=")) // AMD's ATOM.
        return SliceRole::Prefill;
    if (name.startsWith("decode[bs="))
        return SliceRole::Decode;
    return oldVllm.match(name).hasMatch() ? std::optional(SliceRole::None) : std::nullopt;
}

/// The names are those of PyTorch, Lightning and TorchRec.
bool fetchesData(const QString& name)
{
    static const QRegularExpression fetch(
        R"(^enumerate\(Data(Loader|Pipe)\)|^## next_batch ##)"
        R"(|^(\[pl\]\[profile\])?(get_\w+_batch|\[\w+Loop\]\.(train|val|test|predict)\w*_next)$)");
    return name.contains(fetch);
}

/// The names are those of PyTorch, DeepSpeed and Lightning.
bool runsOptimizer(const QString& name)
{
    static const QRegularExpression step(
        R"(^Optimizer\.|^(\w+Optimizer\w*\.step|DeepSpeedEngine\._take_model_step)$)"
        R"(|^(\[pl\]\[profile\])?(\[LightningModule\]\w+\.optimizer_step|optimizer_step_(with|and)_closure_\d+)$)");
    return name.contains(step);
}

} // namespace

bool isPyTorchsOwnRange(std::string_view name)
{
    return startsWithAny(name, {"ProfilerStep#", "Optimizer.", "enumerate(DataLoader)",
                                "nccl:", "gloo:", "FSDP::", "DistributedDataParallel."});
}

// Each pattern is tried only on names that begin or end as its matches do, since a trace can have a million others.
SliceMeaning rangeMeaning(std::string_view name, SliceKind kind)
{
    if (name.starts_with("ProfilerStep#"))
        return {SliceKind::Step};
    if ((startsWithAny(name, {"enumerate(", "## "}) || name.ends_with("_batch") || name.ends_with("_next"))
        && fetchesData(toQString(name)))
        return {kind, SliceRole::Input};
    if ((mentionsAny(name, {"ptimizer"}) || name.ends_with("_step")) && runsOptimizer(toQString(name)))
        return {kind, SliceRole::Optimizer};
    if (name.starts_with("autograd::engine::evaluate_function"))
        return {kind, SliceRole::Backward};
    if (name.starts_with("Torch-Compiled Region"))
        return {kind, SliceRole::Region};
    const bool mayServe = startsWithAny(name, {"execute_", "[Executor]", "step[", "prefill[", "decode["});
    const auto role = mayServe ? servingRole(toQString(name)) : std::nullopt;
    return role ? SliceMeaning{SliceKind::ServingStep, *role} : SliceMeaning{kind};
}

} // namespace oplens::traceevent
