#pragma once

#include "core/import/formats/mindspore/rankfiles.h"
#include "core/model/run.h"

namespace oplens::mindspore {

/// A run of these ranks, in any of the layouts. `framework` is Unknown where only the data can tell.
Run runOf(const QString& location, const QString& description, const QMap<int, RankFiles>& ranks, Framework framework);

} // namespace oplens::mindspore
