#pragma once

#include "ui/kit/tables/tableview.h"
#include "ui/views/operators/listing.h"

namespace oplens {

/// The columns that the Operators view shows and offers for the rows of this analyser.
TableView::Layout layoutOfCalls(const Table& table, const QString& analyser);
TableView::Layout layoutOfGroups(const OperatorListing& listing, const QString& analyser);

} // namespace oplens
