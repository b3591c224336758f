#include "core/import/formats/flightrecorder/dumpformat.h"

#include "core/import/formats/flightrecorder/dump.h"
#include "core/import/formats/packedcopy.h"

#include <QDir>
#include <QRegularExpression>
#include <QSet>

namespace oplens::flightrecorder {
namespace {

struct DumpFile {
    QString path;
    std::optional<int> rank = {};
    QString series = {}; ///< Its name without the rank.
};
using DumpFiles = std::vector<DumpFile>;

QString nameOf(const QString& path)
{
    return path.sliced(path.lastIndexOf('/') + 1);
}

/// What the groups in some dumps tell of their job's ranks.
struct Extent {
    int listed = 0; ///< There are at least so many.
    bool isExact = false;

    /// A number from here on is no rank, but such as a pid.
    int limitFor(qsizetype files) const
    {
        constexpr qsizetype plausible = 1024;
        return isExact ? listed
                       : static_cast<int>(
                           std::min<qsizetype>(std::max<qsizetype>({listed, plausible, 8 * files}), rankLimit));
    }
};

DumpFile numbered(const QString& path, const QRegularExpression& rule, int limit)
{
    const auto match = rule.match(path);
    bool isNumber = false;
    const int rank = match.captured(1).toInt(&isNumber);
    if (!isNumber || rank >= limit)
        return {path};
    return {path, rank, QString(path).replace(match.capturedStart(1), match.capturedLength(1), "N")};
}

/// The files as one rule numbers them.
struct Numbering {
    DumpFiles files;
    QSet<int> ranks;
    int highest = 0;
    bool repeats = false;
    qsizetype merit = 0;

