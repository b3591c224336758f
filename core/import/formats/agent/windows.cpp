#include "core/import/formats/agent/windows.h"

#include "core/import/formats/traceevent/devicechecks.h"
#include "core/import/formats/traceevent/tracefile.h"
#include "core/import/formats/traceevent/tracerank.h"

namespace oplens::agent {
namespace {

struct Contents {
    std::vector<Nanos> marks;
    std::uint32_t process = 0; ///< Of the marks.
    std::optional<Interval> span;
    std::optional<Nanos> profilerEnd;
    std::int64_t events = 0;
};

Contents contentsOfFile(TraceBuilder& builder)
{
    const Catalogue& catalogue = builder.catalogue();
    const auto markName = catalogue.strings.find("oplens::step");
    Contents contents;
    for (const auto& segment : builder.segmentsOfFile()) {
        contents.events += std::ssize(segment->start) + std::ssize(segment->memoryEvents);
        for (SegmentRow row = 0; row < segment->size(); ++row) {
            const Label& label = catalogue.labels[segment->label[row]];
            const Interval time{segment->start[row], segment->start[row] + segment->duration[row]};
            extend(contents.span, {time.begin, time.begin});
            if (label.kind == SliceKind::ProfilerSpan) {
                contents.profilerEnd = time.end;
            } else if (label.kind == SliceKind::Annotation && label.name == markName) {
                contents.marks.push_back(time.begin);
                contents.process = catalogue.tracks[segment->track[row]].process;
            }
        }
    }
    std::ranges::sort(contents.marks);
    return contents;
}

/// A window stops inside the optimizer's step, whose recorded end means nothing.
void endUnfinishedSlices(TraceBuilder& builder, Nanos profilerEnd)
{
    for (const auto& segment : builder.segmentsOfFile()) {
        for (const SegmentRow row : segment->unfinished)
            segment->duration[row] = std::clamp<Nanos>(profilerEnd - segment->start[row], 0, segment->duration[row]);
    }
}

/// The marks lie inside other ranges, so the steps between them nest with nothing and get a track of their own.
void addSteps(TraceBuilder& builder, const Contents& contents, std::int64_t firstStep)
{
    if (contents.marks.size() < 2)
        return;
    builder.beginFile(nullptr);
    const TrackId track = builder.track(contents.process, "\xffsteps", Tr::tr("Marked steps"));
    for (std::size_t mark = 1; mark < contents.marks.size(); ++mark) {
        const Nanos start = contents.marks[mark - 1];
        const Nanos duration = std::min(contents.marks[mark] - start, TraceBuilder::longestDuration);
        builder.addSlice(
            {start, duration,
             builder.label("ProfilerStep#" + std::to_string(firstStep++), "user_annotation", {SliceKind::Step}),
             track});
    }
}

} // namespace

Windows::Windows(std::int64_t historyEvents, const LoadOptions& options)
    : m_options(options)
    , m_history(std::make_unique<History>(historyEvents))
{
    m_rank.format = "oplens-agent";
}

Result<Interval> Windows::add(Window window, Task& task)
{
    auto time = read(window, task);
    if (!time) {
        OPLENS_TRY(rebuild(task));
        return time;
    }
    m_packedBytes += m_kept.emplace_back(std::move(window)).trace.size();
    for (; m_kept.size() > m_history->batchCount(); m_kept.pop_front()) {
        m_packedBytes -= m_kept.front().trace.size();
        m_neededCatalogueSize = m_neededCatalogueSize.value_or(catalogueSize());
    }
    // Each step has a name of its own, so the catalogue would grow for as long as the job runs.
    if (m_neededCatalogueSize && catalogueSize() > 2 * *m_neededCatalogueSize) {
        OPLENS_TRY(rebuild(task));
        m_neededCatalogueSize = catalogueSize();
    }
    return time;
}

Result<Interval> Windows::read(const Window& window, Task& task)
{
    TraceBuilder& builder = m_history->builder();
    OPLENS_LET(envelope, traceevent::readTraceFile(StoredBytes(window.name, window.trace), m_windowsRead++, 0, builder,
                                                   m_rank, m_options, task));
    traceevent::describeRank(m_rank, envelope);
    if (const traceevent::FileSlices slices(builder); m_rank.device != DeviceType::Ascend)
        traceevent::reportUnknownDeviceWork(slices, slices.kindsByTrack(), window.name, m_rank.warnings);
    const Contents contents = contentsOfFile(builder);
    if (contents.profilerEnd)
        endUnfinishedSlices(builder, *contents.profilerEnd);
    addSteps(builder, contents, window.firstStep);
    constexpr std::int64_t eventsForUpkeep = 100; // So that nearly empty windows fill the history too.
    m_history->endBatch(std::max(contents.events, eventsForUpkeep), 0);
    return contents.marks.size() > 1 ? Interval{contents.marks.front(), contents.marks.back()}
                                     : contents.span.value_or(Interval());
}

Status Windows::rebuild(Task& task)
{
    const Warnings countedOnce = m_rank.warnings;
    m_history = std::make_unique<History>(std::exchange(m_history, nullptr)->limit());
    for (const Window& window : m_kept)
        OPLENS_TRY(read(window, task));
    m_rank.warnings = countedOnce;
    return {};
}

std::size_t Windows::catalogueSize() const
{
    const Catalogue& catalogue = m_history->builder().catalogue();
    return catalogue.strings.size() + catalogue.signatures.size();
}

Rank Windows::snapshot() const
{
    Rank rank = m_rank;
    rank.trace = m_history->builder().snapshot();
    rank.memoryBytes = memoryBytes();
    return rank;
}

} // namespace oplens::agent
