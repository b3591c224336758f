#pragma once

#include "core/base/result.h"

#include <QProcessEnvironment>

namespace oplens::digest {

/// This process's part of a list of work that several go through without talking to each other.
struct Share {
    int index = 0;
    int count = 1;

    /// Reads `I/N`, where I counts from 0.
    static Result<Share> parse(const QString& text);
    /// As mpirun or srun tell it to each task. Without them, the share is everything.
    static Result<Share> of(const QProcessEnvironment& environment);

    bool holds(std::size_t position) const { return position % count == static_cast<std::size_t>(index); }
};

} // namespace oplens::digest
