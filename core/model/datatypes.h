#pragma once

#include <string_view>

namespace oplens {

struct DataType {
    std::string_view name; ///< The same in every framework, such as "float32". Empty if the type is unknown.
    int bits = 0; ///< Of one recorded element.
    int packing = 1; ///< The values in one recorded element.

    bool isFloat() const { return name.find("float") != std::string_view::npos; }
};

/// Reads any framework's name for a data type.
DataType dataTypeOf(std::string_view name);

} // namespace oplens
