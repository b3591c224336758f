#pragma once

#include "core/analysis/operators/operands.h"

#include <QString>

#include <tl/expected.hpp>

namespace oplens {

/// Arithmetic on the sizes of a call's operands. It has no variables, loops or calls to anything outside, so working
/// it out takes one step for each of its terms.
class Formula {
public:
    struct Fault {
        qsizetype position = 0; ///< In the text.
        QString cause;
    };

    static tl::expected<Formula, Fault> parse(const QString& text);

    /// Rounded to a whole number. Unknown if the call lacks something that the formula uses.
    Amount evaluate(const Operands& operands) const;

private:
    class Parser;
    /// It holds every 64-bit integer. NaN is unknown.
    using Number = long double;

    /// A term in postfix order. Exactly one of the functions is set, or else it is the constant.
    struct Term {
        Number constant = 0;
        Number (*unary)(Number) = nullptr;
        Number (*binary)(Number, Number) = nullptr;
        Amount (*measure)(const Operand&, int axis) = nullptr;
        bool isOutput = false;
        int position = 0;
        int axis = 0;
    };

    std::vector<Term> m_terms;
};

} // namespace oplens
