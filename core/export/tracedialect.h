#pragma once

#include "core/model/rank.h"

#include <set>

namespace oplens {

/// Writes what traceevent::ExportedDialect reads, so that each slice means the same again whoever recorded it. It also
/// names the tracks as they are used.
class TraceDialect {
public:
    /// Metadata events are appended to `events`, each after a comma.
    TraceDialect(const Rank& rank, std::string& events);

    /// The value of the file's member `oplens`.
    static std::string headOf(const Rank& rank, std::int64_t stepsBefore, std::optional<Nanos> earlierWorkEnd);

    /// The `cat` and `name` members.
    const std::string& identityOf(LabelId label) const { return m_identities[label]; }
    /// The members that tell what a slice is, and which call launched it.
    std::string meaningOf(SliceId slice);
    /// The `pid` and `tid` members.
    const std::string& placeOf(TrackId track);
    /// The `pid` member.
    std::string processOf(std::uint32_t process);
    /// The members, apart from the times, of a step that no slice marks.
    std::string markOfStep(std::int64_t number);
    /// A row of the producer's table of steps, or its average.
    void addRecord(const StepRecord& step);

private:
    void addMetadata(std::string_view subject, const std::string& place, const std::string& members);
    std::string namedProcess(std::int64_t id, const Process& process);
    std::string meaningOf(SliceKind kind, SliceRole role, SignatureId signature);

    const Rank& m_rank;
    const Catalogue& m_catalogue;
    std::string& m_events;
    std::vector<std::string> m_identities;
    std::vector<std::string> m_places; ///< By track.
    std::set<std::int64_t> m_namedProcesses;
    std::map<std::tuple<SliceKind, SliceRole, SignatureId>, std::size_t> m_meanings;
    std::map<std::size_t, std::size_t> m_columns; ///< Of the collectives of steps, numbered by first use.
    SliceColumn<SliceId> m_launches;
};

} // namespace oplens
