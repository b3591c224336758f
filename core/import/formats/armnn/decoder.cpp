#include "core/import/formats/armnn/decoder.h"

#include "core/base/units.h"
#include "core/import/formats/armnn/timeline.h"

namespace oplens::armnn {
namespace {

class Decoder final : public StreamDecoder {
public:
    explicit Decoder(const DecodeOptions& options)
        : m_origin(options.origin)
        , m_history(options.historyEvents)
        , m_process(m_history.builder().process({}, "Arm NN"))
        , m_timeline(m_origin, m_history.builder(), m_process)
    {
    }

    Result<PacketRole> add(const Packet& packet, Task& /*task*/) override
    {
        auto role = kindOf(packet.header) == TimelineMessages && m_metadata
                      ? m_timeline.add(packet)
                      : read(packet).map_error([&](const Error& cause) {
                            return damagedPacket(m_origin, packet.offset, cause.message).value();
                        });
        endBatchIfDue();
        return role;
    }

    void setHistory(std::int64_t events) override { m_history.setLimit(events); }
    std::int64_t memoryBytes() const override { return m_history.builder().memoryBytes(); }

    std::vector<Rank> snapshot(bool hasEnded) override
    {
        std::vector<Rank> ranks;
        if (!m_metadata)
            return ranks;
        Rank& rank = ranks.emplace_back();
        rank.format = "armnn";
        rank.framework = Framework::ArmNn;
        rank.details = {
            {QT_TRANSLATE_NOOP("Tr", "Process"), processTitle()},
            {QT_TRANSLATE_NOOP("Tr", "Version"), m_metadata->software},
            {QT_TRANSLATE_NOOP("Tr", "Hardware"), m_metadata->hardware},
            {QT_TRANSLATE_NOOP("Tr", "Counters sampled every"), m_period > 0 ? formatDuration(m_period) : QString()}};
        std::erase_if(rank.details, [](const RunDetail& detail) { return detail.value.isEmpty(); });
        m_timeline.describe(rank, hasEnded);
        rank.warnings.add(m_warnings);
        rank.trace = m_history.builder().snapshot();
        rank.device = deviceOf(rank.trace->catalogue());
        rank.memoryBytes = memoryBytes();
        rank.droppedSteps = m_history.droppedSteps();
        return ranks;
    }

private:
    struct Scaled {
        std::uint32_t counter;
        double multiplier;
    };

    /// A layer's category is its backend.
    static DeviceType deviceOf(const Catalogue& catalogue)
    {
        DeviceType device = DeviceType::Unknown;
        for (const Label& label : catalogue.labels) {
            if (catalogue.strings[label.category].starts_with("Gpu"))
                return DeviceType::Gpu;
            if (catalogue.strings[label.category].starts_with("Cpu"))
                device = DeviceType::Cpu;
        }
        return device;
    }

    QString processTitle() const
    {
        return QString("%1 (%2)").arg(m_metadata->process, QString::number(m_metadata->pid)).trimmed();
    }

    Result<PacketRole> read(const Packet& packet)
    {
        const std::uint32_t kind = kindOf(packet.header);
        if (kind == StreamMetadata) {
            OPLENS_LET(metadata, Metadata::parse(packet.body));
            m_metadata = metadata;
            m_history.builder().catalogue().processes[m_process].name = processTitle();
        } else if (!m_metadata) {
            return fail(ErrorCode::BadInput,
                        Tr::tr("the stream is malformed: it does not begin with Arm NN's metadata"));
        } else if (kind == CounterCapture) {
            return readSamples(packet);
        } else if (kind == CounterDirectory) {
            OPLENS_LET(counters, parseCounterDirectory(packet.body));
            addCounters(counters);
        } else if (kind == TimelineDirectory) {
            OPLENS_LET(layout, TimelineLayout::parse(packet.body));
            m_timeline.restart(layout, packet.offset);
        } else if (kind == CounterSelection) {
            if (const Nanos period = Fields(packet.body).take<std::uint32_t>(); period > 0)
                m_period = period * 1000;
        } else {
            return PacketRole();
        }
        return PacketRole{PacketRole::Description};
    }

    void addCounters(const std::vector<CounterInfo>& counters)
    {
        TraceBuilder& builder = m_history.builder();
        for (const CounterInfo& info : counters) {
            if (m_counters.contains(info.uid))
                continue;
            std::vector<Counter>& all = builder.catalogue().counters;
            const std::size_t known = all.size();
            std::uint32_t counter = builder.counter(m_process, info.name.toStdString(), false);
            if (counter < known) // Two backends may use one name.
                counter = builder.counter(
                    m_process,
                    QString("%1 (%2 %3)").arg(info.name, info.category, QString::number(info.uid)).toStdString(),
                    false);
            all[counter].unit = info.unit;
            all[counter].description = info.description;
            all[counter].isIncrease = info.isIncrease;
            m_counters[info.uid] = {counter, info.multiplier};
        }
    }

    Result<PacketRole> readSamples(const Packet& packet)
    {
        constexpr std::size_t sampleBytes = 6;
        Fields fields(packet.body);
        const auto time = static_cast<Nanos>(fields.take<std::uint64_t>());
        if (fields.hasOverrun() || (packet.body.size() - fields.position()) % sampleBytes != 0)
            return fail(ErrorCode::BadInput, Tr::tr("the packet is malformed: it ends within a counter's sample"));
        if (time < 0 || time > TraceBuilder::latestTime) {
            m_warnings.add(WarningKind::InvalidTime, m_origin, packet.offset, 1);
            return PacketRole();
        }
        for (; !fields.isAtEnd(); ++m_sampleCount) {
            const auto scaled = m_counters.find(fields.take<std::uint16_t>());
            const double value = fields.take<std::uint32_t>();
            if (scaled != m_counters.end())
                m_history.builder().openEnd().counterSamples.push_back(
                    {time, value * scaled->second.multiplier, scaled->second.counter});
            else
                m_warnings.add(WarningKind::SkippedEvent, m_origin, packet.offset, 1);
        }
        return PacketRole{PacketRole::Timed, CounterCapture, {time, time}};
    }

    void endBatchIfDue()
    {
        constexpr std::int64_t batchesInHistory = 16;
        const std::int64_t due = m_history.limit() / batchesInHistory;
        const std::int64_t events = m_timeline.sliceCount() + m_sampleCount - m_eventsInBatches;
        // Threads that overlap may never all be between inferences.
        if (events <= due || (events <= 2 * due && !m_timeline.isBetweenInferences()))
            return;
        m_history.endBatch(events, m_timeline.inferenceCount() - m_stepsInBatches);
        m_eventsInBatches += events;
        m_stepsInBatches = m_timeline.inferenceCount();
    }

    QString m_origin;
    History m_history;
    std::uint32_t m_process;
    Timeline m_timeline;
    std::optional<Metadata> m_metadata;
    std::map<std::uint16_t, Scaled> m_counters;
    Nanos m_period = 0;
    std::int64_t m_sampleCount = 0;
    std::int64_t m_eventsInBatches = 0;
    std::int64_t m_stepsInBatches = 0;
    Warnings m_warnings;
};

} // namespace

std::unique_ptr<StreamDecoder> makeDecoder(const DecodeOptions& options)
{
    return std::make_unique<Decoder>(options);
}

} // namespace oplens::armnn
