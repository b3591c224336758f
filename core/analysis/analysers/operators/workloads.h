#pragma once

#include "core/analysis/analysers/operators/operatorcalls.h"

namespace oplens {

/// What a product's kernel says about its arithmetic, which the operator's data type may not.
struct Arithmetic {
    std::string_view precision = {};
    bool lacksTensorCores = false;
    bool addsInHalf = false;

    auto operator<=>(const Arithmetic&) const = default;
};

/// Calls that do the same arithmetic.
struct Workload {
    OperatorVariant variant;
    Arithmetic arithmetic;
    std::int64_t calls = 0;
    Nanos time = 0;
    SliceId slowest = noSlice;
    Nanos longest = 0;
    std::map<std::int64_t, std::int64_t> callsByStep = {};
    std::vector<SliceId> slices = {}; ///< Its calls, unless only their totals were stored.

    double flops() const { return static_cast<double>(*variant.flops) * static_cast<double>(calls); }
    double flopsPerSecond() const { return flops() * 1e9 / static_cast<double>(time); }
    /// Of one call, that count against the memory's bandwidth.
    std::optional<std::int64_t> bytes() const
    {
        return variant.deviceMemoryBytes ? variant.deviceMemoryBytes : variant.bytes;
    }
    std::optional<double> intensity() const
    {
        return bytes() > 0 ? std::optional(static_cast<double>(*variant.flops) / static_cast<double>(*bytes()))
                           : std::nullopt;
    }
};

/// How much of the computing is in calls with known FLOPs.
struct FlopsCoverage {
    Nanos known = 0;
    Nanos all = 0;

    std::optional<double> percent() const { return percentOf(std::min(known, all), all); }
};

/// Finds each outermost call with known FLOPs, timed by the work that it launched or, without a device, by itself.
class Workloads {
public:
    Workloads(const Context& context, const Query& query, const SliceScope& scope, bool countsSteps);

    FlopsCoverage coverage() const { return m_coverage; }
    /// Only where steps are counted.
    FlopsCoverage coverageOf(std::int64_t step) const;
    const std::deque<Workload>& all() const { return m_all; }

private:
    using Key = std::tuple<std::string_view, std::string_view, std::string_view, std::int64_t,
                           std::optional<std::int64_t>, std::optional<std::int64_t>, Arithmetic>;
    struct HashOfKey {
        std::size_t operator()(const Key& key) const
        {
            const std::hash<std::string_view> hashOf;
            return hashOf(std::get<0>(key)) * 31 + hashOf(std::get<1>(key))
                 + static_cast<std::size_t>(std::get<3>(key));
        }
    };

    Workload* workloadOf(const OperatorVariant& variant, const Arithmetic& arithmetic);
    void addStored(const Aggregates& stored);
    void addCalls();
    /// `mainKernels` gets the longest kernel of each call whose name tells its arithmetic.
    SliceColumn<Nanos> timeLaunchedByCalls(SliceColumn<SliceId>& mainKernels);
    void cover(Nanos time, bool isKnown, std::optional<std::int64_t> step);
    bool hasFlops(SliceId call) { return call != noSlice && m_calls.variantOf(call).flops; }
    std::optional<std::int64_t> stepOf(SliceId slice) const;

    const Context& m_context;
    const Trace& m_trace;
    const SliceScope& m_scope;
    bool m_countsSteps;
    OperatorCalls m_calls;
    std::deque<Workload> m_all;
    std::unordered_map<Key, std::size_t, HashOfKey> m_places;
    FlopsCoverage m_coverage;
    std::map<std::int64_t, FlopsCoverage> m_coverageByStep;
};

} // namespace oplens
