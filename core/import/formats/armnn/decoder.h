#pragma once

#include "core/import/formats/stream/streamdecoder.h"

namespace oplens::armnn {

/// Decodes what an Arm NN job sends to its server, or writes to its outgoing capture file, as one rank.
std::unique_ptr<StreamDecoder> makeDecoder(const DecodeOptions& options);

} // namespace oplens::armnn
