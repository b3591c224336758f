#include "core/import/formats/perfetto/perfettorank.h"

#include "core/import/formats/perfetto/packetsink.h"
#include "core/import/formats/traceevent/devicechecks.h"
#include "core/import/formats/traceevent/rankmarks.h"
#include "core/import/formats/traceevent/tracerank.h"

#include <QScopeGuard>

#include <condition_variable>
#include <thread>

namespace oplens::perfetto {
namespace {

/// One pass over a file.
class Pass {
public:
    Pass(const StoredBytes& file, Declarations& declarations, const LoadOptions& options, Task& task)
        : m_file(file)
        , m_options(options)
        , m_task(task)
        , m_arguments(std::make_shared<PacketArguments>(file))
        , m_sink(file, declarations, *m_arguments, m_builder, m_rank, options, task)
    {
        m_rank.format = "perfetto";
        m_builder.beginFile(m_arguments);
    }

    Status read(bool reportsProgress)
    {
        OPLENS_LET(source, m_file.open());
        m_reportsProgress = reportsProgress;
        constexpr int mostThreads = 3; // Adding takes a third of the time, and cannot be shared.
        const int threads = std::min(m_options.threads, mostThreads);
        parallelFor(
            static_cast<std::size_t>(threads), [&](std::size_t /*index*/) { work(*source); }, threads);
        OPLENS_TRY(m_status);
        if (m_fault && (m_sink.eventCount() == 0 || m_fault->code == ErrorCode::TooLarge))
            return fail(*m_fault);
        if (m_fault)
            m_rank.warnings.add(WarningKind::DamagedCompression, m_fault->message);
        return {};
    }

    Result<Rank> finish(Nanos origin)
    {
        if (m_sink.eventCount() == 0) {
            const auto& warnings = m_rank.warnings.all();
            const Phrase why =
                warnings.empty() ? Tr::tr("Nothing may have run while the profiler was on.") : warnings[0].message();
            return fail(ErrorCode::BadInput, Tr::tr("%1: the trace holds no timed events. %2").arg(m_file.name(), why));
        }
        m_sink.finish();
        m_builder.endFile(origin <= TraceBuilder::latestTime - m_sink.lastTime() ? origin : 0);
        traceevent::describeRank(m_rank, {});
        review();
        m_rank.memoryBytes = m_builder.memoryBytes() + m_arguments->memoryBytes();
        m_rank.trace = m_builder.finish();
        return std::move(m_rank);
    }

private:
    struct Stretch {
        std::string buffer;
        std::vector<Frame> frames;
        PacketBatch batch;
        std::uint64_t number = 0;
        std::int64_t storedPosition = 0;
    };

    void work(ByteSource& source)
    {
        Stretch stretch;
        bool hasThrown = true;
        const auto releaseOthers = qScopeGuard([&] {
            const std::scoped_lock lock(m_addMutex);
            m_status = hasThrown ? fail(Error()) : m_status;
            m_added.notify_all();
        });
        for (bool goesOn = true; goesOn && cut(source, stretch);) {
            stretch.batch.decode(stretch.frames);
            goesOn = add(stretch);
        }
        hasThrown = false;
    }

    /// Returns false at the end.
    bool cut(ByteSource& source, Stretch& stretch)
    {
        const std::scoped_lock lock(m_cutMutex);
        if (m_hasEnded && m_unread.empty())
            return false;
        const std::size_t wanted = m_options.chunkBytes;
        stretch.frames.clear();
        const bool needsMore = !m_hasEnded && (m_unread.size() < wanted || m_isStarved);
        const std::size_t size = m_unread.size() + (needsMore ? std::max(wanted, m_unread.size()) : 0);
        stretch.buffer.resize(std::max(stretch.buffer.size(), size)); // It never shrinks, so it is seldom zeroed.
        std::size_t filled = m_unread.copy(stretch.buffer.data(), m_unread.size());
        while (filled < size && !m_hasEnded) {
            const auto count = source.read(std::span(stretch.buffer).subspan(filled, size - filled));
            filled += count.value_or(0);
            m_hasEnded = count.value_or(0) == 0;
            if (!count)
                m_fault = count.error();
        }
        const std::string_view text(stretch.buffer.data(), filled);
        if (!m_hasEnded)
            m_arguments->offerCheckpoint(source, m_position + std::ssize(text));
        const std::size_t used = m_splitter.split(text, m_position, m_hasEnded, 2 * wanted, stretch.frames);
        m_isStarved = used == 0;
        m_position += static_cast<std::int64_t>(used);
        m_unread = text.substr(used);
        stretch.storedPosition = source.storedPosition();
        stretch.number = m_stretchesCut++;
        return true;
    }

