#include "core/readers/mindspore/rankfiles.h"

#include <QFileInfo>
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
        R"((?:device_queue|dataset_iterator)_profiling|hccl_raw|parallel_strategy|(?:ascend|gpu)_cluster_analyse_.+))"
        R"(_(\d{1,9})((?:_type|_detail|_detail_time)?\.(?:csv|txt|json))$)");
    QMap<int, RankFiles> ranks;
    for (const QString& path : paths) {
        if (const auto match = knownName.match(QFileInfo(path).fileName().toLower()); match.hasMatch())
            ranks[match.captured(2).toInt()].m_paths.insert(match.captured(1) + match.captured(3), path);
    }
    // Early versions wrote one of these for all ranks.
    for (const QString& path : paths.filter(QRegularExpression("/step_trace_point_info\\.json$"))) {
        for (RankFiles& files : ranks) {
            if (!files.path("step_trace_point_info.json"))
                files.m_paths.insert("step_trace_point_info.json", path);
        }
    }
    return ranks;
}

std::optional<QString> RankFiles::path(const QString& kind) const
{
    return m_paths.contains(kind) ? std::optional(m_paths[kind]) : std::nullopt;
}

bool RankFiles::hasAny(const QStringList& kindPrefixes) const
{
    return std::ranges::any_of(kindPrefixes, [this](const QString& prefix) {
        const auto next = m_paths.lowerBound(prefix);
        return next != m_paths.end() && next.key().startsWith(prefix);
    });
}

} // namespace oplens::mindspore
