#pragma once

#include "core/base/tr.h"

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

namespace oplens {

/// What a column holds. It decides the type of its values, their unit, and how they are shown to people.
enum class Quantity : std::uint8_t {
    Text,
    Json, ///< Text that is a JSON value.
    Flag,
    Id, ///< An integer that names something, such as a step.
    Count,
    Duration, ///< Integer nanoseconds.
    Timestamp, ///< Integer nanoseconds.
    Flops, ///< An integer.
    Bytes, ///< An integer.
    Real,
    Percent,
    Microseconds, ///< A real number, in the tables that follow MindInsight.
    PerSecond,
    Milliseconds, ///< Like Microseconds.
    Gibibytes,
    Kilobytes, ///< Of 1000 bytes.
    KilobytesPerSecond,
    FlopsPerSecond,
    BytesPerSecond,
};

constexpr bool isText(Quantity quantity)
{
    return quantity <= Quantity::Json;
}

constexpr bool isReal(Quantity quantity)
{
    return quantity >= Quantity::Real;
}

/// As machine-readable output names it.
QString unitOf(Quantity quantity);

/// A column as it is declared, in `core/analysis/tables`. Code names columns only by these.
struct Field {
    const char* name = ""; ///< Stable, for scripts.
    Quantity quantity = Quantity::Text;
    const char* title = "";
    const char* help = "";
    std::uint64_t key = keyOf(name);

    /// Spares comparing names for every cell that is read.
    static constexpr std::uint64_t keyOf(std::string_view name)
    {
        std::uint64_t hash = 14695981039346656037U; // FNV-1a
        for (const char letter : name)
            hash = (hash ^ static_cast<unsigned char>(letter)) * 1099511628211U;
        return hash;
    }

    bool operator==(const Field& other) const { return key == other.key; }
    /// For sorting and filtering, which take the names that users type.
    operator QString() const { return name; }
};

/// The start of a table's declaration, which derives from this and adds nothing but a Field for each column.
struct TableName {
    enum Keeping : std::uint8_t { OnlyInTraces, InDigests };

    const char* analyser = "";
    const char* table = ""; ///< Empty if the analyser has only one.
    Keeping keeping = OnlyInTraces; ///< A digest suits rows that follow the number of names or steps, not of events.
};

/// In the order of their declaration.
template <std::derived_from<TableName> Declared>
std::vector<Field> fieldsOf(const Declared& declared)
{
    struct Members {
        TableName header;
        std::array<Field, (sizeof(Declared) - sizeof(TableName)) / sizeof(Field)> fields;
    };
    const auto members = std::bit_cast<Members>(declared);
    return {members.fields.begin(), members.fields.end()};
}

} // namespace oplens
