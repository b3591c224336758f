#include "core/import/formats/agent/decoder.h"

#include "core/base/units.h"
#include "core/import/formats/agent/logpackets.h"
#include "core/import/formats/agent/windows.h"

#include <QJsonArray>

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
        if (kindOf(packet) == Log)
            return addLog(process, packet);
        if (kindOf(packet) == CaughtStep)
            return addSlowStep(process, packet);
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
            bytes += process.windows.memoryBytes() + process.pieces.size() + process.logBytes();
        return bytes;
    }

    std::vector<Rank> snapshot(bool hasEnded) override
    {
        std::vector<Rank> ranks;
        for (const auto& [pid, process] : m_processes) {
            if (process.windows.isEmpty() && process.log.steps.empty())
                continue;
            Rank& rank = ranks.emplace_back(process.windows.snapshot());
            if (process.namesItsRank || m_processes.size() > 1)
                rank.recordedId = process.rank;
            rank.details.insert(rank.details.begin(),
                                {{QT_TRANSLATE_NOOP("Tr", "Command"), process.greeting.command},
                                 {QT_TRANSLATE_NOOP("Tr", "Process"), QString::number(pid)},
                                 {QT_TRANSLATE_NOOP("Tr", "Version"), process.greeting.torchVersion}});
            rank.warnings.add(process.warnings);
            rank.attachments[stepLog] = process.log;
            rank.memoryBytes += process.logBytes();
            if (const auto overhead = rank.attachments[profilingOverhead] = process.overhead())
                rank.details.push_back({QT_TRANSLATE_NOOP("Tr", "Profiling overhead"), formatPercent(*overhead)});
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

        std::int64_t logBytes() const { return static_cast<std::int64_t>(log.steps.size() * sizeof(LoggedStep)); }

        std::optional<double> overhead() const
        {
            const double end =
                std::max(profiledUntil, log.steps.empty() ? 0 : static_cast<double>(log.steps.back().end));
            const double unslowed = end - profiledSince.value_or(end) - cost;
            return unslowed > 0 ? std::optional(100 * cost / unslowed) : std::nullopt;
        }

        Greeting greeting;
        int rank = 0;
        bool namesItsRank = false;
        Windows windows;
        QByteArray pieces;
        std::int64_t piecesAt = 0;
        Warnings warnings;
        StepLog log;
        // In nanoseconds, of the windows whose cost is known.
        double cost = 0;
        std::optional<double> profiledSince;
        double profiledUntil = 0;
    };

    /// Returns whether its rank is wanted.
    bool takeRank(Process& process, const Packet& packet, const QJsonObject& head)
    {
        process.rank = m_rankNumbers.of(pidOf(packet), head);
        process.namesItsRank |= head["rank"].toInt(-1) >= 0;
        return !m_options.onlyRank || m_options.onlyRank == process.rank;
    }

    /// No window's pieces belong to it.
    static PacketRole roleInLog(const Packet& packet, Interval time)
    {
        return {PacketRole::Timed, packet.header, time};
    }

    Result<PacketRole> addLog(Process& process, const Packet& packet)
    {
        OPLENS_LET(piece, LogPiece::parse(packet, m_options.origin));
        if (!takeRank(process, packet, piece.head))
            return PacketRole();
        StepLog& log = process.log;
        piece.addTo(log);
        if (m_options.historyEvents != DecodeOptions::everything) {
            const auto events = static_cast<std::size_t>(m_options.historyEvents);
            log.listedSteps = events / 50 + 1;
            log.steps.keepNewest(4 * events);
            for (auto& [name, gauge] : log.gauges)
                gauge.readings.keepNewest(4 * events);
        }
        if (log.steps.empty())
            return PacketRole();
        const Nanos end = log.steps.back().end;
        return roleInLog(packet, {piece.steps.empty() ? end : std::min(piece.steps[0].time().begin, end), end});
    }

    Result<PacketRole> addSlowStep(Process& process, const Packet& packet) const
    {
        constexpr std::size_t mostSlowSteps = 1000;
        OPLENS_LET(caught, parseSlowStep(packet, m_options.origin));
        StepLog& log = process.log;
        if (log.steps.empty())
            return PacketRole();
        const LoggedStep* logged = log.find(caught.first);
        const Nanos end = log.steps.back().end;
        const Interval time =
            logged ? logged->time() : Interval{end, end + (caught.second.isRunning ? caught.second.duration : 0)};
        log.slowSteps[caught.first] = std::move(caught.second);
        if (log.slowSteps.size() > mostSlowSteps && m_options.historyEvents != DecodeOptions::everything)
            log.slowSteps.erase(std::ranges::min_element(
                log.slowSteps, {}, [](const auto& slow) { return slow.second.duration - slow.second.usual; }));
        return roleInLog(packet, time);
    }

    static void addCost(Process& process, const QJsonObject& summary)
    {
        if (!summary["cost_ns"].isDouble())
            return;
        process.cost += std::max(summary["cost_ns"].toDouble(), 0.0);
        process.profiledUntil = summary["end_ns"].toDouble();
        process.profiledSince =
            process.profiledSince.value_or(process.profiledUntil - summary["duration_ns"].toDouble());
    }

    Result<PacketRole> endWindow(Process& process, const Packet& packet, Task& task)
    {
        OPLENS_LET(json, jsonOf(packet, m_options.origin));
        Windows::Window window{
            Tr::tr("%1, the window at byte %2").arg(m_options.origin, QString::number(process.piecesAt)),
            std::exchange(process.pieces, {}), std::clamp<qint64>(json["first_step"].toInteger(1), 0, qint64(1) << 60)};
        if (!takeRank(process, packet, json))
            return PacketRole();
        for (const QJsonValue kind : json["kinds"].toArray())
            window.kinds.push_back(kindOfStep(kind.toInteger()));
        window.isCatch = json["trigger"] == "slow_step" || json["trigger"] == "memory" || json["trigger"] == "request";
        addCost(process, json);
        if (const QStringList threads = json["other_threads"].toVariant().toStringList(); !threads.isEmpty())
            process.warnings.add(WarningKind::UnrecordedThreads, threads.join(", "));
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
