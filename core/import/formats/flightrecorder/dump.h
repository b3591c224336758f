#pragma once

#include "core/model/flightrecord.h"
#include "core/model/run.h"

#include <mutex>

namespace oplens::flightrecorder {

/// Each rank below the highest gets a row, so a number in a file must not be free to choose that.
constexpr int rankLimit = 200'000;

/// Reads the dumps of one job, on any thread. Each lists the members of its groups, and this keeps one copy of a list.
class DumpReader {
public:
    /// Pickle or JSON.
    Result<Rank> read(const QString& path, const LoadOptions& options, Task& task);
    /// A damaged dump gives a rank whose record says so, since the other dumps still tell much.
    Result<Rank> readOrNoteDamage(const QString& path, const LoadOptions& options, Task& task);

    /// Of text such as "[0, 1]". Null if that is no list of ranks.
    FlightRecord::Ranks ranksIn(std::string_view text);

private:
    std::mutex m_mutex;
    std::map<std::string, FlightRecord::Ranks, std::less<>> m_lists;
};

enum class Content { Dump, Other, Unknown };

/// From its first bytes. Unknown is for a file that is empty or breaks off before it tells.
Content contentOf(const QString& path);

} // namespace oplens::flightrecorder
