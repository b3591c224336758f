#include "core/import/formats/perfetto/perfettoformat.h"

#include "core/base/bytesource.h"
#include "core/base/text.h"
#include "core/import/formats/packedcopy.h"
#include "core/import/formats/perfetto/packetbatch.h"
#include "core/import/formats/perfetto/perfettorank.h"
#include "core/import/formats/traceevent/rankmarks.h"

#include <QCollator>
#include <QFileInfo>
#include <QRegularExpression>

namespace oplens::perfetto {
namespace {

constexpr std::size_t headBytes = 64 << 10;

bool isNamedAsTrace(const QString& path)
{
    static const QRegularExpression suffix(R"(\.(pftrace|perfetto-trace)(\.gz|\.zst)?$)",
                                           QRegularExpression::CaseInsensitiveOption);
    return path.contains(suffix);
}

QString stemOf(const QString& path)
{
    static const QRegularExpression suffix(
        R"((\.pt)?(\.trace)?(\.(pftrace|perfetto(-trace)?|pb|proto))?(\.gz|\.zst)?$)",
        QRegularExpression::CaseInsensitiveOption);
    return QFileInfo(path).fileName().remove(suffix);
}

bool isText(std::string_view head)
{
    return std::ranges::none_of(head, [](char c) { return static_cast<unsigned char>(c) < ' ' && !isSpace(c); });
}

std::vector<Frame> framesOf(std::string_view head)
{
    std::vector<Frame> frames;
    PacketSplitter().split(head, 0, true, head.size(), frames);
    return frames;
}

/// JSON and XPlane files may begin with the same byte. Only a file with the right name may begin with damage.
bool looksLikeTrace(std::string_view head, bool isNamedSo)
{
    constexpr std::size_t mostTried = 8;
    if (isText(head))
        return false;
    if (isNamedSo && std::ranges::any_of(framesOf(head), [](const Frame& of) { return looksLikePacket(of.content); }))
        return true;
    for (std::size_t tried = 0; tried < mostTried; ++tried) {
        const auto packet = PacketHead::of(head);
        if (!packet)
            return false;
        if (looksLikePacket(packet->contentIn(head), packet->end > head.size()))
            return true;
        head.remove_prefix(std::min(packet->end, head.size()));
    }
    return false;
}

/// From the first to the last timestamp near the start of a file.
std::optional<Interval> timesInHead(const QString& path)
{
    const std::string head = readHead(path, headBytes).value_or("");
    PacketBatch batch;
    batch.decode(framesOf(head));
    std::optional<Interval> times;
    for (const Packet& packet : batch.packets()) {
        if (const auto time = static_cast<Nanos>(packet.timestamp); time > 0)
            extend(times, {time, time});
    }
    return times;
}

/// rocprofv3 names each file after its process, and stamps its first packets when that ends. Processes that ran at the
/// same time are one job.
bool areProcessesOfOneJob(const QStringList& files)
{
    static const QRegularExpression afterProcess(R"(^\d+_results$)");
    Interval common{0, std::numeric_limits<Nanos>::max()};
    for (const QString& path : files) {
        const auto times = stemOf(path).contains(afterProcess) ? timesInHead(path) : std::nullopt;
        if (!times)
            return false;
        common = {std::max(common.begin, times->begin), std::min(common.end, times->end)};
    }
    return files.size() > 1 && common.begin <= common.end;
}

RankSource sourceOf(const QString& path, std::optional<int> rank)
{
    const TimeOrigin origin = rank ? TimeOrigin::Epoch : TimeOrigin::Recorded;
    return {rank, {path}, [origin](const QStringList& files, const LoadOptions& options, Task& task) {
                return loadRank(files[0], origin, options, task);
            }};
}

Run runOfRanks(const QString& location, const QString& name, std::vector<RankSource> ranks)
{
    std::ranges::sort(ranks, {}, &RankSource::id);
    Run run{location, name, Tr::tr("Perfetto trace"), std::move(ranks), {}, {}};
    run.mayBeMerged = run.ranks.size() == 1;
    if (run.ranks.size() > 1)
        run.recordedSettings["parallel_strategy"] = "distribution";
    return run;
}

Run runOfFile(const RankSource& file)
{
    return runOfRanks(file.files[0], stemOf(file.files[0]), {file});
}

bool areDistinctRanks(const std::vector<RankSource>& files)
{
    QSet<int> ranks;
    for (const RankSource& file : files)
        ranks << *file.id;
    return files.size() > 1 && ranks.size() == std::ssize(files);
}

/// Files with distinct ranks are one job. Where ranks repeat, those whose names differ only in the rank are.
void addRunsOfRanks(const QString& folder, const std::vector<RankSource>& files, std::vector<Run>& runs)
{
    if (areDistinctRanks(files))
        return runs.push_back(runOfRanks(folder, QFileInfo(folder).fileName(), files));
    std::map<QString, std::vector<RankSource>> jobs;
    for (const RankSource& file : files) {
        QString name = stemOf(file.files[0]);
        if (const QString label = traceevent::rankLabelIn(name); !label.isEmpty())
            name.replace(label, "rank");
        jobs[name].push_back(file);
    }
    for (const auto& [name, job] : jobs) {
        if (areDistinctRanks(job))
            runs.push_back(runOfRanks(folder + '#' + name, name, job));
        else
            std::ranges::transform(job, std::back_inserter(runs), runOfFile);
    }
}

class PerfettoFormat final : public Format {
public:
    QString description() const override
    {
        return Tr::tr("Perfetto's protobuf traces, as rocprofv3, PyTorch and Proton write them");
    }

