#pragma once

#include <QStringList>

#include <vector>

namespace oplens::sql {

struct Example {
    QString title;
    QString text;
};

/// Worked queries that the `available` analysers have the data for. There always is one.
std::vector<Example> examplesFor(const QStringList& available);

} // namespace oplens::sql
