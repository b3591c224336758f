#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"

namespace oplens::advice {

void recompilation(Inquiry& inquiry)
{
    StepBook& steps = inquiry.steps();
    const double limit = inquiry.threshold("compile_percent");
    Loss loss = steps.mean({Cause::Compilation});
    if (loss.percent() <= limit)
        return;
    steps.claim({Cause::Compilation});
    // A true first compilation takes far longer than those that follow.
    std::int64_t count = steps.stepsLosing({Cause::Compilation}, 0);
    const Nanos atStart = steps.mean({Cause::FirstCompilation}).time;
    const bool repeatsAtStart = count > 1 && atStart > 0 && atStart * count < 2 * loss.time;
    if (repeatsAtStart) {
        steps.claim({Cause::FirstCompilation});
        loss.time += atStart;
        count += steps.stepsLosing({Cause::FirstCompilation}, 0);
    }
    const Remedies remedies{
        .general = Tr::tr("Pad the inputs to a few fixed shapes, and compile those before the run."),
        .pyTorch = Tr::tr("Run with TORCH_LOGS=recompiles to see which guard fails. Then pad the inputs to a few "
                          "shapes, use torch._dynamo.mark_dynamic(), or pass changing numbers as tensors."),
        .mindSpore = Tr::tr("Declare the changing axes with set_inputs(), or pad the inputs to a few shapes."),
        .xla = Tr::tr("In JAX, set jax_explain_cache_misses to see why. Pad the inputs to a few shapes, keep changing "
                      "values out of static_argnums, and call jit() outside the loop.")};
    inquiry.report({.rule = "recompilation",
                    .title = Tr::tr("Recompilation"),
                    .message = Tr::tr("Compiling again after the start takes %1.").arg(amountOf(loss)),
                    .evidence = sentencesOf({Tr::tr("It holds up %1 of %2 steps.").arg(count).arg(steps.stepCount()),
                                             exampleOf(loss), codeOf(inquiry, loss)}),
                    .remedy = remedies.in(inquiry.framework()),
                    .destination = placeOf(loss),
                    .values = figuresOf(loss, limit),
                    .gain = gainOf(loss, Claim::Compilation,
                                   Tr::tr("The estimate assumes that the job would go on compiling at this rate."),
                                   repeatsAtStart ? removalOf({Cause::Compilation, Cause::FirstCompilation})
                                                  : removalOf({Cause::Compilation}))});
}

} // namespace oplens::advice
