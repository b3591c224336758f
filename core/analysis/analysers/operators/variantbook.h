#pragma once

#include "core/analysis/analysers/operators/operatorvariant.h"
#include "core/analysis/engine/analyser.h"

#include <deque>
#include <mutex>

namespace oplens {

/// Numbers the calls of a trace that are alike, and describes each kind once for all analyses. Safe to use from any
/// thread.
class VariantBook {
public:
    /// It may be called on several threads. What it puts into `texts` lasts as long as the book.
    using Describe = std::function<OperatorVariant(SliceId example, const OpCall& call, StringPool& texts)>;

    /// The trace keeps it, unless the user has rules for operators, which can change.
    static std::shared_ptr<const VariantBook> of(const Context& context);
    explicit VariantBook(const Context& context);

    /// From 1 for an operator, and for device work with a signature. Any other slice has 0.
    std::uint32_t indexOf(SliceId slice) const { return m_indexes[slice]; }
    std::size_t size() const { return m_examples.size(); }

    const OperatorVariant& variant(std::uint32_t index, const Describe& describe) const;
    /// Spreads the work over all cores, for one who will need most variants.
    void describeAll(const Describe& describe, const Task& task) const;

private:
    static constexpr std::size_t pageSize = 256;
    struct Page {
        std::once_flag isFilled;
        StringPool texts;
        std::vector<OperatorVariant> variants;
    };

    const Page& page(std::size_t number, const Describe& describe) const;

    const Trace& m_trace;
    const CompletedCalls* m_completed;
    SliceColumn<std::uint32_t> m_indexes;
    std::vector<SliceId> m_examples{noSlice};
    mutable std::deque<Page> m_pages;
};

} // namespace oplens
