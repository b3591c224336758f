#include "core/analysis/cluster/collectivefacts.h"

#include "core/analysis/cluster/collectives.h"
#include "core/analysis/operators/datatypes.h"
#include "core/base/arithmetic.h"
#include "core/base/decimal.h"
#include "core/model/deferred.h"
#include "core/model/hierarchy.h"
#include "core/model/launches.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace oplens::cluster {
namespace {

std::optional<std::int64_t> bytesOfElements(std::optional<std::int64_t> elements, QString dataType)
{
    static const QHash<QString, QString> spellings{
        {"Byte", "uint8"}, {"FP32", "float32"}, {"FP64", "float64"}, {"BFP16", "bfloat16"}};
    dataType = dataType.section(':', -1);
    const std::int64_t bits = dataTypeOf(spellings.value(dataType, dataType).toStdString()).bits;
    const auto all = checkedProduct(elements, bits);
    return all && elements >= 0 && bits != 0 ? std::optional(*all / 8) : std::nullopt;
}

/// Of the tensors that PyTorch lists for a backend's annotation, with `record_shapes`.
std::optional<std::int64_t> bytesOfInputs(const Trace& trace, SignatureId id)
{
    const auto listIn = [&trace](StringId text) {
        return QJsonDocument::fromJson(QByteArrayView(trace.text(text)).toByteArray()).array();
    };
    const QJsonArray shapes = listIn(trace.catalogue().signatures[id].shapes);
    const QJsonArray types = listIn(trace.catalogue().signatures[id].dataTypes);
    std::int64_t sum = 0;
    for (qsizetype input = 0; input < shapes.size(); ++input) {
        std::optional<std::int64_t> elements = 1;
        for (const auto& size : shapes[input].toArray())
            elements = size.isDouble() ? checkedProduct(elements, size.toInteger()) : std::nullopt;
        const auto bytes = bytesOfElements(elements, types.at(input).toString());
        if (!bytes || __builtin_add_overflow(sum, *bytes, &sum))
            return std::nullopt;
    }
    return shapes.isEmpty() ? std::nullopt : std::optional(sum);
}

/// Returns whether the arguments name a process group.
bool takeArguments(const std::vector<Argument>& arguments, CollectiveFacts& facts)
{
    const auto text = [&arguments](const char* name) {
        const auto found = std::ranges::find(arguments, QLatin1String(name), &Argument::name);
        return found == arguments.end() ? QString() : found->value;
    };
    const auto number = [&text](const char* name) { return parseInteger(text(name).toStdString()); };

    if (const CollectiveKind kind = collectiveKindOf(text("Collective name")); kind != CollectiveKind::Unknown)
        facts.kind = kind;
    if (const auto bytes = bytesOfElements(number("In msg nelems"), text("dtype")))
        facts.bytes = bytes;
    else if (!facts.bytes && facts.kind != CollectiveKind::ReduceScatter) // There, HCCL counts the output.
        facts.bytes = bytesOfElements(number("count"), text("data_type"));
    if (const auto size = number("Group size"); size > 0)
        facts.groupSize = size;
    for (const char* name : {"Comms Id", "Seq"}) {
        if (facts.identity.empty())
            facts.identity = text(name).toStdString();
    }
    const QString name = text("Process Group Name").isEmpty() ? text("Process Group ID") : text("Process Group Name");
    const QString group = (name + ' ' + text("Process Group Ranks")).trimmed();
    if (!group.isEmpty())
        facts.group = group.toStdString();
    return !group.isEmpty();
}

class FactFinder {
public:
    explicit FactFinder(const Trace& trace)
        : m_trace(trace)
    {
    }

    Result<std::vector<CollectiveFacts>> find(Task& task)
    {
        std::vector<char> isWanted;
        for (const Label& label : m_trace.catalogue().labels)
            isWanted.push_back(isCollective(m_trace, label) ? 1 : 0);
        std::vector<Source> own;
        m_trace.forEachSlice([&](SliceId slice) {
            if (isWanted[m_trace.labelId(slice)] != 0) {
                own.emplace_back(slice, m_facts.size());
                m_facts.push_back(factsInNames(slice));
            }
        });
        OPLENS_LET(withoutGroup, readArguments(own, task));

        // Older versions describe the collective only on the host.
        std::vector<Source> hosts;
        for (const std::size_t place : withoutGroup) {
            if (const SliceId host = around(m_facts[place].slice, {"record_param_comms"}); host != noSlice)
                hosts.emplace_back(host, place);
        }
        std::ranges::sort(hosts);
        OPLENS_TRY(readArguments(hosts, task));
        std::ranges::stable_sort(m_facts, {}, [this](const auto& facts) { return m_trace.start(facts.slice); });
        return std::move(m_facts);
    }

private:
    using Source = std::pair<SliceId, std::size_t>; ///< A slice, and the place of the facts that it adds to.

