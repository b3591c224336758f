#pragma once

#include "ui/export/typesetter.h"

namespace oplens {

/// For people: the columns on screen, rounded and with their units.
QString markdownOf(const TableText& table);

} // namespace oplens