    /// Waits for its turn. Returns false after a failure.
    bool add(const Stretch& stretch)
    {
        // The wait is usually shorter than it takes to sleep and wake.
        constexpr int tries = 300;
        for (int tried = 0; tried < tries && m_stretchesAdded != stretch.number; ++tried)
            std::this_thread::yield();
        std::unique_lock lock(m_addMutex);
        m_added.wait(lock, [&] { return !m_status || m_stretchesAdded == stretch.number; });
        if (!m_status)
            return false;
        const double share = static_cast<double>(stretch.storedPosition) / static_cast<double>(m_file.size() + 1);
        m_status = m_sink.add(stretch.batch, share);
        if (m_reportsProgress)
            m_task.advance(stretch.storedPosition - std::exchange(m_addedUpTo, stretch.storedPosition));
        const bool goesOn = m_status.has_value();
        ++m_stretchesAdded;
        lock.unlock();
        m_added.notify_all();
        return goesOn;
    }

    /// The checks that a trace in JSON gets too.
    void review()
    {
        const traceevent::FileSlices slices(m_builder);
        if (m_rank.framework != Framework::Unknown || m_rank.device == DeviceType::Gpu)
            markMergedRanks(slices, slices.kindsByProcess(slices.kindsByTrack()), m_file.name(), m_rank.warnings);
        if (m_rank.device == DeviceType::Gpu)
            checkDeviceRecords(slices, m_file.name(), m_rank.warnings);
        for (const auto& dialect : traceevent::Dialects::known().all())
            dialect->mendFile(slices, m_rank);
    }

    const StoredBytes& m_file;
    const LoadOptions& m_options;
    Task& m_task;
    Rank m_rank;
    TraceBuilder m_builder{traceevent::Dialects::known()};
    std::shared_ptr<PacketArguments> m_arguments;
    bool m_reportsProgress = false;
    PacketSink m_sink;

    // Waiting threads poll this, so it must share no cache line with what the sink writes.
    alignas(128) std::atomic<std::uint64_t> m_stretchesAdded = 0;
    std::mutex m_addMutex;
    std::condition_variable m_added;
    std::int64_t m_addedUpTo = 0; ///< In the stored file.
    Status m_status;

    std::mutex m_cutMutex;
    std::uint64_t m_stretchesCut = 0;
    PacketSplitter m_splitter;
    std::string m_unread;
    std::int64_t m_position = 0; ///< Of m_unread.
    bool m_isStarved = false; ///< m_unread holds no whole packet.
    bool m_hasEnded = false;
    std::optional<Error> m_fault;
};

} // namespace

Result<Rank> loadRank(const QString& path, TimeOrigin origin, const LoadOptions& options, Task& task)
{
    const StoredBytes file(path);
    Declarations declarations;
    std::optional<Pass> pass(std::in_place, file, declarations, options, task);
    OPLENS_TRY(pass->read(/*reportsProgress*/ true));
    if (declarations.clocks.cameLate() || declarations.descriptors.cameLate()) {
        declarations.clocks.settle();
        declarations.descriptors.settle();
        OPLENS_TRY(pass.emplace(file, declarations, options, task).read(/*reportsProgress*/ false));
    }
    return pass->finish(origin == TimeOrigin::Epoch ? declarations.clocks.epoch() : 0);
}

} // namespace oplens::perfetto
