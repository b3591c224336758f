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

constexpr std::array warningTexts{
    WarningText{
        WarningKind::TruncatedFile, "truncated_file", QT_TRANSLATE_NOOP("Tr", "The file ends early"),
        QT_TRANSLATE_NOOP(
            "Tr",
            "The job may have been killed while writing. Every whole event was kept, but later ones are missing.")},
    WarningText{WarningKind::DamagedCompression, "damaged_compression",
                QT_TRANSLATE_NOOP("Tr", "The file could not be unpacked to its end"),
                QT_TRANSLATE_NOOP("Tr", "Events before the fault were kept. Copy the file again if you can.")},
    WarningText{WarningKind::RepairedEvent, "repaired_event", QT_TRANSLATE_NOOP("Tr", "Events were repaired"),
                QT_TRANSLATE_NOOP(
                    "Tr",
                    "They were not valid JSON, as with an unescaped quote or backslash in a name. Their times are "
                    "unchanged.")},
    WarningText{WarningKind::SkippedEvent, "skipped_event", QT_TRANSLATE_NOOP("Tr", "Damaged events were skipped"),
                QT_TRANSLATE_NOOP("Tr", "They could not be repaired, so totals do not include them.")},
    WarningText{WarningKind::UnsupportedEvent, "unsupported_event",
                QT_TRANSLATE_NOOP("Tr", "Events of other kinds were skipped"),
                QT_TRANSLATE_NOOP(
                    "Tr", "Samples, object snapshots and memory dumps are not shown. No duration depends on them.")},
    WarningText{
        WarningKind::InvalidTime, "invalid_time", QT_TRANSLATE_NOOP("Tr", "Events without a usable time were skipped"),
        QT_TRANSLATE_NOOP(
            "Tr", "Their start or duration is missing, negative or out of range, so totals do not include them.")},
    WarningText{WarningKind::ZeroTimestamp, "zero_timestamp",
                QT_TRANSLATE_NOOP("Tr", "Events at time zero were skipped"),
                QT_TRANSLATE_NOOP("Tr", "The profiler lost their time: the other events lie days or years later.")},
    WarningText{WarningKind::UnmatchedEnd, "unmatched_end",
                QT_TRANSLATE_NOOP("Tr", "End events without a beginning were skipped"),
                QT_TRANSLATE_NOOP("Tr", "Their ranges probably began before the capture.")},
    WarningText{WarningKind::UnclosedBegin, "unclosed_begin", QT_TRANSLATE_NOOP("Tr", "Some ranges never end"),
                QT_TRANSLATE_NOOP("Tr", "They are counted up to the last recorded time.")},
    WarningText{
        WarningKind::DamagedMetadata, "damaged_metadata",
        QT_TRANSLATE_NOOP("Tr", "Details of the run could not be read"),
        QT_TRANSLATE_NOOP(
            "Tr", "What is written from there on was ignored, so the rank, device or base time may be missing.")},
    WarningText{WarningKind::UnreadableFile, "unreadable_file", QT_TRANSLATE_NOOP("Tr", "A file could not be read"),
                QT_TRANSLATE_NOOP("Tr", "What depends on it is not available; the rest of the profile is.")},
    WarningText{WarningKind::LostPackets, "lost_packets", QT_TRANSLATE_NOOP("Tr", "Packets were lost"),
                QT_TRANSLATE_NOOP(
                    "Tr",
                    "Arm NN drops packets when their reader falls behind. Inferences are missing, and the totals of "
                    "counters are too low. Times of the other inferences are right.")},
    WarningText{WarningKind::UnfinishedSpan, "unfinished_span",
                QT_TRANSLATE_NOOP("Tr", "Inferences or layers without both ends were skipped"),
                QT_TRANSLATE_NOOP("Tr", "Their start or end was lost, or lies outside the recording.")},
    WarningText{WarningKind::UnknownLayer, "unknown_layer",
                QT_TRANSLATE_NOOP("Tr", "Some work belongs to no known layer"),
                QT_TRANSLATE_NOOP(
                    "Tr", "The description of its network was lost or never sent. It is listed as (unknown layer).")},
    WarningText{WarningKind::ReplayedStructure, "replayed_structure",
                QT_TRANSLATE_NOOP("Tr", "A faulty description of the network was repaired"),
                QT_TRANSLATE_NOOP(
                    "Tr",
                    "When its timeline is turned on after a network has loaded, Arm NN replays the structure with "
                    "every layer linked to all workloads. The links from the load were kept where it was seen, and "
                    "else layers and workloads were paired in order.")},
    WarningText{WarningKind::GuessedStructure, "guessed_structure", QT_TRANSLATE_NOOP("Tr", "Layer names are a guess"),
                QT_TRANSLATE_NOOP(
                    "Tr",
                    "Arm NN's replay of the network's structure was cut short, so layers and workloads do not pair "
                    "up. Turn the timeline on before the network loads.")},
    WarningText{WarningKind::DamagedPacket, "damaged_packet",
                QT_TRANSLATE_NOOP("Tr", "A damaged packet ended the decoding"),
                QT_TRANSLATE_NOOP("Tr", "Everything before it was kept, and nothing after it.")},
    WarningText{
        WarningKind::DroppedWindows, "dropped_windows", QT_TRANSLATE_NOOP("Tr", "The job dropped windows"),
        QT_TRANSLATE_NOOP("Tr", "They could not be sent as fast as they were recorded, so their steps are missing.")},
    WarningText{WarningKind::InconsistentStep, "inconsistent_step",
                QT_TRANSLATE_NOOP("Tr", "Step times disagree with each other"),
                QT_TRANSLATE_NOOP(
                    "Tr",
                    "A step's total is not its end less its start, as when a spreadsheet has rounded the timestamps. "
                    "Durations come from the total; positions in time may be off.")},
    WarningText{WarningKind::OversizedEvent, "oversized_event",
                QT_TRANSLATE_NOOP("Tr", "Events past a limit were skipped"),
                QT_TRANSLATE_NOOP("Tr", "They are larger than 64 MiB, or nested more than 1,000 levels deep.")},
    WarningText{WarningKind::EventCap, "event_cap",
                QT_TRANSLATE_NOOP("Tr", "The profiler stopped at its limit of events"),
                QT_TRANSLATE_NOOP("Tr", "Later events are missing, so totals are too low.")},
    WarningText{WarningKind::MissingRanks, "missing_ranks", QT_TRANSLATE_NOOP("Tr", "Ranks of the job are missing"),
                QT_TRANSLATE_NOOP(
                    "Tr", "Comparisons cover only the ranks that are here, and the slowest may not be among them.")},
    WarningText{
        WarningKind::LostDeviceWork, "lost_device_work", QT_TRANSLATE_NOOP("Tr", "Launches have no device work"),
        QT_TRANSLATE_NOOP(
            "Tr", "The profiler's buffer was full, or it could not trace the device. Device times are too low, and "
                  "idle times too high. Record fewer steps, and look for CUPTI errors in the job's log.")},
    WarningText{WarningKind::RunawayKernel, "runaway_kernel",
                QT_TRANSLATE_NOOP("Tr", "Kernels with an impossible end were shortened"),
                QT_TRANSLATE_NOOP(
                    "Tr", "They ran far past the next kernel on their stream, and now end where that one starts.")},
    WarningText{WarningKind::MismatchedFiles, "mismatched_files",
                QT_TRANSLATE_NOOP("Tr", "The table of kernels and the timeline lie far apart in time"),
                QT_TRANSLATE_NOOP(
                    "Tr", "They are of different runs, or on different clocks. Sums of kernels are right, but the "
                          "recorded time and the steps of kernels are not.")},
    WarningText{WarningKind::SkippedRow, "skipped_row", QT_TRANSLATE_NOOP("Tr", "Rows of a table were skipped"),
                QT_TRANSLATE_NOOP("Tr", "A cell in each could not be read. Totals lack those rows.")},
    WarningText{
        WarningKind::UnknownDeviceWork, "unknown_device_work",
        QT_TRANSLATE_NOOP("Tr", "A device track has events of an unknown kind"),
        QT_TRANSLATE_NOOP("Tr", "They are on the timeline, but do not count as work, so idle times may be too high.")},
    WarningText{WarningKind::IncompleteCapture, "incomplete_capture",
                QT_TRANSLATE_NOOP("Tr", "The capture lacks device work"),
                QT_TRANSLATE_NOOP(
                    "Tr", "The job waited for the device while nothing recorded ran there. That time is the cause "
                          "\"unrecorded\". It counts as idle, though the device was probably busy.")},
    WarningText{
        WarningKind::OutdatedDigest, "outdated_digest", QT_TRANSLATE_NOOP("Tr", "This digest has wrong step times"),
        QT_TRANSLATE_NOOP(
            "Tr", "An earlier version made it, which measured the steps of such a job wrongly. Digest the trace "
                  "again.")},
    WarningText{WarningKind::MergedRanks, "merged_ranks", QT_TRANSLATE_NOOP("Tr", "Several ranks are counted as one"),
                QT_TRANSLATE_NOOP(
                    "Tr", "They were merged into one file, and totals cover them all. Open that file by itself to see "
                          "each rank.")},
};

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

QString Warning::title() const
{
    return Tr::tr(textOf(kind).title);
}

QString Warning::explanation() const
{
    return Tr::tr(textOf(kind).explanation);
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
