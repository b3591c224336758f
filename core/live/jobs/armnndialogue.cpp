#include "core/live/jobs/armnndialogue.h"

#include "core/import/formats/armnn/directories.h"
#include "core/import/formats/armnn/wire.h"

#include <QElapsedTimer>

#include <set>

namespace oplens::live {
namespace {

class ArmNnDialogue final : public Dialogue {
public:
    explicit ArmNnDialogue(ArmNnOptions options)
        : m_options(std::move(options))
    {
    }

    StreamType streamType() const override { return StreamType::armNn(); }

    Status answer(const Packet& packet, ProfilingConnection& connection) override
    {
        switch (armnn::kindOf(packet.header)) {
        case armnn::StreamMetadata: // It comes again until it is acknowledged.
            m_sinceHandshake.start();
            return connection.writePackets(handshake());
        case armnn::CounterDirectory:
            return selectCounters(packet.body, connection);
        case armnn::TimelineDirectory:
            m_hasTimeline = true;
            return {};
        default:
            return {};
        }
    }

    /// The keeper stops the timeline and the counters, as it must when the viewer dies.
    Status sayGoodbye(ProfilingConnection& /*connection*/) override
    {
        m_isOver = true;
        return {};
    }

    bool isOver() const override { return m_isOver; }

    QString remark() const override
    {
        constexpr int patienceMs = 1000;
        if (m_matchesNoCounter)
            return Tr::tr("No counter of the job matches \"%1\".").arg(m_options.counters.join(", "));
        if (m_hasTimeline || m_options.timeline == ArmNnOptions::Timeline::Off || !m_sinceHandshake.isValid()
            || !m_sinceHandshake.hasExpired(patienceMs))
            return {};
        return Tr::tr("The job sends only counters. For inferences and layers, set m_TimelineEnabled in its profiling "
                      "options, or attach with the timeline on.");
    }

private:
    std::string handshake()
    {
        std::string packets = encodePacket(armnn::Acknowledge);
        if (m_options.counters
                .isEmpty()) // Those of the runtime itself, so that sampling need not wait for the directory.
            packets += selection({0, 1, 2, 3, 4});
        if (m_options.timeline != ArmNnOptions::Timeline::AsTheJobSet)
            packets += encodePacket(m_options.timeline == ArmNnOptions::Timeline::On ? armnn::ActivateTimeline
                                                                                     : armnn::DeactivateTimeline);
        return packets;
    }

    Status selectCounters(std::string_view directory, ProfilingConnection& connection)
    {
        constexpr std::size_t mostInPacket = (armnn::largestBody - 12) / 6; // The samples must fit in one.
        OPLENS_LET(counters, armnn::parseCounterDirectory(directory));
        std::set<std::uint16_t> uids;
        for (const armnn::CounterInfo& counter : counters) {
            const auto isInName = [&](const QString& part) {
                return counter.name.contains(part.trimmed(), Qt::CaseInsensitive);
            };
            if (uids.size() < mostInPacket - 1
                && (m_options.counters.isEmpty() || std::ranges::any_of(m_options.counters, isInName)))
                uids.insert(counter.uid);
        }
        m_matchesNoCounter = uids.empty() && !m_options.counters.isEmpty();
        const std::string packet = selection(uids);
        return packet.empty() ? Status() : connection.writePackets(packet);
    }

    /// Empty if it would change nothing.
    std::string selection(const std::set<std::uint16_t>& uids)
    {
        if (m_options.samplingPeriod.count() == 0 || std::exchange(m_selected, uids) == uids)
            return {};
        std::string body(4 + 2 * uids.size(), '\0');
        qToLittleEndian(static_cast<std::uint32_t>(std::chrono::microseconds(m_options.samplingPeriod).count()),
                        body.data());
        qToLittleEndian<std::uint16_t>(std::vector(uids.begin(), uids.end()).data(), std::ssize(uids), body.data() + 4);
        return encodePacket(armnn::CounterSelection, body);
    }

    ArmNnOptions m_options;
    std::set<std::uint16_t> m_selected;
    QElapsedTimer m_sinceHandshake;
    bool m_hasTimeline = false;
    bool m_matchesNoCounter = false;
    bool m_isOver = false;
};

} // namespace

std::unique_ptr<Dialogue> makeArmNnDialogue(const ArmNnOptions& options)
{
    return std::make_unique<ArmNnDialogue>(options);
}

} // namespace oplens::live
