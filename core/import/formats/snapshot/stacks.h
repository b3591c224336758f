#pragma once

#include "core/import/pickle/document.h"
#include "core/model/snapshot.h"

namespace oplens::snapshot {

/// Turns lists of frames into a snapshot's stacks, each once, and reads in them where and why PyTorch allocated.
class StackReader {
public:
    explicit StackReader(Snapshot& snapshot)
        : m_snapshot(snapshot)
    {
    }

    StackId stackOf(pickle::Value frames, const pickle::Document& document)
    {
        if (!frames.is(pickle::Kind::List))
            return 0;
        return frames.id() < m_known.size() && m_known[frames.id()] != unread ? m_known[frames.id()]
                                                                              : read(frames, document);
    }

    bool hasSeenNpu() const { return m_hasSeenNpu; }
    std::int64_t memoryBytes() const;

private:
    /// What one frame says about a stack that holds it.
    struct Clue {
        int phase = 0; ///< The lowest in a stack decides.
        StringId function = 0;
        StringId operatorName = 0;
        bool isBackwardNode = false;
    };
    static constexpr std::uint32_t unread = std::numeric_limits<std::uint32_t>::max();

    StackId read(pickle::Value frames, const pickle::Document& document);
    std::uint32_t frameOf(pickle::Value dict, const pickle::Document& document);

    Snapshot& m_snapshot;
    std::vector<std::uint32_t> m_known; ///< By the id of a list, its stack; by that of a dict, its frame.
    std::vector<Clue> m_clues; ///< By frame.
    std::int64_t m_framesInStacks = 0;
    bool m_hasSeenNpu = false;
};

} // namespace oplens::snapshot
