#include "core/analysis/operators/armnn/armnnops.h"
#include "core/analysis/operators/custom/customparsers.h"
#include "core/analysis/operators/mindspore/mindsporeops.h"
#include "core/analysis/operators/onnx/onnxops.h"
#include "core/analysis/operators/pytorch/pytorchops.h"
#include "core/analysis/operators/xla/xlaops.h"

namespace oplens {

OpParserFactories::OpParserFactories()
{
    const auto add = [this](Framework framework, std::unique_ptr<Notation> notation) -> OpParserFactory& {
        return m_factories.try_emplace(framework, std::move(notation)).first->second;
    };
    registerPyTorchParsers(add(Framework::PyTorch, makePyTorchNotation()));
    registerMindSporeParsers(add(Framework::MindSpore, makeMindSporeNotation()));
    registerCannCalls(of(Framework::PyTorch), of(Framework::MindSpore));
    registerOnnxParsers(add(Framework::OnnxRuntime, makeOnnxNotation()));
    registerXlaParsers(add(Framework::Xla, makeXlaNotation()));
    registerXlaParsers(add(Framework::TensorFlow, makeXlaNotation()));
    registerArmNnParsers(add(Framework::ArmNn, makeArmNnNotation()));
    for (const FrameworkTraits& other : allFrameworks())
        m_factories.try_emplace(other.framework);
}

void registerCustomParserAdapters(CustomParserAdapterRegistry& registry)
{
    std::map<Framework, QStringList> names{{Framework::PyTorch, {"pytorch", "torch"}},
                                           {Framework::MindSpore, {"mindspore"}},
                                           {Framework::OnnxRuntime, {"onnxruntime", "onnx"}},
                                           {Framework::Xla, {"xla", "jax", "tensorflow"}},
                                           {Framework::ArmNn, {"armnn"}}};
    for (const FrameworkTraits& known : allFrameworks().subspan(1))
        registry.add(known.framework, std::make_unique<CustomParserAdapter>(names[known.framework]));
}

const OpParserFactories& OpParserFactories::builtIn()
{
    static const OpParserFactories factories;
    return factories;
}

OpParserFactories OpParserFactories::withRulesError(const Error& error)
{
    OpParserFactories factories;
    for (auto& [framework, factory] : factories.m_factories)
        factory.setRulesError(error);
    return factories;
}

} // namespace oplens
