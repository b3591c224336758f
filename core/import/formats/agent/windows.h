#pragma once

#include "core/import/formats/stream/history.h"
#include "core/import/formats/stream/streamdecoder.h"

namespace oplens::agent {

/// The profiling windows of one process, as one trace.
class Windows {
public:
    struct Window {
        QString name;
        QByteArray trace; ///< Kineto's JSON, gzipped.
        std::int64_t firstStep = 1;
        std::vector<SliceRole> kinds = {}; ///< Of its steps.
        bool isCatch = false; ///< It was taken for a reason, and outlasts later windows.
        std::int64_t events = 0; ///< Set once it is read.
    };

    Windows(std::int64_t historyEvents, LoadOptions options);

    /// Returns the time that the window covers. One that fails leaves nothing behind.
    Result<Interval> add(Window window, Task& task);

    void setHistory(std::int64_t events) { m_history->setLimit(events); }
    std::int64_t memoryBytes() const { return m_history->builder().memoryBytes() + m_packedBytes; }
    bool isEmpty() const { return m_kept.empty(); }
    Rank snapshot() const;

private:
    Result<Interval> read(Window& window, Task& task);
    Status forgetOldWindows(Task& task);
    Status rebuild(Task& task);
    std::size_t catalogueSize() const;

    LoadOptions m_options;
    std::unique_ptr<History> m_history;
    Rank m_rank;
    std::deque<Window> m_kept; ///< Their slices hold on to the same bytes, for their arguments.
    std::int64_t m_packedBytes = 0;
    int m_windowsRead = 0;
    std::optional<std::size_t> m_neededCatalogueSize;
};

} // namespace oplens::agent
