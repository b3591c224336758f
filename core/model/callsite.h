#pragma once

#include "core/base/text.h"

#include <string>

// The site of a stack is its innermost frame of the user's own Python code.
namespace oplens {

inline std::string withForwardSlashes(std::string_view path)
{
    std::string plain(path);
    std::ranges::replace(plain, '\\', '/');
    return plain;
}

/// PyTorch mixes frames of C++ into its stacks.
constexpr bool isPythonFile(std::string_view path)
{
    return path.ends_with(".py") || startsWithAny(path, {"<ipython-input", "<stdin>", "<string>"});
}

/// `path` has forward slashes.
constexpr bool isUsersPythonFile(std::string_view path)
{
    return isPythonFile(path) && !mentionsAny(path, {"/site-packages/", "/dist-packages/", "/lib/python3"});
}

/// As in "train.py:7:sync_gradients".
inline std::string siteName(std::string_view path, std::int64_t line, std::string_view function)
{
    return std::string(afterLast(path, '/')) + ':' + std::to_string(line) + ':' + std::string(function);
}

} // namespace oplens