    Numbering(const QStringList& paths, const QRegularExpression& rule, Extent extent)
    {
        for (const QString& path : paths) {
            if (const auto rank = files.emplace_back(numbered(path, rule, extent.limitFor(paths.size()))).rank) {
                repeats = repeats || ranks.contains(*rank);
                ranks << *rank;
                highest = std::max(highest, *rank);
            }
        }
        // Two attempts with a number each, such as a pid, must not count as twice the ranks.
        const bool isSparse = highest >= extent.listed && highest / 8 > paths.size();
        merit = ranks.isEmpty() ? 0 : isSparse ? 1 : ranks.size() + 1;
    }
};

/// The rank is the last number in a name, or that of a folder such as `rank_3`. In `rank3_pid4711` the last one would
/// give ranks that repeat or lie far apart. Any other number must tell more files apart, as in `trace_3_node1`.
DumpFiles withRanks(const QStringList& paths, Extent extent = {rankLimit})
{
    static const std::array usualRules{
        QRegularExpression(R"((?<!\d)(\d+)[^\d/]*$)"),
        QRegularExpression(R"(rank[-_ ]?(\d+)[^/]*$)", QRegularExpression::CaseInsensitiveOption),
        QRegularExpression(R"(/(?:rank|worker)[-_]?(\d+)/[^/]*$)", QRegularExpression::CaseInsensitiveOption)};
    static const std::array otherRules{QRegularExpression(R"((?<!\d)(\d+)[^\d/]+\d+[^\d/]*$)"),
                                       QRegularExpression(R"((?<!\d)(\d+)(?:[^\d/]+\d+){2}[^\d/]*$)"),
                                       QRegularExpression(R"(/[^\d/]*(\d+)[^/]*$)"),
                                       QRegularExpression(R"(/(\d+)/[^/]*$)")};
    Numbering best(paths, usualRules[0], extent);
    for (const QRegularExpression& rule : std::span(usualRules).subspan(1)) {
        if (Numbering next(paths, rule, extent);
            std::pair(next.merit, -next.highest) > std::pair(best.merit, -best.highest))
            best = std::move(next);
    }
    for (const QRegularExpression& rule : otherRules) {
        Numbering next(paths, rule, extent);
        if (next.ranks.size() < 3 && !next.ranks.contains(0)) // More likely two attempts, as `run1_0` and `run2_0`.
            next.merit = std::min<qsizetype>(next.merit, 1);
        if (!next.repeats && next.merit > best.merit)
            best = std::move(next);
    }
    return std::move(best.files);
}

/// Reads only a few. They are those most likely to differ, since attempts of several sizes can share a folder.
Extent extentOf(const QStringList& dumps)
{
    LoadOptions options;
    options.memoryBudget = 256 << 20;
    const QString highest = std::ranges::max(withRanks(dumps), {}, &DumpFile::rank).path;
    Extent extent;
    for (const QString& path : QSet{dumps.first(), dumps[dumps.size() / 2], dumps.last(), highest}) {
        Task task; // Its progress is not that of the search.
        if (const auto rank = DumpReader().read(path, options, task)) {
            const FlightRecord& record = *rank->attachments[flightRecord];
            if (std::pair(record.highestRank + 1, record.listsWorld) > std::pair(extent.listed, extent.isExact))
                extent = {record.highestRank + 1, record.listsWorld};
        }
    }
    return extent;
}

QString withoutDigits(const QString& path)
{
    static const QRegularExpression digits(R"(\d+)");
    return nameOf(path).replace(digits, "0");
}

QString extensionOf(const QString& path)
{
    static const QRegularExpression extension(R"((\.[A-Za-z]+)*$)");
    return extension.match(nameOf(path)).captured();
}

/// The dumps among `files`, and those that by their names should have been dumps.
Result<QStringList> dumpsAmong(const QStringList& files, Task& task)
{
    QStringList dumps;
    std::vector<std::pair<QString, Content>> others;
    for (const QString& path : files) {
        OPLENS_TRY(task.check());
        if (isPackedCopy(path, files))
            continue;
        if (const Content content = contentOf(path); content == Content::Dump)
            dumps << path;
        else
            others.emplace_back(path, content);
    }
    if (dumps.isEmpty() || others.empty())
        return dumps;
    QSet<QString> names;
    QSet<QString> beginnings;
    QSet<QString> extensions;
    const auto beginningOf = [](const QString& path) { return withoutDigits(path).left(4); };
    for (const QString& path : dumps) {
        names << withoutDigits(path);
        beginnings << beginningOf(path);
        extensions << extensionOf(path);
    }
    const DumpFiles sound = withRanks(dumps);
    const std::optional<int> highest = std::ranges::max(sound, {}, &DumpFile::rank).rank;
    for (const auto& [path, content] : others) {
        const auto rank = withRanks({path}).front().rank;
        const bool fillsGap = rank && *rank / 2 <= files.size() && std::ranges::count(sound, rank, &DumpFile::rank) == 0
                           && (rank < highest || beginnings.contains(beginningOf(path)));
        if (names.contains(withoutDigits(path))
            || (content == Content::Unknown && fillsGap && extensions.contains(extensionOf(path))))
            dumps << path;
    }
    return dumps;
}

/// Two files for one rank are of two attempts. The series of other hosts join the newest attempt that lacks their
/// ranks.
std::vector<DumpFiles> attemptsIn(const DumpFiles& files)
{
    std::map<QString, DumpFiles> byName;
    for (const DumpFile& file : files)
        byName[file.series].push_back(file);
    std::vector<std::pair<qint64, DumpFiles>> byAge;
    byAge.reserve(byName.size());
    for (auto& [name, series] : byName)
        byAge.emplace_back(-QFileInfo(series[0].path).lastModified().toSecsSinceEpoch() / 60, std::move(series));
    std::ranges::stable_sort(byAge, {}, [](const auto& series) { return series.first; });

    std::vector<DumpFiles> attempts;
    std::vector<QSet<int>> ranks;
    for (const auto& [age, series] : byAge) {
        std::size_t first = 0;
        const auto isTaken = [&](const DumpFile& file) { return ranks[first].contains(*file.rank); };
        while (first < attempts.size() && std::ranges::any_of(series, isTaken))
            ++first;
        for (const DumpFile& file : series) {
            std::size_t place = first; // One series can name a rank twice, as 1 and 01.
            while (place < attempts.size() && ranks[place].contains(*file.rank))
                ++place;
            attempts.resize(std::max(attempts.size(), place + 1));
            ranks.resize(attempts.size());
            attempts[place].push_back(file);
            ranks[place] << *file.rank;
        }
    }
    std::ranges::stable_sort(attempts, std::greater(), &DumpFiles::size);
    return attempts;
}

Run runOf(const QString& location, const QString& name, DumpFiles files)
{
    std::ranges::sort(files, {}, &DumpFile::rank);
    Run run{location, name, Tr::tr("Flight Recorder dumps"), {}, {{"parallel_strategy", "distribution"}}, {}};
    // One that the user named has no others to stand in for it.
    const auto read = files[0].path == location ? &DumpReader::read : &DumpReader::readOrNoteDamage;
    const auto load = [reader = std::make_shared<DumpReader>(), read](const QStringList& paths,
                                                                      const LoadOptions& options, Task& task) {
        return std::invoke(read, *reader, paths[0], options, task);
    };
    for (const DumpFile& file : files)
        run.ranks.push_back({file.rank, {file.path}, load});
    return run;
}

/// Files beyond the job's size are of further attempts.
void numberInOrder(DumpFiles& files, int worldSize)
{
    std::ranges::sort(files, {}, [](const DumpFile& file) {
        return std::tuple(withoutDigits(file.path), file.path.size(), file.path);
    });
    for (int place = 0; DumpFile & file : files) {
        file.rank = place % worldSize;
        file.series = QString::number(place++ / worldSize);
    }
}

std::vector<Run> runsOf(const QString& folder, const QStringList& dumps)
{
    const Extent extent = extentOf(dumps);
    DumpFiles files = withRanks(dumps, extent);
    const auto unnumbered = std::ranges::count_if(files, [](const DumpFile& file) { return !file.rank; });
    const bool countsFromOne = extent.isExact && extent.listed == dumps.size() && unnumbered == 1
                            && std::ranges::none_of(files, [](const DumpFile& file) { return file.rank == 0; });
    Warnings warnings;
    if (unnumbered == dumps.size() || countsFromOne) {
        numberInOrder(files, extent.limitFor(dumps.size()));
        warnings.add(WarningKind::DamagedMetadata,
                     Tr::tr("%1. The file names contain no rank, so the ranks are numbered in the order of the names.")
                         .arg(folder));
    }
    std::erase_if(files, [&warnings](const DumpFile& file) {
        if (!file.rank)
            warnings.add(WarningKind::UnreadableFile,
                         Tr::tr("%1: its name contains no rank of this job, so it was left out.").arg(file.path));
        return !file.rank;
    });

    const std::vector<DumpFiles> attempts = attemptsIn(files);
    const bool hasMain = attempts.size() == 1 || attempts[0].size() > attempts[1].size();
    std::vector<Run> runs;
    for (const DumpFiles& attempt : attempts) {
        const QString name = nameOf(attempt[0].path);
        runs.push_back(runs.empty() && hasMain ? runOf(folder, nameOf(folder), attempt)
                                               : runOf(folder + '#' + name, name, attempt));
        runs.back().warnings = warnings;
        if (hasMain && runs.size() > 1)
            runs[0].warnings.add(
                WarningKind::UnreadableFile,
                Tr::tr("%1: its rank has another dump, so this one was left out. It is probably from another attempt.")
                    .arg(attempt[0].path));
    }
    return runs;
}

QStringList pathsIn(const QString& folder, QDir::Filters kinds)
{
    QStringList paths = QDir(folder).entryList(kinds | QDir::NoDotAndDotDot, QDir::Name);
    for (QString& path : paths)
        path.prepend(folder + '/');
    return paths;
}

class DumpFormat final : public Format {
public:
    QString description() const override { return Tr::tr("PyTorch's Flight Recorder dumps"); }

