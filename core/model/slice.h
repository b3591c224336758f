#pragma once

#include "core/base/intervals.h"
#include "core/base/stringpool.h"

#include <QString>

#include <limits>

namespace oplens {

using SliceId = std::uint32_t;
using LabelId = std::uint32_t;
using TrackId = std::uint32_t;
using SignatureId = std::uint32_t;

constexpr SliceId noSlice = std::numeric_limits<SliceId>::max();

/// What a slice is, whoever recorded it. Readers translate their producer's terms into these.
enum class SliceKind : std::uint8_t {
    Other,
    Operator, ///< A framework operator on the host.
    Annotation, ///< A named range on the host.
    Step, ///< The producer's own mark for a step.
    ServingStep, ///< A serving engine's model call; a step where the producer marks none.
    Inference, ///< A step that holds only the slices of its own track, since others may run beside it.
    ApiCall, ///< A runtime or driver call, which may launch device work.
    Frame, ///< A Python frame.
    DeviceOperator, ///< A framework operator that is itself device work, as on Ascend.
    Kernel,
    Copy,
    Collective,
    DeviceRange, ///< An annotation or a wait on a device track; not work.
    Async,
    ProfilerSpan, ///< The profiler's own range.
};

constexpr bool isOperator(SliceKind kind)
{
    return kind == SliceKind::Operator || kind == SliceKind::DeviceOperator;
}

constexpr bool isDeviceWork(SliceKind kind)
{
    return kind == SliceKind::DeviceOperator || kind == SliceKind::Kernel || kind == SliceKind::Copy
        || kind == SliceKind::Collective;
}

/// What a slice stands for, beyond its kind.
enum class SliceRole : std::uint8_t {
    None,
    // The parts of a step.
    Input,
    Backward,
    Optimizer,
    // The kinds of serving step.
    Prefill,
    Decode,
    Mixed,
    Region, ///< An operator that only names a part of the program, as a compiled region does.
    Module, ///< The frame of a model's module. The last word of its name is the module's.
    UserCode, ///< A frame outside the framework.
    // The kinds of step that the agent tells apart.
    Training,
    Evaluation,
    Generation,
    Inference,
};

constexpr bool isServing(SliceRole kind)
{
    return kind == SliceRole::Prefill || kind == SliceRole::Decode || kind == SliceRole::Mixed;
}

struct SliceMeaning {
    SliceKind kind = SliceKind::Other;
    SliceRole role = SliceRole::None;
};

/// What all slices of one name and category share.
struct Label {
    StringId name = 0;
    StringId category = 0;
    SliceKind kind = SliceKind::Other;
    SliceRole role = SliceRole::None;
};

/// How an operator was called, as the producer wrote it. The framework's operator parser reads these texts.
struct Signature {
    StringId shapes = 0;
    StringId dataTypes = 0;
    StringId values = 0;
    StringId type = 0; ///< Where the producer names the operator's type.
};

/// A thread, a device stream, or the asynchronous spans of one category.
struct Track {
    std::uint32_t process = 0;
    QString name;
    std::optional<std::int64_t> sortIndex;
};

struct Process {
    QString name;
    std::optional<std::int64_t> sortIndex;
    std::optional<int> rank = {}; ///< Only in a file into which several ranks were merged.
};

} // namespace oplens
