#include "core/import/formats/traceevent/tracefile.h"

#include "core/import/formats/limits.h"
#include "core/import/formats/traceevent/carefulreader.h"
#include "core/import/formats/traceevent/filearguments.h"

#include <condition_variable>
#include <deque>
#include <thread>

namespace oplens::traceevent {
namespace {

bool parseInPlace(Chunk& chunk, EventParser& parser)
{
    if (!chunk.endsBetweenEvents)
        return false;
    char& comma = chunk.buffer[chunk.size];
    chunk.buffer[0] = '[';
    comma = ']';
    std::fill_n(&comma + 1, Chunk::padding, ' ');
    const bool parsed = parser.parse({chunk.buffer.data(), chunk.size + 1});
    comma = ',';
    return parsed;
}

/// Where many names keep being new, a lexicon is only a second copy of them, and each thread has several.
bool isOutgrown(const Lexicon& lexicon, std::size_t earlierKeys)
{
    const EventParser& parser = lexicon.parser;
    const bool learntMuch = 8 * (parser.keyCount() - earlierKeys) > parser.events().size();
    return parser.keyBytes() > (learntMuch ? 1U << 20 : 4U << 20);
}

/// These locks are held for less time than it takes to sleep and wake.
std::unique_lock<std::mutex> lockEagerly(std::mutex& mutex)
{
    constexpr int tries = 300;
    std::unique_lock lock(mutex, std::defer_lock);
    for (int tried = 0; tried < tries && !lock.try_lock(); ++tried)
        std::this_thread::yield();
    if (!lock)
        lock.lock();
    return lock;
}

class Pipeline {
public:
    Pipeline(const StoredBytes& file, OpenTrace& trace, EventSink& sink, FileArguments& arguments,
             const LoadOptions& options, Task& task)
        : m_path(file.name())
        , m_storedBytes(std::max<std::int64_t>(file.size(), 1))
        , m_source(*trace.source)
        , m_chunks(trace, file.size(), options.chunkBytes)
        , m_sink(sink)
        , m_careful(sink, trace.envelope)
        , m_arguments(arguments)
        , m_options(options)
        , m_task(task)
    {
    }

    Status run(Warnings& warnings)
    {
        std::vector<Desk> desks(static_cast<std::size_t>(m_options.threads));
        parallelFor(
            desks.size(), [&](std::size_t index) { workSafely(desks[index]); }, m_options.threads);
        OPLENS_TRY(m_status);
        if (const auto& fault = m_chunks.fault();
            fault && (m_sink.eventCount() == 0 || fault->code == ErrorCode::TooLarge))
            return fail(*fault);
        if (m_careful.cutAt())
            m_sink.warn(WarningKind::TruncatedFile, *m_careful.cutAt());
        if (m_chunks.fault())
            warnings.add(WarningKind::DamagedCompression, m_chunks.fault()->message);
        return {};
    }

private:
    /// A chunk on its way from the file to the trace.
    struct Work {
        Chunk chunk;
        std::optional<Lexicon> lexicon;
        std::size_t earlierKeys = 0; ///< Those that the lexicon had before this chunk.
        std::uint64_t number = 0;
        std::int64_t storedPosition = 0;
        bool isParsed = false;
        bool isWaiting = false; ///< For the chunks before it.
    };
    /// One thread's. It has several, so that it need not wait for a slower thread, and prefers the first, which is in
    /// its cache.
    using Desk = std::deque<Work>;

    void workSafely(Desk& desk)
    {
        try {
            workAt(desk);
        } catch (...) {
            stop({});
            throw;
        }
    }

    /// Releases the threads that wait for this one's chunk.
    void stop(const Error& error)
    {
        const std::scoped_lock lock(m_addMutex);
        m_status = fail(error);
        m_added.notify_all();
    }

