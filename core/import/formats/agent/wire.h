#pragma once

#include "core/import/formats/stream/packet.h"

#include <QJsonObject>

#include <map>

/// What resources/agent/oplens_agent sends and takes. docs/agent.md describes the format.
namespace oplens::agent {

constexpr int wireVersion = 1;
constexpr std::size_t largestBody = 1 << 20;
constexpr std::string_view streamMagic = "{\"oplens_agent\":";

enum Kind : char {
    Hello = 'H',
    Command = 'C',
    TracePiece = 'T',
    WindowEnd = 'W',
    Notice = 'N',
    Stacks = 'S',
    DumpPiece = 'D',
    DumpEnd = 'E',
    Log = 'L',
    CaughtStep = 'X'
};

constexpr char kindOf(const Packet& packet)
{
    return static_cast<char>(packet.header >> 24);
}

constexpr std::uint32_t pidOf(const Packet& packet)
{
    return packet.header & 0xffffff;
}

std::string encodeCommand(const QJsonObject& command);
/// Of a log packet, that is its first line.
Result<QJsonObject> jsonOf(const Packet& packet, const QString& origin);

/// How a process introduces itself.
struct Greeting {
    qint64 pid = 0;
    qint64 job = 0; ///< The same for all ranks of a job.
    std::optional<int> rank;
    int worldSize = 1;
    QString command;
    QString torchVersion;
    qint64 steps = 0;
    bool isBusy = false;
    bool keepsHistory = false;

    /// Refuses a later version of the format.
    static Result<Greeting> parse(const Packet& packet, const QString& origin);
};

/// Gives each process the rank that it reports, or else the lowest that is free.
class RankNumbers {
public:
    /// `head` is the JSON of one of its window ends or log packets.
    int of(std::uint32_t pid, const QJsonObject& head);

private:
    std::map<std::uint32_t, int> m_ranks;
};

} // namespace oplens::agent
