#pragma once

#include "core/analysis/advice/inquiry.h"

namespace oplens::advice {

/// Those kernels that compute and are wanted, with what they cost. It works on a digest too.
struct KernelChoice {
    KernelChoice(Inquiry& inquiry, const std::function<bool(const TableRow&)>& isWanted);

    /// If they took `factor` of their time. It is dropped where they are not what limits the step.
    Gain gain(Inquiry& inquiry, double factor) const;
    /// Of the costliest.
    QString shortName() const;

    Rows rows; ///< Of `kernels`, the costliest first.
    Loss loss; ///< Their share of the work in a typical step.
};

} // namespace oplens::advice
