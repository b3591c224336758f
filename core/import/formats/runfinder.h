#pragma once

#include "core/import/formats/format.h"

namespace oplens {

/// Finds the runs at a path, by asking each registered format in turn. Fill it before other threads use it.
class RunFinder {
public:
    void add(std::unique_ptr<Format> format) { m_formats.push_back(std::move(format)); }

    /// `path` is a file, a profile's folder, or a folder above several of those.
    /// The result is never empty.
    Result<std::vector<Run>> find(const QString& path, Task& task) const;

private:
    Result<std::vector<Run>> findAt(const QString& path, Task& task) const;
    Result<Run> findInFile(const QString& path) const;
    Result<std::vector<Run>> findBelow(const QString& folder, Task& task) const;
    Status search(const QString& folder, int depth, QSet<QString>& visited, Format::Found& found, Task& task) const;
    QString whatIsRead() const;

    std::vector<std::unique_ptr<Format>> m_formats;
};

void registerFormats(RunFinder& finder);

} // namespace oplens
