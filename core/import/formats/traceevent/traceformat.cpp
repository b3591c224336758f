#include "core/import/formats/traceevent/traceformat.h"

#include "core/base/decimal.h"
#include "core/import/formats/traceevent/envelope.h"
#include "core/import/formats/traceevent/tracerank.h"
#include "core/import/formats/xla/xplaneformat.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace oplens::traceevent {
namespace {

/// The files that one process wrote.
struct Writer {
    std::optional<int> rank;
    QStringList files;
    int worldSize = 0;
};

const QRegularExpression& rankInName()
{
    static const QRegularExpression pattern(R"((?<![a-z])(?:rank|TP)[-_]?(\d{1,6})(?!\d))",
                                            QRegularExpression::CaseInsensitiveOption);
    return pattern;
}

const QRegularExpression& traceSuffix()
{
    static const QRegularExpression pattern(R"((\.pt)?(\.trace)?\.json(\.gz|\.zst)?$)",
                                            QRegularExpression::CaseInsensitiveOption);
    return pattern;
}

std::optional<int> firstNumber(const QRegularExpression& pattern, const QString& text)
{
    const auto match = pattern.match(text);
    return match.hasMatch() ? std::optional(match.captured(1).toInt()) : std::nullopt;
}

/// A file's name without the parts that differ between one process's profiling cycles or serving stages.
QString writerName(const QString& path)
{
    static const QRegularExpression cycle(R"((\.\d{10,}|-(EXTEND|DECODE|PREFILL))$)");
    return QFileInfo(path).fileName().remove(traceSuffix()).remove(cycle);
}

/// Some producers write the rank after the events, and a packed file has to be unpacked to get there.
Result<Writer> writerAtEnd(const QString& path, OpenTrace& trace, Task& task)
{
    constexpr std::int64_t tailBytes = 1 << 20;
    static const QRegularExpression recordedRank(R"("distributedInfo"\s*:\s*\{[^{}]*?"rank"\s*:\s*"?(\d{1,9}))");
    static const QRegularExpression worldSize(R"("distributedInfo"\s*:\s*\{[^{}]*?"world_size"\s*:\s*"?(\d{1,9}))");
    std::string tail = std::move(trace.unread);
    if (const bool isPlain = trace.source->storedPosition() == trace.offset + std::ssize(tail); isPlain)
        OPLENS_TRY(trace.source->skip(
            std::max<std::int64_t>(0, QFileInfo(path).size() - trace.source->storedPosition() - tailBytes)));
    while (trace.source->appendTo(tail, tailBytes).value_or(false)) {
        OPLENS_TRY(task.check());
        tail.erase(0, tail.size() - tailBytes);
    }
    const QString text = toQString(tail);
    return Writer{firstNumber(recordedRank, text), {}, firstNumber(worldSize, text).value_or(0)};
}

Run runOf(const QString& location, const QString& name, std::vector<Writer> writers)
{
    std::ranges::sort(writers, {}, &Writer::rank);
    Run run{location, name, Tr::tr("Trace"), {}, {}, {}};
    for (const Writer& writer : writers) {
        run.ranks.push_back({writer.rank, writer.files, loadTraceRank});
        run.worldSize = std::max(run.worldSize, writer.worldSize);
    }
    run.mayBeMerged = writers.size() == 1 && writers[0].files.size() == 1;
    if (writers.size() > 1 || run.worldSize > 1)
        run.recordedSettings["parallel_strategy"] = "distribution";
    return run;
}

bool haveDistinctRanks(const std::vector<Writer>& writers)
{
    QSet<int> ranks;
    for (const Writer& writer : writers)
        ranks << writer.rank.value_or(-1);
    return !ranks.contains(-1) && ranks.size() == std::ssize(writers);
}

/// A file that was merged from the others keeps the first one's rank, but is a run of its own.
void setMergedCopiesApart(std::vector<Writer>& writers)
{
    const auto isMerged = [](const Writer& writer) {
        return writerName(writer.files[0]).contains("merged", Qt::CaseInsensitive);
    };
    if (std::ranges::all_of(writers, isMerged))
        return;
    for (Writer& writer : writers) {
        if (isMerged(writer) && std::ranges::count(writers, writer.rank, &Writer::rank) > 1)
            writer.rank.reset();
    }
}

/// Writers with distinct ranks are one job. Where ranks repeat, those whose names differ only in the rank are.
std::vector<Run> groupIntoRuns(const QString& folder, const std::vector<Writer>& writers)
{
    std::vector<Writer> ranked;
    std::ranges::copy_if(writers, std::back_inserter(ranked), [](const Writer& w) { return w.rank.has_value(); });
    const bool isOneJob = haveDistinctRanks(ranked);

    std::map<QString, std::vector<Writer>> jobs;
    for (const Writer& writer : writers) {
        const QString name = writerName(writer.files[0]);
        jobs[!writer.rank ? name
             : isOneJob   ? QString()
                          : QString(name).replace(rankInName(), "rank")]
            .push_back(writer);
    }

    std::vector<Run> runs;
    for (const auto& [name, job] : jobs) {
        if (job.size() > 1 && haveDistinctRanks(job)) {
            runs.push_back(name.isEmpty() ? runOf(folder, QFileInfo(folder).fileName(), job)
                                          : runOf(folder + '#' + name, name, job));
            continue;
        }
        for (const Writer& writer : job) {
            const QString own = writerName(writer.files[0]);
            runs.push_back(runOf(writer.files.size() == 1 ? writer.files[0] : folder + '#' + own, own, {writer}));
        }
    }
    return runs;
}

int worldSizeOf(const Envelope& envelope)
{
    return envelope.value("distributedInfo")[u"world_size"].toInt();
}

} // namespace

