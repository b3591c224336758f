#pragma once

#include "core/base/result.h"

#include <QStringList>

namespace oplens {

/// A wrong call: `complaint`, followed by the `known` names nearest to `name`, or by all of them if none is near.
tl::unexpected<Error> unknownName(const QString& complaint, const QString& name, const QStringList& known);

} // namespace oplens
