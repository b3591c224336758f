#pragma once

#include "core/analysis/tables/columns.h"

namespace oplens::tables {

constexpr const char* ofLayerPart = Tr::noop("The device time of this part of the layer.");

inline constexpr struct Layers : TableName {
    Field layer{"layer", Id, Tr::noop("Layer"),
                Tr::noop("The layer's number, from 0. The row without a number holds all other device work.")};
    Field device{"device_ns", Duration, Tr::noop("Device time"),
                 Tr::noop("The time of its kernels and copies, over all steps.")};
    Field perStep{"step_ns", Duration, Tr::noop("In a step"), Tr::noop("Its device time in an average step.")};
    Field percent{"percent", Percent, Tr::noop("Share"), Tr::noop("The share of all device time.")};
    Field module{"module", Text, Tr::noop("Module"), Tr::noop("The layer's module, if the trace records modules.")};
    Field kind{"kind", Text, Tr::noop("Kind"), Tr::noop("Layers with the same letter do the same work.")};
    Field odd{"odd", Flag, Tr::noop("Odd"),
              Tr::noop("Whether its time or its kernels differ from those of the other layers.")};
    Field backward{"backward_ns", Duration, Tr::noop("Backward"), Tr::noop("The part that computes gradients.")};
    Field attention{"attention_ns", Duration, Tr::noop("Attention"), ofLayerPart};
    Field projections{"projections_ns", Duration, Tr::noop("Projections"), ofLayerPart};
    Field mlp{"mlp_ns", Duration, Tr::noop("MLP"), ofLayerPart};
    Field experts{"experts_ns", Duration, Tr::noop("Experts"), ofLayerPart};
    Field convolutions{"convolutions_ns", Duration, Tr::noop("Convolutions"), ofLayerPart};
    Field norms{"norms_ns", Duration, Tr::noop("Norms"), ofLayerPart};
    Field communication{"communication_ns", Duration, Tr::noop("Communication"), ofLayerPart};
    Field other{"other_ns", Duration, Tr::noop("Other"), ofLayerPart};
    Field gaps{"gaps_ns", Duration, Tr::noop("Gaps"),
               Tr::noop("Idle time before its kernels, which is not part of its device time. A warm-up step is counted "
                        "like the other steps.")};
    Field steps{"steps", Count, Tr::noop("Steps"), Tr::noop("The number of steps that run the layers.")};
    Field slice{"slice", Id, Tr::noop("Slice"), Tr::noop("The id of its first kernel.")};
} layers{{"layers", "layers", TableName::InDigests}};

/// The columns of the parts, in the order of layers::Part.
inline constexpr std::array layerParts{layers.attention,     layers.projections,  layers.mlp,
                                       layers.experts,       layers.convolutions, layers.norms,
                                       layers.communication, layers.other,        layers.gaps};

/// A row is one kernel of the typical layer of a kind, in the order in which they run.
inline constexpr struct TypicalLayer : TableName {
    Field kind = layers.kind;
    Field part{"part", Text, Tr::noop("Part")};
    Field name{"name", Text, Tr::noop("Kernel")};
    Field operatorName{"operator", Text, Tr::noop("Operator")};
    Field calls{"calls", Real, Tr::noop("Calls"), Tr::noop("The number for one layer in one step.")};
    Field time{"time_ns", Duration, Tr::noop("Time"),
               Tr::noop("The time for one layer in one step. Unusual layers are left out.")};
    Field percent{"percent", Percent, Tr::noop("Share"),
                  Tr::noop("The share of the layer's time, including its idle gaps.")};
    Field slice{"slice", Id, Tr::noop("Slice"), Tr::noop("The id of one of its runs.")};
} typicalLayer{{"layers", "typical", TableName::InDigests}};

inline constexpr struct LayerSteps : TableName {
    Field name = columns::name;
    Field step = columns::step;
    Field count = columns::count;
    Field device = columns::device;
} layerSteps{{"layers", "steps"}};
inline constexpr LayerSteps layerPartSteps{{"layers", "step_parts"}};

} // namespace oplens::tables
