#include "core/import/formats/perfetto/descriptors.h"

namespace oplens::perfetto {
namespace {

enum DescriptorField : std::uint32_t {
    Uuid = 1,
    Name = 2,
    OfProcess = 3,
    OfThread = 4,
    Parent = 5,
    OfCounter = 8,
    StaticName = 10,
    RankAmongSiblings = 12,
    Merging = 15,
    MergeKey = 16,
};

void readOwner(const ProtoField& owner, std::uint32_t machine, TrackDescriptor& track)
{
    const bool isThread = owner.number == OfThread;
    if (const ProtoField pid = fieldOf(owner.bytes, 1); pid.number != 0 || !track.process)
        track.process = {machine, pid.signedInteger()};
    if (const ProtoField tid = fieldOf(owner.bytes, 2); isThread && (tid.number != 0 || !track.thread))
        track.thread = tid.signedInteger();
    if (const std::string_view name = fieldOf(owner.bytes, isThread ? 5 : 6).bytes; !name.empty())
        track.ownerName = name;
}

void readCounter(std::string_view message, TrackDescriptor& track)
{
    forEachField(message, [&track](const ProtoField& field) {
        if (field.number == 3)
            track.unit = field.integer;
        else if (field.number == 4 && field.integer != 0)
            track.multiplier = field.signedInteger();
        else if (field.number == 5)
            track.isIncremental = field.integer != 0;
        else if (field.number == 6)
            track.unitName = field.bytes;
    });
}

} // namespace

bool Descriptors::add(std::string_view message, std::uint32_t machine)
{
    Known& known = m_tracks[fieldOf(message, Uuid).integer];
    TrackDescriptor track = known.descriptor;
    const auto fault = forEachField(message, [&](const ProtoField& field) {
        if ((field.number == Name || field.number == StaticName) && !field.bytes.empty())
            track.name = field.bytes;
        else if (field.number == OfProcess || field.number == OfThread)
            readOwner(field, machine, track);
        else if (field.number == Parent)
            track.parent = field.integer;
        else if (field.number == OfCounter)
            readCounter(field.bytes, track);
        else if (field.number == RankAmongSiblings)
            track.rankAmongSiblings = field.signedInteger();
        else if (field.number == Merging)
            track.merging = field.integer;
        else if (field.number == MergeKey)
            track.mergeKey = field.bytes;
    });
    if (fault || m_isSettled)
        return !fault;
    replace(known, track);
    if (track.process && !track.thread)
        replace(m_processes[*track.process], track);
    return true;
}

void Descriptors::replace(Known& known, const TrackDescriptor& descriptor)
{
    if (known.descriptor == descriptor)
        return;
    m_cameLate |= known.isUsed;
    m_textBytes += descriptor.name.size() + descriptor.ownerName.size() + descriptor.mergeKey.size();
    known.descriptor = descriptor;
}

std::optional<ProcessKey> Descriptors::processOf(std::uint64_t uuid)
{
    constexpr int deepest = 100; // Parents may form a ring.
    const TrackDescriptor* track = &ofTrack(uuid);
    for (int depth = 0; depth < deepest && !track->process && track->parent; ++depth)
        track = &ofTrack(*track->parent);
    return track->process;
}

std::int64_t Descriptors::memoryBytes() const
{
    return static_cast<std::int64_t>((m_tracks.size() + m_processes.size()) * sizeof(Known) + m_textBytes);
}

} // namespace oplens::perfetto
