#pragma once

#include "core/analysis/operators/opfacts.h"
#include "core/analysis/time/phases.h"
#include "core/model/aggregates.h"
#include "core/model/table.h"

namespace oplens {

/// Where an operator runs.
enum class Side : std::uint8_t { AiCore, AiCpu, Gpu, Host, Tpu };

/// One operator with one set of inputs: its OpFacts, with each text stored once.
struct OperatorVariant {
    std::string_view name;
    std::string_view type;
    std::string_view familiarName = {}; ///< Where users do not know it by `name`.
    OpClass opClass = OpClass::Other;
    std::string_view shape = {};
    std::string_view dataTypes = {};
    std::string_view precision = {};
    std::string_view members = {}; ///< A JSON array.
    std::string_view provider = {};
    std::string_view module = {};
    std::optional<Phase> phase = {};
    std::optional<std::int64_t> flops = {}; ///< Of one call.
    std::optional<std::int64_t> bytes = {};
    std::optional<std::int64_t> deviceMemoryBytes = {};
    std::optional<std::int64_t> bfloat16Flops = {};
    bool isCountedElsewhere = false;
    Side side = Side::Host;
    StringId storedName = 0; ///< In the rank's aggregates, if they list the operator.
    std::size_t index = 0; ///< Counts from 1 among the variants of slices.
};

constexpr Side sideOf(Site site)
{
    return std::array{Side::AiCore, Side::AiCpu, Side::Gpu, Side::Host}[static_cast<std::size_t>(site)];
}

/// As the column `side` has it.
constexpr std::string_view sideName(Side side)
{
    constexpr std::array<std::string_view, 5> names{"ai_core", "ai_cpu", "gpu", "host", "tpu"};
    return names[static_cast<std::size_t>(side)];
}

} // namespace oplens
