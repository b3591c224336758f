#pragma once

#include "core/import/formats/traceevent/envelope.h"
#include "core/import/formats/traceevent/eventparser.h"
#include "core/model/rank.h"
#include "core/model/tracebuilder.h"

namespace oplens::traceevent {

/// Traces that Oplens has exported. Trace Event JSON has no field for what a slice is, so these files spell it out in
/// members and metadata events that other viewers ignore. docs/formats.md describes them.
class ExportedDialect {
public:
    static constexpr int version = 1;

    // In the order of their enums. They are stored, so none may be renamed.
    static constexpr std::array<std::string_view, 15> kinds{
        "other",           "operator", "annotation", "step",       "serving_step", "inference", "api_call",     "frame",
        "device_operator", "kernel",   "copy",       "collective", "device_range", "async",     "profiler_span"};
    static constexpr std::array<std::string_view, 14> roles{
        "",       "input",  "backward",  "optimizer", "prefill",    "decode",     "mixed",
        "region", "module", "user_code", "training",  "evaluation", "generation", "inference"};

    /// What the slices with one value in their member `oplens` share.
    struct Meaning {
        SliceMeaning meaning;
        SignatureId signature = 0;
    };

    static bool isUsedIn(const Envelope& envelope) { return envelope.value("oplens").isObject(); }
    /// Takes the framework and device from the file's own word. Fails for a file of a later version.
    static Status describe(Rank& rank, const Envelope& envelope, const QString& path);

    /// Takes a metadata event, if it is one of ours. Returns false if it is ours and malformed.
    bool read(std::string_view subject, EventArguments arguments, TraceBuilder& builder, Rank& rank);
    bool isInUse() const { return !m_meanings.empty(); }
    /// Null if no metadata event has declared it.
    const Meaning* find(std::string_view id) const;

private:
    std::map<std::string, Meaning, std::less<>> m_meanings;
};

} // namespace oplens::traceevent
