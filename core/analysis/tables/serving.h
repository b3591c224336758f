#pragma once

#include "core/analysis/tables/steps.h"

namespace oplens::tables {

constexpr const char* ofMedianStep = Tr::noop("The median of these steps.");
constexpr const char* betweenSteps =
    Tr::noop("On the device, from the last kernel of one model call to the first of the next: sampling, scheduling and "
             "preparing the input.");

/// Warm-up and cut-off steps count only for a kind that has no others.
inline constexpr struct ServingKinds : TableName {
    Field kind = columns::stepKind;
    Field steps{"steps", Count, Tr::noop("Steps")};
    Field percent{"percent", Percent, Tr::noop("Share"), Tr::noop("The share of the time of all steps.")};
    Field requests{"requests", Count, Tr::noop("Requests"), ofMedianStep};
    Field tokens{"tokens", Count, Tr::noop("Tokens"), ofMedianStep};
    Field period{"period_ns", Duration, Tr::noop("Step time"), ofMedianStep};
    Field perToken{"token_ns", Duration, Tr::noop("Per token"), ofMedianStep};
    Field tokensPerSecond{"tokens_per_s", PerSecond, Tr::noop("Tokens/s"), ofMedianStep};
    Field between{"between_ns", Duration, Tr::noop("Between steps"), betweenSteps};
    Field idleBetween{"between_idle_ns", Duration, Tr::noop("Idle between"),
                      Tr::noop("The part of the time between model calls in which the device runs nothing.")};
    Field inGraphs{"graph_percent", Percent, Tr::noop("In graphs"),
                   Tr::noop("The share of steps that launch a graph.")};
    Field padding{"padding_percent", Percent, Tr::noop("Padding"),
                  Tr::noop("The share of the tokens run by graphs that were only padding.")};
    Field bandwidth{"bytes_per_s", BytesPerSecond, Tr::noop("Bandwidth"),
                    Tr::noop("The bytes moved by matrix multiplications and attention, divided by their time. Only "
                             "calls with known shapes count.")};
    Field peak{"peak_bytes_per_s", BytesPerSecond, Tr::noop("Peak bandwidth"),
               Tr::noop("The peak bandwidth of the device's memory.")};
    Field ofPeak{"peak_percent", Percent, Tr::noop("Of the peak")};
    Field covered{"covered_percent", Percent, Tr::noop("Covers"),
                  Tr::noop("The share of the device time for which the bandwidth is known.")};
} servingKinds{{"serving", "kinds", TableName::InDigests}};

/// A row is the steps of one kind and about one size.
inline constexpr struct ServingSizes : TableName {
    Field kind = columns::stepKind;
    Field size{"size", Count, Tr::noop("Size"), Tr::noop("The tokens in a step, or the context of a mean request.")};
    Field steps = servingKinds.steps;
    Field period = servingKinds.period;
    Field perToken = servingKinds.perToken;
    Field tokensPerSecond = servingKinds.tokensPerSecond;
    Field step{"step", Id, Tr::noop("Example"), Tr::noop("A step with the median time.")};
} servingBatches{{"serving", "batches", TableName::InDigests}};
inline constexpr ServingSizes servingContexts{{"serving", "contexts", TableName::InDigests}};

inline constexpr struct TokenGaps : TableName {
    Field percentile{"percentile", Count, Tr::noop("Percentile"),
                     Tr::noop("The percentile, among all decoded tokens.")};
    Field time{"time_ns", Duration, Tr::noop("Time between tokens"),
               Tr::noop("The time between one token of a request and its next.")};
    Field step{"step", Id, Tr::noop("Example"), Tr::noop("An example of a step that ends such a wait.")};
} tokenGaps{{"serving", "between_tokens", TableName::InDigests}};

inline constexpr struct ServingSteps : TableName {
    Field step = columns::step;
    Field kind = columns::stepKind;
    Field requests = stepTrace.requests;
    Field tokens = stepTrace.tokens;
    Field prefillTokens{"prefill_tokens", Count, Tr::noop("Prompt tokens")};
    Field context{"context", Count, Tr::noop("Context"), Tr::noop("The cached and new tokens of an average request.")};
    Field period = columns::period;
    Field between = servingKinds.between;
    Field idleBetween = servingKinds.idleBetween;
    Field tokenGap = {"between_tokens_ns", Duration, Tr::noop("Time between tokens"),
                      Tr::noop("The time since the previous token, for requests that were already decoding.")};
    Field graphs{"graphs", Count, Tr::noop("Graph launches")};
    Field padded{"padded_tokens", Count, Tr::noop("Padded to"),
                 Tr::noop("The number of tokens that its graph was captured for.")};
} servingSteps{{"serving", "steps"}};

} // namespace oplens::tables
