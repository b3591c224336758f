#include "core/readers/traceevent/tracefile.h"

#include "core/readers/memorycheck.h"
#include "core/readers/traceevent/carefulreader.h"
#include "core/readers/traceevent/filearguments.h"

#include <QFileInfo>

#include <condition_variable>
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

/// A thread's turn usually comes within a fraction of a chunk's time, which is less than it takes to sleep and wake.
template <typename Condition>
bool comesSoon(Condition condition)
{
    const auto giveUp = std::chrono::steady_clock::now() + std::chrono::microseconds(400);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > giveUp)
            return false;
        std::this_thread::yield();
    }
    return true;
}

std::unique_lock<std::mutex> lockEagerly(std::mutex& mutex)
{
    std::unique_lock lock(mutex, std::defer_lock);
    if (!comesSoon([&lock] { return lock.try_lock(); }))
        lock.lock();
    return lock;
}

class Pipeline {
public:
    Pipeline(const QString& path, OpenTrace& trace, EventSink& sink, FileArguments& arguments,
             const LoadOptions& options, Task& task)
        : m_path(path)
        , m_storedBytes(std::max<std::int64_t>(QFileInfo(path).size(), 1))
        , m_source(*trace.source)
        , m_chunks(trace, options.chunkBytes)
        , m_sink(sink)
        , m_careful(sink, trace.envelope)
        , m_arguments(arguments)
        , m_options(options)
        , m_task(task)
    {
    }

    Status run(Warnings& warnings)
    {
        parallelFor(
            static_cast<std::size_t>(m_options.threads), [this](std::size_t) { workSafely(); }, m_options.threads);
        OPLENS_TRY(m_status);
        if (const auto& fault = m_chunks.fault(); fault && m_sink.eventCount() == 0)
            return fail(*fault);
        if (m_careful.cutAt())
            m_sink.warn(WarningKind::TruncatedFile, *m_careful.cutAt());
        if (m_chunks.fault())
            warnings.add(WarningKind::DamagedCompression, m_chunks.fault()->message);
        return {};
    }

private:
    struct Turn {
        std::uint64_t number = 0;
        std::int64_t storedPosition = 0;
    };

    void workSafely()
    {
        try {
            work();
        } catch (...) {
            const std::scoped_lock lock(m_addMutex);
            m_status = fail(Error()); // Releases the threads that wait for this one's turn.
            m_turnChanged.notify_all();
            throw;
        }
    }

    void work()
    {
        Chunk chunk;
        Lexicon lexicon;
        while (const auto turn = cut(chunk)) {
            const bool parsed = parseInPlace(chunk, lexicon.parser);

            const auto isMyTurn = [&] { return m_chunksAdded == turn->number; };
            comesSoon(isMyTurn);
            auto lock = lockEagerly(m_addMutex);
            m_turnChanged.wait(lock, [&] { return isMyTurn() || !m_status; });
            if (!m_status)
                return;
            if (parsed && m_careful.isBetweenEvents())
                m_sink.add(lexicon, chunk.offset - 1);
            else
                m_careful.add(chunk, lexicon);
            m_task.advance(turn->storedPosition - std::exchange(m_addedUpTo, turn->storedPosition));
            m_status = m_task.check().and_then([this] {
                const double share = static_cast<double>(m_addedUpTo) / static_cast<double>(m_storedBytes);
                return checkMemory(m_path, m_sink.memoryBytes(), share, m_options.memoryBudget);
            });
            ++m_chunksAdded;
            m_turnChanged.notify_all();
        }
    }

    std::optional<Turn> cut(Chunk& chunk)
    {
        const auto lock = lockEagerly(m_cutMutex);
        if (!m_chunks.next(chunk))
            return std::nullopt;
        m_arguments.offerCheckpoint(m_source, m_chunks.sourceOffset());
        return Turn{m_chunksCut++, m_source.storedPosition()};
    }

    const QString& m_path;
    std::int64_t m_storedBytes;

    std::mutex m_cutMutex;
    const ByteSource& m_source;
    ChunkReader m_chunks;
    std::uint64_t m_chunksCut = 0;

    std::mutex m_addMutex;
    std::condition_variable m_turnChanged;
    EventSink& m_sink;
    CarefulReader m_careful;
    std::atomic<std::uint64_t> m_chunksAdded = 0;
    std::int64_t m_addedUpTo = 0; ///< In the stored file.
    Status m_status;

    FileArguments& m_arguments;
    const LoadOptions& m_options;
    Task& m_task;
};

} // namespace

Result<Envelope> readTraceFile(const QString& path, int fileIndex, Nanos origin, TraceBuilder& builder, Rank& rank,
                               const LoadOptions& options, Task& task)
{
    qDebug("Parsing %s on %d threads with simdjson's %s code", qUtf8Printable(path), options.threads,
           JsonTokens::instructionSet().c_str());
    const auto arguments = std::make_shared<FileArguments>(path);
    OPLENS_LET(trace, openTrace(path));
    builder.beginFile(arguments);
    EventSink sink(builder, rank, path, fileIndex);
    OPLENS_TRY(Pipeline(path, trace, sink, *arguments, options, task).run(rank.warnings));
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
