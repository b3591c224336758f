#include "core/analysis/analysers/kernels/kernelfacts.h"

#include "core/analysis/analysers/kernels/kernelnames.h"

namespace oplens {
namespace {

std::vector<std::string_view> namesOfDeviceWork(const Trace& trace)
{
    const std::vector<Label>& labels = trace.catalogue().labels;
    std::vector<std::string_view> names(labels.size());
    std::ranges::transform(labels, names.begin(), [&trace](const Label& label) {
        return isDeviceWork(label.kind) ? trace.text(label.name) : std::string_view();
    });
    return names;
}

} // namespace

KernelFacts::KernelFacts(std::span<const std::string_view> names)
    : m_shortNames(names.size())
    , m_traits(names.size())
{
    constexpr std::size_t namesPerTurn = 2048;
    parallelFor(names.size() / namesPerTurn + 1, [&](std::size_t turn) {
        std::map<std::string_view, KernelTraits> known; // A template's instances share their short name.
        for (std::size_t place = turn * namesPerTurn; place < std::min(names.size(), (turn + 1) * namesPerTurn);
             ++place) {
            if (names[place].empty())
                continue;
            m_shortNames[place] = shortKernelName(names[place]);
            const std::string_view telling = KernelTraits::tellingPart(names[place], m_shortNames[place]);
            auto traits = known.find(telling);
            if (traits == known.end())
                traits = known.emplace(telling, KernelTraits::ofTellingPart(telling)).first;
            m_traits[place] = traits->second;
        }
    });
}

KernelFacts::KernelFacts(const Trace& trace)
    : KernelFacts(namesOfDeviceWork(trace))
{
}

} // namespace oplens
