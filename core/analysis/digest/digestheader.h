#pragma once

#include "core/config/settings.h"
#include "core/model/run.h"

#include <QJsonArray>
#include <QJsonObject>

namespace oplens::digest {

/// What a digest depends on: the rank's files, and the settings. An equal one means that the work is done.
QJsonObject originOf(const RankSource& source, const Settings& settings);

/// The origin, with what the rank says about itself.
QJsonObject headerOf(const Rank& rank, QJsonObject origin);

/// Everything but the trace and the tables.
Rank rankInHeader(const QJsonObject& header);
QMap<QString, QString> runSettingsInHeader(const QJsonObject& header);
/// Of the recording, which the digest's steps need not fill.
std::optional<Interval> spanInHeader(const QJsonObject& header);

QJsonArray warningsToJson(const Warnings& warnings);
Warnings warningsFromJson(const QJsonArray& stored);

} // namespace oplens::digest
