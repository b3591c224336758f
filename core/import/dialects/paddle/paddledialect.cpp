#include "core/import/dialects/paddle/paddledialect.h"

#include "core/base/text.h"
#include "core/import/dialects/dialects.h"

#include <map>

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

} // namespace

std::string_view paddleName(std::string_view name, std::string_view category)
{
    if (!name.ends_with(" ms]") && !name.ends_with(" us]"))
        return {};
    const std::size_t bracket = name.find_last_not_of("0123456789.,", name.size() - 5);
    const bool endsInTime = bracket != std::string_view::npos && name[bracket] == '[';
    return endsInTime && meaningOfPaddleCategory(category) ? name.substr(0, bracket) : std::string_view();
}

SliceMeaning paddleMeaning(std::string_view name, std::string_view category)
{
    const SliceMeaning meaning = meaningOfPaddleCategory(category).value_or(SliceMeaning());
    return meaning.kind == SliceKind::Kernel ? SliceMeaning{kernelKind(name)} : meaning;
}

std::string_view paddleThread(std::string_view thread)
{
    const std::string_view id = beforeFirst(thread, '(');
    const std::string_view language = thread.substr(id.size());
    return std::ranges::all_of(id, isDigit) && (language == "(Python)" || language == "(C++)") ? id : thread;
}

} // namespace oplens::traceevent
