#pragma once

#include "core/model/segment.h"

#include <array>
#include <span>
#include <string>

namespace oplens {

/// What a recorded word stands for, beyond the kind and the role of its slice.
enum class Term : std::uint8_t {
    // The name of a slice on the host.
    Compilation,
    Synchronisation, ///< It does nothing but wait for a device.
    BlockingCall, ///< It waits for a device on the way to something else.
    StreamSynchronisation, ///< A Synchronisation with one stream.
    EventSynchronisation,
    EventRecord, ///< It marks a place in a stream.
    StreamWait, ///< It makes a stream wait for such a place.
    KernelLaunch,
    HostCallback, ///< It is launched like a kernel, but starts nothing on the device.
    MemoryCall, ///< It starts a copy or a fill.
    GraphCaptureBegin,
    GraphCaptureEnd,
    LibraryOperator, ///< One of the framework's own, and no wrapper, region or custom function.
    GeneralCopy, ///< The operator to which all others leave their copying and converting.
    StepMark,
    CollectiveOperator, ///< It hands a collective to its backend.
    HostCollective, ///< It has no device work.
    CollectiveCall, ///< It launches a collective of any kind, and its arguments describe that.
    CollectiveRange, ///< A backend's range around a launch. Its name has the kind, and its inputs the size.
    BackwardNode, ///< The engine's call around one gradient function.
    GradientCheck, ///< What anomaly detection calls to look for NaN.
    Softmax,
    BatchedProduct,
    NativeOperator, ///< Of the framework or an extension. Others are functions that the user wrote in Python.
    HeavyOperator, ///< It holds products, whatever its class.
    RandomMask, ///< As for dropout.
    LayerOperator, ///< Only a forward pass calls it.
    Indexing, ///< It takes one row of a tensor.
    Unbinding, ///< It takes all rows, as iterating does.
    ScalarRead,
    TableGradient, ///< It writes the gradient of a whole embedding table.
    GradientSum, ///< It runs once for each parameter in a backward pass.
    GradientBucketing, ///< Data-parallel training copies gradients to and from its buckets.
    InlineLoader, ///< A data loader without workers.
    GraphLaunch,
    DriverAllocation, ///< It gets memory from a driver, or hands it back.
    GeneratedKernel, ///< An operator that has the name of the one kernel that it launches.
    // The name of a Python frame, by what it is for.
    SavingCode,
    CollectingCode, ///< Garbage.
    ReleasingCode, ///< It hands cached memory back to the driver.
    CopyingCode,
    LoggingCode,
    ProfilingCode,
    SpawningCode, ///< It starts or ends processes.
    SleepingCode,
    CompiledPiece, ///< A module that a compiler cut from the model.
    // The name of device work.
    EagerKernel, ///< The framework's own, for a single operator.
    MemoryWork, ///< A kernel that stands in for a copy or a fill.
    CopyToHost,
    CopyToDevice,
    PageableCopy,
    RecordedStreamWait,
    ConversionKernel, ///< Without the serial number at its end.
    // The type of an operator.
    ConversionType,
    FeedType, ///< It belongs on a CPU, or only waits there.
    TransferType, ///< It copies between the host and a device.
    CollectiveType, ///< It may only wait.
    // What ran an operator. Any other provider is an accelerator.
    ReferenceProvider,
    CpuProvider,
    // The category of a flow.
    ForwardToBackward,
    // The name of an argument.
    GraphSequence, ///< It rises with each node that is added to a graph for gradients.
    BlocksPerProcessor,
    Count
};

/// How device work was launched.
struct LaunchFacts {
    std::string grid = {}; ///< As in "141 × 1 × 1".
    std::string block = {};
    std::optional<std::int64_t> registers = {};
    std::optional<std::int64_t> sharedBytes = {};
    std::optional<double> occupancy = {}; ///< In percent.
    std::optional<std::int64_t> copiedBytes = {};
    QString stream = {};
    QString awaitedStream = {}; ///< Of a RecordedStreamWait.
    std::optional<std::int64_t> awaitedRecord = {}; ///< The correlation of the EventRecord that it waits for.
    std::string kernel = {}; ///< Of a call that says what it launches.
    std::optional<std::int64_t> graphNode = {}; ///< Of replayed work. It rises in the order of the capture.
};

/// What a serving engine says about one call of its model. Engines leave out different parts.
struct ServingCall {
    SliceRole kind = SliceRole::None;
    std::optional<std::int64_t> requests = {};
    std::optional<std::int64_t> tokens = {}; ///< That went through the model.
    std::optional<std::int64_t> decodeRequests = {};
    std::optional<std::int64_t> prefillTokens = {};
    std::optional<std::int64_t> contextTokens = {}; ///< Cached and new, of all requests.
    std::optional<std::int64_t> paddedTokens = {};
};

/// What one event says about a collective.
struct CollectiveRecord {
    /// The group of a HostCollective, which names none. Digests store it.
    static constexpr std::string_view hostGroup = "gloo";

    QString kind = {}; ///< In the library's spelling.
    std::optional<std::int64_t> inputBytes = {}; ///< Of this rank.
    std::optional<std::int64_t> smallerBytes = {}; ///< Of its input or its output, whichever is less.
    std::optional<std::int64_t> groupSize = {};
    std::string group = {};
    std::string identity = {}; ///< Alike on all ranks of the group.
};

/// The parts of an event that facts are read from. Any may be left out.
struct RecordedEvent {
    std::string_view name = {};
    std::string_view shapes = {};
    std::string_view dataTypes = {};
    std::span<const Argument> arguments = {};

    /// Empty if it has no argument of this name.
    QString text(const char* argument) const;
    std::optional<std::int64_t> integer(const char* argument) const;
};

/// What the dialects know of a trace's words and arguments. It is asked only when an analyser needs the answer, so it
/// costs nothing while loading. This base knows nothing.
class Vocabulary {
public:
    enum Match : std::uint8_t { Whole, Start, End, Part };
    static const Vocabulary none;

    virtual ~Vocabulary() = default;

    /// The spellings must outlive it.
    void add(Term term, Match match, std::initializer_list<std::string_view> spellings);
    bool is(Term term, std::string_view word) const;

    virtual LaunchFacts launchOf(const RecordedEvent& /*event*/) const { return {}; }
    virtual CollectiveRecord collectiveOf(const RecordedEvent& /*event*/) const { return {}; }
    /// From the name of a ServingStep.
    virtual ServingCall servingCallOf(std::string_view /*name*/) const { return {}; }

private:
    std::array<std::vector<std::pair<Match, std::string_view>>, static_cast<std::size_t>(Term::Count)> m_spellings;
};

} // namespace oplens
