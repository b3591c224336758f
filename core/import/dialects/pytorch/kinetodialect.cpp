#include "core/base/arithmetic.h"
#include "core/import/dialects/collectivenames.h"
#include "core/import/dialects/dialects.h"
#include "core/import/dialects/pytorch/boundarylaunches.h"
#include "core/import/dialects/pytorch/kinetorun.h"
#include "core/import/dialects/rangenames.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace oplens::traceevent {
namespace {

SliceKind kinetoKind(const QString& category)
{
    using enum SliceKind;
    static const QHash<QString, SliceKind> kinds{
        {"cpu_op", Operator},
        {"operator", Operator},
        {"user_annotation", Annotation},
        {"python_function", Frame},
        {"runtime", ApiCall},
        {"kernel", Kernel},
        {"mtia_ccp_events", Kernel},
        {"memcpy", Copy},
        {"memset", Copy},
        {"mtia_insight", DeviceRange},
        {"cuda_event", DeviceRange},
        {"overhead", DeviceRange},
        {"collective_comm", DeviceRange},
    };
    // Each vendor's build puts a word of its own before these.
    static const std::array<std::pair<QString, SliceKind>, 9> endings{{
        {"_runtime", ApiCall},
        {"_driver", ApiCall},
        {"_kernel", Kernel},
        {"_memcpy", Copy},
        {"_memset", Copy},
        {"_user_annotation", DeviceRange},
        {"_sync", DeviceRange},
        {"_notifier", DeviceRange},
        {"_profiler_range", DeviceRange},
    }};
    if (category == "Trace")
        return ProfilerSpan;
    const QString lower = category.toLower();
    if (lower.startsWith("gpu:")) // A stage of Perfetto's render stage events, which are all device work.
        return kinds.value(lower.mid(4)) == Copy ? Copy : Kernel;
    const auto* ending = std::ranges::find_if(endings, [&](const auto& known) { return lower.endsWith(known.first); });
    return kinds.value(lower, ending == endings.end() ? Other : ending->second);
}

/// Whether no other producer writes it. Many have a category "operator" or "kernel".
bool isOnlyKinetos(const QString& category)
{
    static const QRegularExpression own("^(cpu_op|(gpu_)?user_annotation|python_function|cpu_instant_event|gpu_mem(cpy|"
                                        "set)|(cuda|mtia|xpu|privateuse1)_(runtime|driver|sync|ccp_events))$");
    return category.contains(own);
}

SliceRole frameRole(std::string_view name)
{
    if (name.starts_with("nn.Module: "))
        return SliceRole::Module;
    const bool isLibrary = mentionsAny(name, {"/torch/"})
                        || startsWithAny(name, {"<", "torch/", "contextlib.py", "typing.py", "functools.py", "enum.py",
                                                "threading.py", "abc.py"});
    return isLibrary && !startsWithAny(name, {"<string>", "<ipython"}) ? SliceRole::None : SliceRole::UserCode;
}

SliceKind workKind(std::string_view name, bool isMtia)
{
    if (isMtia && name.starts_with("dma"))
        return SliceKind::Copy;
    if (isMtia && name.starts_with("event_"))
        return SliceKind::DeviceRange;
    return kernelKind(name);
}

/// `kind` is what the category says.
SliceMeaning kinetoMeaning(std::string_view name, std::string_view category, SliceKind kind)
{
    if (kind == SliceKind::Operator || kind == SliceKind::Annotation)
        return rangeMeaning(name, kind);
    if (kind == SliceKind::Frame)
        return {kind, frameRole(name)};
    if (kind == SliceKind::Kernel)
        return {workKind(name, category == "mtia_ccp_events")};
    if (category == "hpu_op" && name.starts_with("Dma")) // Gaudi's other events of this category are of many kinds.
        return {SliceKind::Copy};
    return {name.starts_with("ProfilerStep#") && kind == SliceKind::Other ? SliceKind::Step : kind};
}

/// Of the tensors that are listed with `record_shapes`.
std::optional<std::int64_t> bytesOfInputs(const RecordedEvent& event)
{
    const auto listIn = [](std::string_view text) {
        return QJsonDocument::fromJson(QByteArrayView(text).toByteArray()).array();
    };
    const QJsonArray shapes = listIn(event.shapes);
    const QJsonArray types = listIn(event.dataTypes);
    std::int64_t sum = 0;
    for (qsizetype input = 0; input < shapes.size(); ++input) {
        std::optional<std::int64_t> elements = 1;
        for (const auto& size : shapes[input].toArray())
            elements = size.isDouble() ? checkedProduct(elements, size.toInteger()) : std::nullopt;
        const auto bytes = bytesOfElements(elements, types.at(input).toString());
        if (!bytes || __builtin_add_overflow(sum, *bytes, &sum))
            return std::nullopt;
    }
    return shapes.isEmpty() ? std::nullopt : std::optional(sum);
}

/// What `mark_kernels` called a graph's node. A bare text has the key "str", and the keys of a dict are the user's.
std::string_view labelOfReplayed(const EventArguments& arguments)
{
    if (arguments.integer("graph node id").value_or(0) == 0)
        return {};
    for (const char* key : {"name", "str", "annotation", "module_fqn"}) {
        if (const std::string_view label = arguments.text(key); !label.empty())
            return label;
    }
    return {};
}

/// PyTorch's profiler, and the names of PyTorch itself.
class KinetoDialect final : public Dialect {
public:
    void addRules(ParseRules& rules) const override
    {
        rules.add(ParseRules::Correlation, {"correlation"});
        rules.add(ParseRules::Shapes, {"Input Dims", "Input dims"});
        rules.add(ParseRules::DataTypes, {"Input type"});
        rules.add(ParseRules::Values, {"Concrete Inputs"});
        rules.add(ParseRules::Values, {"Collective name"}, collectiveCall);
        rules.add(ParseRules::Finished, {"finished"});
        rules.add(ParseRules::KeepAll, {"Bytes", "kernel_flop"});
        rules.add(ParseRules::KeepAll, {"str", "name", "annotation", "module_fqn"}); // See labelOfReplayed().
    }

