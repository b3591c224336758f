#pragma once

#include "core/base/bytesource.h"
#include "core/model/digest.h"

#include <QJsonObject>
#include <QMap>

namespace oplens::digest {

constexpr QLatin1String digestSuffix(".oplens-digest");
constexpr int digestVersion = 2;

/// Lays out a digest: a line with its version, a header, and the packed tables.
class DigestBuilder {
public:
    /// Keeps what packTable() made of the table, or the reason why the rank does not have it.
    void add(const QString& analyser, const QString& grouping, const QString& name, const Result<QByteArray>& table);
    QByteArray finish(QJsonObject header) const;

private:
    QJsonObject m_places;
    QByteArray m_tables;
};

/// A digest on disk. Only its header is kept in memory, and a table is read when it is asked for.
class DigestFile final : public Digest {
public:
    /// Fails with MissingData if the file is no digest.
    static Result<std::shared_ptr<const DigestFile>> open(const QString& path);

    std::int64_t version() const { return m_version; }
    const QJsonObject& header() const { return m_header; }
    /// Reads every table, and so checks its checksum.
    Status verify() const;

    Status check(const QString& analyser) const override;
    Result<Table> table(const QString& analyser, const QString& grouping, const QString& name) const override;
    Warnings warningsOf(const QString& analyser) const override;
    QString setting(const QString& key) const override;
    bool hasStoredTotals() const override;

private:
    DigestFile(StoredBytes file, std::int64_t version, QJsonObject header, std::int64_t tablesOffset);
    Result<Table> storedTable(const QString& analyser, const QString& grouping, const QString& name) const;
    Result<Table> tableAt(const QJsonObject& place) const;

    StoredBytes m_file;
    std::int64_t m_version;
    QJsonObject m_header;
    std::int64_t m_tablesOffset;
};

} // namespace oplens::digest
