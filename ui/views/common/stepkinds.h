#pragma once

#include "ui/kit/widgets/controls.h"
#include "ui/session/asker.h"

namespace oplens {

/// The kinds of step that a server has in a scope, and the one to show.
struct StepKinds {
    /// `kinds` is the table `serving`. Without a `wanted` one that it has, decoding comes first.
    StepKinds(const Table* kinds, const QString& wanted);

    QStringList offered; ///< Empty for any other job.
    QString chosen;
    std::size_t row = 0; ///< Of that one.

    void showIn(Segments& choice) const;
};

Segments* makeStepKindChoice();

} // namespace oplens
