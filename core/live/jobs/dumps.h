#pragma once

#include "core/live/jobs/agentjobs.h"

namespace oplens::live {

enum class DumpKind { FlightRecord, MemorySnapshot };

/// Has each rank of a job, stuck or not, write PyTorch's own file into `folder`, which then opens as one profile. It
/// replaces no file. Returns what the user should know, such as which ranks gave none; it fails if none did.
Result<QStringList> takeDumps(const AgentJob& job, DumpKind kind, const QString& folder, Task& task);

/// A new folder in the user's cache, where the oldest ones make room.
QString newDumpFolder(DumpKind kind);

} // namespace oplens::live
