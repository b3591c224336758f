#pragma once

#include "core/import/dialects/dialects.h"
#include "core/import/formats/perfetto/argumentlist.h"

namespace oplens::perfetto {

/// An event with a name, on its way to becoming a slice or an instant.
struct NamedEvent {
    NamedEvent(const Packet& whole, const InternedData& interned, InternedData::Generation generation)
        : packet(whole.frame.content)
        , tables{interned, generation}
    {
    }

    std::string_view packet;
    InternedData::Tables tables;
    std::string_view name;
    std::string_view category;

    // What the dialects' rules have found among its arguments.
    traceevent::KeyParts signature = {};
    std::optional<std::uint64_t> correlation = {};
    bool isUnfinished = false;
    bool needsAllArguments = false;
};

/// Asks the dialects what events mean, as the reader of Trace Event JSON does.
class Meanings {
public:
    Meanings(TraceBuilder& builder, Rank& rank, const QString& path)
        : m_builder(builder)
        , m_file{traceevent::FileSlices(builder), rank, path}
    {
    }

    void takeAnnotations(std::span<const Annotation> annotations, NamedEvent& event);
    void takeArgument(const ArgumentRule& rule, std::string_view text, NamedEvent& event);

    LabelId labelOf(const NamedEvent& event);
    /// Stores `slice`, which has its times, label, track and offset. Gives noSlice if a dialect has taken it.
    SliceId addSlice(NamedEvent& event, TraceBuilder::Slice& slice);
    void addInstant(const NamedEvent& event, TraceBuilder::Slice place);

    /// All slices are stored, and have their durations.
    void finish();
    std::int64_t memoryBytes() const { return static_cast<std::int64_t>(m_keys.memoryBytes()); }

private:
    static constexpr std::uint32_t unresolved = std::numeric_limits<std::uint32_t>::max();
    struct Resolved {
        LabelId label = unresolved;
        SignatureId signature = unresolved;
    };

    Resolved& resolvedOf(const traceevent::KeyParts& key);
    LabelId newLabel(const NamedEvent& event);
    SignatureId signatureOf(const NamedEvent& event);
    bool offerArguments(const NamedEvent& event, TraceBuilder::Slice& slice, std::optional<std::uint64_t>* correlation);

    TraceBuilder& m_builder;
    traceevent::FileState m_file;
    traceevent::DialectList m_dialects = traceevent::makeDialects();
    StringPool m_keys;
    traceevent::RecentKeys m_recentKeys{m_keys};
    std::vector<Resolved> m_resolved; ///< By key.
    ArgumentList m_arguments;
    std::array<std::string, traceevent::ParseRules::KeepAll> m_texts; ///< Room for each use of an argument.
};

} // namespace oplens::perfetto
