#pragma once

#include "core/import/formats/traceevent/eventparser.h"
#include "core/model/rank.h"
#include "core/model/tracebuilder.h"

#include <set>

namespace oplens::traceevent {

/// What ONNX Runtime means by the events of one file.
class OnnxRuntimeDialect {
public:
    explicit OnnxRuntimeDialect(TraceBuilder& builder)
        : m_builder(builder)
    {
    }

    /// Empty for a name and category that are not its own.
    std::optional<SliceMeaning> meaningOf(std::string_view name, std::string_view category);
    bool isRecognised() const { return m_isRecognised; }

    /// Gives a node its signature. Returns the correlation that ties a node and its kernels.
    std::optional<std::uint64_t> read(EventArguments arguments, TraceBuilder::Slice& slice);

    /// Once all of the file's slices are in the builder.
    void finish(Rank& rank, const QString& path);

private:
    void describeSession(Rank& rank, const std::map<std::string_view, std::vector<Interval>>& session) const;

    TraceBuilder& m_builder;
    bool m_isRecognised = false;
    std::uint64_t m_nodeCalls = 0;
    std::unordered_map<StringId, std::uint64_t> m_latestCalls; ///< By the node's recorded name.
    std::set<std::string, std::less<>> m_providers;
};

} // namespace oplens::traceevent
