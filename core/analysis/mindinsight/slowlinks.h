#pragma once

#include "core/config/settings.h"
#include "core/model/table.h"

namespace oplens {

/// Compares each link of `tables::hcclLinks` with the others of its type and step, since types differ by design.
void judgeLinks(Table& links, const Settings& settings);

} // namespace oplens
