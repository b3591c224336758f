#include "core/analysis/analysers/operators/variantbook.h"

#include "core/analysis/operators/pytorch/completedcalls.h"
#include "core/analysis/time/remembered.h"

namespace oplens {

std::shared_ptr<const VariantBook> VariantBook::of(const Context& context)
{
    const auto make = [&context] { return std::make_shared<const VariantBook>(context); };
    if (context.parsers.hasCustomParsers())
        return make();
    const std::pair key(context.rank.framework, context.rank.device);
    return context.trace().derived<Remembered<std::pair<Framework, DeviceType>, VariantBook>>().get(key, make);
}

VariantBook::VariantBook(const Context& context)
    : m_trace(context.trace())
    , m_completed(context.parsers.notation().completedCalls(m_trace))
    , m_indexes(m_trace, 0)
{
    struct Latest {
        SignatureId signature = 0;
        std::uint32_t index = 0;
    };
    std::vector<Latest> latestOfLabels(m_trace.catalogue().labels.size());
    StringPool keys; // It numbers them, and is far quicker than a map.
    const auto numbered = [&](const auto& key, SliceId slice) {
        const StringId index = keys.intern({reinterpret_cast<const char*>(&key), sizeof key});
        if (index == m_examples.size())
            m_examples.push_back(slice);
        return index;
    };
    m_trace.forEachSliceAndReplay([&](SliceId slice) {
        const SliceKind kind = m_trace.label(slice).kind;
        const SignatureId signature = m_trace.signature(slice);
        if (!isOperator(kind) && (!isDeviceWork(kind) || signature == 0))
            return;
        if (const OpCall* completed = m_completed ? m_completed->find(slice) : nullptr) {
            m_indexes[slice] = numbered(std::array<const OpCall*, 2>{completed}, slice); // Longer than the others.
            return;
        }
        Latest& latest = latestOfLabels[m_trace.labelId(slice)];
        if (latest.index == 0 || latest.signature != signature)
            latest = {signature, numbered(std::uint64_t(m_trace.labelId(slice)) << 32 | signature, slice)};
        m_indexes[slice] = latest.index;
    });
    m_pages.resize((size() - 1) / pageSize + 1);
}

const VariantBook::Page& VariantBook::page(std::size_t number, const Describe& describe) const
{
    Page& wanted = m_pages[number];
    std::call_once(wanted.isFilled, [&] {
        const std::size_t first = number * pageSize;
        wanted.variants.resize(std::min(pageSize, size() - first));
        for (std::size_t index = std::max<std::size_t>(first, 1); index < first + wanted.variants.size(); ++index) {
            const SliceId slice = m_examples[index];
            const OpCall* completed = m_completed ? m_completed->find(slice) : nullptr;
            OperatorVariant& described = wanted.variants[index - first];
            described = describe(slice, completed ? *completed : OpCall::of(m_trace, slice), wanted.texts);
            described.index = index;
        }
    });
    return wanted;
}

const OperatorVariant& VariantBook::variant(std::uint32_t index, const Describe& describe) const
{
    return page(index / pageSize, describe).variants[index % pageSize];
}

void VariantBook::describeAll(const Describe& describe, const Task& task) const
{
    constexpr std::size_t pagesPerThread = 8;
    const auto fill = [&](std::size_t number) {
        if (!task.isCancelled())
            page(number, describe);
    };
    parallelFor(m_pages.size(), fill, std::min(coreCount(), static_cast<int>(m_pages.size() / pagesPerThread + 1)));
}

} // namespace oplens
