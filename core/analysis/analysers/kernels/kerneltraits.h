#pragma once

#include <optional>
#include <string_view>

namespace oplens {

/// What the name of a library's product, convolution or attention says about its arithmetic. The rest is empty.
struct KernelTraits {
    std::string_view precision; ///< Of the inputs, as the table of peaks names it. Of two types, the wider.
    std::optional<bool> usesTensorCores;
    bool addsInHalf = false; ///< Its sums are in float16 too.
    std::string_view generation; ///< That it was written for, which may be older than the device.
    std::optional<int> alignmentBytes; ///< That it assumes of its rows. 16 is the best.

    KernelTraits() = default;
    explicit KernelTraits(std::string_view name);

    /// The one of a kernel's two names that its traits follow from.
    static std::string_view tellingPart(std::string_view name, std::string_view shortName);
    static KernelTraits ofTellingPart(std::string_view part);
};

} // namespace oplens
