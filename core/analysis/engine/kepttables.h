#pragma once

#include "core/analysis/engine/analyser.h"

#include <list>

namespace oplens {

/// The latest tables of a rank's whole run. The answers of one view, and the findings, rest on the same few. Get it
/// with `trace.derived<KeptTables>()`.
class KeptTables {
public:
    struct Outcome {
        TablePtr table;
        Warnings warnings;
    };
    /// All that a table depends on, besides its rank.
    struct Key {
        QStringList words; ///< The analyser, its table and grouping, and the language.
        QMap<QString, QString> settings;
        std::shared_ptr<const OpParserFactories> parsers;

        bool operator==(const Key&) const = default;
    };

    explicit KeptTables(const Trace& /*trace*/) { }

    /// Callers with the same key wait for the first. A failure is not kept.
    Result<Outcome> get(const RankPtr& rank, const Key& key, const std::function<Result<Outcome>()>& make) const
    {
        const auto entry = entryFor(rank, key);
        const std::scoped_lock lock(entry->mutex);
        if (!entry->outcome) {
            OPLENS_LET(made, make());
            entry->outcome = std::move(made);
        }
        return *entry->outcome;
    }

private:
    struct Entry {
        Key key;
        std::weak_ptr<const Rank> rank; ///< Snapshots of a live job can share a trace.
        std::mutex mutex = {};
        std::optional<Outcome> outcome = {};
    };

    std::shared_ptr<Entry> entryFor(const RankPtr& rank, const Key& key) const
    {
        constexpr std::size_t mostKept = 8;
        const std::scoped_lock lock(m_mutex);
        const auto known = std::ranges::find_if(
            m_entries, [&](const auto& entry) { return entry->key == key && entry->rank.lock() == rank; });
        if (known == m_entries.end())
            m_entries.emplace_front(new Entry{key, rank});
        else
            m_entries.splice(m_entries.begin(), m_entries, known);
        m_entries.resize(std::min(m_entries.size(), mostKept));
        return m_entries.front();
    }

    mutable std::mutex m_mutex;
    mutable std::list<std::shared_ptr<Entry>> m_entries; ///< The latest used first.
};

} // namespace oplens
