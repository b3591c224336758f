#include "core/import/dialects/collectivenames.h"
#include "core/import/dialects/dialects.h"

namespace oplens::traceevent {
namespace {

std::optional<SliceMeaning> meaningOfPaddleCategory(std::string_view category)
{
    using enum SliceKind;
    static const std::map<std::string_view, SliceMeaning> meanings{
        {"Operator", {Operator}},
        {"PythonOp", {Operator}},
        {"OperatorInner", {Other}},
        {"DygraphKernelLaunch", {Other}},
        {"StaticKernelLaunch", {Other}},
        {"ProfileStep", {Step}},
        {"Dataloader", {Annotation, SliceRole::Input}},
        {"Forward", {Annotation}},
        {"Backward", {Annotation, SliceRole::Backward}},
        {"Optimization", {Annotation, SliceRole::Optimizer}},
        {"Communication", {Annotation}},
        {"UserDefined", {Annotation}},
        {"PythonUserDefined", {Annotation}},
        {"Kernel", {Kernel}},
        {"Memcpy", {Copy}},
        {"Memset", {Copy}},
    };
    if (const auto found = meanings.find(category); found != meanings.end())
        return found->second;
    return category.ends_with("Runtime") ? std::optional(SliceMeaning{ApiCall}) : std::nullopt;
}

/// Each name ends in the duration of its event, as in `matmul[51.000 us]`.
std::string_view paddleName(std::string_view name, std::string_view category)
{
    if (!name.ends_with(" ms]") && !name.ends_with(" us]"))
        return {};
    const std::size_t bracket = name.find_last_not_of("0123456789.,", name.size() - 5);
    const bool endsInTime = bracket != std::string_view::npos && name[bracket] == '[';
    return endsInTime && meaningOfPaddleCategory(category) ? name.substr(0, bracket) : std::string_view();
}

class PaddleDialect final : public Dialect {
public:
    void addRules(ParseRules& rules) const override
    {
        rules.add(']', paddleName);
        rules.add(ParseRules::Correlation, {"correlation id"});
        rules.add(ParseRules::KeepAll, {"increase_bytes"});
    }

    std::optional<SliceMeaning> meaningOf(const NewLabel& label, Rank& rank) override
    {
        const auto meaning = label.isShortened ? meaningOfPaddleCategory(label.category) : std::nullopt;
        if (!meaning)
            return {};
        rank.framework = Framework::Paddle;
        if (isDeviceWork(meaning->kind) || (meaning->kind == SliceKind::ApiCall && label.isCorrelated))
            assumeGpu(rank);
        return meaning->kind == SliceKind::Kernel ? SliceMeaning{kernelKind(label.name)} : meaning;
    }

    /// A thread is shown as two, "7(Python)" and "7(C++)", although their ranges nest.
    std::string_view threadOf(std::string_view id) const override
    {
        const std::string_view number = beforeFirst(id, '(');
        const std::string_view language = id.substr(number.size());
        return std::ranges::all_of(number, isDigit) && (language == "(Python)" || language == "(C++)") ? number : id;
    }

    /// An allocation's place is written `Place(gpu:0)`. Changes of the pool are events of their own, and no blocks.
    bool takeEvent(const ArguedEvent& event, FileState& file) override
    {
        const EventArguments& arguments = event.arguments;
        if (event.name != "[memory]" || arguments.text("increase_bytes").empty())
            return false;
        const std::string_view place = afterLast(beforeFirst(arguments.text("place"), ')'), '(');
        const auto index = parseInteger(afterLast(place, ':'));
        const bool isBlock = !event.category.starts_with("Reserved");
        const MemoryEvent change{.time = event.slice.start,
                                 .bytes = isBlock ? arguments.integer("increase_bytes").value_or(0) : 0,
                                 .address =
                                     isBlock ? static_cast<std::uint64_t>(arguments.integer("addr").value_or(0)) : 0,
                                 .track = event.slice.track,
                                 .allocated = arguments.integer("current_allocated").value_or(-1),
                                 .reserved = arguments.integer("current_reserved").value_or(-1)};
        const DeviceType type = !index                   ? DeviceType::Cpu
                              : place.starts_with("gpu") ? DeviceType::Gpu
                                                         : DeviceType::Unknown;
        if (!file.memory.add(change, {type, index.value_or(0)}, /*hasFailed*/ false))
            file.warn(WarningKind::SkippedEvent, event.slice.offset);
        return true;
    }

    void describe(Rank& rank, const Envelope& /*envelope*/) const override
    {
        if (rank.framework == Framework::Paddle && rank.device == DeviceType::Unknown)
            rank.device = DeviceType::Cpu;
    }
};

} // namespace

std::unique_ptr<Dialect> makePaddleDialect()
{
    return std::make_unique<PaddleDialect>();
}

} // namespace oplens::traceevent
