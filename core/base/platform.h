#pragma once

#include <QString>

#include <cstdint>
#include <vector>

class QFileDevice;

/// What neither Qt nor the standard library offers. Each folder of core/platform defines it, in `system`.
namespace oplens::platform {

/// Bytes that this process can still take. The largest number if that is unknown.
std::int64_t memoryLeft();
/// Hands back to the system what the allocator has kept of freed memory.
void releaseFreedMemory();
/// Makes threads allocate from the same few arenas, where each would keep one of its own.
void shareMemoryAmongThreads();
/// Raises this process's limit as far as it may.
void allowManyOpenFiles();

/// Not every file system can keep the mark.
void markAsOutput(const QFileDevice& file);
bool hasOutputMark(const QString& path);
/// Waits until the file is stored. A failure leaves its cause in errno.
bool syncToDisk(const QFileDevice& file);
/// A path that opens the file even after it has been removed. Empty if the system has none.
QString lastingPathOf(const QFileDevice& file);

/// Makes a limit on file size an error like a full disk, where it would end the process.
void surviveFileSizeLimit();
/// The signals by which a user or a terminal asks a program to end.
std::vector<int> stopSignals();
bool errorsGoToTerminal();

} // namespace oplens::platform
