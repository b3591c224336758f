#include "core/import/formats/agent/decoder.h"

#include "core/import/formats/agent/windows.h"
#include "core/import/formats/agent/wire.h"

namespace oplens::agent {
namespace {

class Decoder final : public StreamDecoder {
public:
    explicit Decoder(DecodeOptions options)
        : m_options(std::move(options))
    {
    }

    Result<PacketRole> add(const Packet& packet, Task& task) override
    {
        const std::uint32_t pid = pidOf(packet);
        if (kindOf(packet) == Hello || !m_processes.contains(pid)) {
            OPLENS_LET(greeting, Greeting::parse(packet, m_options.origin));
            m_processes.try_emplace(pid, m_options).first->second.greeting = greeting;
            return PacketRole{PacketRole::Description};
        }
        Process& process = m_processes.at(pid);
        if (kindOf(packet) == WindowEnd)
            return endWindow(process, packet, task);
        if (kindOf(packet) != TracePiece)
            return PacketRole();

        constexpr qsizetype largestWindow = qsizetype(1) << 30;
        if (process.pieces.isEmpty())
            process.piecesAt = packet.offset;
        if (process.pieces.append(packet.body.data(), std::ssize(packet.body)).size() > largestWindow)
            return damagedPacket(m_options.origin, packet.offset, Tr::tr("the window is oversized: it exceeds 1 GiB"));
        return PacketRole{PacketRole::Prelude, pid};
    }

    void setHistory(std::int64_t events) override
    {
        m_options.historyEvents = events;
        for (auto& [pid, process] : m_processes)
            process.windows.setHistory(events);
    }

    std::int64_t memoryBytes() const override
    {
        std::int64_t bytes = 0;
        for (const auto& [pid, process] : m_processes)
            bytes += process.windows.memoryBytes() + process.pieces.size();
        return bytes;
    }

    std::vector<Rank> snapshot(bool hasEnded) override
    {
        std::vector<Rank> ranks;
        for (const auto& [pid, process] : m_processes) {
            if (process.windows.isEmpty())
                continue;
            Rank& rank = ranks.emplace_back(process.windows.snapshot());
            if (process.namesItsRank || m_processes.size() > 1)
                rank.recordedId = process.rank;
            rank.details.insert(rank.details.begin(),
                                {{QT_TRANSLATE_NOOP("Tr", "Command"), process.greeting.command},
                                 {QT_TRANSLATE_NOOP("Tr", "Process"), QString::number(pid)},
                                 {QT_TRANSLATE_NOOP("Tr", "Version"), process.greeting.torchVersion}});
            rank.warnings.add(process.warnings);
            if (hasEnded && !process.pieces.isEmpty())
                rank.warnings.add(WarningKind::TruncatedFile, m_options.origin, process.piecesAt, 1);
        }
        std::ranges::sort(ranks, {}, &Rank::id);
        return ranks;
    }

private:
    struct Process {
        explicit Process(const DecodeOptions& options)
            : windows(options.historyEvents, options.load)
        {
        }

        Greeting greeting;
        int rank = 0;
        bool namesItsRank = false;
        Windows windows;
        QByteArray pieces;
        std::int64_t piecesAt = 0;
        Warnings warnings;
    };

    Result<PacketRole> endWindow(Process& process, const Packet& packet, Task& task)
    {
        OPLENS_LET(json, jsonOf(packet, m_options.origin));
        process.rank = m_rankNumbers.of(pidOf(packet), json);
        process.namesItsRank |= json["rank"].toInt(-1) >= 0;
        Windows::Window window{
            Tr::tr("%1, the window at byte %2").arg(m_options.origin, QString::number(process.piecesAt)),
            std::exchange(process.pieces, {}), std::clamp<qint64>(json["first_step"].toInteger(1), 0, qint64(1) << 60)};
        if (m_options.onlyRank && m_options.onlyRank != process.rank)
            return PacketRole();
        if (const int dropped = json["dropped"].toInt(); dropped > 0)
            process.warnings.add(WarningKind::DroppedWindows, m_options.origin, packet.offset, dropped);
        window.trace.squeeze();
        OPLENS_LET(time, process.windows.add(std::move(window), task));
        return PacketRole{PacketRole::Timed, pidOf(packet), time};
    }

    DecodeOptions m_options;
    std::map<std::uint32_t, Process> m_processes;
    RankNumbers m_rankNumbers;
};

} // namespace

std::unique_ptr<StreamDecoder> makeDecoder(const DecodeOptions& options)
{
    return std::make_unique<Decoder>(options);
}

} // namespace oplens::agent
