#include "core/import/dialects/rangenames.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/import/dialects/servingranges.h"

#include <QRegularExpression>

namespace oplens::traceevent {
namespace {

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
    const auto call = servingCallIn(name);
    return call ? SliceMeaning{SliceKind::ServingStep, call->kind} : SliceMeaning{kind};
}

} // namespace oplens::traceevent
