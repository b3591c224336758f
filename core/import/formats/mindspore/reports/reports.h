#pragma once

#include "core/import/formats/mindspore/rankfiles.h"
#include "core/model/reports.h"

namespace oplens::mindspore {

// Each tells `attachments` which of its files the rank has, and how to read them once they are asked for.
void findOperatorReports(const RankFiles& files, Attachments& attachments);
void findInputReports(const RankFiles& files, Attachments& attachments);
void findMemoryReports(const RankFiles& files, Attachments& attachments);
void findStepSplits(const RankFiles& files, const QJsonObject& info, Attachments& attachments);
void findCommunication(const RankFiles& files, Attachments& attachments);
void findShardedGraph(const RankFiles& files, Attachments& attachments);

/// Unless `report` has a source already, it becomes `read(path, task)`, provided that there is such a file.
template <typename Content, typename Reader>
void defer(Deferred<Content>& report, const std::optional<QString>& path, Reader read)
{
    if (path && !report.exists())
        report = Deferred<Content>(std::bind_front(read, *path));
}

} // namespace oplens::mindspore
