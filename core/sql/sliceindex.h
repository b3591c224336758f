#pragma once

#include "core/model/table.h"
#include "core/model/trace.h"

#include <functional>

namespace oplens::sql {

/// All slices in the order of sortByStart(). Get it with `trace.derived<TimeOrder>()`.
struct TimeOrder {
    explicit TimeOrder(const Trace& trace);

    std::vector<SliceId> slices;
};

/// Whether `a` comes before `b` in SQL. Both are of one column, and null is lowest.
bool comesBefore(const Value& a, const Value& b);

/// For each of `values`, a number that is in the same order, and equal for equal ones.
std::vector<std::uint32_t> ordinalsOf(const std::vector<Value>& values);

/// All slices by their key, and by time where that is equal. It takes linear time.
std::vector<SliceId> orderedBy(const Trace& trace, const std::function<std::uint32_t(SliceId)>& keyOf);

} // namespace oplens::sql
