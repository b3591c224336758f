#include "core/live/recordings/recordingformat.h"

#include "core/import/formats/agent/wire.h"
#include "core/live/recordings/recording.h"

#include <QFileInfo>

#include <set>

namespace oplens::live {
namespace {

/// As far as the file can be read. Loading tells what is wrong with the rest.
std::set<int> ranksOfAgents(const ProfilingConnectionFactory& connections, const QString& path)
{
    std::set<int> ranks;
    agent::RankNumbers numbers;
    const auto noteRank = [&](const Packet& packet) -> Status {
        if (agent::kindOf(packet) == agent::WindowEnd || agent::kindOf(packet) == agent::Log) {
            OPLENS_LET(json, agent::jsonOf(packet, path));
            ranks.insert(numbers.of(agent::pidOf(packet), json));
        }
        return {};
    };
    const auto connection = connections.create(
        {.fileOnly = true, .sourceFile = path, .localPacketHandlers = {noteRank}, .largestBody = agent::largestBody});
    while (connection && (*connection)->readPacket({}).value_or(std::nullopt)) { }
    return ranks;
}

Result<Rank> loadRecordedRank(const ProfilingConnectionFactory& connections, std::optional<int> rank,
                              const QStringList& files, const LoadOptions& options, Task& task)
{
    OPLENS_LET(reader, RecordingReader::open(connections, {.origin = files[0], .load = options, .onlyRank = rank}));
    OPLENS_TRY(reader->readToEnd(task));
    std::vector<Rank> ranks = reader->snapshot();
    if (ranks.empty())
        return fail(ErrorCode::BadInput,
                    Tr::tr("%1: the recording ends before its first capture window is complete.").arg(files[0]));
    return std::move(ranks.front());
}

} // namespace

QString RecordingFormat::description() const
{
    return Tr::tr("its own recordings and Arm NN's capture files");
}

Result<Run> RecordingFormat::findInFile(const QString& path) const
{
    OPLENS_LET(type, StreamType::ofFile(path));
    Run run{path, QFileInfo(path).completeBaseName(), type.description, {}, {}, {}};
    const auto addRank = [&](std::optional<int> rank) {
        run.ranks.push_back({rank, {path}, std::bind_front(loadRecordedRank, std::cref(m_connections), rank)});
    };
    // A lone process says for itself whether it has a rank.
    if (const std::set<int> ranks = type.hasRanks ? ranksOfAgents(m_connections, path) : std::set<int>();
        !ranks.empty() && ranks != std::set{0})
        std::ranges::for_each(ranks, addRank);
    else
        addRank({});
    if (run.ranks.size() > 1)
        run.recordedSettings["parallel_strategy"] = "distribution";
    return run;
}

Result<Format::Found> RecordingFormat::findInFolder(const QString& /*folder*/, const QStringList& files,
                                                    Task& task) const
{
    Found found;
    for (const QString& path : files) {
        OPLENS_TRY(task.check());
        if (auto run = findInFile(path))
            found.runs.push_back(std::move(*run));
    }
    return found;
}

} // namespace oplens::live
