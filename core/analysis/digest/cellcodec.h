#pragma once

#include "core/analysis/digest/packedbytes.h"

#include <cstdint>
#include <span>

namespace oplens::digest {

/// One column. Text is its place in the table's list, and a real number is its bits.
struct Cells {
    enum Kind : std::uint8_t { Integers, Reals, Texts };

    Kind kind = Integers;
    std::vector<std::uint64_t> values = {}; ///< 0 for a null.
    std::vector<std::uint32_t> rows = {}; ///< Those that are not null.
    bool varies = false; ///< Among those.
};

/// Packs the last of the columns, as far as it does not follow from the others. Of those it needs only the values, and
/// only where they vary.
void putCells(PackedBytes& packed, std::span<const Cells> columns);
/// Fills the last of the columns, which has its kind and a value for each row.
void takeCells(PackedReader& reader, std::span<Cells> columns);

} // namespace oplens::digest
