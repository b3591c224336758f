#pragma once

#include "core/analysis/compare/comparison.h"

class QIODevice;

namespace oplens::compare {

struct CommentHeading {
    QString baseName;
    QString newName;
    QString gate = {}; ///< A sentence on whether the change is allowed.
};

/// Markdown for a pull request: the verdict and the real changes in words, and `answer` as a folded table of exact
/// values. Rows that would not fit in a comment are left out, and counted.
Status writeComment(QIODevice& device, const Comparison& comparison, const Answer& answer,
                    const CommentHeading& heading, Task& task);

} // namespace oplens::compare
