#include "core/import/graphs/plausibility.h"

#include "core/base/tr.h"

#include <QRegularExpression>

namespace oplens::graphs {
namespace {

/// An operator that does one thing, and the words for that thing in a kernel's name.
struct Trade {
    QRegularExpression ofOperator;
    QRegularExpression ofKernel;
};

const std::vector<Trade>& knownTrades()
{
    const auto trade = [](const char* ofOperator, const char* ofKernel) {
        return Trade{QRegularExpression(ofOperator),
                     QRegularExpression(ofKernel, QRegularExpression::CaseInsensitiveOption)};
    };
    // Attention and experts may launch anything, so only their kernels tell something.
    static const std::vector trades{
        trade("^aten::(add|badd|_scaled_)?b?mm$", "gemm|gemv|nvjet|cijk_|cutlass|cublas|matmul"),
        trade("(rms_?|layer_)norm", "norm|moments|gammabeta"),
        trade("rotary_embedding", "rotary|rope"),
        trade("_and_mul$", "_and_mul"),
        trade("all_?reduce", "nccl|all_?reduce|cross_device_reduce"),
        trade("^$", "attention|flash_(fwd|bwd)|fmha|reshape_and_cache")};
    return trades;
}

} // namespace

bool mayLaunch(const Trace& trace, std::string_view caller, SliceId work)
{
    const std::string_view kernel = trace.name(work);
    if (trace.vocabulary().is(Term::GeneratedKernel, caller))
        return kernel.starts_with(caller) || caller.starts_with(kernel);
    bool isCallerKnown = false;
    bool isKernelKnown = false;
    for (const auto& [ofOperator, ofKernel] : knownTrades()) {
        const bool isCallers = !caller.empty() && toQString(caller).contains(ofOperator);
        const bool isKernels = toQString(kernel).contains(ofKernel);
        if (isCallers && isKernels)
            return true;
        isCallerKnown |= isCallers;
        isKernelKnown |= isKernels;
    }
    return !isCallerKnown || !isKernelKnown;
}

} // namespace oplens::graphs
