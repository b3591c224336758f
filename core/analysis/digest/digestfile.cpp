#include "core/analysis/digest/digestfile.h"

#include "core/analysis/digest/digestheader.h"
#include "core/analysis/digest/versionone.h"
#include "core/base/decimal.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/config/settings.h"

#include <QCryptographicHash>
#include <QJsonArray>
#include <QJsonDocument>

namespace oplens::digest {
namespace {

// The first line is "OPLENS-DIGEST <version> <bytes of the header> <checksum of the header>".
constexpr std::string_view digestMark = "OPLENS-DIGEST ";
constexpr std::array blockKeys{QLatin1String("tables_block"), QLatin1String("texts_block")};

/// It is checked before anything is unpacked, since a damaged length would ask for gigabytes.
QByteArray checksumOf(QByteArrayView bytes)
{
    return QCryptographicHash::hash(bytes, QCryptographicHash::Md5).toHex().left(8);
}

tl::unexpected<Error> damagedAt(const QString& path, std::int64_t offset)
{
    return fail(ErrorCode::BadInput,
                Tr::tr("%1: the digest is damaged or cut off after byte %2. Make it again from the trace.")
                    .arg(path, QString::number(offset)));
}

/// All of the bytes, or as many as there are.
Result<QByteArray> bytesAt(const StoredBytes& file, std::int64_t offset, std::int64_t size)
{
    constexpr std::int64_t piece = 1 << 20;
    OPLENS_LET(source, file.open());
    OPLENS_TRY(source->skip(offset));
    std::string bytes;
    for (bool hasMore = true; hasMore && std::ssize(bytes) < size;)
        hasMore = source->appendTo(bytes, std::min(piece, size - std::ssize(bytes))).value_or(false);
    return QByteArray::fromStdString(bytes);
}

tl::unexpected<Error> notKept(const QString& what)
{
    return fail(ErrorCode::MissingData, Tr::tr("This is a digest, which holds totals but no individual events, so %1 "
                                               "is not available. Open the trace that it was made from.")
                                            .arg(what));
}

} // namespace

void DigestBuilder::add(const QString& analyser, const QString& grouping, const QString& name,
                        const Result<PackedTable>& table)
{
    QJsonObject place{{"grouping", grouping}, {"name", name}};
    if (table) {
        const std::size_t start = m_tables.bytes.size();
        table->appendTo(m_tables, m_texts);
        place["start"] = static_cast<qint64>(start);
        place["end"] = static_cast<qint64>(m_tables.bytes.size());
    } else {
        place["missing"] = table.error().message;
    }
    m_places[analyser] = m_places[analyser].toArray() + place;
}

QByteArray DigestBuilder::finish(QJsonObject header, int threads) const
{
    constexpr int tablesLevel = 3; // More effort gains next to nothing on figures, but a quarter on names.
    constexpr int textsLevel = 7;
    std::array<std::string, 2> blocks;
    const auto compress = [&](std::size_t index) {
        blocks[index] = index == 0 ? m_tables.compressed(tablesLevel) : packTexts(m_texts).compressed(textsLevel);
    };
    parallelFor(blocks.size(), compress, threads);
    QByteArray content;
    for (std::size_t index = 0; index < blocks.size(); ++index) {
        const QByteArrayView block(blocks[index]);
        header[blockKeys[index]] =
            QJsonObject{{"offset", content.size()}, {"size", block.size()}, {"checksum", QString(checksumOf(block))}};
        content.append(block);
    }
    header["tables"] = m_places;
    const QByteArray packed = qCompress(QJsonDocument(header).toJson(QJsonDocument::Compact), 9);
    return QByteArrayView(digestMark).toByteArray() + QByteArray::number(digestVersion) + ' '
         + QByteArray::number(packed.size()) + ' ' + checksumOf(packed) + '\n' + packed + content;
}

DigestFile::DigestFile(StoredBytes file, std::int64_t version, QJsonObject header, std::int64_t tablesOffset)
    : m_file(std::move(file))
    , m_version(version)
    , m_header(std::move(header))
    , m_tablesOffset(tablesOffset)
{
}

Result<std::shared_ptr<const DigestFile>> DigestFile::open(const QString& path)
{
    constexpr std::size_t longestLine = 64;
    StoredBytes file(path);
    const std::string head = readHead(path, longestLine).value_or("");
    if (!head.starts_with(digestMark))
        return fail(ErrorCode::MissingData, {});
    const std::string_view line = beforeFirst(head, '\n');
    const auto words = split(line, ' ');
    const auto version = parseInteger(words[1]);
    if (version > digestVersion)
        return fail(
            ErrorCode::BadInput,
            Tr::tr("%1: this digest has version %2, and this Oplens reads up to version %3. Use a later Oplens.")
                .arg(path, QString::number(*version), QString::number(digestVersion)));
    const auto size = words.size() == 4 && version >= 1 ? parseInteger(words[2]) : std::nullopt;
    if (!size)
        return damagedAt(path, 0);
    const std::int64_t offset = std::ssize(line) + 1;
    OPLENS_LET(packed, bytesAt(file, offset, *size));
    const bool isIntact = packed.size() == size && checksumOf(packed) == QByteArrayView(words[3]);
    const QJsonObject header = isIntact ? QJsonDocument::fromJson(qUncompress(packed)).object() : QJsonObject();
    if (header.isEmpty())
        return damagedAt(path, offset);
    return std::shared_ptr<const DigestFile>(new DigestFile(std::move(file), *version, header, offset + *size));
}

Status DigestFile::verify() const
{
    for (const QLatin1String key : blockKeys)
        OPLENS_TRY(blockAt(m_header[key]));
    return {};
}

Status DigestFile::check(const QString& analyser) const
{
    const QJsonArray places = m_header["tables"][analyser].toArray();
    if (places.isEmpty())
        return notKept(analyser);
    const QJsonValue missing = places[0][u"missing"];
    return missing.isString() ? fail(ErrorCode::MissingData, missing.toString()) : Status();
}

Result<Table> DigestFile::table(const QString& analyser, const QString& grouping, const QString& name) const
{
    if (m_version == 1 && analyser == "step_trace" && name == "steps")
        return storedTable(analyser, grouping, name).map([this](const Table& stored) {
            return upgradedSteps(stored, setting("step_pattern"), rankInHeader(m_header).framework);
        });
    if (m_version == 1 && analyser == "device_time") {
        OPLENS_LET(stored, storedTable(analyser, grouping, {}));
        if (grouping == "device" && name == "steps")
            stored.setNote(Tr::tr("This digest has the device's time only from its first to its last work."));
        return std::move(stored);
    }
    return storedTable(analyser, grouping, name);
}

Result<Table> DigestFile::storedTable(const QString& analyser, const QString& grouping, const QString& name) const
{
    for (const auto& entry : m_header["tables"][analyser].toArray()) {
        const QJsonObject place = entry.toObject();
        if (place["grouping"] == grouping && place["name"] == name)
            return tableAt(place);
    }
    return notKept(QStringList({analyser, grouping, name}).join(' ').simplified());
}

Result<QByteArray> DigestFile::blockAt(const QJsonValue& place) const
{
    if (m_file.hasChanged())
        return fail(ErrorCode::BadInput,
                    Tr::tr("%1 was changed or removed after it was opened. Reload it.").arg(m_file.name()));
    const std::int64_t offset = m_tablesOffset + std::max(place["offset"].toInt(), 0);
    auto block = bytesAt(m_file, offset, place["size"].toInt());
    if (!block || checksumOf(*block) != place["checksum"].toString().toLatin1())
        return damagedAt(m_file.name(), std::min(offset, m_file.size()));
    return block;
}

Result<Table> DigestFile::tableAt(const QJsonObject& place) const
{
    if (place.contains("missing"))
        return fail(ErrorCode::MissingData, place["missing"].toString());
    const auto viewOf = [](const QByteArray& bytes) { return std::string_view(bytes.data(), bytes.size()); };
    std::optional<Table> table;
    if (m_version < 3) { // Each table was a block by itself.
        OPLENS_LET(block, blockAt(place));
        table = unpackEarlierTable(viewOf(qUncompress(block)));
    } else {
        const auto unpacked = [&](QLatin1String key) {
            return blockAt(m_header[key]).map([&](const QByteArray& block) { return uncompressed(viewOf(block)); });
        };
        OPLENS_LET(tables, unpacked(blockKeys[0]));
        Result<std::string> texts;
        const std::string_view upToEnd = std::string_view(tables).substr(0, place["end"].toInteger());
        table = unpackTable(upToEnd.substr(std::min<std::size_t>(place["start"].toInteger(), upToEnd.size())), [&] {
            texts = unpacked(blockKeys[1]);
            return texts ? std::string_view(*texts) : std::string_view();
        });
        OPLENS_TRY(texts);
    }
    if (!table)
        return damagedAt(m_file.name(), std::min(m_tablesOffset, m_file.size()));
    return std::move(*table);
}

Warnings DigestFile::warningsOf(const QString& analyser) const
{
    return warningsFromJson(m_header["analyser_warnings"][analyser].toArray());
}

QString DigestFile::setting(const QString& key) const
{
    return m_header["settings"][key].toString(Settings().text(key));
}

bool DigestFile::hasStoredTotals() const
{
    return m_header["stored_totals"].toBool();
}

} // namespace oplens::digest
