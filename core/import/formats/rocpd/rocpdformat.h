#pragma once

#include "core/import/formats/format.h"

namespace oplens::rocpd {

/// The databases of rocprofv3.
std::unique_ptr<Format> makeFormat();

} // namespace oplens::rocpd
