#include "core/model/warnings.h"

#include "core/base/tr.h"

#include <algorithm>

namespace oplens {
namespace {

struct WarningText {
    const char* code;
    QString title;
    QString explanation;
};

/// These leave the profile incomplete, though its files are sound.
WarningText textOfOmission(WarningKind kind)
{
    if (kind == WarningKind::EventCap)
        return {"event_cap", Tr::tr("The profiler stopped at its limit of events"),
                Tr::tr("Later events are missing, so totals are too low.")};
    if (kind == WarningKind::MissingRanks)
        return {"missing_ranks", Tr::tr("Ranks of the job are missing"),
                Tr::tr("Comparisons cover only the ranks that are here, and the slowest may not be among them.")};
    if (kind == WarningKind::SkippedRow)
        return {"skipped_row", Tr::tr("Rows of a table were skipped"),
                Tr::tr("A cell in each could not be read. Totals lack those rows.")};
    if (kind == WarningKind::UnknownDeviceWork)
        return {"unknown_device_work", Tr::tr("A device track has events of an unknown kind"),
                Tr::tr("They are on the timeline, but do not count as work, so idle times may be too high.")};
    if (kind == WarningKind::IncompleteCapture)
        return {"incomplete_capture", Tr::tr("The capture lacks device work"),
                Tr::tr("The job waited for the device while nothing recorded ran there. That time is the cause "
                       "\"unrecorded\". It counts as idle, though the device was probably busy.")};
    if (kind == WarningKind::OutdatedDigest)
        return {"outdated_digest", Tr::tr("This digest has wrong step times"),
                Tr::tr("An earlier version made it, which measured the steps of such a job wrongly. Digest the trace "
                       "again.")};
    return {"lost_device_work", Tr::tr("Launches have no device work"),
            Tr::tr("The profiler's buffer was full, or it could not trace the device. Device times are too low, and "
                   "idle times too high. Record fewer steps, and look for CUPTI errors in the job's log.")};
}

WarningText textOf(WarningKind kind)
{
    switch (kind) {
    case WarningKind::TruncatedFile:
        return {
            "truncated_file", Tr::tr("The file ends early"),
            Tr::tr(
                "The job may have been killed while writing. Every whole event was kept, but later ones are missing.")};
    case WarningKind::DamagedCompression:
        return {"damaged_compression", Tr::tr("The file could not be unpacked to its end"),
                Tr::tr("Events before the fault were kept. Copy the file again if you can.")};
    case WarningKind::RepairedEvent:
        return {"repaired_event", Tr::tr("Events were repaired"),
                Tr::tr("They were not valid JSON, as with an unescaped quote or backslash in a name. Their times are "
                       "unchanged.")};
    case WarningKind::SkippedEvent:
        return {"skipped_event", Tr::tr("Damaged events were skipped"),
                Tr::tr("They could not be repaired, so totals do not include them.")};
    case WarningKind::UnsupportedEvent:
        return {"unsupported_event", Tr::tr("Events of other kinds were skipped"),
                Tr::tr("Samples, object snapshots and memory dumps are not shown. No duration depends on them.")};
    case WarningKind::InvalidTime:
        return {"invalid_time", Tr::tr("Events without a usable time were skipped"),
                Tr::tr("Their start or duration is missing, negative or out of range, so totals do not include them.")};
    case WarningKind::ZeroTimestamp:
        return {"zero_timestamp", Tr::tr("Events at time zero were skipped"),
                Tr::tr("The profiler lost their time: the other events lie days or years later.")};
    case WarningKind::UnmatchedEnd:
        return {"unmatched_end", Tr::tr("End events without a beginning were skipped"),
                Tr::tr("Their ranges probably began before the capture.")};
    case WarningKind::UnclosedBegin:
        return {"unclosed_begin", Tr::tr("Some ranges never end"),
                Tr::tr("They are counted up to the last recorded time.")};
    case WarningKind::DamagedMetadata:
        return {"damaged_metadata", Tr::tr("Details of the run could not be read"),
                Tr::tr("What is written from there on was ignored, so the rank, device or base time may be missing.")};
    case WarningKind::UnreadableFile:
        return {"unreadable_file", Tr::tr("A file could not be read"),
                Tr::tr("What depends on it is not available; the rest of the profile is.")};
    case WarningKind::LostPackets:
        return {"lost_packets", Tr::tr("Packets were lost"),
                Tr::tr("Arm NN drops packets when their reader falls behind. Inferences are missing, and the totals of "
                       "counters are too low. Times of the other inferences are right.")};
    case WarningKind::UnfinishedSpan:
        return {"unfinished_span", Tr::tr("Inferences or layers without both ends were skipped"),
                Tr::tr("Their start or end was lost, or lies outside the recording.")};
    case WarningKind::UnknownLayer:
        return {"unknown_layer", Tr::tr("Some work belongs to no known layer"),
                Tr::tr("The description of its network was lost or never sent. It is listed as (unknown layer).")};
    case WarningKind::ReplayedStructure:
        return {"replayed_structure", Tr::tr("A faulty description of the network was repaired"),
                Tr::tr("When its timeline is turned on after a network has loaded, Arm NN replays the structure with "
                       "every layer linked to all workloads. The links from the load were kept where it was seen, and "
                       "else layers and workloads were paired in order.")};
    case WarningKind::GuessedStructure:
        return {"guessed_structure", Tr::tr("Layer names are a guess"),
                Tr::tr("Arm NN's replay of the network's structure was cut short, so layers and workloads do not pair "
                       "up. Turn the timeline on before the network loads.")};
    case WarningKind::DamagedPacket:
        return {"damaged_packet", Tr::tr("A damaged packet ended the decoding"),
                Tr::tr("Everything before it was kept, and nothing after it.")};
    case WarningKind::DroppedWindows:
        return {"dropped_windows", Tr::tr("The job dropped windows"),
                Tr::tr("They could not be sent as fast as they were recorded, so their steps are missing.")};
    case WarningKind::OversizedEvent:
        return {"oversized_event", Tr::tr("Events past a limit were skipped"),
                Tr::tr("They are larger than 64 MiB, or nested more than 1,000 levels deep.")};
    case WarningKind::RunawayKernel:
        return {"runaway_kernel", Tr::tr("Kernels with an impossible end were shortened"),
                Tr::tr("They ran far past the next kernel on their stream, and now end where that one starts.")};
    case WarningKind::MismatchedFiles:
        return {"mismatched_files", Tr::tr("The table of kernels and the timeline lie far apart in time"),
                Tr::tr("They are of different runs, or on different clocks. Sums of kernels are right, but the "
                       "recorded time and the steps of kernels are not.")};
    case WarningKind::MergedRanks:
        return {"merged_ranks", Tr::tr("Several ranks are counted as one"),
                Tr::tr("They were merged into one file, and totals cover them all. Open that file by itself to see "
                       "each rank.")};
    case WarningKind::EventCap:
    case WarningKind::MissingRanks:
    case WarningKind::LostDeviceWork:
    case WarningKind::SkippedRow:
    case WarningKind::UnknownDeviceWork:
    case WarningKind::IncompleteCapture:
    case WarningKind::OutdatedDigest:
        return textOfOmission(kind);
    case WarningKind::InconsistentStep:
        break;
    }
    return {"inconsistent_step", Tr::tr("Step times disagree with each other"),
            Tr::tr("A step's total is not its end less its start, as when a spreadsheet has rounded the timestamps. "
                   "Durations come from the total; positions in time may be off.")};
}

} // namespace

QString Warning::code() const
{
    return textOf(kind).code;
}

QString Warning::title() const
{
    return textOf(kind).title;
}

QString Warning::explanation() const
{
    return textOf(kind).explanation;
}

QString Warning::message() const
{
    return count == 1 || kind == WarningKind::MissingRanks // Its place lists them all.
             ? Tr::tr("%1. %2 At %3").arg(title(), explanation(), firstPlace)
             : Tr::tr("%1 (%2 times). %3 First at %4").arg(title(), QString::number(count), explanation(), firstPlace);
}

void Warnings::add(WarningKind kind, const QString& place, std::int64_t count)
{
    // Each unreadable file has its own cause, so those are listed one by one.
    const auto known = std::ranges::find_if(m_warnings, [&](const Warning& warning) {
        return warning.kind == kind && (kind != WarningKind::UnreadableFile || warning.firstPlace == place);
    });
    if (known == m_warnings.end())
        m_warnings.push_back({kind, count, place});
    else if (kind != WarningKind::UnreadableFile)
        known->count += count;
}

void Warnings::add(WarningKind kind, const QString& path, std::int64_t byteOffset, std::int64_t count)
{
    const bool isFirst = std::ranges::find(m_warnings, kind, &Warning::kind) == m_warnings.end();
    add(kind, isFirst ? Tr::tr("%1, byte %2").arg(path, QString::number(byteOffset)) : QString(), count);
}

void Warnings::add(const Warnings& others)
{
    for (const Warning& warning : others.all())
        add(warning.kind, warning.firstPlace, warning.count);
}

} // namespace oplens
