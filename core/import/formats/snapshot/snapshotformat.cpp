#include "core/import/formats/snapshot/snapshotformat.h"

#include "core/import/formats/packedcopy.h"
#include "core/import/formats/snapshot/snapshotfile.h"
#include "core/import/pickle/reader.h"
#include "core/model/snapshot.h"
#include "core/model/tracebuilder.h"

#include <QDir>
#include <QRegularExpression>

namespace oplens::snapshot {
namespace {

const QRegularExpression& pickleSuffix()
{
    static const QRegularExpression pattern(R"(\.(pickle|pkl)(\.gz|\.zst)?$)",
                                            QRegularExpression::CaseInsensitiveOption);
    return pattern;
}

QString stemOf(const QString& path)
{
    return QFileInfo(path).fileName().remove(pickleSuffix());
}

/// By a key near the start, with its length before it as each protocol writes that.
bool isSnapshotFile(const QString& path)
{
    const std::string head = readHead(path, 4096).value_or("");
    const auto hasKey = [&head](const std::string& name) {
        const std::string length(1, static_cast<char>(name.size()));
        return head.find('\x8c' + length + name) != std::string::npos
            || head.find('X' + length + std::string(3, '\0') + name) != std::string::npos;
    };
    return pickle::isPickle(head)
        && std::ranges::any_of(std::array{"segments", "device_traces", "allocator_settings", "total_size"}, hasKey);
}

/// A snapshot does not record its rank, so only its name or folder can tell.
struct NamedFile {
    QString path;
    QString family; ///< Its name without the rank.
    std::optional<int> rank = {};
    bool isCertain = false; ///< Otherwise the number may count something else.

    static NamedFile of(const QString& path)
    {
        static const QRegularExpression rank(R"((?<![a-z])(?:rank|TP)[-_]?(\d{1,6})(?!\d))",
                                             QRegularExpression::CaseInsensitiveOption);
        static const QRegularExpression last(R"((?<!\d)(\d{1,6})$)");
        static const QRegularExpression ofTime(R"((step|iter|iteration|epoch|batch|run)[-_]?\d+$)",
                                               QRegularExpression::CaseInsensitiveOption);
        QString stem = stemOf(path);
        if (const auto match = rank.match(stem); match.hasMatch())
            return {path, stem.replace(rank, "rank"), match.captured(1).toInt(), true};
        if (const auto match = rank.match(QFileInfo(path).dir().dirName()); match.hasMatch())
            return {path, stem, match.captured(1).toInt(), true};
        if (const auto match = last.match(stem); match.hasMatch() && !stem.contains(ofTime))
            return {path, stem.replace(last, "N"), match.captured(1).toInt()};
        return {path, stem};
    }
};

Run runOfFile(const NamedFile& file)
{
    return {file.path,
            stemOf(file.path),
            Tr::tr("Memory snapshot"),
            {{file.isCertain ? file.rank : std::nullopt, {file.path}, loadSnapshotRank}},
            {},
            {}};
}

/// `files` are sorted by rank. Bare numbers are ranks if they count from 0 without a gap.
bool areOneJob(const std::vector<NamedFile>& files)
{
    const bool areNumbered =
        files.size() > 1 && files[0].rank && std::ranges::adjacent_find(files, {}, &NamedFile::rank) == files.end();
    return areNumbered
        && (std::ranges::all_of(files, &NamedFile::isCertain)
            || (files.back().rank == std::ssize(files) - 1
                && std::ranges::count(files, files[0].family, &NamedFile::family) == std::ssize(files)));
}

/// A job that dies leaves files cut. The others must still be told, so such a rank has only its warning.
Result<Rank> loadRankOfJob(const QStringList& files, const LoadOptions& options, Task& task)
{
    auto loaded = loadSnapshotRank(files, options, task);
    if (loaded || loaded.error().code != ErrorCode::BadInput)
        return loaded;
    Rank unread;
    unread.format = formatName;
    unread.framework = Framework::PyTorch;
    unread.trace = TraceBuilder().finish();
    unread.warnings.add(WarningKind::UnreadableFile, loaded.error().message);
    return unread;
}

Run runOfJob(const QString& location, const QString& name, const std::vector<NamedFile>& files)
{
    Run run{location, name, Tr::tr("Memory snapshot"), {}, {{"parallel_strategy", "distribution"}}, {}};
    for (const NamedFile& file : files)
        run.ranks.push_back({file.rank, {file.path}, loadRankOfJob});
    return run;
}

/// Files with distinct ranks are one job. Where ranks repeat, those whose names differ only in the rank are.
std::vector<Run> runsAmong(const QString& folder, const QStringList& paths)
{
    std::vector<NamedFile> files;
    for (const QString& path : paths) {
        if (!isPackedCopy(path, paths) && isSnapshotFile(path))
            files.push_back(NamedFile::of(path));
    }
    std::ranges::stable_sort(files, {}, &NamedFile::rank);
    if (areOneJob(files))
        return {runOfJob(folder, QFileInfo(folder).fileName(), files)};
    std::map<QString, std::vector<NamedFile>> families;
    for (const NamedFile& file : files)
        families[file.family].push_back(file);
    std::vector<Run> runs;
    for (const auto& [name, family] : families) {
        if (areOneJob(family))
            runs.push_back(runOfJob(folder + '#' + name, name, family));
        else
            std::ranges::transform(family, std::back_inserter(runs), runOfFile);
    }
    return runs;
}

/// The user who names one trace gets a snapshot only if that was recorded at the same time.
enum class Belonging { Given, IfSimultaneous };

void join(RankSource& source, const QString& path, Belonging belonging)
{
    source.files << path;
    source.load = [loadTrace = source.load, belonging](const QStringList& files, const LoadOptions& options,
                                                       Task& task) -> Result<Rank> {
        OPLENS_LET(rank, loadTrace(files.first(files.size() - 1), options, task));
        LoadOptions rest = options;
        rest.memoryBudget = std::max<std::int64_t>(options.memoryBudget - rank.memoryBytes, 0);
        const auto beside = loadSnapshotRank({files.last()}, rest, task);
        OPLENS_TRY(task.check());
        if (!beside && belonging == Belonging::Given)
            rank.warnings.add(WarningKind::UnreadableFile, beside.error().message);
        if (!beside || (belonging == Belonging::IfSimultaneous && !overlapsTrace(*beside->attachments[recorded], rank)))
            return std::move(rank);
        rank.attachments[recorded] = beside->attachments[recorded];
        rank.details.push_back({Tr::noop("Memory snapshot"), QFileInfo(files.last()).fileName()});
        rank.details.insert(rank.details.end(), beside->details.begin(), beside->details.end());
        rank.warnings.add(beside->warnings);
        rank.memoryBytes += beside->memoryBytes;
        return std::move(rank);
    };
}

/// Gives each rank of `trace` its snapshot. Returns how many got one.
std::size_t joinRanks(Run& trace, const Run& snapshots, Belonging belonging)
{
    std::size_t joined = 0;
    for (const RankSource& snapshot : snapshots.ranks) {
        const auto same = std::ranges::find_if(trace.ranks, [&](const RankSource& rank) {
            return snapshot.id ? rank.id.value_or(0) == snapshot.id : trace.ranks.size() == 1 || rank.id == 0;
        });
        if (same != trace.ranks.end()) {
            join(*same, snapshot.files[0], belonging);
            ++joined;
        }
    }
    return joined;
}

class SnapshotFormat final : public Format {
public:
    explicit SnapshotFormat(std::unique_ptr<Format> traces)
        : m_traces(std::move(traces))
    {
    }

