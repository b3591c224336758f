#include "core/import/formats/perfetto/tracktable.h"

#include "core/base/escaping.h"

namespace oplens::perfetto {
namespace {

std::string keyOfProcess(const ProcessKey& process)
{
    return std::to_string(process.first) + ' ' + std::to_string(process.second);
}

Phrase nameOfTrack(const TrackDescriptor& track, std::uint64_t uuid)
{
    if (const QString name = toQString(track.name.empty() ? track.ownerName : track.name); !name.isEmpty())
        return name;
    if (track.thread)
        return Tr::tr("Thread %1").arg(*track.thread);
    return uuid == 0 ? Tr::tr("Global") : Tr::tr("Track %1").arg(uuid);
}

/// Tracks with the same key are shown as one.
std::string keyOfTrack(const TrackDescriptor& track, std::uint64_t uuid)
{
    if (track.thread)
        return "thread " + std::to_string(*track.thread);
    const std::string& shared = track.merging == TrackDescriptor::ByKey ? track.mergeKey : track.name;
    if (track.merging == TrackDescriptor::Never || shared.empty())
        return std::to_string(uuid);
    return std::to_string(track.parent.value_or(0)) + ' ' + validUtf8(shared);
}

QString unitOf(const TrackDescriptor& counter)
{
    if (counter.unit == TrackDescriptor::Nanoseconds)
        return "ns";
    return counter.unit == TrackDescriptor::Count ? "count" : toQString(counter.unitName);
}

} // namespace

TrackTable::Recorded& TrackTable::findOrAdd(std::uint64_t uuid)
{
    auto found = m_tracks.find(uuid);
    if (found == m_tracks.end()) [[unlikely]] {
        const auto index = static_cast<std::uint32_t>(m_tracks.size());
        found = m_tracks.emplace(uuid, Recorded{uuid, index, &m_descriptors.ofTrack(uuid)}).first;
    }
    return found.value();
}

Phrase TrackTable::nameOf(const ProcessKey& process)
{
    const TrackDescriptor& described = m_descriptors.ofProcess(process);
    const QString name = toQString(described.ownerName.empty() ? described.name : described.ownerName);
    return name.isEmpty() ? Tr::tr("Process %1").arg(process.second) : Phrase(name);
}

std::uint32_t TrackTable::addProcess(const std::optional<ProcessKey>& process, bool isDevice)
{
    if (!process)
        return isDevice ? m_builder.process("device", "GPU") : m_builder.process("", Tr::tr("Global"));
    constexpr std::int64_t mostDevices = 64; // A pid below that is the device's number.
    Phrase name = nameOf(*process);
    if (isDevice && !name.contains("GPU")) {
        const bool isNumbered = process->second >= 0 && process->second < mostDevices;
        name = Phrase("%1 (%2)").arg(isNumbered ? "GPU " + QString::number(process->second) : "GPU", name);
    }
    const std::uint32_t id = m_builder.process((isDevice ? "device " : "") + keyOfProcess(*process), name);
    m_builder.catalogue().processes[id].sortIndex = m_descriptors.ofProcess(*process).rankAmongSiblings;
    return id;
}

TrackId TrackTable::addTrack(const Recorded& track, bool isOnDevice)
{
    const TrackDescriptor& described = *track.descriptor;
    const TrackId id = m_builder.track(addProcess(m_descriptors.processOf(track.uuid), isOnDevice),
                                       keyOfTrack(described, track.uuid), nameOfTrack(described, track.uuid));
    if (std::optional<std::int64_t>& place = m_builder.catalogue().tracks[id].sortIndex; !place)
        place = described.rankAmongSiblings;
    return id;
}

std::uint32_t TrackTable::counterOf(Recorded& track)
{
    if (!track.counter) { // Not through the builder, which would join two counters of one name.
        const TrackDescriptor& described = *track.descriptor;
        std::vector<Counter>& counters = m_builder.catalogue().counters;
        track.counter = static_cast<std::uint32_t>(counters.size());
        counters.push_back({addProcess(m_descriptors.processOf(track.uuid), false),
                            m_builder.englishOf(nameOfTrack(described, track.uuid)),
                            described.unit == TrackDescriptor::Bytes, unitOf(described)});
    }
    return *track.counter;
}

std::uint32_t TrackTable::addGpu(const ProcessKey& user, std::int64_t gpu)
{
    const Phrase name = "GPU " + QString::number(gpu);
    return m_builder.process("gpu " + std::to_string(gpu) + ' ' + keyOfProcess(user),
                             user.second == 0 ? name : Phrase("%1 (%2)").arg(name, nameOf(user)));
}

TrackId TrackTable::queueOf(const ProcessKey& user, std::int64_t gpu, std::uint64_t queue, std::string_view name)
{
    // Each sequence has its own ids, so the name tells the queue where there is one.
    const auto [known, isNew] = m_queues.try_emplace({user, gpu, name.empty() ? queue : 0, m_names.intern(name)});
    if (isNew) {
        const Phrase shown = name.empty() ? Tr::tr("Queue %1").arg(queue) : Phrase(toQString(name));
        known->second = m_builder.track(addGpu(user, gpu), shown.english().toStdString(), shown);
    }
    return known->second;
}

std::uint32_t TrackTable::gpuCounterOf(std::uint32_t machine, std::int64_t gpu, std::string_view name)
{
    const auto [known, isNew] = m_gpuCounters.try_emplace({machine, gpu, m_names.intern(name)});
    if (isNew)
        known->second = m_builder.counter(addGpu({machine, 0}, gpu), validUtf8(name), false);
    return known->second;
}

} // namespace oplens::perfetto
