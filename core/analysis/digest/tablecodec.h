#pragma once

#include "core/model/table.h"

#include <QByteArray>

namespace oplens::digest {

/// The whole table, exactly, in few bytes. The same table always gives the same bytes.
QByteArray packTable(const Table& table);
/// Empty if the bytes are damaged.
std::optional<Table> unpackTable(const QByteArray& packed);

} // namespace oplens::digest
