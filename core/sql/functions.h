#pragma once

struct sqlite3;

namespace oplens::sql {

/// Adds the operator REGEXP and `short_name(kernel)`. Returns SQLite's result code.
int addFunctions(sqlite3* connection);

} // namespace oplens::sql
