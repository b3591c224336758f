#pragma once

#include "core/analysis/operators/opfacts.h"
#include "core/base/factory.h"
#include "core/model/rank.h"

#include <QStringList>

#include <shared_mutex>

namespace oplens {

class CompletedCalls;
struct Operands;

/// How a framework writes its operators. This base takes a name for its type, and knows no shapes.
class Notation {
public:
    virtual ~Notation() = default;

    /// For a call whose producer names no type.
    virtual std::string_view typeOf(std::string_view name) const { return name; }
    /// The same for all spellings of a type that share a parser.
    virtual std::string parserKey(std::string_view type) const { return std::string(type); }
    /// Gives the operands. `facts` arrives with the recorded name and the type, and gets what the names imply.
    virtual Operands read(const OpCall& call, OpFacts& facts) const;
    /// Whether a name is the path to one node of a graph, and not a function that many nodes share.
    virtual bool namesNodes() const { return false; }
    /// Null if the record of each call is all there is.
    virtual const CompletedCalls* completedCalls(const Trace& /*trace*/) const { return nullptr; }
};

/// Knows one type of operator.
class OpParser {
public:
    virtual ~OpParser() = default;

    /// Adds the class, the figures of one call, and a fusion's members.
    virtual void parse(const Operands& operands, OpFacts& facts) const = 0;
};

/// One framework's notation and operator parsers. Safe to use from any thread.
class OpParserFactory {
public:
    explicit OpParserFactory(std::unique_ptr<const Notation> notation = std::make_unique<Notation>());

    const Notation& notation() const { return *m_notation; }

    /// A type that ends in `*` stands for all that begin so and have no parser of their own.
    Registrar<OpParser> registrar(std::string_view type, bool fusion = false);
    /// For calls of any type that has no parser.
    Registrar<OpParser> fallbackRegistrar() { return Registrar(m_fallback); }
    /// `parser` runs after the built-in one for each call whose name or type matches `pattern`, in which `*` is any
    /// text and `?` any character. The first pattern that matches wins.
    void addCustom(std::string pattern, std::shared_ptr<const OpParser> parser);

    bool isRegistered(std::string_view type, bool fusion = false) const;
    /// Without custom parsers, the class and the figures follow from the type and the operands alone.
    bool hasCustomParsers() const;
    /// Null for a type that no parser knows on this device.
    std::unique_ptr<OpParser> create(std::string_view type, DeviceType device, bool fusion = false) const;

    /// Fails if the user's rules could not be read, so that the built-in parsers answer alone. Whatever reports types,
    /// classes or figures must ask.
    const Status& rulesStatus() const { return m_rulesStatus; }
    /// Only before the factory is shared.
    void setRulesError(const Error& error) { m_rulesStatus = fail(error); }

    /// It parses the call's texts, so keep the answer for other calls with the same label and signature.
    OpFacts describe(const OpCall& call, DeviceType device) const;
    /// What the plain parser of `type` makes of these operands, as for the member of a fusion.
    OpFacts describeAs(std::string_view type, const Operands& operands) const;

private:
    struct Parsers {
        std::map<std::string, Factory<OpParser>, std::less<>> byType;
        std::map<std::string, Factory<OpParser>, std::greater<>> byPrefix; ///< A longer one precedes its own prefix.
    };

    const Factory<OpParser>* find(std::string_view type, bool fusion) const;
    std::shared_ptr<const OpParser> findCustom(const OpCall& call, const OpFacts& facts) const;

    std::unique_ptr<const Notation> m_notation;
    mutable std::shared_mutex m_mutex;
    Parsers m_plain;
    Parsers m_fusion;
    Factory<OpParser> m_fallback;
    std::vector<std::pair<std::string, std::shared_ptr<const OpParser>>> m_custom;
    Status m_rulesStatus;
};

/// The factory of each framework, with the built-in parsers. parsersWithRules() adds a user's own.
class OpParserFactories {
public:
    OpParserFactories();
    const OpParserFactory& of(Framework framework) const { return m_factories.at(framework); }
    OpParserFactory& of(Framework framework) { return m_factories.at(framework); }

    /// Without any user's rules.
    static const OpParserFactories& builtIn();
    /// The built-in parsers, each with the reason why there are no others.
    static OpParserFactories withRulesError(const Error& error);

private:
    std::map<Framework, OpParserFactory> m_factories;
};

} // namespace oplens
