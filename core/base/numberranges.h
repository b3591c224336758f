#pragma once

#include <QStringList>

#include <limits>

namespace oplens {

/// Rising numbers as in "0-2, 5". After `mostRuns` of those it ends in an ellipsis.
QString rangesOf(const auto& numbers, qsizetype mostRuns = std::numeric_limits<qsizetype>::max())
{
    QStringList runs;
    for (auto next = numbers.begin(); next != numbers.end();) {
        if (runs.size() == mostRuns)
            return runs.join(", ") + ", …";
        const qint64 first = *next++;
        qint64 last = first;
        while (next != numbers.end() && *next - 1 == last)
            last = *next++;
        runs << (first == last ? QString::number(first) : QString("%1-%2").arg(first).arg(last));
    }
    return runs.join(", ");
}

} // namespace oplens
