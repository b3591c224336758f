#pragma once

#include <QString>

namespace oplens::compare {

/// The name with `*` for each number or hash that a compiler hands out anew in each run, as in `Conv2D-op*`.
QString withoutSerials(const QString& name);

} // namespace oplens::compare
