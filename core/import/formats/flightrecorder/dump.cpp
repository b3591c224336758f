#include "core/import/formats/flightrecorder/dump.h"

#include "core/base/decimal.h"
#include "core/base/text.h"
#include "core/import/formats/flightrecorder/entries.h"
#include "core/import/formats/limits.h"
#include "core/import/formats/wholefile.h"
#include "core/import/json/jsonreader.h"
#include "core/model/tracebuilder.h"

#include <QRegularExpression>

namespace oplens::flightrecorder {
namespace {

/// Makes of JSON what the pickle reader makes of the same dump, so that only one reader knows its keys.
class JsonAsPickle {
public:
    explicit JsonAsPickle(Entries& entries)
        : m_entries(entries)
    {
        for (const std::string_view key : Entries::keys())
            m_document.addText(key);
    }

    Result<pickle::Document> read(const QString& path, const LoadOptions& options, Task& task)
    {
        constexpr std::int64_t parsedGrowth = 12;
        Warnings ofUnpacking; // What was not unpacked to its end is no valid JSON either.
        OPLENS_LET(text, readWholeFile(path, options, ofUnpacking, task));
        OPLENS_TRY(checkMemory(path, std::ssize(text) * parsedGrowth, 1, options.memoryBudget));
        task.advance(StoredBytes(path).size());
        simdjson::dom::parser parser;
        simdjson::dom::element root;
        if (parser.parse(text).get(root) != simdjson::SUCCESS) {
            const JsonReader locating(path, text);
            OPLENS_TRY(locating.status());
            throw std::bad_alloc(); // Nothing else fails only once.
        }
        m_document.root = valueOf(root);
        return std::move(m_document);
    }

private:
    pickle::Value valueOf(simdjson::dom::element element)
    {
        using enum simdjson::dom::element_type;
        const std::size_t first = m_items.size();
        switch (element.type()) {
        case ARRAY:
            for (const simdjson::dom::element item : simdjson::dom::array(element))
                m_items.push(valueOf(item));
            return containerFrom(first, pickle::Kind::List);
        case OBJECT:
            for (const auto [key, value] : simdjson::dom::object(element)) {
                m_items.push(m_document.addText(key));
                m_items.push(valueOf(value));
            }
            return containerFrom(first, pickle::Kind::Dict);
        case STRING:
            return m_document.addText(std::string_view(element));
        case INT64:
            return m_document.addInteger(std::int64_t(element));
        case UINT64:
        case DOUBLE:
            return m_document.addReal(double(element));
        case BOOL:
            return {pickle::Kind::Boolean, bool(element) ? 1U : 0U};
        default:
            return {pickle::Kind::None, 0};
        }
    }

    pickle::Value containerFrom(std::size_t first, pickle::Kind kind)
    {
        const auto content = m_items.from(first);
        m_items.resize(first);
        m_fields.assign(kind == pickle::Kind::Dict ? content : std::span<pickle::Value>());
        const auto record = m_entries.take(m_fields, m_document);
        return record ? pickle::Value(pickle::Kind::Record, *record) : m_document.addContainer(kind, content);
    }

