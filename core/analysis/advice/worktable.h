#pragma once

#include "core/analysis/advice/inquiry.h"

namespace oplens::advice {

/// The operators or the kernels that do a rank's work, and what some of them cost in a step.
class WorkTable {
public:
    /// By device time if the rank has any, and else by self time.
    static WorkTable ofOperators(Inquiry& inquiry, const Query& query = {});
    /// Only those that compute.
    static WorkTable ofKernels(Inquiry& inquiry);

    /// The costliest first.
    const Rows& rows() const { return m_rows; }
    Rows where(const std::function<bool(const TableRow&)>& isWanted) const;
    Nanos timeOf(const TableRow& row) const { return row.integer(m_time); }
    /// Their share of the work, in a typical step. The first row is the example.
    Loss lossOf(const Rows& rows) const;
    /// The same for a time that is summed over the steps, like that of a row.
    Loss lossOf(Nanos time, const QString& example) const;

private:
    WorkTable(Inquiry& inquiry, Rows rows, const Field& time, const Rows& all);

    Rows m_rows;
    Field m_time;
    Nanos m_all = 0;
    Loss m_work;
};

/// A part of the loss.
Gain gainOfPart(const Loss& loss, double part, const Phrase& method);

} // namespace oplens::advice
