#pragma once

#include "core/base/bytesource.h"
#include "core/base/task.h"
#include "core/import/pickle/document.h"

#include <array>
#include <functional>

namespace oplens::pickle {

/// The values of one dict under the keys of Options::keys, by their position in that list.
class Fields {
public:
    static constexpr std::size_t mostKeys = 63;

    Fields() = default;
    /// `members` are those of a dict in a document that was read with such keys.
    explicit Fields(std::span<const Value> members) { assign(members); }

    void assign(std::span<const Value> members)
    {
        std::uint64_t present = 0;
        for (std::size_t i = 0; i + 1 < members.size(); i += 2) {
            // Text 0 is the empty one, and the keys follow it.
            if (const std::size_t key = members[i].id() - 1; key < mostKeys && members[i].is(Kind::Text)) {
                present |= std::uint64_t(1) << key;
                m_values[key] = members[i + 1];
            }
        }
        m_present = present;
    }

    bool has(std::size_t key) const { return (m_present >> key & 1) != 0; }
    Value operator[](std::size_t key) const { return has(key) ? m_values[key] : Value(); }

private:
    std::uint64_t m_present = 0;
    std::array<Value, mostKeys> m_values;
};

struct Options {
    /// The keys that Fields knows: distinct, not empty, and at most `Fields::mostKeys`.
    std::span<const std::string_view> keys = {};

    /// Sees each dict once, when it is complete, inner ones first. If it returns a number, the document keeps only
    /// `Value(Kind::Record, number)` in the dict's place. That is how millions of entries fit into memory. A dict
    /// that the end of the file has cut is not shown. Spans from the document last only for the call.
    std::function<std::optional<std::size_t>(const Fields&, const Document&)> record = {};

    /// For the document, the reader's own state and `recordBytes()`, which is asked now and then.
    std::int64_t memoryBudget = std::int64_t(1) << 30;
    std::function<std::int64_t()> recordBytes = {};

    /// A file that ends early gives a document with `cut`, in place of that error.
    bool acceptsCut = false;
};

/// Whether content that starts with `head` claims to be a pickle of protocol 2 to 5.
bool isPickle(std::string_view head);

/// Reads a pickle as plain data, and never runs anything. It refuses all opcodes but those that build numbers, texts,
/// lists, tuples and dicts; and also cycles, deep nesting, and references that multiply the content. It advances
/// `task` by the stored bytes, which the caller has told it to expect.
Result<Document> read(const StoredBytes& file, const Options& options, Task& task);

/// The same for only the first `count` bytes, to tell quickly what a file holds. A key whose value lies beyond them
/// has None.
Result<Document> peek(const QString& path, std::size_t count = 4096);

} // namespace oplens::pickle