    Entries& m_entries;
    pickle::Document m_document;
    pickle::Values m_items;
    pickle::Fields m_fields;
};

Result<pickle::Document> documentOf(const QString& path, Entries& entries, const LoadOptions& options, Task& task)
{
    OPLENS_LET(head, readHead(path, 64));
    if (trimmed(head).starts_with('{'))
        return JsonAsPickle(entries).read(path, options, task);
    return pickle::read(StoredBytes(path),
                        {.keys = Entries::keys(),
                         .record = std::bind_front(&Entries::take, &entries),
                         .memoryBudget = options.memoryBudget,
                         .recordBytes = std::bind_front(&Entries::memoryBytes, &entries)},
                        task);
}

Status readMembers(FlightRecord& record, const pickle::Document& document, DumpReader& reader)
{
    std::map<std::string_view, FlightRecord::Ranks> byName;
    std::map<std::size_t, FlightRecord::Ranks> byText;
    const auto rows = document.members(document.find(document.root, "pg_config"));
    for (std::size_t i = 0; i + 1 < rows.size(); i += 2) {
        const pickle::Value text = document.find(rows[i + 1], "ranks");
        if (document.text(text).empty())
            continue;
        FlightRecord::Ranks& ranks = byText[text.id()];
        const bool isNew = !ranks;
        ranks = isNew ? reader.ranksIn(document.text(text)) : ranks;
        if (!ranks)
            return fail(ErrorCode::BadInput,
                        Tr::tr("the members of group \"%1\" are not a list of ranks below %2.")
                            .arg(toQString(document.text(rows[i])).left(80), formatCount(rankLimit)));
        if (ranks->empty())
            continue;
        record.highestRank = isNew ? std::max(record.highestRank, std::ranges::max(*ranks)) : record.highestRank;
        // Gloo's only row has no name.
        record.listsWorld = record.listsWorld || document.text(rows[i]).empty()
                         || document.text(document.find(rows[i + 1], "desc")) == "default_pg";
        byName[document.text(rows[i])] = ranks;
    }
    for (FlightRecord::Group& group : record.groups)
        group.members = byName[group.name];
    return {};
}

void readCounters(FlightRecord& record, const pickle::Document& document, const Entries& entries)
{
    const auto rows = document.members(document.find(document.root, "pg_status"));
    for (std::size_t i = 0; i + 1 < rows.size(); i += 2) {
        const auto known = entries.groupsById().find(parseInteger(document.text(rows[i])).value_or(-1));
        if (known == entries.groupsById().end())
            continue;
        const auto counter = [&](std::string_view key) {
            const pickle::Value value = document.find(rows[i + 1], key);
            const auto number =
                value.is(pickle::Kind::Text) ? parseInteger(document.text(value)) : document.integer(value);
            return number >= 0 ? number : std::nullopt;
        };
        FlightRecord::Group& group = record.groups[known->second];
        group.enqueued = counter("last_enqueued_collective");
        group.started = counter("last_started_collective");
        group.completed = counter("last_completed_collective");
    }
}

Status fill(FlightRecord& record, const pickle::Document& document, Entries& entries, DumpReader& reader)
{
    const auto member = [&document](std::string_view key) { return document.find(document.root, key); };
    const auto textOf = [&](std::string_view key) {
        return record.texts[record.texts.intern(document.text(member(key)).substr(0, 100))];
    };
    if (!member("version").exists() || !member("pg_config").is(pickle::Kind::Dict))
        return fail(ErrorCode::BadInput, Tr::tr("it lacks \"version\" or \"pg_config\"."));
    if (member("entries").exists() && !member("entries").is(pickle::Kind::List))
        return fail(ErrorCode::BadInput, Tr::tr("its \"entries\" are not a list."));
    record.version = textOf("version");
    record.hasJobGoneOn = member("job_went_on").isTrue();
    record.libraryVersion = textOf(member("nccl_version").exists() ? "nccl_version" : "comm_lib_version");
    OPLENS_TRY(entries.finish(document.items(member("entries"))));
    readCounters(record, document, entries);
    return readMembers(record, document, reader);
}

Rank rankOf(FlightRecord record)
{
    Rank rank;
    rank.format = "flight-recorder";
    rank.framework = Framework::PyTorch;
    rank.trace = TraceBuilder().finish();
    rank.details = {{Tr::noop("Flight Recorder format"), toQString(record.version)},
                    {Tr::noop("Communication library"), toQString(record.libraryVersion)}};
    rank.memoryBytes = record.memoryBytes();
    if (record.damage)
        rank.warnings.add(WarningKind::UnreadableFile, record.damage->message);
    rank.attachments[flightRecord] = std::make_shared<const FlightRecord>(std::move(record));
    return rank;
}

} // namespace

Result<Rank> DumpReader::read(const QString& path, const LoadOptions& options, Task& task)
{
    FlightRecord record;
    Entries entries(record);
    OPLENS_LET(document, documentOf(path, entries, options, task));
    if (const Status status = fill(record, document, entries, *this); !status)
        return fail(ErrorCode::BadInput,
                    Tr::tr("%1 is not a valid Flight Recorder dump: %2").arg(path, status.error().message));
    return rankOf(std::move(record));
}

Result<Rank> DumpReader::readOrNoteDamage(const QString& path, const LoadOptions& options, Task& task)
{
    auto rank = read(path, options, task);
    if (rank || rank.error().code != ErrorCode::BadInput)
        return rank;
    FlightRecord record;
    record.damage = rank.error();
    return rankOf(std::move(record));
}

FlightRecord::Ranks DumpReader::ranksIn(std::string_view text)
{
    const std::scoped_lock lock(m_mutex);
    if (const auto known = m_lists.find(text); known != m_lists.end())
        return known->second;
    if (!text.starts_with('[') || !text.ends_with(']') || std::ranges::count(text, ',') >= rankLimit)
        return nullptr;
    std::vector<int> ranks;
    if (const std::string_view inside = trimmed(text.substr(1, text.size() - 2)); !inside.empty()) {
        for (const std::string_view part : split(inside, ',')) {
            const std::int64_t rank = parseInteger(trimmed(part)).value_or(-1);
            if (rank < 0 || rank >= rankLimit)
                return nullptr;
            ranks.push_back(static_cast<int>(rank));
        }
    }
    return m_lists[std::string(text)] = std::make_shared<const std::vector<int>>(std::move(ranks));
}

Content contentOf(const QString& path)
{
    // A trace has "pg_config" too, so the first key must be a dump's. JSON has its keys sorted, and so entries early.
    static const QRegularExpression json(
        R"re(^\s*\{\s*"(comm_lib_version|nccl_comm_state|nccl_version|pg_config|pg_status)")re"
        R"re(|^\s*\{\s*"(entries|version)"(?!.*"traceEvents").*"(pg_config|collective_seq_id|profiling_name)")re",
        QRegularExpression::DotMatchesEverythingOption);
    constexpr std::size_t headBytes = 4096;
    const std::string head = readHead(path, headBytes).value_or("");
    if (!pickle::isPickle(head)) {
        if (trimmed(head).starts_with('{') && QString::fromLatin1(head.data(), std::ssize(head)).contains(json))
            return Content::Dump;
        return head.size() < 2 ? Content::Unknown : Content::Other;
    }
    // PyTorch's own writer begins with these two, and this spares a second look at thousands of files.
    if (const std::string_view start = std::string_view(head).substr(0, 64);
        mentionsAny(start, {"pg_config"}) && mentionsAny(start, {"version"}))
        return Content::Dump;
    const auto document = pickle::peek(path, 8 * headBytes);
    if (!document)
        return mentionsAny(head, {"pg_config"}) ? Content::Dump : Content::Unknown;
    const auto entries = document->items(document->find(document->root, "entries"));
    if (document->find(document->root, "pg_config") != pickle::Value()
        || (!entries.empty() && document->find(entries[0], "profiling_name").exists()))
        return Content::Dump;
    return document->cut && head.size() < headBytes ? Content::Unknown : Content::Other;
}

} // namespace oplens::flightrecorder
