#include "core/analysis/operators/pytorch/npuconvolutions.h"

#include "core/analysis/operators/mindspore/mindsporeops.h"
#include "core/analysis/operators/pytorch/pytorchops.h"
#include "core/base/text.h"
#include "core/model/hierarchy.h"
#include "core/model/launches.h"

#include <QRegularExpression>

namespace oplens {
namespace {

enum class NpuKernel : std::uint8_t { Other, Convolution, Transposed, WeightGradient };

/// From `Conv2DBackpropInput5`, or `aclnnConvolution_Conv2dWithFlag_Conv2D`.
NpuKernel npuKernelOf(std::string_view name)
{
    static const QRegularExpression type(
        R"(^(?:Depthwise|Extend)?Conv[23]D(Transpose|BackpropInput|BackpropFilter)?D?V?\d*$)");
    const auto match = type.match(toQString(afterLast(name, '_')));
    if (!match.hasMatch())
        return NpuKernel::Other;
    if (match.capturedLength(1) == 0)
        return NpuKernel::Convolution;
    return match.captured(1) == "BackpropFilter" ? NpuKernel::WeightGradient : NpuKernel::Transposed;
}

bool namesAtenConvolution(std::string_view name)
{
    return name.starts_with("aten::conv") || name.starts_with("aten::_conv");
}

bool namesBackwardConvolution(std::string_view name)
{
    return name == "aten::convolution_backward";
}

class NpuConvolutions {
public:
    explicit NpuConvolutions(const Trace& trace)
        : m_trace(trace)
    {
        std::vector<NpuKernel> kernels;
        for (const Label& label : trace.catalogue().labels) {
            const std::string_view name = trace.text(label.name);
            const bool mayBe = label.kind == SliceKind::Kernel && name.find("Conv") != std::string_view::npos;
            kernels.push_back(mayBe ? npuKernelOf(name) : NpuKernel::Other);
        }
        if (std::ranges::count(kernels, NpuKernel::Other) == std::ssize(kernels))
            return;
        for (const Launches::Work& work : trace.derived<Launches>().work()) {
            if (const NpuKernel kernel = kernels[trace.labelId(work.slice)]; kernel != NpuKernel::Other)
                addKernel(work, kernel);
        }
    }

    std::map<SliceId, std::string> implied()
    {
        std::map<SliceId, std::string> texts;
        for (const auto& [call, found] : m_calls) {
            if (namesBackwardConvolution(m_trace.name(call)))
                texts[call] = ofBackward(call, found);
        }
        for (const auto& [call, found] : m_calls) {
            if (!texts.contains(call))
                texts[call] = ofForward(call, found);
        }
        return texts;
    }

private:
    struct Kernels {
        SliceId main = noSlice; ///< The one that gives the result, or the gradient of the input.
        bool isTransposed = false;
        bool hasWeightGradient = false;
    };
    using InputAndWeight = std::pair<std::vector<std::int64_t>, std::vector<std::int64_t>>;

    void addKernel(const Launches::Work& work, NpuKernel kernel)
    {
        constexpr int deepest = 8; // conv2d, convolution, _convolution and the launching call, with autocast's repeats.
        const auto& hierarchy = m_trace.derived<Hierarchy>();
        SliceId call = work.owner;
        for (int depth = 0; call != noSlice && depth < deepest; ++depth, call = hierarchy.parent(call)) {
            if (!namesAtenConvolution(m_trace.name(call)))
                continue;
            Kernels& found = m_calls[call];
            if (kernel == NpuKernel::WeightGradient)
                found.hasWeightGradient = true;
            else
                found = {work.slice, kernel == NpuKernel::Transposed, found.hasWeightGradient};
        }
    }

    const Operands& operandsOf(SliceId slice, Framework notation)
    {
        const auto [known, isNew] = m_operands.try_emplace({m_trace.signature(slice), notation});
        if (isNew) {
            OpFacts unused;
            known->second =
                OpParserFactories::builtIn().of(notation).notation().read(OpCall::of(m_trace, slice), unused);
        }
        return known->second;
    }

    std::string ofBackward(SliceId call, const Kernels& found)
    {
        const Operands& operands = operandsOf(call, Framework::PyTorch);
        const Operand& result = operands.in(0);
        const Operand& input = operands.in(1);
        const Operand& weight = operands.in(2);
        const Amount positions = result.elements() / result.size(1);
        const auto [known, isNew] = m_positions.try_emplace({input.sizes, weight.sizes}, positions);
        if (known->second != positions) // Two layers differ only in their strides.
            known->second = {};

        // A weight starts with the channels of the result, or of the input if it is transposed.
        const bool fitsBoth = weight.size(0) == result.size(1) && weight.size(0) == input.size(1);
        const bool isTransposed =
            fitsBoth ? result.elements().value() > input.elements().value() : weight.size(0) == input.size(1);
        return flag("transposed", isTransposed) + ' ' + flag("inputGradient", found.main != noSlice) + ' '
             + flag("weightGradient", found.hasWeightGradient);
    }

    /// At the lowest level of profiling, kernels have no shapes. The gradient of the result has the same.
    std::string ofForward(SliceId call, const Kernels& found)
    {
        if (found.main == noSlice)
            return {};
        const Operands& operands = operandsOf(call, Framework::PyTorch);
        const auto ofGradient = m_positions.find({operands.in(0).sizes, operands.in(1).sizes});
        const Amount positions = ascendPositions(operandsOf(found.main, Framework::MindSpore).out())
                                     .orElse(ofGradient == m_positions.end() ? Amount() : ofGradient->second);
        return flag("transposed", found.isTransposed) + " positions=" + std::to_string(positions.value().value_or(-1));
    }

    static std::string flag(const std::string& name, bool isSet) { return name + (isSet ? "=1" : "=0"); }

    const Trace& m_trace;
    std::map<SliceId, Kernels> m_calls;
    std::map<std::pair<SignatureId, Framework>, Operands> m_operands;
    std::map<InputAndWeight, Amount> m_positions; ///< Of the result.
};

} // namespace

std::map<SliceId, std::string> impliedByNpuKernels(const Trace& trace)
{
    return NpuConvolutions(trace).implied();
}

} // namespace oplens
