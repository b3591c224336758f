#pragma once

#include "core/model/rank.h"
#include "core/model/tracebuilder.h"

#include <QJsonObject>

#include <set>

namespace oplens::xla {

/// What the events of a line are.
enum class LineKind : std::uint8_t {
    Foreign, ///< Its process is no plane of XLA's profiler.
    Host,
    Stream,
    TpuOperators,
    DeviceSteps,
    Programs, ///< Each run of a compiled program, around its operators.
    DeviceSummary, ///< Scopes and transfers that repeat or overlap the device's work.
};

LineKind lineKind(const QString& plane, const QString& line);

/// The statistics of an event that give it meaning. Their texts must outlive it.
struct EventStats {
    std::string_view longName; ///< A TPU operator's whole instruction, or TensorFlow's `<node>:<Type>`.
    std::string_view hloOp;
    std::string_view hloModule;
    std::string_view hloCategory;
    std::string_view programId;
    std::string_view scope;
    std::string_view shapes;
    std::string_view stepNumber;
    std::string_view groupId;
    std::string_view correlation;
    // Of one call on a TPU.
    std::string_view scaledFlops;
    std::string_view modelFlops;
    std::string_view bytes;
    std::string_view hbmBytes;
    // The event that produces a context has caused the one that consumes it.
    std::string_view producerType;
    std::string_view producerId;
    std::string_view consumerType;
    std::string_view consumerId;
    bool isCopy = false;

    /// Ignores any other statistic.
    void set(std::string_view name, std::string_view value);
};

/// What JAX and TensorFlow mean by their events, in an XSpace or in the JSON made from it.
class XlaDialect {
public:
    struct Meaning {
        LabelId label = 0;
        SignatureId signature = 0;
        std::optional<std::uint64_t> correlation = {};
    };
    /// The `HloProto` of each program, by `<module>(<program id>)`.
    using Programs = std::map<std::string, std::string_view, std::less<>>;

    explicit XlaDialect(TraceBuilder& builder)
        : m_builder(builder)
    {
    }

    Meaning meaningOf(std::string_view name, LineKind line, const EventStats& stats, Nanos duration);

    /// Completes what takes all events: the signatures of HLO operators, and whose marks are the steps. Names the
    /// framework and the device.
    void finish(const Programs& programs, Rank& rank);

private:
    /// One kernel of one operator.
    struct Use {
        std::string module;
        std::string program;
        std::string op;
        std::string scope;
        std::string instruction;
        QJsonObject figures;
        double time = 0;
    };

    SignatureId hloSignature(std::string_view op, std::string_view kernel, const EventStats& stats, Nanos duration);
    Meaning ofDeviceStep(std::string_view name, const EventStats& stats);
    Meaning ofTpuOperator(std::string_view name, const EventStats& stats, Nanos duration);
    void nameModules(const Programs& programs);
    SignatureId tensorFlowSignature(std::string_view name, const EventStats& stats);

    TraceBuilder& m_builder;
    std::map<SignatureId, Use> m_uses;
    std::map<std::string, std::string> m_modulesOfPrograms; ///< By id.
    std::set<LabelId> m_deviceSteps;
    bool m_hasHostSteps = false;
    bool m_hasGpu = false;
    bool m_hasTpu = false;
};

} // namespace oplens::xla