    Result<Run> findInFile(const QString& path) const override
    {
        const bool isNamedSo = isNamedAsTrace(path);
        if (!isNamedSo && !PacketHead::of(readHead(path, longestPacketHead).value_or("")))
            return fail(ErrorCode::MissingData, {});
        OPLENS_LET(head, readHead(path, headBytes));
        if (looksLikeTrace(head, isNamedSo))
            return runOfFile(sourceOf(path, std::nullopt));
        if (!isNamedSo || (!head.empty() && isText(head))) // JSON gets such names too.
            return fail(ErrorCode::MissingData, {});
        return fail(ErrorCode::BadInput,
                    head.empty()
                        ? Tr::tr("%1: the file is empty.").arg(path)
                        : Tr::tr("%1, byte 0: this is not a Perfetto trace, or its start is damaged.").arg(path));
    }

    Result<Found> findInFolder(const QString& folder, const QStringList& files, Task& task) const override
    {
        Found found;
        std::vector<RankSource> ranked;
        QStringList unranked;
        for (const QString& path : files) {
            OPLENS_TRY(task.check());
            if (isPackedCopy(path, files))
                continue;
            if (const auto run = findInFile(path); !run) {
                if (run.error().code != ErrorCode::MissingData && isNamedAsTrace(path))
                    found.unreadable.push_back(run.error());
                continue;
            }
            const auto own = traceevent::rankNamedIn(stemOf(path));
            if (const auto rank = own ? own : traceevent::rankNamedIn(QFileInfo(folder).fileName()))
                ranked.push_back(sourceOf(path, rank));
            else
                unranked << path;
        }

        if (ranked.empty() && areProcessesOfOneJob(unranked)) {
            QCollator order(QLocale::English);
            order.setNumericMode(true);
            std::ranges::sort(unranked, order);
            for (const QString& path : std::exchange(unranked, {}))
                ranked.push_back(sourceOf(path, static_cast<int>(ranked.size())));
        }
        addRunsOfRanks(folder, ranked, found.runs);
        for (const QString& path : unranked)
            found.runs.push_back(runOfFile(sourceOf(path, std::nullopt)));
        return found;
    }
};

} // namespace

std::unique_ptr<Format> makeFormat()
{
    return std::make_unique<PerfettoFormat>();
}

} // namespace oplens::perfetto