    QString description() const override
    {
        return m_traces->description() + Tr::tr(", and ") + Tr::tr("PyTorch's memory snapshots");
    }

    Result<Run> findInFile(const QString& path) const override
    {
        // Only reading any other pickle can tell what is wrong with it.
        if (pickle::isPickle(readHead(path, 2).value_or("")))
            return runOfFile(NamedFile::of(path));
        auto run = m_traces->findInFile(path);
        if (!run && path.contains(pickleSuffix()) && run.error().code == ErrorCode::MissingData) {
            OPLENS_LET(head, readHead(path, 1));
            return fail(ErrorCode::BadInput,
                        head.empty() ? Tr::tr("%1: the file is empty.").arg(path)
                                     : Tr::tr("%1, byte 0: this is not a pickle of protocol 2 to 5.").arg(path));
        }
        if (!run)
            return run;
        const QDir folder = QFileInfo(path).dir();
        QStringList pickles;
        for (const QString& name : folder.entryList({"*.pickle*", "*.pkl*"}, QDir::Files))
            pickles << folder.filePath(name);
        if (const std::vector<Run> beside = runsAmong(folder.path(), pickles); beside.size() == 1)
            joinRanks(*run, beside[0], Belonging::IfSimultaneous);
        return run;
    }

    Result<Found> findInFolder(const QString& folder, const QStringList& files, Task& task) const override
    {
        OPLENS_LET(found, m_traces->findInFolder(folder, files, task));
        std::vector<Run> snapshots = runsAmong(folder, files);
        if (found.runs.size() == 1 && snapshots.size() == 1) {
            // Every snapshot must stay within reach, so the two are one run only if each has its trace.
            if (Run both = found.runs[0];
                joinRanks(both, snapshots[0], Belonging::Given) == snapshots[0].ranks.size()) {
                found.runs[0] = std::move(both);
                return std::move(found);
            }
        }
        for (Run& run : snapshots) {
            if (std::ranges::count(found.runs, run.location, &Run::location) > 0)
                run.location += "#memory";
            found.runs.push_back(std::move(run));
        }
        return std::move(found);
    }

private:
    std::unique_ptr<Format> m_traces;
};

} // namespace

std::unique_ptr<Format> makeFormat(std::unique_ptr<Format> traces)
{
    return std::make_unique<SnapshotFormat>(std::move(traces));
}

} // namespace oplens::snapshot
