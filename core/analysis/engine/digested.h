#pragma once

#include "core/analysis/engine/analyser.h"

namespace oplens {

/// Turns the table that a digest stores for the whole run into that of the context's scope and settings.
using Narrowing = Result<Table>(const Context& context, const Query& query, Table stored);

/// Keeps the rows of the scope's steps and names.
Narrowing rowsInScope;
/// Only the second of those.
Narrowing rowsOfNames;

/// `what` continues "cannot be narrowed".
tl::unexpected<Error> needsTrace(const Phrase& what);

/// What answers in the place of an analyser on a rank that is a digest.
std::unique_ptr<Analyser> forDigests(const QString& type, Narrowing* narrowing);

} // namespace oplens
