#include "core/import/dialects/xla/tpucategories.h"

#include "core/base/text.h"

namespace oplens::xla {

SliceKind tpuOperatorKind(std::string_view category, std::string_view name)
{
    // An asynchronous wrapper is named after what it wraps.
    std::string_view what = category.empty() || category.starts_with("async-") ? beforeFirst(name, '.') : category;
    for (const std::string_view part : {"-start", "-done"})
        what.remove_suffix(what.ends_with(part) ? part.size() : 0);
    const auto isAnyOf = [what](std::initializer_list<std::string_view> names) {
        return std::ranges::find(names, what) != names.end();
    };

    if (isAnyOf({"while", "conditional", "call", "megacore fusion"})) // These enclose other operators.
        return SliceKind::DeviceRange;
    if (isAnyOf({"copy", "infeed", "outfeed", "host send", "host recv"}))
        return SliceKind::Copy;
    const bool communicates =
        isAnyOf({"send", "recv", "all-reduce fusion", "all-gather fusion", "all-reduce-scatter fusion", "all-reduce",
                 "all-gather", "all-to-all", "ragged-all-to-all", "reduce-scatter", "collective-permute",
                 "collective-broadcast", "async-collective"});
    return communicates ? SliceKind::Collective : SliceKind::DeviceOperator;
}

} // namespace oplens::xla
