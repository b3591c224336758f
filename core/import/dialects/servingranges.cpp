#include "core/import/dialects/servingranges.h"

#include "core/base/text.h"

#include <charconv>

namespace oplens::traceevent {
namespace {

using Tally = std::optional<std::int64_t>;

/// A number that is too large for a count is none, so that sums cannot overflow.
Tally leadingCount(std::string_view text)
{
    std::uint32_t count = 0;
    return std::from_chars(text.data(), text.data() + text.size(), count).ec == std::errc() ? Tally(count) : Tally();
}

std::string_view textAfter(std::string_view text, std::string_view key)
{
    const std::size_t place = text.find(key);
    return place == std::string_view::npos ? std::string_view() : text.substr(place + key.size());
}

Tally countAfter(std::string_view text, std::string_view key)
{
    return leadingCount(textAfter(text, key));
}

Tally countBefore(std::string_view text, std::string_view key)
{
    const std::size_t place = text.find(key);
    return place == std::string_view::npos ? Tally() : leadingCount(afterLast(text.substr(0, place), ' '));
}

Tally sumOfBoth(Tally a, Tally b)
{
    return a && b ? Tally(*a + *b) : Tally();
}

/// The requests of a call that are in prefill, or those that decode.
struct Stage {
    Tally requests;
    Tally tokens = {};
    Tally context = {};
};

std::optional<ServingCall> callOfStages(Stage prefill, Stage decode)
{
    if (!prefill.requests || !decode.requests)
        return std::nullopt;
    for (Stage* stage : {&prefill, &decode}) {
        if (stage->requests == 0)
            *stage = {0, 0, 0};
    }
    using enum SliceRole;
    return ServingCall{.kind = decode.requests > 0 ? (prefill.requests > 0 ? Mixed : Decode)
                                                   : (prefill.requests > 0 ? Prefill : None),
                       .requests = sumOfBoth(prefill.requests, decode.requests),
                       .tokens = sumOfBoth(prefill.tokens, decode.tokens),
                       .decodeRequests = decode.requests,
                       .prefillTokens = prefill.tokens,
                       .contextTokens = sumOfBoth(prefill.context, decode.context)};
}

/// `execute_context_2(512)_generation_30(30)`, or with `(sq512sk600…)` in the brackets.
std::optional<ServingCall> callOfVllm(std::string_view name)
{
    if (const Tally requests = sumOfBoth(countAfter(name, "execute_new_"), countAfter(name, "_cached_")))
        return ServingCall{.requests = requests};
    const auto stageAfter = [name](std::string_view key) {
        const std::string_view sums = beforeFirst(textAfter(textAfter(name, key), "("), ')');
        return sums.empty()
                 ? Stage()
                 : Stage{countAfter(name, key), sums.starts_with("sq") ? countAfter(sums, "sq") : leadingCount(sums),
                         countAfter(sums, "sk")};
    };
    return callOfStages(stageAfter("_context_"), stageAfter("_generation_"));
}

/// `[Executor] _forward_step 65: 1 ctx reqs, 512 ctx tokens, 30 gen reqs`
std::optional<ServingCall> callOfTensorRt(std::string_view name)
{
    const Tally decoding = countBefore(name, " gen reqs");
    return callOfStages({countBefore(name, " ctx reqs"), countBefore(name, " ctx tokens")}, {decoding, decoding});
}

/// `step[EXTEND bs=2 toks=512]`. The detailed form has sums for each stage, as in `c_sq=512 g_sk=9000`.
std::optional<ServingCall> callOfSglang(std::string_view name)
{
    const std::string_view mode = beforeFirst(beforeFirst(textAfter(name, "["), ' '), ']');
    if (mode.empty()
        || !std::ranges::all_of(mode, [](char c) { return (c >= 'A' && c <= 'Z') || isDigit(c) || c == '_'; }))
        return std::nullopt;
    const Tally batch = countAfter(name, " bs=");
    const Tally tokens = countAfter(name, " toks=");
    Stage prefill{countAfter(name, " c="), countAfter(name, " c_sq="), countAfter(name, " c_sk=")};
    Stage decode{countAfter(name, " g="), countAfter(name, " g_sq="), countAfter(name, " g_sk=")};
    SliceRole kind = mode == "MIXED" ? SliceRole::Mixed : SliceRole::None;
    if (mode == "DECODE" || mode.starts_with("DRAFT") || mode.ends_with("VERIFY")) {
        kind = SliceRole::Decode;
        prefill = {0};
        decode.requests = batch;
        decode.tokens = decode.tokens ? decode.tokens : mode == "DECODE" ? batch : tokens;
    } else if (mode == "EXTEND" || mode.ends_with("PREFILL")) {
        kind = SliceRole::Prefill;
        prefill = {batch, tokens ? tokens : prefill.tokens, prefill.context};
        decode = {0};
    }
    ServingCall call = callOfStages(prefill, decode).value_or(ServingCall{.requests = batch, .tokens = tokens});
    call.kind = kind;
    return call;
}

/// `prefill[bs=2 tok=512 …]` or `decode[bs=117/128 tok=117 …]`, with the real and the padded batch.
ServingCall callOfAtom(std::string_view name)
{
    const bool decodes = name.starts_with("decode");
    const Tally batch = countAfter(name, "[bs=");
    const Tally recorded = countAfter(name, " tok=");
    const Tally tokens = recorded || !decodes ? recorded : batch;
    const Tally padded = countAfter(beforeFirst(name, ' '), "/");
    return {.kind = decodes ? SliceRole::Decode : SliceRole::Prefill,
            .requests = batch,
            .tokens = tokens,
            .decodeRequests = decodes ? batch : 0,
            .prefillTokens = decodes ? 0 : tokens,
            .contextTokens = countAfter(name, " sk="),
            .paddedTokens = padded && tokens == batch ? padded : std::nullopt};
}

} // namespace

std::optional<ServingCall> servingCallIn(std::string_view name)
{
    if (name.starts_with("execute_"))
        return callOfVllm(name);
    if (name.starts_with("[Executor] _forward_step"))
        return callOfTensorRt(name);
    if (name.starts_with("step["))
        return callOfSglang(name);
    return startsWithAny(name, {"prefill[bs=", "decode[bs="}) ? std::optional(callOfAtom(name)) : std::nullopt;
}

} // namespace oplens::traceevent
