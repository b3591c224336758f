#pragma once

#include <string>
#include <string_view>

namespace oplens::traceevent {

/// Of brackets within one event, or within one key outside the events.
constexpr int deepestNesting = 1000;

struct Scan {
    enum State {
        Whole, ///< The value ends at `end`.
        Cut, ///< The text ends inside the value.
        Broken, ///< Its brackets or keys make no sense at `end`.
    };
    State state = Whole;
    std::size_t end = 0;
    bool isTooDeep = false; ///< That is why it is Broken.
};

/// Finds the end of the JSON value at `begin`, forgiving what careless writers do: unescaped quotes, backslashes and
/// control bytes, invalid UTF-8, bare words such as NaN, commas within a number, and a comma before a closing bracket.
/// A valid value is never misjudged. With `repaired`, it also writes the value as valid JSON. This is the slow path.
Scan scanValue(std::string_view text, std::size_t begin, std::string* repaired = nullptr);

/// Whether the `{` at `position` is followed by a key that events have.
bool looksLikeEvent(std::string_view text, std::size_t position);

} // namespace oplens::traceevent