    void workAt(Desk& desk)
    {
        constexpr std::size_t mostWaiting = 4;
        const auto freeWork = [&desk] { return std::ranges::find(desk, false, &Work::isWaiting); };
        GapReader gaps;
        for (Work* work = &desk.emplace_back(); cut(*work, gaps);) {
            if (!gaps.complete(work->chunk))
                return stop({ErrorCode::BadInput,
                             Tr::tr("%1 was changed or removed after it was opened. Reload it.").arg(m_path)});
            if (!work->lexicon || isOutgrown(*work->lexicon, work->earlierKeys))
                work->lexicon.emplace();
            work->earlierKeys = work->lexicon->parser.keyCount();
            work->isParsed = parseInPlace(work->chunk, work->lexicon->parser);

            auto lock = lockEagerly(m_addMutex);
            work->isWaiting = true;
            m_waiting[work->number] = work;
            while (m_status && m_waiting.contains(m_chunksAdded))
                add(*m_waiting.extract(m_chunksAdded++).mapped());
            m_added.notify_all();
            m_added.wait(lock, [&] { return !m_status || desk.size() < mostWaiting || freeWork() != desk.end(); });
            if (!m_status)
                return;
            work = freeWork() == desk.end() ? &desk.emplace_back() : &*freeWork();
        }
    }

    bool cut(Work& work, GapReader& gaps)
    {
        const auto lock = lockEagerly(m_cutMutex);
        if (!m_chunks.next(work.chunk, gaps))
            return false;
        m_arguments.offerCheckpoint(m_source, m_chunks.sourceOffset());
        work.number = m_chunksCut++;
        work.storedPosition = m_source.storedPosition();
        return true;
    }

    void add(Work& work)
    {
        if (work.isParsed && m_careful.isBetweenEvents())
            m_sink.add(*work.lexicon, work.chunk.offset - 1);
        else
            m_careful.add(work.chunk, *work.lexicon);
        work.isWaiting = false;
        m_task.advance(work.storedPosition - std::exchange(m_addedUpTo, work.storedPosition));
        m_status = checkLimits();
    }

    Status checkLimits() const
    {
        OPLENS_TRY(m_task.check());
        OPLENS_TRY(checkTrackCount(m_path, m_sink.catalogue()));
        const double share = static_cast<double>(m_addedUpTo) / static_cast<double>(m_storedBytes);
        return checkMemory(m_path, m_sink.memoryBytes(), share, m_options.memoryBudget);
    }

    const QString& m_path;
    std::int64_t m_storedBytes;

    std::mutex m_cutMutex;
    const ByteSource& m_source;
    ChunkReader m_chunks;
    std::uint64_t m_chunksCut = 0;

    std::mutex m_addMutex;
    std::condition_variable m_added;
    std::map<std::uint64_t, Work*> m_waiting; ///< By number.
    EventSink& m_sink;
    CarefulReader m_careful;
    std::uint64_t m_chunksAdded = 0;
    std::int64_t m_addedUpTo = 0; ///< In the stored file.
    Status m_status;

    FileArguments& m_arguments;
    const LoadOptions& m_options;
    Task& m_task;
};

} // namespace

Result<Envelope> readTraceFile(const StoredBytes& file, int fileIndex, Nanos origin, TraceBuilder& builder, Rank& rank,
                               const LoadOptions& options, Task& task)
{
    const QString& path = file.name();
    qDebug("Parsing %s on %d threads with simdjson's %s code", qUtf8Printable(path), options.threads,
           JsonTokens::instructionSet().c_str());
    const auto arguments = std::make_shared<FileArguments>(file);
    OPLENS_LET(trace, openTrace(file));
    builder.beginFile(arguments);
    EventSink sink(builder, rank, path, fileIndex);
    OPLENS_TRY(Pipeline(file, trace, sink, *arguments, options, task).run(rank.warnings));
    sink.finish();
    if (builder.isFull())
        return fail(ErrorCode::TooLarge,
                    Tr::tr("%1: a rank can hold about 4 billion slices. Record fewer steps.").arg(path));
    if (sink.eventCount() == 0) {
        const auto& warnings = rank.warnings.all();
        return fail(ErrorCode::BadInput,
                    Tr::tr("%1: the trace holds no timed events. %2")
                        .arg(path, warnings.empty() ? Tr::tr("The profiler may have stopped before its active steps.")
                                                    : warnings[0].message()));
    }

    const auto baseTime = trace.envelope.baseTime();
    const bool isBaseUsable = baseTime && origin + *baseTime <= TraceBuilder::latestTime - sink.lastTime();
    if (!isBaseUsable)
        rank.warnings.add(WarningKind::DamagedMetadata, Tr::tr("%1, key baseTimeNanoseconds").arg(path));
    builder.endFile(isBaseUsable ? origin + *baseTime : 0);
    rank.memoryBytes = builder.memoryBytes();
    return std::move(trace.envelope);
}

} // namespace oplens::traceevent
