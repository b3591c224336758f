#pragma once

#include "core/base/bytesource.h"
#include "core/model/segment.h"

#include <map>
#include <unordered_map>

namespace oplens::xla {

/// What the ids in the events of one plane stand for.
struct PlaneNames {
    struct Stat {
        std::string name;
        std::string value;
    };
    struct EventType {
        std::string name;
        std::string displayName;
        std::vector<Stat> stats; ///< They apply to all of its events.
    };

    std::unordered_map<std::uint64_t, std::string> stats;
    std::unordered_map<std::uint64_t, EventType> events;

    /// Reads an XStat.
    Stat statOf(std::string_view message) const;
};

/// Reads an event's statistics from its file again. An offset is that of the event's length.
class XSpaceArguments final : public ArgumentSource {
public:
    explicit XSpaceArguments(const QString& path)
        : m_file(path)
    {
    }

    /// While loading: the names of the plane that starts at `offset`.
    PlaneNames& addPlane(std::int64_t offset) { return m_planes[offset]; }

    Result<std::vector<Argument>> argumentsAt(std::int64_t offset) const override;

private:
    StoredBytes m_file;
    std::map<std::int64_t, PlaneNames> m_planes;
};

} // namespace oplens::xla
