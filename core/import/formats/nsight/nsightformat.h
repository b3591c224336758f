#pragma once

#include "core/import/formats/format.h"

namespace oplens::nsight {

/// The SQLite exports of Nsight Systems.
std::unique_ptr<Format> makeFormat();

/// Whether it is one of Nsight Systems's own reports, which only `nsys` can read.
bool isClosedReport(const QString& path);

} // namespace oplens::nsight
