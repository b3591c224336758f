#include "core/analysis/advice/phrases.h"
#include "core/analysis/advice/rules.h"

namespace oplens::advice {

void cpuFallback(Inquiry& inquiry)
{
    const double limit = inquiry.threshold("fallback_percent");
    const Loss loss = inquiry.steps().typical({Cause::Fallback});
    if (loss.percent() <= limit)
        return;
    inquiry.steps().claim({Cause::Fallback});
    const Remedies remedies{
        .general = Tr::tr("Replace these operators with ones that the device supports."),
        .pyTorch = Tr::tr("Create their tensors on the device, and drop cpu() before them. Replace an operator that "
                          "has no kernel for this device or data type."),
        .mindSpore = Tr::tr("Cast their int64 and float64 inputs to int32 and float32, which the device's cores "
                            "support, or replace the operators, and drop set_device(\"CPU\")."),
        .xla =
            Tr::tr("Find them with tf.debugging.set_log_device_placement(True), and replace them or their data type."),
        .onnxRuntime = Tr::tr("Set log_severity_level=0 to see why the provider refused these nodes. Export with an "
                              "opset and data types that it supports."),
        .armNn = Tr::tr("The warnings of Optimize() say why the backend refused these layers. Change their data type "
                        "or parameters, and list CpuAcc before CpuRef.")};
    inquiry.report(
        {.rule = "cpu_fallback",
         .title = Tr::tr("Operators fall back to the CPU"),
         .message =
             Tr::tr("Operators that run on a CPU, while the faster hardware waits, take %1.").arg(amountOf(loss)),
         .evidence = sentencesOf({exampleOf(loss), codeOf(inquiry, loss), normalShare(limit)}),
         .remedy = remedies.in(inquiry.framework()),
         .destination = placeOf(loss),
         .values = figuresOf(loss, limit),
         .gain = gainOf(loss, Claim::Fallback, Tr::tr("The estimate assumes that they take no time on the device."),
                        removalOf({Cause::Fallback}))});
}

} // namespace oplens::advice
