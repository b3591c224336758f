#pragma once

#include "core/analysis/digest/packedbytes.h"
#include "core/model/table.h"

#include <functional>

namespace oplens::digest {

/// A whole table, exactly, in bytes that compress well. The same table always gives the same bytes.
class PackedTable {
public:
    explicit PackedTable(const Table& table);

    /// If it has many texts, they go into `shared`, since the tables of a rank have the same long names.
    void appendTo(PackedBytes& packed, StringPool& shared) const;

private:
    PackedBytes m_head;
    StringPool m_texts;
    PackedBytes m_cells;
};

PackedBytes packTexts(const StringPool& shared);

/// Gives what packTexts() made. It is called only for a table that needs them.
using SharedTexts = std::function<std::string_view()>;

// These are empty if the bytes are damaged.
std::optional<Table> unpackTable(std::string_view packed, const SharedTexts& shared);
/// As digests of versions 1 and 2 have it.
std::optional<Table> unpackEarlierTable(std::string_view packed);

} // namespace oplens::digest
