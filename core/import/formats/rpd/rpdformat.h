#pragma once

#include "core/import/formats/format.h"

namespace oplens::rpd {

/// The .rpd files of rocmProfileData.
std::unique_ptr<Format> makeFormat();

} // namespace oplens::rpd
