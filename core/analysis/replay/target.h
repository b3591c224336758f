#pragma once

#include "core/base/result.h"

namespace oplens::replay {

/// What a change is of, by the names of the command line.
struct Target {
    enum Kind : std::uint8_t { Class, Kernel, Operator, Module, Cause, Host };

    Kind kind = Host;
    QString name = {};

    /// Such as `class:gemm` or `host`.
    QString text() const;
};

struct NamedChange {
    Target target;
    double factor = 1;

    /// Reads `WHAT=FACTOR`.
    static Result<NamedChange> parse(const QString& text);
};

} // namespace oplens::replay
