#pragma once

#include "core/model/trace.h"

#include <string>

namespace oplens {

/// The classes that do arithmetic come first, the heaviest in front: a fusion takes the first class of its members.
enum class OpClass : std::uint8_t {
    Attention,
    Convolution,
    MatMul,
    Normalisation,
    Loss,
    Optimizer,
    Pooling,
    Reduction,
    ElementWise,
    Collective,
    Embedding,
    Copy,
    View, ///< Changes only how memory is seen, or allocates it.
    Control, ///< Calls other operators, or waits.
    Compiled, ///< A compiled part of the program, which calls its own kernels and other operators.
    Other,
};

/// The stable name that scripts and rules use, such as "matmul".
std::string_view className(OpClass opClass);

enum class OpPhase : std::uint8_t { Unknown, Forward, Backward, Optimizer };

/// One way in which an operator was called, in its producer's own notation.
struct OpCall {
    std::string_view name;
    std::string_view shapes = {};
    std::string_view dataTypes = {};
    std::string_view values = {};
    std::string_view type = {}; ///< Where the producer names it.
    std::string_view category = {};
    std::string_view implied = {}; ///< What the slices around it add, as in "positions=3025 transposed=0".

    static OpCall of(const Trace& trace, SliceId slice);
};

/// All that is known of one call. What the recording does not tell is empty.
struct OpFacts {
    /// The operator, where the slice is named otherwise: an ONNX node without `_kernel_time`, or the HLO operation
    /// that a GPU kernel belongs to. Else the slice's name.
    std::string name;
    std::string type;
    bool isKnownByType = false; ///< Its name is the framework's plumbing, which tells a user nothing.
    OpClass opClass = OpClass::Other;

    std::string shapes; ///< Of the inputs, as in `[[16, 3], [3]]`, without the scalars at the end.
    std::string dataTypes; ///< The distinct ones of the inputs, as the producer names them.
    std::string_view precision; ///< The data type that the arithmetic is done in, under a neutral name: "bfloat16".
    std::optional<std::int64_t> flops; ///< Also empty for a class that does no arithmetic.
    std::optional<std::int64_t> bytes; ///< Read and written.
    std::optional<std::int64_t> deviceMemoryBytes; ///< The part of `bytes` that is not on the chip, where it is known.
    std::optional<std::int64_t> bfloat16Flops; ///< As many as would take the same time, where the profiler says so.
    bool isCountedElsewhere = false; ///< Another call has the same work, so a sum over operators leaves this one out.
    std::vector<std::string> members; ///< The types that a fusion is made of.

    // What the name or the source scope implies. PyTorch tells these by nesting instead.
    std::string module; ///< Its parts are joined by `/`.
    OpPhase phase = OpPhase::Unknown;
    std::string provider; ///< ONNX Runtime's execution provider, or Arm NN's backend.
};

} // namespace oplens
