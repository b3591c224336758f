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

DumpFile numbered(const QString& path, const QRegularExpression& rule)
{
    const auto match = rule.match(path);
    bool isNumber = false;
    const int rank = match.captured(1).toInt(&isNumber);
    if (!isNumber || rank >= rankLimit)
        return {path};
    return {path, rank, QString(path).replace(match.capturedStart(1), match.capturedLength(1), "N")};
}

/// The rank is the last number in a name, or that of a folder such as `rank_3`. In `rank3_pid4711` the last one would
/// give ranks that repeat or lie far apart.
DumpFiles withRanks(const QStringList& paths)
{
    static const std::array rules{
        QRegularExpression(R"((?<!\d)(\d+)[^\d/]*$)"),
        QRegularExpression(R"(rank[-_ ]?(\d+)[^/]*$)", QRegularExpression::CaseInsensitiveOption),
        QRegularExpression(R"(/(?:rank|worker)[-_]?(\d+)/[^/]*$)", QRegularExpression::CaseInsensitiveOption)};
    DumpFiles best;
    std::pair<qsizetype, int> bestScore{-1, 0};
    for (const QRegularExpression& rule : rules) {
        DumpFiles files;
        QSet<int> ranks;
        int highest = 0;
        for (const QString& path : paths) {
            if (const auto rank = files.emplace_back(numbered(path, rule)).rank) {
                ranks << *rank;
                highest = std::max(highest, *rank);
            }
        }
        // Two attempts with a number each, such as a pid, must not count as twice the ranks.
        const bool isSparse = highest / 8 > paths.size();
        if (const std::pair score(ranks.isEmpty() ? 0 : isSparse ? 1 : ranks.size() + 1, -highest); score > bestScore) {
            bestScore = score;
            best = std::move(files);
        }
    }
    return best;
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
    QSet<QString> extensions;
    for (const QString& path : dumps) {
        names << withoutDigits(path);
        extensions << extensionOf(path);
    }
    const DumpFiles sound = withRanks(dumps);
    for (const auto& [path, content] : others) {
        const auto rank = withRanks({path}).front().rank;
        const bool fillsGap =
            rank && *rank / 2 <= files.size() && std::ranges::count(sound, rank, &DumpFile::rank) == 0;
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

std::vector<Run> runsOf(const QString& folder, const QStringList& dumps)
{
    DumpFiles files = withRanks(dumps);
    Warnings warnings;
    if (std::ranges::none_of(files, [](const DumpFile& file) { return file.rank.has_value(); })) {
        for (int rank = 0; DumpFile & file : files)
            file.rank = rank++;
        warnings.add(
            WarningKind::DamagedMetadata,
            Tr::tr("%1. No file's name holds its rank, so they are numbered in the order of their names.").arg(folder));
    }
    std::erase_if(files, [&warnings](const DumpFile& file) {
        if (!file.rank)
            warnings.add(WarningKind::UnreadableFile,
                         Tr::tr("%1: the name of a dump must end in its rank.").arg(file.path));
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
            runs[0].warnings.add(WarningKind::UnreadableFile,
                                 Tr::tr("%1: its rank has another dump, so it was left out as one of another attempt.")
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
        return runOf(path, nameOf(path), withRanks({path}));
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
            return !known.contains(path) && !notes.contains(extensionOf(path)) && !isPackedCopy(path, files);
        });
    }
};

} // namespace

std::unique_ptr<Format> makeFormat()
{
    return std::make_unique<DumpFormat>();
}

} // namespace oplens::flightrecorder
