#pragma once

#include "core/analysis/operators/custom/formula.h"
#include "core/analysis/operators/opfacts.h"

#include <QMap>

namespace oplens {

/// What a user says about the operators whose name or type matches `pattern`. What is empty stays as it was.
struct OperatorRule {
    std::string pattern;
    std::optional<QString> framework = {}; ///< Its usual name.
    std::string type = {};
    std::optional<OpClass> opClass = {};
    std::optional<Formula> flops = {};
    std::optional<Formula> bytes = {};
    std::vector<std::string> members = {};
};

/// From each name that a rule may give a framework to its usual one.
using FrameworkNames = QMap<QString, QString>;

/// docs/operators.md describes the file. An error names the line and the column of the first fault.
Result<std::vector<OperatorRule>> readOperatorRules(const QString& path, const FrameworkNames& frameworks);

} // namespace oplens