    CollectiveKind kindInName(SliceId slice)
    {
        const auto [known, isNew] = m_kinds.try_emplace(m_trace.labelId(slice));
        return isNew ? known->second = collectiveKindOf(m_trace, m_trace.label(slice)) : known->second;
    }

    /// The innermost host slice around the launch of `work` whose name has one of these beginnings.
    SliceId around(SliceId work, std::initializer_list<std::string_view> beginnings) const
    {
        if (!isDeviceWork(m_trace.label(work).kind))
            return noSlice;
        SliceId slice = m_trace.derived<Launches>().of(work).launch;
        const auto begins = [&](std::string_view text) { return m_trace.name(slice).starts_with(text); };
        while (slice != noSlice && std::ranges::none_of(beginnings, begins))
            slice = m_trace.derived<Hierarchy>().parent(slice);
        return slice;
    }

    CollectiveFacts factsInNames(SliceId slice)
    {
        CollectiveFacts facts{slice, kindInName(slice)};
        const bool isOfGloo = !isDeviceWork(m_trace.label(slice).kind);
        if (const SliceId annotation = isOfGloo ? slice : around(slice, {"nccl:", "rccl:"}); annotation != noSlice) {
            if (kindInName(annotation) != CollectiveKind::Unknown)
                facts.kind = kindInName(annotation);
            else if (facts.kind == CollectiveKind::SendRecv) // A batch of messages.
                facts.kind = CollectiveKind::Send;
            const auto [size, isNew] = m_sizes.try_emplace(m_trace.signature(annotation));
            facts.bytes = isNew ? size->second = bytesOfInputs(m_trace, size->first) : size->second;
        }
        if (isOfGloo)
            facts.group = "gloo";

        // HCCL writes the end of its group's hash, and a count, into the name.
        static const QRegularExpression hccl(R"(hcom_[A-Za-z]+_+(\d+)_(\d+(?:_\d+)*)$)");
        if (m_trace.name(slice).find("hcom_") != std::string_view::npos) {
            const auto match = hccl.match(toQString(m_trace.name(slice)));
            facts.group = match.captured(1).toStdString();
            facts.identity = match.captured(2).toStdString();
        }
        return facts;
    }

    /// Returns the places of those whose arguments name no group.
    Result<std::vector<std::size_t>> readArguments(const std::vector<Source>& sources, Task& task)
    {
        constexpr std::size_t batchSize = 20'000; // Their arguments take about 50 MB.
        std::vector<std::size_t> withoutGroup;
        for (std::size_t first = 0; first < sources.size(); first += batchSize) {
            std::vector<SliceId> slices;
            for (std::size_t index = first; index < std::min(sources.size(), first + batchSize); ++index)
                slices.push_back(sources[index].first);
            OPLENS_LET(arguments, m_trace.arguments(slices, task));
            for (std::size_t index = 0; index < slices.size(); ++index) {
                const std::size_t place = sources[first + index].second;
                if (!takeArguments(arguments[index], m_facts[place]))
                    withoutGroup.push_back(place);
            }
        }
        return withoutGroup;
    }

    const Trace& m_trace;
    std::vector<CollectiveFacts> m_facts;
    std::map<LabelId, CollectiveKind> m_kinds;
    std::map<SignatureId, std::optional<std::int64_t>> m_sizes;
};

struct KeptFacts {
    explicit KeptFacts(const Trace& trace)
        : facts([&trace](Task& task) { return FactFinder(trace).find(task); })
    {
    }
    Deferred<std::vector<CollectiveFacts>> facts;
};

} // namespace

Result<const std::vector<CollectiveFacts>*> collectiveFactsOf(const Trace& trace, Task& task)
{
    return trace.derived<KeptFacts>().facts.get(task);
}

} // namespace oplens::cluster
