#pragma once

#include "core/base/tr.h"

#include <cstdint>
#include <string_view>
#include <vector>

namespace oplens::compare {

enum class Verdict : std::uint8_t { Noise, Slower, Faster, New, Gone };

/// The stable name that scripts see.
std::string_view nameOf(Verdict verdict);
/// The same in the user's language.
inline Phrase wordOf(Verdict verdict)
{
    return Tr::tr(nameOf(verdict).data());
}

/// Judges `change`, given one value for each step of each run. It is noise if it is below `least`, or within what the
/// steps vary among themselves. A run of one step shows no variation, so there it must be twice `least`.
Verdict judge(const std::vector<double>& base, const std::vector<double>& changed, double change, double least);

} // namespace oplens::compare
