#pragma once

#include "core/model/table.h"

#include <functional>

namespace oplens::sql {

/// What an index can spare a scan. SQLite tests each row again, so more rows than these do no harm.
struct Lookup {
    std::optional<std::size_t> column = {}; ///< One with an index.
    Value value = {}; ///< Of that column. If it is null, all rows are wanted, in the column's order.
    std::int64_t earliest = std::numeric_limits<std::int64_t>::min(); ///< Of the column of time, both included.
    std::int64_t latest = std::numeric_limits<std::int64_t>::max();
};

/// A cursor over rows that lie elsewhere. Its texts last as long as it does.
class Rows {
public:
    virtual ~Rows() = default;

    /// Goes before the first row.
    virtual void seek(const Lookup& lookup) = 0;
    virtual bool next() = 0;
    virtual Value at(std::size_t column) const = 0;
    /// The same whichever lookup finds the row, and below 2^40.
    virtual std::int64_t id() const = 0;
};

/// What lies behind one table of a query.
struct Source {
    std::vector<Column> columns;
    std::vector<std::size_t> hidden = {}; ///< Left out of `SELECT *`.
    double rowCount = 0; ///< A guess for the planner.
    std::map<std::size_t, double> indexed = {}; ///< By column, a guess at the rows that share one value.
    std::optional<std::size_t> timeColumn = {}; ///< Rows come in its order, unless they are asked for in another.
    /// If there are any, the rows come rank after rank, and the first column is the rank's.
    std::vector<int> ranks = {};
    bool keepsTexts = false; ///< They last until the query ends, so SQLite need not copy them.
    std::function<Result<std::unique_ptr<Rows>>(int rank)> open = {};
};

} // namespace oplens::sql
