#pragma once

#include "core/base/factory.h"
#include "core/model/rank.h"

#include <QJsonArray>

namespace oplens {

/// One way in which an operator was called, in its producer's own notation.
struct OpCall {
    std::string_view name;
    std::string_view shapes = {};
    std::string_view dataTypes = {};
    std::string_view values = {};
};

struct OpInputs {
    QJsonArray shapes; ///< One list of sizes for each input. Lists of tensors nest deeper.
    QStringList dataTypes;

    /// As in `[[16, 3], [3]]`, without the scalars at the end. Empty if no shapes were recorded.
    std::string shapeText() const;
};

/// How a framework writes its operators. This base takes a name for its type, and knows no shapes.
class Notation {
public:
    virtual ~Notation() = default;

    virtual std::string_view typeOf(std::string_view name) const { return name; }
    virtual OpInputs inputsOf(const OpCall& /*call*/) const { return {}; }
    /// Whether a name is the path to one node of a graph, and not a function that many nodes share.
    virtual bool namesNodes() const { return false; }
};

/// Knows one type of operator.
class OpParser {
public:
    virtual ~OpParser() = default;

    /// Of one call. Empty if the recording does not tell.
    virtual std::optional<std::int64_t> flops(const OpCall& call, const OpInputs& inputs) const = 0;
};

/// One framework's notation and operator parsers. Safe to use from any thread.
class OpParserFactory {
public:
    explicit OpParserFactory(std::unique_ptr<const Notation> notation = std::make_unique<Notation>());

    const Notation& notation() const { return *m_notation; }

    Registrar<OpParser> registrar(const std::string& name);
    bool isRegistered(std::string_view name) const;
    /// Null for an operator that no parser knows on this device.
    std::unique_ptr<OpParser> create(std::string_view name, DeviceType device) const;

private:
    std::unique_ptr<const Notation> m_notation;
    mutable std::mutex m_mutex;
    std::map<std::string, Factory<OpParser>, std::less<>> m_parsers;
};

/// The factory of each framework.
class OpParserFactories {
public:
    OpParserFactories();
    const OpParserFactory& of(Framework framework) const { return m_factories.at(framework); }

private:
    std::map<Framework, OpParserFactory> m_factories;
};

} // namespace oplens
