#pragma once

#include "core/model/vocabulary.h"

namespace oplens::traceevent {

/// Reads the range that vLLM, SGLang, TensorRT-LLM or ATOM puts around a call of its model. Empty for any other name.
std::optional<ServingCall> servingCallIn(std::string_view name);

} // namespace oplens::traceevent