QString TraceFormat::description() const
{
    return Tr::tr("Trace Event JSON, as PyTorch, ONNX Runtime and JAX write it (plain, gzip or zstd)");
}

Result<Run> TraceFormat::findInFile(const QString& path) const
{
    OPLENS_LET(trace, openTrace(StoredBytes(path)));
    return runOf(path, QFileInfo(path).fileName().remove(traceSuffix()),
                 {{trace.envelope.rank(), {path}, worldSizeOf(trace.envelope)}});
}

Result<Format::Found> TraceFormat::findInFolder(const QString& folder, const QStringList& files, Task& task) const
{
    constexpr std::size_t headBytes = 4 << 20; // A large JSON file of another kind must not cost much.
    Found found;
    std::vector<Writer> writers;
    std::map<std::pair<QString, std::optional<int>>, std::size_t> places;
    for (const QString& path : files) {
        OPLENS_TRY(task.check());
        if (xla::repeatsAnXPlane(path))
            continue;
        auto trace = openTrace(StoredBytes(path), headBytes);
        if (!trace) {
            const bool isDamaged = trace.error().code != ErrorCode::MissingData || QFileInfo(path).size() == 0;
            if (isDamaged && path.contains(traceSuffix()))
                found.unreadable.push_back(trace.error());
            continue;
        }
        std::optional<int> rank = trace->envelope.rank();
        int worldSize = worldSizeOf(trace->envelope);
        const auto rankOfFolder = firstNumber(rankInName(), QFileInfo(folder).fileName());
        if (!rank && (files.size() > 1 || rankOfFolder) && !trace->envelope.isBareArray()) {
            OPLENS_LET(recorded, writerAtEnd(path, *trace, task));
            rank = recorded.rank;
            worldSize = std::max(worldSize, recorded.worldSize);
        }
        if (!rank)
            rank = firstNumber(rankInName(), QFileInfo(path).fileName());
        if (!rank)
            rank = rankOfFolder;

        const QString name = writerName(path);
        const auto [place, isNew] = places.try_emplace({name, rank}, writers.size());
        if (isNew)
            writers.push_back({rank, {}, worldSize});
        // A file and its packed copy would count every event twice.
        const QString stem = QString(path).remove(traceSuffix());
        QStringList& parts = writers[place->second].files;
        if (std::ranges::none_of(parts, [&](QString part) { return part.remove(traceSuffix()) == stem; }))
            parts << path;
    }
    setMergedCopiesApart(writers);
    found.runs = groupIntoRuns(folder, writers);
    return found;
}

} // namespace oplens::traceevent
