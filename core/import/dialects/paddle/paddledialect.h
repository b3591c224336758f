#pragma once

#include "core/model/slice.h"

namespace oplens::traceevent {

/// PaddlePaddle ends each name in the event's duration, as in `matmul[51.000 us]`. This is the name without it, or
/// empty if the event is not of that kind.
std::string_view paddleName(std::string_view name, std::string_view category);

/// `name` is one that paddleName() gave.
SliceMeaning paddleMeaning(std::string_view name, std::string_view category);

/// PaddlePaddle shows a thread as two, "7(Python)" and "7(C++)", although their ranges nest. Both give "7", and any
/// other id stays as it is.
std::string_view paddleThread(std::string_view thread);

} // namespace oplens::traceevent
