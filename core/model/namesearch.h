#pragma once

#include "core/model/scope.h"

#include <string_view>

namespace oplens {

/// Whether the search finds the name. `expression` is the search's own. Plain text is found without it, ten times as
/// fast.
bool isFound(const Search& search, const QRegularExpression& expression, std::string_view name);

} // namespace oplens