    std::optional<SliceMeaning> meaningOf(const NewLabel& label, Rank& rank) override
    {
        const auto [category, isNew] = m_categories.try_emplace(std::string(label.category));
        if (isNew)
            category->second = {kinetoKind(toQString(label.category)), isOnlyKinetos(toQString(label.category))};
        const SliceMeaning meaning = kinetoMeaning(label.name, label.category, category->second.kind);
        const bool isOwn = meaning.kind != SliceKind::Other
                        && (label.isCorrelated || category->second.isOwn
                            || startsWithAny(label.name, {"aten::", "ProfilerStep#", "PyTorch Profiler"}));
        if (isOwn && rank.framework != Framework::Paddle)
            rank.framework = Framework::PyTorch;
        if (label.category.starts_with("mtia"))
            rank.device = DeviceType::Mtia;
        else if (isDeviceWork(meaning.kind) || (meaning.kind == SliceKind::ApiCall && isOwn))
            assumeGpu(rank);
        return meaning;
    }

    void readMetadata(std::string_view subject, EventArguments arguments, Track& track) override
    {
        static const QRegularExpression numberFirst(R"(^thread (\d+) \((.+)\)$)"); // The name says more.
        if (subject == "thread_name" && !trimmed(arguments.text("name")).empty())
            track.name.replace(numberFirst, R"(\2 (\1))");
    }

    /// A thread that the profiler did not start has a cut-off address for an id, and its own overhead has process -1.
    void finishFile(FileState& file) override
    {
        constexpr qlonglong highestThreadId = 1 << 22;
        if (file.rank.framework != Framework::PyTorch)
            return;
        Catalogue& catalogue = file.slices.catalogue();
        const auto rename = [&catalogue](QString& name, const Phrase& better) {
            name = better.english();
            catalogue.translations.try_emplace(name, better);
        };
        int unnamed = 0;
        for (const auto& [id, keys] : file.trackKeys) {
            Track& track = catalogue.tracks[id];
            const QString thread = toQString(keys.second);
            const qlonglong number = thread.toLongLong();
            if (track.name == "Thread " + thread && (number < 0 || number > highestThreadId))
                rename(track.name, Tr::tr("Unnamed thread %1").arg(++unnamed));
            if (QString& process = catalogue.processes[track.process].name; process == "Process -1")
                rename(process, Tr::tr("Profiler overhead"));
        }
    }

    /// A Triton kernel may have its FLOPs, and replayed work a label.
    bool readSlice(ArguedEvent& event, FileState& file) override
    {
        const std::string_view flops = event.arguments.text("kernel_flop");
        const std::string_view label = labelOfReplayed(event.arguments);
        if (flops.empty() && label.empty())
            return false;
        StringPool& strings = file.slices.catalogue().strings;
        Signature signature = file.slices.catalogue().signatures[event.slice.signature];
        if (!flops.empty())
            signature.values = strings.intern(std::string("kernel_flop=").append(flops));
        if (!label.empty())
            signature.type = strings.intern(label);
        event.slice.signature = file.slices.builder().signature(signature);
        return true;
    }

