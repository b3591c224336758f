#pragma once

#include "core/base/tr.h"

#include <tl/expected.hpp>

#include <utility>

namespace oplens {

enum class ErrorCode {
    WrongCall, ///< An unknown analyser, column, rank, option or value.
    BadInput, ///< The input cannot be read.
    MissingData, ///< The input is sound, but did not record what was asked for.
    TooLarge,
    CannotWrite,
    Cancelled,
    Regression, ///< A comparison has failed its gate.
};

/// The message is for the user, and names the file, place and cause.
struct Error {
    ErrorCode code = ErrorCode::BadInput;
    Phrase message;
};

template <typename T>
using Result = tl::expected<T, Error>;
using Status = Result<void>;

inline tl::unexpected<Error> fail(Error error)
{
    return tl::unexpected<Error>(std::move(error));
}

inline tl::unexpected<Error> fail(ErrorCode code, Phrase message)
{
    return fail(Error{code, std::move(message)});
}

} // namespace oplens

/// Returns the error of a Result from the calling function, if it holds one.
#define OPLENS_TRY(...)                                                                                                \
    do {                                                                                                               \
        if (const auto& tried = (__VA_ARGS__); !tried)                                                                 \
            return ::oplens::fail(tried.error());                                                                      \
    } while (false)

/// Declares `name` as the value of a Result, or returns its error from the calling function.
#define OPLENS_LET(name, ...)                                                                                          \
    auto name##Result = (__VA_ARGS__);                                                                                 \
    if (!name##Result)                                                                                                 \
        return ::oplens::fail(std::move(name##Result.error()));                                                        \
    auto& name = *name##Result // NOLINT(bugprone-macro-parentheses): a declaration
