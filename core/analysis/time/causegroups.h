#pragma once

#include "core/base/result.h"

#include <array>

namespace oplens {

/// There are more causes than colours that can be told apart, so charts join those that have one remedy.
struct CauseGroup {
    std::string_view name;
    const char* title = "";
    std::array<std::string_view, 3> causes = {};
};

inline constexpr auto causeGroups = std::to_array<CauseGroup>({
    {"work", Tr::noop("Work"), {"work", "conversion", "fallback"}},
    {"communication", Tr::noop("Communication"), {"communication"}},
    {"copies", Tr::noop("Copies"), {"pageable_copy", "copy", "device_copy"}},
    {"input", Tr::noop("Input"), {"input"}},
    {"compiling", Tr::noop("Compiling"), {"compilation", "first_compilation"}},
    {"sync", Tr::noop("Idle after a wait"), {"sync"}},
    {"host", Tr::noop("Idle for the host"), {"launch", "host", "slow_launch"}},
    {"unrecorded", Tr::noop("Not recorded"), {"unrecorded"}},
    {"idle", Tr::noop("Other idle")},
});

} // namespace oplens
