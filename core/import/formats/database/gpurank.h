#pragma once

#include "core/import/formats/database/database.h"
#include "core/model/run.h"
#include "core/model/tracebuilder.h"

namespace oplens::database {

/// Builds a rank from what the databases of GPU profilers have in common: NVTX or ROCTx ranges, runtime calls, device
/// work and counters.
class GpuRank {
public:
    /// A row's times and place.
    struct Event {
        Nanos start = 0;
        Nanos end = 0;
        TrackId track = 0;
        std::int64_t row = 0;
        std::int64_t correlation = 0; ///< 0 for none.
    };

    /// `baseTime` is added to all times.
    GpuRank(DatabasePtr database, const QString& format, const Phrase& process, const LoadOptions& options,
            Nanos baseTime = 0);

    Rank& rank() { return m_rank; }

    /// Visits a table's rows. What they add has its arguments from `arguments`, which may be null.
    Status read(std::string_view table, const Database::Columns& columns,
                std::shared_ptr<const ArgumentSource> arguments, Task& task, const Database::Visitor& visit);

    void nameThread(std::int64_t thread, std::string_view name);
    TrackId thread(std::int64_t id);
    TrackId stream(std::int64_t device, std::int64_t id);

    /// The label for a key, such as a string's id, whose name `nameOf()` gives at first use. A kernel may turn out to
    /// be a collective or a copy.
    template <typename Namer>
    LabelId label(SliceKind kind, std::int64_t key, Namer nameOf)
    {
        const auto [known, isNew] = m_labels[static_cast<std::size_t>(kind)].try_emplace(key);
        return isNew ? known->second = newLabel(kind, nameOf()) : known->second;
    }
    SliceKind kindOf(LabelId label) { return m_builder.catalogue().labels[label].kind; }

    /// None if its times are impossible.
    SliceId add(LabelId label, const Event& event, SignatureId signature = 0);
    /// An operator, a step or an annotation, as its text says. `sizes` marks an operator whose text was cut down.
    void addRange(std::string_view text, const Event& event, std::optional<std::string_view> sizes = {});
    /// It need not nest, and the event's track is ignored.
    void addAsyncRange(std::string_view text, Event event);
    void addMark(std::string_view text, const Event& event);
    void addSample(std::int64_t device, std::string_view counter, Nanos time, double value);

    Result<Rank> finish();

private:
    LabelId newLabel(SliceKind kind, std::string_view name);
    std::uint32_t deviceProcess(std::int64_t device);
    bool isPossible(const Event& event);
    void numberStepsAnewIfTheyRepeat();

    DatabasePtr m_database;
    std::int64_t m_memoryBudget;
    Nanos m_baseTime;
    Rank m_rank;
    TraceBuilder m_builder;
    std::uint32_t m_host;
    std::string_view m_table;
    std::map<std::int64_t, QString> m_threadNames;
    std::map<std::int64_t, TrackId> m_threads;
    std::map<std::pair<std::int64_t, std::int64_t>, TrackId> m_streams;
    std::array<std::unordered_map<std::int64_t, LabelId>, static_cast<std::size_t>(SliceKind::ProfilerSpan)> m_labels;
    struct KnownRange {
        LabelId label = 0;
        SignatureId step = 0; ///< It holds a step's number.
    };
    std::array<std::map<std::string, KnownRange, std::less<>>, 2> m_ranges; ///< By whether their texts had parts.
};

/// "[1, 2, 3]", as the arguments `grid` and `block` are written.
QString sizeList(std::int64_t x, std::int64_t y, std::int64_t z);

} // namespace oplens::database
