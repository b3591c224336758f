#pragma once

#include "core/import/formats/database/database.h"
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

// The same for the tables of Ascend's databases. A report that a text file gives stays as it is.
void findStoredStepSplits(const database::DatabasePtr& file, Attachments& attachments);
void findStoredCommunication(const database::DatabasePtr& file, Attachments& attachments);
void findStoredAllocations(const database::DatabasePtr& file, const std::shared_ptr<const database::Strings>& strings,
                           Attachments& attachments);

/// Unless `report` has a source already, it becomes `read(path, task)`, provided that there is such a file.
template <typename Content, typename Reader>
void defer(Deferred<Content>& report, const std::optional<QString>& path, Reader read)
{
    if (path && !report.exists())
        report = Deferred<Content>(std::bind_front(read, *path));
}

/// Likewise with `read(database, task)`, provided that there is such a table.
template <typename Content, typename Reader>
void defer(Deferred<Content>& report, const database::DatabasePtr& file, std::string_view table, Reader read)
{
    if (file->has(table) && !report.exists())
        report = Deferred<Content>([path = file->path(), read](Task& task) -> Result<Content> {
            OPLENS_LET(again, database::Database::open(path, task)); // A large job cannot keep all of its files open.
            return read(*again, task);
        });
}

} // namespace oplens::mindspore
