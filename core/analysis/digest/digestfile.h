#pragma once

#include "core/analysis/digest/tablecodec.h"
#include "core/base/bytesource.h"
#include "core/model/digest.h"

#include <QJsonObject>
#include <QMap>

namespace oplens::digest {

constexpr QLatin1String digestSuffix(".oplens-digest");
constexpr int digestVersion = 3;

/// Lays out a digest: a line with its version, a header, a block with the tables, and one with their texts.
class DigestBuilder {
public:
    /// Keeps the table, or the reason why the rank does not have it.
    void add(const QString& analyser, const QString& grouping, const QString& name, const Result<PackedTable>& table);
    QByteArray finish(QJsonObject header, int threads) const;

private:
    QJsonObject m_places;
    PackedBytes m_tables;
    StringPool m_texts;
};

/// A digest on disk. Only its header is kept in memory, and a table is read when it is asked for.
class DigestFile final : public Digest {
public:
    /// Fails with MissingData if the file is no digest.
    static Result<std::shared_ptr<const DigestFile>> open(const QString& path);

    std::int64_t version() const { return m_version; }
    const QJsonObject& header() const { return m_header; }
    /// Reads all blocks of a digest of this version, and so checks their checksums.
    Status verify() const;

    Status check(const QString& analyser) const override;
    Result<Table> table(const QString& analyser, const QString& grouping, const QString& name) const override;
    Warnings warningsOf(const QString& analyser) const override;
    QString setting(const QString& key) const override;
    bool hasStoredTotals() const override;

private:
    DigestFile(StoredBytes file, std::int64_t version, QJsonObject header, std::int64_t tablesOffset);
    Result<Table> storedTable(const QString& analyser, const QString& grouping, const QString& name) const;
    Result<QByteArray> blockAt(const QJsonValue& place) const;
    Result<Table> tableAt(const QJsonObject& place) const;

    StoredBytes m_file;
    std::int64_t m_version;
    QJsonObject m_header;
    std::int64_t m_tablesOffset;
};

} // namespace oplens::digest
