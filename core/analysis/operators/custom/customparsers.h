#pragma once

#include "core/analysis/operators/custom/rulesfile.h"
#include "core/analysis/operators/opparser.h"

#include <span>

namespace oplens {

/// Turns a user's rules into parsers for one framework.
class CustomParserAdapter {
public:
    /// `names` are those by which a rule may ask for the framework, the usual one first. Without any, it gets only the
    /// rules that are meant for all.
    explicit CustomParserAdapter(QStringList names = {})
        : m_names(std::move(names))
    {
    }
    virtual ~CustomParserAdapter() = default;

    const QStringList& names() const { return m_names; }

    /// The parser may refer to `factory`, which will own it. This one starts from the built-in parser of the rule's
    /// type.
    virtual std::shared_ptr<const OpParser> parserFor(const OperatorRule& rule, const OpParserFactory& factory) const;

private:
    QStringList m_names;
};

/// One adapter for each framework. Safe to use from any thread.
class CustomParserAdapterRegistry {
public:
    /// A second adapter for a framework is ignored, with a warning. Returns whether this one was taken.
    bool add(Framework framework, std::unique_ptr<const CustomParserAdapter> adapter);

    /// The built-in parsers, with the rules of the file at `rulesPath` on top for each framework that has an adapter.
    /// An empty path means no rules.
    Result<OpParserFactories> parsersWithRules(const QString& rulesPath) const;

private:
    mutable std::mutex m_mutex;
    std::map<Framework, std::unique_ptr<const CustomParserAdapter>> m_adapters;
};

void registerCustomParserAdapters(CustomParserAdapterRegistry& registry);

} // namespace oplens