    bool takeEvent(const ArguedEvent& event, FileState& file) override
    {
        constexpr std::int64_t cpuType = 0;
        constexpr std::int64_t cudaType = 1;
        constexpr std::int64_t hipType = 6;
        const bool hasFailed = event.name == "[OutOfMemory]";
        if (!hasFailed && event.name != "[memory]")
            return false;
        const EventArguments& arguments = event.arguments;
        const std::int64_t type = arguments.integer("Device Type").value_or(cpuType);
        const MemoryEvent change{.time = event.slice.start,
                                 .bytes = arguments.integer("Bytes").value_or(0),
                                 .address = static_cast<std::uint64_t>(arguments.integer("Addr").value_or(0)),
                                 .track = event.slice.track,
                                 .allocated = arguments.integer("Total Allocated").value_or(-1),
                                 .reserved = arguments.integer("Total Reserved").value_or(-1)};
        const MemorySink::Device device{type == cpuType                       ? DeviceType::Cpu
                                        : type == cudaType || type == hipType ? DeviceType::Gpu
                                                                              : DeviceType::Unknown,
                                        arguments.integer("Device Id").value_or(0)};
        if (!file.memory.add(change, device, hasFailed))
            file.warn(WarningKind::SkippedEvent, event.slice.offset);
        if (hasFailed)
            file.slices.builder().openEnd().instants.push_back(
                {change.time, event.slice.offset, event.slice.label, change.track});
        return true;
    }

    void describe(Rank& rank, const Envelope& envelope) const override
    {
        describeKinetoRun(rank, envelope);
        // A trace of kernels alone has only categories that other producers use too. Their versions are texts.
        if (rank.framework == Framework::Unknown && rank.device == DeviceType::Gpu
            && envelope.value("schemaVersion").isDouble())
            rank.framework = Framework::PyTorch;
        if (rank.framework == Framework::PyTorch && rank.device == DeviceType::Unknown)
            rank.device = DeviceType::Cpu;
    }

    void mendFile(const FileSlices& slices, const Rank& rank) const override
    {
        if (rank.framework == Framework::PyTorch)
            settleBoundaryLaunches(slices);
    }

