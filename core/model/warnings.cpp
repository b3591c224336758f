#include "core/model/warnings.h"

#include "core/base/tr.h"

#include <algorithm>
#include <array>

namespace oplens {
namespace {

struct WarningText {
    WarningKind kind;
    const char* code;
    const char* title;
    const char* explanation;
};

constexpr auto warningTexts = std::to_array<WarningText>({
    {WarningKind::TruncatedFile, "truncated_file", Tr::noop("The file ends early"),
     Tr::noop("The job may have been killed while writing. What it would have written later is missing.")},
    {WarningKind::DamagedCompression, "damaged_compression", Tr::noop("The file could not be unpacked to its end"),
     Tr::noop("Events before the fault were kept. Copy the file again if you can.")},
    {WarningKind::RepairedEvent, "repaired_event", Tr::noop("Events were repaired"),
     Tr::noop("They were not valid JSON, such as with an unescaped quote or backslash in a name. Their times are "
              "unchanged.")},
    {WarningKind::SkippedEvent, "skipped_event", Tr::noop("Damaged events were skipped"),
     Tr::noop("They could not be repaired, so totals do not include them.")},
    {WarningKind::UnsupportedEvent, "unsupported_event", Tr::noop("Events of other kinds were skipped"),
     Tr::noop("Samples, object snapshots and memory dumps are not shown. No duration depends on them.")},
    {WarningKind::InvalidTime, "invalid_time", Tr::noop("Events without a usable time were skipped"),
     Tr::noop("Their start or duration is missing, negative or out of range, so totals do not include them.")},
    {WarningKind::ZeroTimestamp, "zero_timestamp", Tr::noop("Events at time zero were skipped"),
     Tr::noop("The profiler lost their time: the other events lie days or years later.")},
    {WarningKind::UnmatchedEnd, "unmatched_end", Tr::noop("End events without a beginning were skipped"),
     Tr::noop("Their ranges probably began before the capture.")},
    {WarningKind::UnclosedBegin, "unclosed_begin", Tr::noop("Some ranges never end"),
     Tr::noop("They are counted up to the last recorded time.")},
    {WarningKind::DamagedMetadata, "damaged_metadata", Tr::noop("Details of the run could not be read"),
     Tr::noop("The rank, device or base time may therefore be missing, or a guess.")},
    {WarningKind::UnreadableFile, "unreadable_file", Tr::noop("A file could not be read"),
     Tr::noop("Whatever needs that file is not available. The rest of the profile is.")},
    {WarningKind::LostPackets, "lost_packets", Tr::noop("Packets were lost"),
     Tr::noop("The writer dropped them, as when its buffer is full. Events are missing, and totals are too low. "
              "The times of the other events are right.")},
    {WarningKind::UnfinishedSpan, "unfinished_span", Tr::noop("Ranges without both ends were skipped"),
     Tr::noop("Their start or end was lost, or lies outside the recording.")},
    {WarningKind::UnknownLayer, "unknown_layer", Tr::noop("Some work belongs to no known layer"),
     Tr::noop("The description of its network was lost or never sent. It is listed as (unknown layer).")},
    {WarningKind::ReplayedStructure, "replayed_structure", Tr::noop("A faulty description of the network was repaired"),
     Tr::noop("When its timeline is turned on after a network has loaded, Arm NN replays the structure with "
              "every layer linked to all workloads. The links from the load were kept where it was seen, and "
              "else layers and workloads were paired in order.")},
    {WarningKind::GuessedStructure, "guessed_structure", Tr::noop("Layer names are a guess"),
     Tr::noop("Arm NN's replay of the network's structure was cut short, so layers and workloads do not pair "
              "up. Turn the timeline on before the network loads.")},
    {WarningKind::DamagedPacket, "damaged_packet", Tr::noop("A damaged packet ended the decoding"),
     Tr::noop("Everything before it was kept, and nothing after it.")},
    {WarningKind::DroppedWindows, "dropped_windows", Tr::noop("The job dropped windows"),
     Tr::noop("They could not be sent as fast as they were recorded, so their steps are missing.")},
    {WarningKind::UnrecordedThreads, "unrecorded_threads", Tr::noop("Other threads worked, and are not in the profile"),
     Tr::noop("PyTorch's profiler sees only the thread that runs the steps. To see another thread, call "
              "oplens_agent.step() in it.")},
    {WarningKind::InconsistentStep, "inconsistent_step", Tr::noop("Step times disagree with each other"),
     Tr::noop("A step's total is not its end minus its start, which happens when a spreadsheet rounds the timestamps. "
              "Durations come from the total; positions in time may be off.")},
    {WarningKind::OversizedEvent, "oversized_event", Tr::noop("Events past a limit were skipped"),
     Tr::noop("They are larger than 64 MiB, or nested more than 1,000 levels deep.")},
    {WarningKind::EventCap, "event_cap", Tr::noop("The profiler stopped at its limit of events"),
     Tr::noop("Later events are missing, so totals are too low.")},
    {WarningKind::MissingRanks, "missing_ranks", Tr::noop("Ranks of the job are missing"),
     Tr::noop("Comparisons cover only the ranks that are here, and the slowest may not be among them.")},
    {WarningKind::LostDeviceWork, "lost_device_work", Tr::noop("Launches have no device work"),
     Tr::noop("The profiler's buffer was full, or it could not trace the device. Device times are too low, and "
              "idle times too high. Record fewer steps, and look for CUPTI errors in the job's log.")},
    {WarningKind::RunawayKernel, "runaway_kernel", Tr::noop("Kernels with an impossible end were shortened"),
     Tr::noop("They ran far past the next kernel on their stream, and now end where that one starts.")},
    {WarningKind::MismatchedFiles, "mismatched_files",
     Tr::noop("The table of kernels and the timeline lie far apart in time"),
     Tr::noop("They come from different runs, or use different clocks. Kernel totals are right, but the recorded time, "
              "and the step that each kernel belongs to, are not.")},
    {WarningKind::SkippedRow, "skipped_row", Tr::noop("Rows of a table were skipped"),
     Tr::noop("A cell in each could not be read. Totals lack those rows.")},
    {WarningKind::UnknownDeviceWork, "unknown_device_work", Tr::noop("A device track has events of an unknown kind"),
     Tr::noop("They are on the timeline, but do not count as work, so idle times may be too high.")},
    {WarningKind::IncompleteCapture, "incomplete_capture", Tr::noop("The capture lacks device work"),
     Tr::noop("The job waited for the device while no recorded work ran there. That time is listed under the cause "
              "\"unrecorded\". It counts as idle, though the device was probably busy.")},
    {WarningKind::OutdatedDigest, "outdated_digest", Tr::noop("This digest has wrong step times"),
     Tr::noop("An earlier version of Oplens made it, and measured the steps of this kind of job wrongly. Digest the "
              "trace again.")},
    {WarningKind::MergedRanks, "merged_ranks", Tr::noop("Several ranks are counted as one"),
     Tr::noop("They were merged into one file, and totals cover them all. Open that file by itself to see "
              "each rank.")},
    {WarningKind::UnpairedGraphs, "unpaired_graphs", Tr::noop("Graph launches do not fit the capture"),
     Tr::noop(
         "Their kernels are shown without an operator, because any match would be a guess. Their times are right.")},
});

/// A digest asks with any number, and gets an empty code for those that are no kind.
WarningText textOf(WarningKind kind)
{
    const auto* text = std::ranges::find(warningTexts, kind, &WarningText::kind);
    return text == warningTexts.end() ? WarningText{kind, "", "", ""} : *text;
}

} // namespace

QString Warning::code() const
{
    return textOf(kind).code;
}

Phrase Warning::title() const
{
    return Tr::tr(textOf(kind).title);
}

Phrase Warning::explanation() const
{
    return Tr::tr(textOf(kind).explanation);
}

Phrase Warning::message() const
{
    return count == 1 || kind == WarningKind::MissingRanks // Its place lists them all.
             ? Tr::tr("%1. %2 At %3").arg(title(), explanation(), firstPlace)
             : Tr::tr("%1 (%2 times). %3 First at %4").arg(title(), QString::number(count), explanation(), firstPlace);
}

void Warnings::add(WarningKind kind, const Phrase& place, std::int64_t count)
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
    add(kind, isFirst ? Tr::tr("%1, byte %2").arg(path, QString::number(byteOffset)) : Phrase(), count);
}

void Warnings::add(const Warnings& others)
{
    for (const Warning& warning : others.all())
        add(warning.kind, warning.firstPlace, warning.count);
}

} // namespace oplens
