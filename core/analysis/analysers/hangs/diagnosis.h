#pragma once

#include "core/analysis/analysers/hangs/recordedjob.h"

namespace oplens::hangs {

enum class Verdict { OperationMismatch, SizeMismatch, TypeMismatch, Stalled, Deadlock, AllArrived, Healthy };
enum class Reason { None, NoDump, NotCalled, DeviceBehind };

std::string_view nameOf(Verdict verdict);
/// Empty for none.
std::string_view nameOf(Reason reason);

/// Ranks that are stuck in the same call, and so wait for the same others.
struct Wait {
    RankList ranks;
    RankList awaited = {};
    bool lacksPeer = false; ///< It is a send or receive whose name does not tell with whom.
};

/// Ranks that agree in a collective in which not all do.
struct Side {
    RankList ranks;
    CallRef call;
};

/// Which ranks are to blame, by the rules of docs/hangs.md.
class Diagnosis {
public:
    explicit Diagnosis(const RecordedJob& job);

    Verdict verdict() const { return m_verdict; }
    const RankList& culprits() const { return m_culprits; }
    bool isCulprit(int rank) const { return std::ranges::binary_search(m_culprits, rank); }
    Reason reasonOf(int rank) const;

    /// Largest first. Empty unless the verdict is a mismatch.
    const std::vector<Side>& sides() const { return m_sides; }
    /// The earliest collective in which ranks differed and yet went on. Null unless the verdict passes over one.
    const CallRef& outlivedMismatch() const { return m_outlivedMismatch; }
    /// An open send and the open receive that should take it, if they differ in their tensors. Else empty.
    std::vector<Side> unevenTransfer() const;
    const std::vector<Wait>& waits() const { return m_waits; }
    /// Null for a rank with no open call.
    const Wait* waitOf(int rank) const;
    const Side* sideOf(int rank) const;
    /// The call in which the ranks differ, or else the head.
    CallRef callOf(int rank) const;

private:
    void findWaits();
    Wait waitInTransfer(int rank) const;
    bool findMismatch();
    bool findStall();
    bool findCycles();

    const RecordedJob& m_job;
    Verdict m_verdict = Verdict::Healthy;
    RankList m_culprits;
    std::vector<Side> m_sides;
    CallRef m_outlivedMismatch;
    std::vector<Wait> m_waits;
    std::vector<std::optional<std::size_t>> m_waitOfRank;
};

} // namespace oplens::hangs
