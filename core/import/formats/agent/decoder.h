#pragma once

#include "core/import/formats/stream/streamdecoder.h"

namespace oplens::agent {

/// Decodes what the Python agents of one job send, with a rank for each process that sends a window or steps.
std::unique_ptr<StreamDecoder> makeDecoder(const DecodeOptions& options);

} // namespace oplens::agent
