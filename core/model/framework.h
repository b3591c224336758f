#pragma once

#include "core/base/intervals.h"
#include "core/base/phrase.h"

#include <span>

namespace oplens {

enum class Framework { Unknown, PyTorch, MindSpore, ArmNn, OnnxRuntime, Xla, TensorFlow, Paddle, MxNet };

/// How a framework's recordings differ from the usual ones. Analysers ask for these, and never for its name.
struct FrameworkTraits {
    Framework framework = Framework::Unknown;
    const char* name = ""; ///< Digests and exported traces store it.
    bool spreadsDevice = false; ///< The work of one device lies in several processes.
    bool namesScopes = false; ///< An operator's name is its path in a tree of scopes.
    bool namesProviders = false; ///< It records which backend ran each operator.
    bool runsSession = false; ///< It prepares a model once, and its steps are separate runs of that.
    bool signsWork = false; ///< Any device work with a signature is an operator's call, even a copy or a collective.
    Nanos resolution = 1; ///< What it cuts starts to, where it does not cut durations.
};

/// In the order of the enumerators.
std::span<const FrameworkTraits> allFrameworks();

inline const FrameworkTraits& traitsOf(Framework framework)
{
    return allFrameworks()[static_cast<std::size_t>(framework)];
}

/// Empty when it is unknown.
inline QString frameworkName(Framework framework)
{
    return traitsOf(framework).name;
}

Framework frameworkNamed(const QString& name);

/// One piece of advice, in each framework's own terms. An empty one is replaced by the general one.
struct FrameworkTexts {
    Phrase general = {};
    Phrase pyTorch = {};
    Phrase mindSpore = {};
    Phrase xla = {};
    Phrase onnxRuntime = {};
    Phrase armNn = {};

    Phrase in(Framework framework) const;
};

} // namespace oplens