    void addTerms(Vocabulary& words) const override
    {
        words.add(Term::Compilation, Vocabulary::Part, {"(dynamo_timed)"});
        words.add(Term::BlockingCall, Vocabulary::Whole, {"aten::_local_scalar_dense"});
        words.add(Term::LibraryOperator, Vocabulary::Start, {"aten::"});
        words.add(Term::GeneralCopy, Vocabulary::Whole, {"aten::copy_"});
        words.add(Term::StepMark, Vocabulary::Start, {"ProfilerStep#"});
        words.add(Term::RecordedStreamWait, Vocabulary::Whole, {"Stream Wait Event"});
        words.add(Term::CollectiveOperator, Vocabulary::Start, {"c10d::"});
        words.add(Term::HostCollective, Vocabulary::Start, {"gloo:"});
        words.add(Term::CollectiveCall, Vocabulary::Whole, {collectiveCall});
        words.add(Term::CollectiveRange, Vocabulary::Start, {"nccl:", "rccl:"});
        words.add(Term::BackwardNode, Vocabulary::Start, {"autograd::engine::evaluate_function"});
        words.add(Term::GradientCheck, Vocabulary::Whole,
                  {"aten::isnan", "aten::_is_any_true", "aten::ne", "aten::any"});
        words.add(Term::Softmax, Vocabulary::Whole, {"aten::_softmax", "aten::_softmax_backward_data"});
        words.add(Term::BatchedProduct, Vocabulary::Whole, {"aten::bmm", "aten::baddbmm"});
        words.add(Term::NativeOperator, Vocabulary::Part, {"::", "Compiled", "record_param_comms"});
        words.add(Term::HeavyOperator, Vocabulary::Part,
                  {"rnn", "lstm", "gru", "conv", "mm", "linear", "attention", "transformer"});
        words.add(Term::RandomMask, Vocabulary::Part, {"dropout", "bernoulli"});
        words.add(Term::LayerOperator, Vocabulary::Whole,
                  {"aten::linear", "aten::conv1d", "aten::conv2d", "aten::conv3d"});
        words.add(Term::Indexing, Vocabulary::Whole, {"aten::select", "aten::slice", "aten::narrow"});
        words.add(Term::Unbinding, Vocabulary::Whole, {"aten::unbind"});
        words.add(Term::ScalarRead, Vocabulary::Whole, {"aten::item", "aten::is_nonzero"});
        words.add(Term::TableGradient, Vocabulary::Whole,
                  {"aten::embedding_dense_backward", "aten::_embedding_bag_dense_backward"});
        words.add(Term::GradientSum, Vocabulary::Whole, {"torch::autograd::AccumulateGrad"});
        words.add(Term::GradientBucketing, Vocabulary::Part, {"reducer::"});
        words.add(Term::InlineLoader, Vocabulary::Part, {"_SingleProcessDataLoaderIter"});
        words.add(Term::DriverAllocation, Vocabulary::Start,
                  {"cudaMalloc", "cudaFree", "cudaHostAlloc", "hipMalloc", "hipFree", "hipHostMalloc"});
        words.add(Term::GraphLaunch, Vocabulary::Part, {"GraphLaunch"});
        words.add(Term::GeneratedKernel, Vocabulary::Start, {"triton_"});
        words.add(Term::CompiledPiece, Vocabulary::Start, {"GraphModule"});
        words.add(Term::GraphSequence, Vocabulary::Whole, {"Sequence number"});
        words.add(Term::BlocksPerProcessor, Vocabulary::Whole, {"blocks per SM"});
        words.add(Term::SpawningCode, Vocabulary::Part,
                  {"multiprocessing/popen", "multiprocessing/process.py", ": _get_iterator", ": _shutdown_workers"});
        words.add(Term::SleepingCode, Vocabulary::Part, {"function sleep>"});
        words.add(Term::SavingCode, Vocabulary::Part,
                  {"torch/serialization.py", "distributed/checkpoint/", "safetensors", "write_record"});
        words.add(Term::CollectingCode, Vocabulary::Part, {"function collect>"});
        words.add(Term::ReleasingCode, Vocabulary::Part, {": empty_cache", "_emptyCache"});
        words.add(Term::CopyingCode, Vocabulary::End, {": deepcopy"});
        words.add(Term::LoggingCode, Vocabulary::Part,
                  {"tensorboard", "wandb/", "logging/", "tqdm/", "matplotlib/", "function print>", "_tensor_str.py"});
        words.add(Term::ProfilingCode, Vocabulary::Part, {"torch/profiler/"});
        words.add(Term::EagerKernel, Vocabulary::Part, {"at::native", "2at6native"});
        words.add(Term::ConversionKernel, Vocabulary::Whole, {"triton_poi_fused__to_copy"});
        words.add(Term::ConversionType, Vocabulary::Whole, {"aten::_to_copy", "aten::contiguous", "aten::to_mkldnn"});
        words.add(Term::CollectiveType, Vocabulary::Start, {"c10d::", "_c10d_functional::"});
        // Perfetto's flows have the category of the slice that they start in.
        words.add(Term::ForwardToBackward, Vocabulary::Whole, {"fwdbwd", "forward_backward", "cpu_op"});
    }

    std::optional<LaunchFacts> launchOf(const RecordedEvent& event) const override
    {
        return LaunchFacts{launchSizes(event.text("grid")),
                           launchSizes(event.text("block")),
                           event.integer("registers per thread"),
                           event.integer("shared memory"),
                           parseReal(event.text("est. achieved occupancy %").toStdString()),
                           event.integer("bytes"),
                           event.text("stream"),
                           event.text("wait_on_stream"),
                           event.integer("wait_on_cuda_event_record_corr_id"),
                           event.text("kernel").toStdString(),
                           event.integer("graph node id")};
    }

    void readCollective(const RecordedEvent& event, CollectiveRecord& record) const override
    {
        if (!event.shapes.empty())
            record.inputBytes = bytesOfInputs(event);
        if (event.arguments.empty())
            return;
        const auto firstOf = [&event](const char* newer, const char* older) {
            return event.text(newer).isEmpty() ? event.text(older) : event.text(newer);
        };
        record.kind = event.text("Collective name");
        record.inputBytes = bytesOfElements(event.integer("In msg nelems"), event.text("dtype"));
        record.groupSize = event.integer("Group size");
        record.identity = firstOf("Comms Id", "Seq").toStdString();
        record.group = (firstOf("Process Group Name", "Process Group ID") + ' ' + event.text("Process Group Ranks"))
                           .trimmed()
                           .toStdString();
    }

private:
    static constexpr std::string_view collectiveCall = "record_param_comms";

    struct Category {
        SliceKind kind = SliceKind::Other;
        bool isOwn = false;
    };

    std::unordered_map<std::string, Category> m_categories;
};

} // namespace

std::unique_ptr<Dialect> makeKinetoDialect()
{
    return std::make_unique<KinetoDialect>();
}

} // namespace oplens::traceevent
