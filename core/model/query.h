#pragma once

#include "core/base/result.h"
#include "core/base/task.h"
#include "core/model/table.h"

#include <QStringList>

namespace oplens {

struct Filter {
    enum Test { In, NotIn, Contains, Above, Below };

    QString column;
    Test test = In;
    QStringList values; ///< Contains holds if any of them is found, in any case.

    /// Reads `col=a,b`, `col!=a,b`, `col~text`, `col>n` or `col<n`.
    static Result<Filter> parse(const QString& expression);

    /// Whether a cell with this text passes. Only for the first three tests.
    bool accepts(const QString& text) const;
};

struct Sort {
    QString column;
    bool ascending = false;

    /// Reads `col`, `col:asc` or `col:desc`.
    static Result<Sort> parse(const QString& expression);
};

/// What to ask of an analyser, and which rows of its table to keep.
struct Query {
    QString groupBy = {}; ///< Empty means the analyser's default.
    QString table = {}; ///< Likewise.
    std::vector<Filter> within = {}; ///< Tests on single calls, before they are grouped.
    std::vector<Filter> filters = {};
    std::optional<Sort> sort = {};
    std::size_t offset = 0;
    std::optional<std::size_t> limit = {};
    QStringList changes = {}; ///< Each `WHAT=FACTOR`, for a replay.

    bool asks(const TableName& declared) const { return table == QLatin1String(declared.table); }
    /// Whether a call with `text` for `property` passes `within`.
    bool isWithin(QStringView property, std::string_view text) const;
};

struct Selection {
    std::vector<std::uint32_t> rows;
    std::size_t matchCount = 0; ///< After filtering and before paging.
};

/// Filters, counts, sorts and pages, in that order. Sorting is stable in both directions, and null is lowest.
Result<Selection> selectRows(const Table& table, const Query& query, const Task& task = {});

} // namespace oplens