    Result<Run> findInFile(const QString& path) const override
    {
        if (contentOf(path) != Content::Dump)
            return fail(ErrorCode::MissingData, {});
        return runOf(path, nameOf(path), withRanks({path}, extentOf({path})));
    }

    Result<Found> findInFolder(const QString& folder, const QStringList& files, Task& task) const override
    {
        OPLENS_LET(dumps, dumpsAmong(files, task));
        const QStringList below = pathsIn(folder, QDir::Dirs);
        if (dumps.isEmpty())
            return below.size() > 1 ? findByHost(folder, below, task) : Found();
        Found found{runsOf(folder, dumps), dumps.size() == files.size() && below.isEmpty(), {}};
        // The folder's own name is left to a job of traces beside them.
        if (Run& main = found.runs[0]; main.location == folder && hasOtherProfiles(files, dumps))
            main.location += "#flight-record";
        return found;
    }

private:
    /// Each host writes its own ranks, and people copy each host's folder.
    static Result<Found> findByHost(const QString& folder, const QStringList& hosts, Task& task)
    {
        QStringList all;
        Found found;
        for (const QString& host : hosts) {
            const QStringList files = pathsIn(host, QDir::Files);
            if (all.isEmpty() && !files.isEmpty() && contentOf(files.first()) == Content::Other
                && contentOf(files.last()) == Content::Other)
                return Found(); // Most folders are of another kind, and must cost little.
            OPLENS_LET(dumps, dumpsAmong(files, task));
            all << dumps;
            if (!dumps.isEmpty())
                found.ownedFolders << host;
            if (!dumps.isEmpty() && hasOtherProfiles(files, dumps))
                return Found();
        }
        if (found.ownedFolders.size() < 2)
            return Found();
        found.runs = runsOf(folder, all);
        return found.runs.size() == 1 && found.runs[0].warnings.all().empty() ? found : Found();
    }

    static bool hasOtherProfiles(const QStringList& files, const QStringList& dumps)
    {
        const QStringList notes{".log", ".txt", ".md", ".out", ".err", ".py", ".sh"};
        const QSet<QString> known(dumps.begin(), dumps.end());
        return std::ranges::any_of(files, [&](const QString& path) {
            return !known.contains(path) && !notes.contains(extensionOf(path)) && !isPackedCopy(path, files)
                && QFileInfo(path).size() > 0;
        });
    }
};

} // namespace

std::unique_ptr<Format> makeFormat()
{
    return std::make_unique<DumpFormat>();
}

} // namespace oplens::flightrecorder
