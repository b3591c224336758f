#include "core/import/formats/mindspore/rankfiles.h"

#include "core/base/bytesource.h"
#include "core/base/text.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace oplens::mindspore {

QMap<int, RankFiles> RankFiles::byRank(const QStringList& paths)
{
    static const QRegularExpression knownName(
        R"(^(aicore_intermediate|aicpu_intermediate|pynative_op_intermediate|framework_raw|step_trace_raw|)"
        R"(step_trace_point_info|profiler_info|output_op_compute_time|output_timeline_data|min_cycle_counter|)"
        R"(flops(?:_summary|_scope)?|(?:ascend_|gpu_|cpu_)?timeline_(?:display|summary)|)"
        R"([cg]pu_op_(?:detail_info|type_info|execute_timestamp)|gpu_activity_data|activity_execute_timestamp|)"
        R"(dynamic_shape_info|memory_usage_(?:summary|details)|minddata_[a-z_]+|pipeline_profiling|)"
        R"((?:device_queue|dataset_iterator)_profiling|hccl_raw|parallel_strategy|(?:[a-z]+_)?cluster_analyse(?:_.+)?))"
        R"(_(\d{1,9})((?:_type|_detail|_detail_time)?\.(?:csv|txt|json))$)");
    static const QRegularExpression parallelLayout(".*(?=cluster_analyse)|(?<=cluster_analyse).+");
    QMap<int, RankFiles> ranks;
    for (const QString& path : paths) {
        if (const auto match = knownName.match(QFileInfo(path).fileName().toLower()); match.hasMatch())
            ranks[match.captured(2).toInt()].add(match.captured(1).remove(parallelLayout) + match.captured(3), {path});
    }
    // Early versions wrote one of these for all ranks.
    for (const QString& path : paths.filter(QRegularExpression("/step_trace_point_info\\.json$"))) {
        for (RankFiles& files : ranks) {
            if (!files.path("step_trace_point_info.json"))
                files.add("step_trace_point_info.json", {path});
        }
    }
    const auto withTable =
        std::ranges::find_if(ranks, [](const RankFiles& files) { return !!files.path("cluster_analyse.csv"); });
    const QStringList clusterTable = withTable == ranks.end() ? QStringList() : withTable->paths("cluster_analyse.csv");
    for (RankFiles& files : ranks) {
        if (!files.path("cluster_analyse.csv") && files.path("step_trace_raw_detail_time.csv"))
            files.add("other_cluster_analyse.csv", clusterTable);
    }
    return ranks;
}

void RankFiles::dropBlankTexts(Warnings& warnings)
{
    constexpr std::size_t headBytes = 256;
    for (const QString& kind : m_paths.keys().filter(".txt")) {
        const QString path = m_paths[kind].first();
        if (const auto head = readHead(path, headBytes); head && head->size() < headBytes && trimmed(*head).empty()) {
            warnings.add(WarningKind::UnreadableFile, Tr::tr("%1: the file is empty.").arg(path));
            m_paths.remove(kind);
            m_blankKinds << kind;
        }
    }
}

void RankFiles::add(const QString& kind, const QStringList& paths)
{
    if (!paths.isEmpty())
        m_paths.insert(kind, paths);
}

void RankFiles::remove(const QStringList& kinds)
{
    for (const QString& kind : kinds)
        m_paths.remove(kind);
}

QStringList RankFiles::paths() const
{
    QStringList all;
    for (const QStringList& ofKind : m_paths)
        all += ofKind;
    return all;
}

RankFiles RankFiles::movedTo(QStringList paths) const
{
    RankFiles moved = *this;
    for (QStringList& ofKind : moved.m_paths) {
        for (QString& path : ofKind)
            path = paths.takeFirst();
    }
    return moved;
}

std::optional<QString> RankFiles::timelinePath(const QString& part) const
{
    for (const char* device : {"ascend_", "gpu_", "cpu_", ""}) {
        if (auto found = path(device + ("timeline_" + part) + ".json"))
            return found;
    }
    return std::nullopt;
}

std::optional<QString> RankFiles::path(const QString& kind) const
{
    return m_paths.contains(kind) ? std::optional(m_paths[kind].first()) : std::nullopt;
}

bool RankFiles::hasAny(const QStringList& kindPrefixes) const
{
    return std::ranges::any_of(kindPrefixes, [this](const QString& prefix) {
        const auto next = m_paths.lowerBound(prefix);
        return next != m_paths.end() && next.key().startsWith(prefix);
    });
}

QJsonObject readInfo(const std::optional<QString>& path, Warnings& warnings)
{
    constexpr std::size_t largestFile = 16 << 20;
    if (!path)
        return {};
    const auto content = readHead(*path, std::min<std::size_t>(largestFile, QFileInfo(*path).size() * 2));
    QJsonParseError error{};
    const auto document = QJsonDocument::fromJson(QByteArray::fromStdString(content.value_or("")), &error);
    if (!content)
        warnings.add(WarningKind::UnreadableFile, content.error().message);
    else if (document.isNull())
        warnings.add(WarningKind::DamagedMetadata,
                     Tr::tr("%1, byte %2: %3").arg(*path, QString::number(error.offset), error.errorString()));
    return document.isArray() ? document.array().at(0).toObject() : document.object();
}

} // namespace oplens::mindspore
