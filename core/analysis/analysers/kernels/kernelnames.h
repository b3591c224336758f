#pragma once

#include "core/model/slice.h"

#include <span>
#include <string>

namespace oplens {

/// Demangled, and without the return type and the parameters.
std::string kernelFunction(std::string_view name);

/// The parts of a kernel's name, also of one that is mangled or cut short.
struct KernelName {
    std::string function; ///< As kernelFunction() gives it.
    std::string own; ///< The function's.
    std::string path; ///< With its namespaces.
    std::string arguments; ///< Those of its template.
    std::string describing; ///< The argument that says what a generic kernel does, if there is one.

    explicit KernelName(std::string_view name);
};

/// Tensile makes the products of AMD's libraries.
inline bool mayBeTensile(std::string_view name)
{
    return name.find("jk_") != std::string_view::npos && name.find("Cijk_") != std::string_view::npos; // A j is rare.
}

/// Also without namespaces and template arguments, except the one that says what a generic kernel does:
/// `vectorized_elementwise_kernel<CUDAFunctor_add>`.
std::string shortKernelName(std::string_view name);

/// The same for any device work. A copy's name is kept whole.
inline std::string shortWorkName(std::string_view name, SliceKind kind)
{
    return kind == SliceKind::Copy ? std::string(name) : shortKernelName(name);
}

/// Short names for the rows of one table. Those that would be alike get what tells them apart: `fill<FillFunctor>
/// [long]`.
std::vector<std::string> distinctShortNames(std::span<const std::string_view> names);
/// The same, for one who has the short names.
void tellApart(std::span<const std::string_view> names, std::vector<std::string>& shortNames);

} // namespace oplens
