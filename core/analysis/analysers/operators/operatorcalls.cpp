#include "core/analysis/analysers/operators/operatorcalls.h"

#include "core/analysis/operators/operands.h"
#include "core/base/text.h"
#include "core/model/reports.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <cmath>

namespace oplens {

OperatorCalls::OperatorCalls(const Context& context, const Query& query, const SliceScope& scope)
    : m_context(context)
    , m_query(query)
    , m_scope(scope)
    , m_hierarchy(context.trace().derived<Hierarchy>())
    , m_book(VariantBook::of(context))
    , m_wantsAll(context.scope.search.text.isEmpty() && query.within.empty())
    , m_wantsUnattributed(scope.holdsName(unattributedName) && query.isWithin(u"type", {})
                          && query.isWithin(u"shape", {}) && query.isWithin(u"class", {})
                          && query.isWithin(u"provider", {}) && query.isWithin(u"side", {}))
    , m_needsPlaces(Places::aspects.contains(query.groupBy))
    , m_variants(m_book->size())
    , m_isWanted(m_book->size())
{
    for (std::size_t segment = 0; segment < context.trace().segments().size(); ++segment) {
        for (const SegmentRow row : context.trace().segments()[segment]->unfinished)
            m_unfinished.insert(sliceId(segment, row));
    }
    for (const QString& aspect : Places::aspects) {
        if (std::ranges::count(query.within, aspect, &Filter::column) > 0)
            m_placeFilters.push_back({aspect, Places(context.trace(), aspect)});
    }
    m_needsPlaces |= !m_placeFilters.empty();
    if (const auto& sums = context.rank.attachments[reports::kernelSums];
        sums && sums->sites.at(Site::AiCpu).operators) {
        for (const OperatorRecord& record : *sums->sites.at(Site::AiCpu).operators)
            m_aiCpuKernels.insert(sums->strings[record.name]);
    }
}

Side OperatorCalls::sideOfSlice(SliceId slice) const
{
    if (!isDeviceWork(m_context.trace().label(slice).kind))
        return Side::Host;
    if (m_context.rank.device == DeviceType::Gpu)
        return Side::Gpu;
    if (m_context.rank.device == DeviceType::Tpu)
        return Side::Tpu;
    return m_aiCpuKernels.contains(m_context.trace().name(slice)) ? Side::AiCpu : Side::AiCore;
}

Site OperatorCalls::siteOf(const OperatorRecord& record) const
{
    for (const auto& [site, tables] : m_context.rank.aggregates.sites) {
        const auto& all = tables.operators;
        if (all && !std::less()(&record, all->data()) && std::less()(&record, all->data() + all->size()))
            return site;
    }
    return Site::Host;
}

OperatorVariant OperatorCalls::describe(const OpCall& call, StringPool& texts) const
{
    const OpFacts facts = m_context.parsers.describe(call, m_context.rank.device);
    const auto kept = [&texts](std::string_view text) { return texts[texts.intern(text)]; };
    QJsonArray members;
    for (const std::string& member : facts.members)
        members << toQString(member);
    OperatorVariant variant{.name = facts.name == call.name ? call.name : kept(facts.name),
                            .type = kept(facts.type),
                            .familiarName = facts.isKnownByType ? kept(facts.type) : std::string_view(),
                            .opClass = facts.opClass,
                            .shape = kept(facts.shapes),
                            .dataTypes = kept(facts.dataTypes),
                            .precision = facts.precision,
                            .provider = kept(facts.provider),
                            .flops = facts.flops,
                            .bytes = facts.bytes,
                            .deviceMemoryBytes = facts.deviceMemoryBytes,
                            .bfloat16Flops = facts.bfloat16Flops,
                            .isCountedElsewhere = facts.isCountedElsewhere};
    if (!members.isEmpty())
        variant.members = kept(QJsonDocument(members).toJson(QJsonDocument::Compact).toStdString());
    takePlace(facts, variant, texts);
    return variant;
}

VariantBook::Describe OperatorCalls::describer() const
{
    return [this](SliceId example, const OpCall& call, StringPool& texts) {
        OperatorVariant variant = describe(call, texts);
        variant.side = sideOfSlice(example);
        return variant;
    };
}

void OperatorCalls::expectAllCalls() const
{
    if (!m_context.rank.aggregates.listsOperators())
        m_book->describeAll(describer(), m_context.task);
}

void OperatorCalls::takePlace(const OpFacts& facts, OperatorVariant& variant, StringPool& texts)
{
    variant.module = texts[texts.intern(facts.module)];
    variant.phase = phaseOf(facts.phase);
}

const OperatorVariant& OperatorCalls::lookUp(SliceId slice)
{
    const std::uint32_t index = m_book->indexOf(slice);
    const OperatorRecord* record = recordOf(m_context.trace().name(slice));
    if (record)
        m_recordedVariants.emplace_back(variantOf(*record)).index = index;
    const OperatorVariant& variant = record ? m_recordedVariants.back() : m_book->variant(index, describer());
    m_variants[index] = &variant;
    m_isWanted[index] = m_wantsAll || passes(variant);
    return variant;
}

OperatorVariant OperatorCalls::variantOf(const OperatorRecord& record)
{
    const Aggregates& stored = m_context.rank.aggregates;
    const Notation& notation = m_context.parsers.notation();
    const OpCall call{.name = stored.strings[record.name],
                      .shapes = stored.strings[record.tensors],
                      .type = stored.strings[record.type]};
    OperatorVariant variant;
    if (m_context.parsers.hasCustomParsers()) { // A rule may single out one node by its name.
        variant = describe(call, m_texts);
    } else {
        const auto [kind, isNew] = m_recordKinds.try_emplace({record.tensors, record.type, notation.typeOf(call.name)});
        if (isNew)
            kind->second = describe(call, m_texts);
        variant = kind->second;
        if (m_needsPlaces) {
            OpFacts ofName;
            notation.read({call.name}, ofName);
            takePlace(ofName, variant, m_texts);
        }
    }
    variant.name = call.name;
    variant.storedName = record.name;
    variant.side = sideOf(siteOf(record));
    if (const auto counted = stored.flops.find(record.name); counted != stored.flops.end())
        variant.flops =
            std::llround((counted->second.cubeMflops.value_or(0) + counted->second.vectorMflops.value_or(0)) * 1e6);
    return variant;
}

OperatorVariant OperatorCalls::variantOf(const TypeRecord& record, Site site)
{
    const std::string_view type = m_context.rank.aggregates.strings[record.type];
    OperatorVariant variant = describe({.name = type, .type = type}, m_texts);
    variant.side = sideOf(site);
    return variant;
}

bool OperatorCalls::passes(const OperatorVariant& variant) const
{
    const bool isSought = !variant.familiarName.empty() && m_query.isWithin(u"name", variant.name)
                       && toQString(variant.familiarName).contains(m_context.scope.search.expression());
    return (isSought || m_scope.holdsName(variant.name))
        && (m_query.within.empty()
            || (m_query.isWithin(u"type", variant.type) && m_query.isWithin(u"shape", variant.shape)
                && m_query.isWithin(u"class", className(variant.opClass))
                && m_query.isWithin(u"provider", variant.provider)
                && m_query.isWithin(u"side", sideName(variant.side))));
}

bool OperatorCalls::isInWantedPlace(const OperatorVariant* variant, SliceId slice)
{
    return std::ranges::all_of(m_placeFilters, [&](PlaceFilter& filter) {
        const PathTree::Node node = filter.places.of(variant, slice).node;
        const auto [known, isNew] = filter.passes.try_emplace(node);
        if (isNew)
            known->second = m_query.isWithin(filter.aspect, filter.places.label(node));
        return known->second;
    });
}

SliceId OperatorCalls::callOf(SliceId slice) const
{
    return m_toCall.from(slice, [this](SliceId at) {
        const bool repeats = m_hierarchy.repeatsParent(at);
        return repeats && isOperator(m_context.trace().label(m_hierarchy.parent(at)).kind) ? m_hierarchy.parent(at)
                                                                                           : at;
    });
}

SliceId OperatorCalls::callerOf(SliceId slice) const
{
    return m_toOperator.from(m_hierarchy.parent(slice), [this](SliceId at) {
        return isOperator(m_context.trace().label(at).kind) ? at : m_hierarchy.parent(at);
    });
}

SliceId OperatorCalls::outermostWithFigures(SliceId slice)
{
    const auto nearest = [this](SliceId start) {
        return m_toFigures.from(start, [this](SliceId at) {
            const OperatorVariant& variant = variantOf(at);
            return (variant.flops || variant.bytes) && !variant.isCountedElsewhere ? at : callerOf(at);
        });
    };
    return m_toOutermost.from(nearest(slice), [&](SliceId at) {
        const SliceId outer = nearest(callerOf(at));
        return outer == noSlice ? at : outer;
    });
}

OperatorCalls::Timing OperatorCalls::timingOf(SliceId slice) const
{
    const Trace& trace = m_context.trace();
    if (!m_unfinished.empty() && m_unfinished.contains(slice) && trace.profilerEnd())
        return {std::clamp<Nanos>(*trace.profilerEnd() - trace.start(slice), 0, trace.duration(slice)), 0};
    return {trace.duration(slice), m_hierarchy.self(slice)};
}

bool OperatorCalls::lacksPlaces(const Places& places, const QString& aspect) const
{
    if (places.tree().size() > 1)
        return false;
    if (aspect != "module") // Only that one can also be in an operator's name.
        return true;
    if (m_context.rank.aggregates.listsOperators())
        return false;
    expectAllCalls();
    const VariantBook::Describe describe = describer();
    for (std::uint32_t index = 1; index < m_book->size(); ++index) {
        if (!m_book->variant(index, describe).module.empty())
            return false;
    }
    return true;
}

const OperatorRecord* OperatorCalls::recordOf(std::string_view name)
{
    const Aggregates& aggregates = m_context.rank.aggregates;
    if (m_areRecordsIndexed && m_records.empty())
        return nullptr;
    for (const auto nameOf : {&OperatorRecord::name, &OperatorRecord::shortName}) {
        for (const auto& [site, tables] : aggregates.sites) {
            if (m_areRecordsIndexed || !tables.operators)
                continue;
            for (const OperatorRecord& record : *tables.operators)
                m_records.try_emplace(aggregates.strings[record.*nameOf], &record);
        }
    }
    m_areRecordsIndexed = true;
    auto record = m_records.find(name);
    if (record == m_records.end()) { // The table of AI CPU operators has no scopes, while msprof's events do.
        record = m_records.find(afterLast(name, '/'));
        if (record != m_records.end() && record->second->name != record->second->shortName)
            return nullptr;
    }
    return record == m_records.end() ? nullptr : record->second;
}

} // namespace oplens
