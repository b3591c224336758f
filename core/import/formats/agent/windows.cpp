#include "core/import/formats/agent/windows.h"

#include "core/import/formats/traceevent/devicechecks.h"
#include "core/import/formats/traceevent/tracefile.h"
#include "core/import/formats/traceevent/tracerank.h"

namespace oplens::agent {
namespace {

struct Contents {
    std::vector<Nanos> marks;
    std::vector<Nanos> begins; ///< Of steps that follow a pause.
    std::uint32_t process = 0; ///< Of the marks.
    std::optional<Interval> span;
    std::optional<Nanos> profilerEnd;
    std::int64_t events = 0;
};

Contents contentsOfFile(TraceBuilder& builder)
{
    const Catalogue& catalogue = builder.catalogue();
    const auto markName = catalogue.strings.find("oplens::step");
    const auto beginName = catalogue.strings.find("oplens::begin");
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
            } else if (label.kind == SliceKind::Annotation && label.name == beginName) {
                contents.begins.push_back(time.begin);
            }
        }
    }
    std::ranges::sort(contents.marks);
    std::ranges::sort(contents.begins);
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
void addSteps(TraceBuilder& builder, const Contents& contents, const Windows::Window& window)
{
    if (contents.marks.size() < 2)
        return;
    builder.beginFile(nullptr);
    const TrackId track = builder.track(contents.process, "\xffsteps", Tr::tr("Marked steps"));
    for (std::size_t mark = 1; mark < contents.marks.size(); ++mark) {
        const auto later = std::ranges::lower_bound(contents.begins, contents.marks[mark]);
        const Nanos start =
            later == contents.begins.begin() ? contents.marks[mark - 1] : std::max(contents.marks[mark - 1], later[-1]);
        const std::int64_t number = window.firstStep + static_cast<std::int64_t>(mark - 1);
        const SliceRole kind = mark <= window.kinds.size() ? window.kinds[mark - 1] : SliceRole::None;
        const Nanos duration = std::min(contents.marks[mark] - start, TraceBuilder::longestDuration);
        builder.addSlice(
            {start, duration,
             builder.label("ProfilerStep#" + std::to_string(number), "user_annotation", {SliceKind::Step, kind}),
             track});
    }
}

} // namespace

Windows::Windows(std::int64_t historyEvents, LoadOptions options)
    : m_options(std::move(options))
    , m_history(std::make_unique<History>(historyEvents))
{
    m_rank.format = "oplens-agent";
    m_rank.framework = Framework::PyTorch;
}

Result<Interval> Windows::add(Window window, Task& task)
{
    auto time = read(window, task);
    if (!time) {
        OPLENS_TRY(rebuild(task));
        return time;
    }
    m_packedBytes += m_kept.emplace_back(std::move(window)).trace.size();
    OPLENS_TRY(forgetOldWindows(task));
    // Each step has a name of its own, so the catalogue would grow for as long as the job runs.
    if (m_neededCatalogueSize && catalogueSize() > 2 * *m_neededCatalogueSize) {
        OPLENS_TRY(rebuild(task));
        m_neededCatalogueSize = catalogueSize();
    }
    return time;
}

/// The history drops its oldest. Where that takes a catch, it is built again, with up to half its room for catches.
Status Windows::forgetOldWindows(Task& task)
{
    const auto dropped = static_cast<std::ptrdiff_t>(m_kept.size() - m_history->batchCount());
    if (dropped > 0)
        m_neededCatalogueSize = m_neededCatalogueSize.value_or(catalogueSize());
    if (std::none_of(m_kept.begin(), m_kept.begin() + dropped, std::mem_fn(&Window::isCatch))) {
        for (; m_kept.size() > m_history->batchCount(); m_kept.pop_front())
            m_packedBytes -= m_kept.front().trace.size();
        return {};
    }
    std::vector<bool> stays(m_kept.size());
    stays.back() = true;
    std::int64_t events = m_kept.back().events;
    for (const bool ofCatches : {true, false}) {
        const std::int64_t room =
            ofCatches ? std::min(m_history->limit(), events + m_history->limit() / 2) : m_history->limit();
        for (std::size_t place = m_kept.size(); place-- > 0;) {
            if (!stays[place] && (m_kept[place].isCatch || !ofCatches) && events + m_kept[place].events <= room) {
                stays[place] = true;
                events += m_kept[place].events;
            }
        }
    }
    for (std::size_t place = 0; Window & window : std::exchange(m_kept, {})) {
        if (stays[place++])
            m_kept.push_back(std::move(window));
        else
            m_packedBytes -= window.trace.size();
    }
    return rebuild(task);
}

Result<Interval> Windows::read(Window& window, Task& task)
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
    addSteps(builder, contents, window);
    constexpr std::int64_t eventsForUpkeep = 100; // So that nearly empty windows fill the history too.
    window.events = std::max(contents.events, eventsForUpkeep);
    m_history->endBatch(window.events, 0);
    return contents.marks.size() > 1 ? Interval{contents.marks.front(), contents.marks.back()}
                                     : contents.span.value_or(Interval());
}

Status Windows::rebuild(Task& task)
{
    const Warnings countedOnce = m_rank.warnings;
    m_history = std::make_unique<History>(std::exchange(m_history, nullptr)->limit());
    for (Window& window : m_kept)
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
