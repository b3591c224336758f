#include "core/model/framework.h"

#include <array>
#include <map>

namespace oplens {

std::span<const FrameworkTraits> allFrameworks()
{
    using enum Framework;
    static constexpr auto all = std::to_array<FrameworkTraits>({
        {},
        {.framework = PyTorch, .name = "PyTorch"},
        {.framework = MindSpore, .name = "MindSpore", .spreadsDevice = true, .namesScopes = true},
        {.framework = ArmNn, .name = "Arm NN", .namesProviders = true},
        {.framework = OnnxRuntime, .name = "ONNX Runtime", .namesProviders = true, .runsSession = true},
        {.framework = Xla, .name = "XLA", .signsWork = true},
        {.framework = TensorFlow, .name = "TensorFlow"},
        {.framework = Paddle, .name = "PaddlePaddle", .resolution = 1000},
        {.framework = MxNet, .name = "MXNet"},
    });
    return all;
}

Framework frameworkNamed(const QString& name)
{
    const auto all = allFrameworks();
    const auto found = std::ranges::find_if(all, [&](const FrameworkTraits& known) { return name == known.name; });
    return found == all.end() ? Framework::Unknown : found->framework;
}

Phrase FrameworkTexts::in(Framework framework) const
{
    using enum Framework;
    std::map<Framework, Phrase> own{
        {PyTorch, pyTorch}, {MindSpore, mindSpore}, {Xla, xla}, {OnnxRuntime, onnxRuntime}, {ArmNn, armNn}};
    return own[framework].isEmpty() ? general : own[framework];
}

} // namespace oplens
