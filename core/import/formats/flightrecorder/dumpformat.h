#pragma once

#include "core/import/formats/format.h"

#include <memory>

namespace oplens::flightrecorder {

/// PyTorch's Flight Recorder: a file for each rank, which only its name tells.
std::unique_ptr<Format> makeFormat();

} // namespace oplens::flightrecorder
