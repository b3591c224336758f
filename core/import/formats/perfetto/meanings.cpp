#include "core/import/formats/perfetto/meanings.h"

#include "core/base/escaping.h"

namespace oplens::perfetto {

using traceevent::ParseRules;

// Flattened, so that a value is not passed around in memory.
[[gnu::flatten]] void Meanings::takeAnnotations(std::span<const Annotation> annotations, NamedEvent& event)
{
    for (const Annotation& annotation : annotations) {
        const ArgumentRule* rule = annotation.rule ? annotation.rule : event.tables.ruleOf(annotation.nameId);
        if (!rule || (rule->use == ParseRules::Values && !rule->subject.empty() && rule->subject != event.name))
            continue;
        const ProtoField value = valueOfAnnotation(annotation.message);
        const bool isInteger = value.number == AnnotationField::Unsigned || value.number == AnnotationField::Signed;
        if (rule->use == ParseRules::Correlation && isInteger)
            event.correlation = value.integer;
        else if (rule->use == ParseRules::KeepAll || isRecordedText(value))
            takeArgument(*rule, value.bytes, event);
        else
            takeArgument(*rule, textOfAnnotation(annotation.message, event.tables, m_texts[rule->use]), event);
    }
}

void Meanings::takeArgument(const ArgumentRule& rule, std::string_view text, NamedEvent& event)
{
    if (rule.use == ParseRules::KeepAll) {
        event.needsAllArguments = true;
    } else if (rule.use == ParseRules::Correlation) {
        event.correlation = parseInteger(text);
    } else if (rule.use == ParseRules::Finished) {
        event.isUnfinished = text == "false";
    } else if (rule.use != ParseRules::Mark) {
        const bool isOutranked = rule.use == ParseRules::Values && rule.subject.empty() && !event.signature[2].empty();
        if (!isOutranked && !text.empty() && (rule.subject.empty() || rule.subject == event.name))
            event.signature[rule.use] = text;
    }
}

Meanings::Resolved& Meanings::resolvedOf(const traceevent::KeyParts& key)
{
    const StringId id = m_recentKeys.idOf(key);
    if (id >= m_resolved.size()) [[unlikely]]
        m_resolved.resize(m_keys.size());
    return m_resolved[id];
}

LabelId Meanings::labelOf(const NamedEvent& event)
{
    LabelId& label = resolvedOf({event.category, event.name, {}}).label;
    if (label == unresolved) [[unlikely]]
        label = newLabel(event);
    return label;
}

LabelId Meanings::newLabel(const NamedEvent& event)
{
    const std::string name = validUtf8(event.name);
    const std::string category = validUtf8(event.category);
    std::optional<SliceMeaning> meaning;
    for (auto dialect = m_dialects.begin(); !meaning && dialect != m_dialects.end(); ++dialect)
        meaning = (*dialect)->meaningOf({name, category, false, event.correlation.has_value()}, m_file.rank);
    return m_builder.label(name, category, meaning.value_or(SliceMeaning()));
}

SignatureId Meanings::signatureOf(const NamedEvent& event)
{
    const auto [shapes, dataTypes, values] = event.signature;
    if (shapes.empty() && values.empty())
        return 0;
    SignatureId& signature = resolvedOf(event.signature).signature;
    if (signature == unresolved) [[unlikely]] {
        const auto idOf = [this](std::string_view text) {
            return m_builder.catalogue().strings.intern(validUtf8(text));
        };
        signature = m_builder.signature({idOf(shapes), idOf(dataTypes), idOf(values)});
    }
    return signature;
}

/// Returns whether a dialect has taken the event. Only a slice has a `correlation`.
bool Meanings::offerArguments(const NamedEvent& event, TraceBuilder::Slice& slice,
                              std::optional<std::uint64_t>* correlation)
{
    traceevent::ArguedEvent argued{event.name, event.category, m_arguments.read(event.packet, event.tables), slice};
    if (std::ranges::any_of(m_dialects, [&](const auto& dialect) { return dialect->takeEvent(argued, m_file); }))
        return true;
    // Events without a category are plain slices. What dialects make of those needs the durations of JSON.
    if (correlation && !event.category.empty()
        && std::ranges::any_of(m_dialects, [&](const auto& dialect) { return dialect->readSlice(argued, m_file); })
        && argued.correlation)
        *correlation = argued.correlation;
    return false;
}

SliceId Meanings::addSlice(NamedEvent& event, TraceBuilder::Slice& slice)
{
    slice.signature = signatureOf(event);
    if (event.needsAllArguments && offerArguments(event, slice, &event.correlation))
        return noSlice;
    const SliceId id = m_builder.addSlice(slice);
    if (const SliceKind kind = m_builder.catalogue().labels[slice.label].kind;
        kind != SliceKind::ApiCall && !isDeviceWork(kind))
        event.correlation.reset();
    if (event.correlation)
        m_builder.openEnd().correlations.push_back({*event.correlation, rowOf(id)});
    if (event.isUnfinished)
        m_builder.openEnd().unfinished.push_back(rowOf(id));
    return id;
}

void Meanings::addInstant(const NamedEvent& event, TraceBuilder::Slice place)
{
    if (!event.needsAllArguments || !offerArguments(event, place, nullptr))
        m_builder.openEnd().instants.push_back({place.start, place.offset, place.label, place.track});
}

void Meanings::finish()
{
    for (const auto& dialect : m_dialects)
        dialect->finishFile(m_file);
}

} // namespace oplens::perfetto
