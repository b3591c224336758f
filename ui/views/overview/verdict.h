#pragma once

#include "ui/kit/charts/strip.h"
#include "ui/session/asker.h"

namespace oplens {

/// The sentence and the bar that answer "where does the time go?".
struct Verdict {
    QString sentence;
    std::vector<Strip::Piece> pieces;

    /// Of the typical step, or without steps of the device's time. It is empty if there is neither.
    static Result<Verdict> ask(const Asker& asker, Task& task);
};

} // namespace oplens
