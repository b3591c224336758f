#include "core/import/formats/agent/logpackets.h"

#include "core/model/tracebuilder.h"

#include <QJsonArray>
#include <QtEndian>

namespace oplens::agent {
namespace {

constexpr std::size_t stepRecordSize = 20;
constexpr std::size_t readingRecordSize = 16;
constexpr std::int64_t highestStepNumber = std::int64_t(1) << 56;

Nanos microsecondsIn(const QJsonValue& value)
{
    return 1000 * std::clamp<qint64>(value.toInteger(), 0, TraceBuilder::longestDuration / 1000);
}

/// Empty if its time is impossible.
std::optional<LoggedStep> stepRecordAt(const char* record, std::int64_t number, std::int64_t clockUs)
{
    constexpr std::uint64_t kindBits = 0x0f;
    constexpr std::uint64_t profiledBit = 0x10;
    const auto endAndFlags = qFromLittleEndian<quint64>(record);
    const std::int64_t endUs = clockUs + static_cast<std::int64_t>(endAndFlags >> 8);
    if (std::abs(endUs) > TraceBuilder::latestTime / 1000)
        return std::nullopt;
    const auto duration = qFromLittleEndian<quint32>(record + 8);
    return LoggedStep{number,
                      1000 * endUs,
                      duration,
                      std::min(duration, qFromLittleEndian<quint32>(record + 12)),
                      std::min(duration, qFromLittleEndian<quint32>(record + 16)),
                      kindOfStep(static_cast<std::int64_t>(endAndFlags & kindBits)),
                      (endAndFlags & profiledBit) != 0};
}

} // namespace

SliceRole kindOfStep(std::int64_t code)
{
    using enum SliceRole;
    constexpr std::array kinds{None, Training, Evaluation, Generation, Inference, Prefill};
    return code >= 0 && code < std::ssize(kinds) ? kinds.at(static_cast<std::size_t>(code)) : None;
}

Result<LogPiece> LogPiece::parse(const Packet& packet, const QString& origin)
{
    const auto malformed = [&] {
        return damagedPacket(origin, packet.offset,
                             Tr::tr("the packet is malformed: its steps do not match its header"));
    };
    const std::size_t headSize = packet.body.find('\n');
    if (headSize == std::string_view::npos)
        return malformed();
    LogPiece piece;
    OPLENS_LET(json, jsonOf(packet, origin));
    piece.head = json;

    std::string_view records = packet.body.substr(headSize + 1);
    const std::int64_t first = json["first_step"].toInteger(-1);
    const auto count = static_cast<std::size_t>(json["steps"].toInteger(-1));
    const std::int64_t clock = json["clock_us"].toInteger();
    if (first < 0 || first > highestStepNumber || clock < -highestStepNumber || clock > highestStepNumber
        || count > records.size() / stepRecordSize
        || (records.size() - count * stepRecordSize) % readingRecordSize != 0)
        return malformed();
    for (; piece.steps.size() < count; records.remove_prefix(stepRecordSize)) {
        const auto step = stepRecordAt(records.data(), first + std::ssize(piece.steps), clock);
        if (!step)
            return malformed();
        piece.steps.push_back(*step);
    }

    for (const QJsonValue name : json["names"].toArray())
        piece.names.push_back({name[0].toString(), name[1].toString() == "bytes"});
    for (; !records.empty(); records.remove_prefix(readingRecordSize)) {
        const auto stepAndName = qFromLittleEndian<quint64>(records.data());
        const Reading reading{{static_cast<std::int64_t>(stepAndName >> 8), qFromLittleEndian<double>(&records[8])},
                              stepAndName & 0xff};
        if (reading.name >= piece.names.size())
            return malformed();
        piece.readings.push_back(reading);
    }
    return piece;
}

void LogPiece::addTo(StepLog& log) const
{
    constexpr std::size_t mostGauges = 64;
    for (LoggedStep step : steps) {
        if (!log.steps.empty()) {
            const LoggedStep& last = log.steps.back();
            if (step.number <= last.number)
                continue;
            step.end = std::max(step.end, last.end);
            if (step.time().begin < last.end)
                step.durationUs = static_cast<std::uint32_t>((step.end - last.end) / 1000);
        }
        step.dataWaitUs = std::min(step.dataWaitUs, step.durationUs);
        log.steps.append(step);
    }
    std::vector<StepLog::Gauge*> gauges(names.size());
    for (const Reading& reading : readings) {
        const auto& [name, isBytes] = names[reading.name];
        StepLog::Gauge*& gauge = gauges[reading.name];
        if (!gauge && (log.gauges.size() < mostGauges || log.gauges.contains(name)))
            gauge = &log.gauges.try_emplace(name, StepLog::Gauge{isBytes, {}}).first->second;
        if (gauge && (gauge->readings.empty() || gauge->readings.back().step <= reading.step))
            gauge->readings.append(reading);
    }
}

Result<std::pair<std::int64_t, SlowStep>> parseSlowStep(const Packet& packet, const QString& origin)
{
    OPLENS_LET(parsed, jsonOf(packet, origin));
    const QJsonObject& json = parsed;
    SlowStep step{microsecondsIn(json["duration_us"]), microsecondsIn(json["usual_us"]), json["running"].toBool(), {}};
    for (const QJsonValue place : json["places"].toArray())
        step.places.push_back({place["function"].toString(),
                               QString("%1:%2").arg(place["file"].toString(), QString::number(place["line"].toInt())),
                               microsecondsIn(place["time_us"]), place["frames"].toVariant().toStringList(),
                               place["late"].toBool()});
    return std::pair(std::clamp<std::int64_t>(json["step"].toInteger(), 0, highestStepNumber), std::move(step));
}

} // namespace oplens::agent
