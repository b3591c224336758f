#include "core/live/recordings/recording.h"

#include "core/base/atomicfile.h"
#include "core/import/formats/agent/decoder.h"
#include "core/import/formats/agent/wire.h"
#include "core/import/formats/armnn/decoder.h"
#include "core/import/formats/armnn/wire.h"
#include "core/import/formats/limits.h"
#include "core/live/recordings/backlog.h"

#include <QFileInfo>

namespace oplens::live {

StreamType StreamType::armNn()
{
    return {Tr::tr("Arm NN capture"), armnn::largestBody, armnn::makeDecoder, false};
}

StreamType StreamType::agent()
{
    return {Tr::tr("PyTorch recording"), agent::largestBody, agent::makeDecoder, true, [](const Packet& packet) {
                return agent::kindOf(packet) == agent::TracePiece || agent::kindOf(packet) == agent::Log;
            }};
}

Result<StreamType> StreamType::ofFile(const QString& path)
{
    constexpr std::size_t bodyAt = 8;
    QFile file(path);
    const std::string head =
        QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) ? file.read(32).toStdString() : "";
    const std::string_view body = std::string_view(head).substr(std::min(bodyAt, head.size()));
    if (body.starts_with(agent::streamMagic))
        return agent();
    const std::string_view magic = body.substr(0, armnn::streamMagic.size());
    if (magic == armnn::streamMagic
        || std::equal(magic.begin(), magic.end(), armnn::streamMagic.rbegin(), armnn::streamMagic.rend()))
        return armNn();
    if (head.starts_with(encodePacket(armnn::Acknowledge)))
        return fail(ErrorCode::BadInput,
                    Tr::tr("%1 is Arm NN's incoming capture file, which holds only the server's commands "
                           "and no profile. Open the outgoing capture file.")
                        .arg(path));
    return fail(ErrorCode::MissingData, {});
}

bool isRecording(const QString& path)
{
    return StreamType::ofFile(path).has_value();
}

Result<std::unique_ptr<RecordingReader>> RecordingReader::open(const ProfilingConnectionFactory& connections,
                                                               const DecodeOptions& options, Visitor visit)
{
    const auto type = StreamType::ofFile(options.origin);
    if (!type && type.error().code == ErrorCode::MissingData)
        return fail(ErrorCode::BadInput,
                    Tr::tr("%1 is neither an Oplens recording nor an Arm NN capture file.").arg(options.origin));
    OPLENS_TRY(type);
    auto reader = std::make_unique<RecordingReader>();
    reader->m_options = options;
    reader->m_visit = std::move(visit);
    reader->m_decoder = type->makeDecoder(options);
    reader->m_fileBytes = QFileInfo(options.origin).size();
    OPLENS_LET(connection,
               connections.create({.fileOnly = true,
                                   .sourceFile = options.origin,
                                   .localPacketHandlers = {std::bind_front(&RecordingReader::decode, reader.get())},
                                   .largestBody = type->largestBody}));
    reader->m_connection = std::move(connection);
    return reader;
}

Status RecordingReader::decode(const Packet& packet)
{
    OPLENS_LET(role, m_decoder->add(packet, *m_task));
    m_bytesRead += std::ssize(packet.bytes);
    const double share = m_options.historyEvents == DecodeOptions::everything
                           ? static_cast<double>(m_bytesRead) / static_cast<double>(m_fileBytes)
                           : 1;
    OPLENS_TRY(checkMemory(m_options.origin, m_decoder->memoryBytes(), share, m_options.load.memoryBudget));
    return m_visit ? m_visit(packet, role) : Status();
}

Status RecordingReader::readNext(Task& task)
{
    m_task = &task;
    const auto packet = m_connection->readPacket({});
    const auto cut = m_connection->cutAt();
    if (cut == 0)
        return damagedPacket(m_options.origin, m_fileBytes, Tr::tr("the file ends within its first packet"));
    if (cut)
        m_warnings.add(WarningKind::TruncatedFile, m_options.origin, *cut, 1);
    if (packet)
        return {};
    if (packet.error().code != ErrorCode::BadInput && packet.error().code != ErrorCode::MissingData)
        return fail(packet.error());
    m_isDamaged = true;
    m_warnings.add(WarningKind::DamagedPacket, packet.error().message);
    const auto holdsEvents = [](const Rank& rank) {
        return rank.trace->sliceCount() > 0 || !rank.attachments[stepLog].steps.empty()
            || !rank.trace->segments().front()->counterSamples.empty();
    };
    if (std::ranges::none_of(m_decoder->snapshot(true), holdsEvents))
        return fail(ErrorCode::BadInput, packet.error().message);
    return {};
}

Status RecordingReader::readToEnd(Task& task)
{
    while (!isAtEnd()) {
        const std::int64_t before = m_bytesRead;
        OPLENS_TRY(task.check().and_then([&] { return readNext(task); }));
        task.advance(m_bytesRead - before);
    }
    return {};
}

std::vector<Rank> RecordingReader::snapshot()
{
    std::vector<Rank> ranks = m_decoder->snapshot(isAtEnd());
    for (Rank& rank : ranks) {
        if (!m_warnings.all().empty()) // It is the cause of any window that lacks its end.
            rank.warnings.removeIf([](const Warning& warning) { return warning.kind == WarningKind::TruncatedFile; });
        rank.warnings.add(m_warnings);
    }
    return ranks;
}

Status saveRecordingPart(const ProfilingConnectionFactory& connections, const QString& source, Interval time,
                         const QString& target, Task& task)
{
    return writeAtomically(target, [&](QIODevice& part) -> Status {
        Backlog backlog;
        bool isEmpty = true;
        const auto copyIfInside = [&](const Packet& packet, const PacketRole& role) -> Status {
            if (role.kind == PacketRole::Timed && role.time.begin < time.end
                && time.begin < std::max(role.time.end, role.time.begin + 1)) {
                isEmpty = false;
                const std::string packets =
                    backlog.takeDescriptions() + backlog.preludesOf(role.channel) + std::string(packet.bytes);
                if (part.write(packets.data(), std::ssize(packets)) < 0)
                    return cannotWrite(target, qt_error_string(errno));
            }
            backlog.add(packet, role);
            return {};
        };
        OPLENS_LET(reader,
                   RecordingReader::open(connections, {.origin = source, .historyEvents = StreamDecoder::shortHistory},
                                         copyIfInside));
        task.expect(QFileInfo(source).size());
        OPLENS_TRY(reader->readToEnd(task));
        if (isEmpty)
            return fail(ErrorCode::MissingData, Tr::tr("%1 has no data for this part of the run.").arg(source));
        return {};
    });
}

} // namespace oplens::live
