#include "core/analysis/digest/digestheader.h"

#include "core/config/kernelpatterns.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QFileInfo>
#include <QJsonArray>

namespace oplens::digest {
namespace {

/// Enumerators are stored by their stable names. This finds the first that has `name`.
template <typename Enum, typename NameOf>
std::optional<Enum> enumeratorNamed(const QString& name, NameOf nameOf)
{
    constexpr int moreThanAnyHas = 128;
    for (int value = 0; value < moreThanAnyHas; ++value) {
        if (nameOf(static_cast<Enum>(value)) == name)
            return static_cast<Enum>(value);
    }
    return std::nullopt;
}

} // namespace

QJsonObject originOf(const RankSource& source, const Settings& settings)
{
    QCryptographicHash files(QCryptographicHash::Md5);
    QStringList paths = source.files;
    if (const QString rules = settings.text("operators.rules_file"); !rules.isEmpty())
        paths << rules;
    for (const QString& path : std::as_const(paths)) {
        const QFileInfo file(path);
        files.addData(QString("%1 %2 %3\n")
                          .arg(file.fileName(), QString::number(file.size()),
                               QString::number(file.lastModified().toMSecsSinceEpoch()))
                          .toUtf8());
    }
    QJsonObject chosen{{"steps.outlier_percent", settings.text("steps.outlier_percent")}};
    for (const auto& [key, value] : settings.chosen().asKeyValueRange()) {
        const auto setting = Setting::find(key);
        if ((setting && (*setting)->owner == Setting::Run) || key.startsWith(KernelPattern::family))
            chosen[key] = value;
    }
    return {{"files", QString(files.result().toHex())}, {"settings", chosen}};
}

QJsonArray warningsToJson(const Warnings& warnings)
{
    QJsonArray all;
    for (const Warning& warning : warnings.all())
        all << QJsonArray{warning.code(), qint64(warning.count), warning.firstPlace};
    return all;
}

Warnings warningsFromJson(const QJsonArray& stored)
{
    const auto codeOf = [](WarningKind kind) { return Warning{kind, 0, {}}.code(); };
    Warnings warnings;
    for (const auto& warning : stored)
        warnings.add(enumeratorNamed<WarningKind>(warning[0].toString(), codeOf).value_or(WarningKind::SkippedEvent),
                     warning[2].toString(), warning[1].toInteger());
    return warnings;
}

QJsonObject headerOf(const Rank& rank, QJsonObject origin)
{
    QJsonArray details;
    for (const auto& [title, value] : rank.details)
        details << QJsonArray{title, value.english()};

    QJsonObject header = std::move(origin);
    header["rank"] = rank.recordedId ? QJsonValue(*rank.recordedId) : QJsonValue();
    header["format"] = rank.format;
    header["framework"] = frameworkName(rank.framework);
    header["device"] = deviceName(rank.device);
    header["hardware"] = rank.hardware;
    header["world_size"] = rank.worldSize;
    header["details"] = details;
    header["warnings"] = warningsToJson(rank.warnings);
    header["stored_totals"] = rank.aggregates.listsOperators();
    if (const auto span = rank.span())
        header["span"] = QJsonArray{qint64(span->begin), qint64(span->end)};
    return header;
}

Rank rankInHeader(const QJsonObject& header)
{
    Rank rank;
    if (header["rank"].toInt(-1) >= 0)
        rank.recordedId = header["rank"].toInt();
    rank.format = header["format"].toString();
    rank.hardware = header["hardware"].toString();
    rank.framework = frameworkNamed(header["framework"].toString());
    rank.device = enumeratorNamed<DeviceType>(header["device"].toString(), deviceName).value_or(DeviceType::Unknown);
    for (const auto& detail : header["details"].toArray()) {
        rank.details.push_back({detail[0].toString(), detail[1].toString()});
        if (detail[0] == "World size") // Earlier digests have it only here.
            rank.worldSize = detail[1].toString().toInt();
    }
    rank.worldSize = header["world_size"].toInt(rank.worldSize);
    rank.warnings = warningsFromJson(header["warnings"].toArray());
    return rank;
}

QMap<QString, QString> runSettingsInHeader(const QJsonObject& header)
{
    QMap<QString, QString> values;
    const QJsonObject stored = header["settings"].toObject();
    for (const QString& key : stored.keys()) {
        const auto setting = Setting::find(key);
        if (setting && (*setting)->owner == Setting::Run && (*setting)->validated(stored[key].toString()))
            values[key] = stored[key].toString();
    }
    return values;
}

std::optional<Interval> spanInHeader(const QJsonObject& header)
{
    const QJsonValue span = header["span"];
    return span.isArray() ? std::optional(Interval{span[0].toInteger(), span[1].toInteger()}) : std::nullopt;
}

} // namespace oplens::digest
