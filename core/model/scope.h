#pragma once

#include "core/base/intervals.h"

#include <QRegularExpression>

namespace oplens {

/// Step numbers from `first` to `last`, both included.
struct StepRange {
    std::int64_t first = 0;
    std::int64_t last = 0;

    bool contains(std::int64_t step) const { return first <= step && step <= last; }
    bool operator==(const StepRange&) const = default;
};

/// Text that names must contain, or a regular expression that they must match; in any case.
struct Search {
    QString text;
    bool isPattern = false;

    QRegularExpression expression() const
    {
        return QRegularExpression(isPattern ? text : QRegularExpression::escape(text),
                                  QRegularExpression::CaseInsensitiveOption);
    }
    bool operator==(const Search&) const = default;
};

/// The part of a profile that is being looked at. An empty member leaves nothing out.
struct Scope {
    std::vector<int> ranks = {}; ///< Empty means the analyser's default: the lowest rank, or all.
    std::optional<StepRange> steps = {};
    std::optional<Interval> time = {}; ///< Holds what starts inside it.
    Search search = {};

    bool isWholeRun() const { return !steps && !time; }
    bool holdsStep(std::int64_t number, Interval span) const
    {
        return (!steps || steps->contains(number)) && (!time || (span.begin < time->end && time->begin < span.end));
    }
    bool operator==(const Scope&) const = default;
};

} // namespace oplens
