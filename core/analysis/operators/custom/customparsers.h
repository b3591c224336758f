#pragma once

#include "core/analysis/operators/opparser.h"

#include <span>

namespace oplens {

struct OperatorRule;

/// Turns a user's rules into parsers for one framework.
class CustomParserAdapter {
public:
    virtual ~CustomParserAdapter() = default;

    /// The parser may refer to `factory`, which will own it. This one starts from the built-in parser of the rule's
    /// type.
    virtual std::shared_ptr<const OpParser> parserFor(const OperatorRule& rule, const OpParserFactory& factory) const;
};

/// One adapter for each framework. Safe to use from any thread.
class CustomParserAdapterRegistry {
public:
    /// A second adapter for a framework is ignored, with a warning. Returns whether this one was taken.
    bool add(Framework framework, std::unique_ptr<const CustomParserAdapter> adapter);
    bool isRegistered(Framework framework) const;

    /// Gives each framework that has an adapter the rules that are meant for it or for all.
    void apply(std::span<const OperatorRule> rules, OpParserFactories& factories) const;

private:
    mutable std::mutex m_mutex;
    std::map<Framework, std::unique_ptr<const CustomParserAdapter>> m_adapters;
};

void registerCustomParserAdapters(CustomParserAdapterRegistry& registry);

/// The built-in parsers, with the rules of the file at `rulesPath` on top. An empty path means no rules.
Result<OpParserFactories> parsersWithRules(const QString& rulesPath, const CustomParserAdapterRegistry& adapters);
/// The same with the standard adapters.
Result<OpParserFactories> parsersWithRules(const QString& rulesPath);

} // namespace oplens
