#include "core/import/formats/agent/wire.h"

#include <QJsonDocument>

namespace oplens::agent {

std::string encodeCommand(const QJsonObject& command)
{
    return encodePacket(std::uint32_t(Command) << 24,
                        QJsonDocument(command).toJson(QJsonDocument::Compact).toStdString());
}

Result<QJsonObject> jsonOf(const Packet& packet, const QString& origin)
{
    const std::string_view text = kindOf(packet) == Log ? packet.body.substr(0, packet.body.find('\n')) : packet.body;
    const auto document = QJsonDocument::fromJson(QByteArray(text.data(), std::ssize(text)));
    if (!document.isObject())
        return damagedPacket(origin, packet.offset, Tr::tr("the packet is malformed: it holds no JSON object"));
    return document.object();
}

Result<Greeting> Greeting::parse(const Packet& packet, const QString& origin)
{
    if (kindOf(packet) != Hello || !packet.body.starts_with(streamMagic))
        return damagedPacket(origin, packet.offset, Tr::tr("the stream is malformed: it lacks the agent's greeting"));
    OPLENS_LET(json, jsonOf(packet, origin));
    if (const int version = json["oplens_agent"].toInt(); version != wireVersion)
        return damagedPacket(origin, packet.offset,
                             Tr::tr("the agent uses version %1 of its format, but this Oplens reads only version %2")
                                 .arg(version)
                                 .arg(wireVersion));
    const int rank = json["rank"].toInt(-1);
    return Greeting{
        json["pid"].toInteger(),     json["job"].toInteger(),    rank < 0 ? std::nullopt : std::optional(rank),
        json["world_size"].toInt(1), json["command"].toString(), json["torch"].toString(),
        json["steps"].toInteger(),   json["busy"].toBool(),      json["keeps_history"].toBool()};
}

int RankNumbers::of(std::uint32_t pid, const QJsonObject& head)
{
    if (const auto known = m_ranks.find(pid); known != m_ranks.end())
        return known->second;
    const auto isTaken = [this](int rank) {
        return std::ranges::any_of(m_ranks, [rank](const auto& other) { return other.second == rank; });
    };
    int rank = head["rank"].toInt(-1);
    if (rank < 0 || isTaken(rank)) {
        for (rank = 0; isTaken(rank);)
            ++rank;
    }
    return m_ranks[pid] = rank;
}

} // namespace oplens::agent
