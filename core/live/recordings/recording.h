#pragma once

#include "core/import/formats/stream/streamdecoder.h"
#include "core/live/connections/connectionfactory.h"

namespace oplens::live {

/// A kind of job, as far as reading its stream goes.
struct StreamType {
    QString description; ///< Of a recording.
    std::size_t largestBody;
    std::unique_ptr<StreamDecoder> (*makeDecoder)(const DecodeOptions&);
    bool hasRanks;
    bool (*isWorthAFile)(const Packet&) = nullptr; ///< Where a stream's first packets alone would not open.

    static StreamType armNn();
    static StreamType agent();
    /// Tells by the content. Fails with MissingData, and no message, if the file is no recording.
    static Result<StreamType> ofFile(const QString& path);
};

/// Decodes a recording packet by packet.
class RecordingReader {
public:
    using Visitor = std::function<Status(const Packet&, const PacketRole&)>;

    /// `options.origin` is the file. `visit` sees each packet once it is decoded.
    static Result<std::unique_ptr<RecordingReader>> open(const ProfilingConnectionFactory& connections,
                                                         const DecodeOptions& options, Visitor visit = {});

    /// A damaged packet ends the recording with a warning, unless nothing could be decoded before it.
    Status readNext(Task& task);
    Status readToEnd(Task& task);
    bool isAtEnd() const { return m_isDamaged || m_connection->isAtEnd(); }
    std::int64_t bytesRead() const { return m_bytesRead; }

    StreamDecoder& decoder() { return *m_decoder; }
    std::vector<Rank> snapshot();

private:
    Status decode(const Packet& packet);

    DecodeOptions m_options;
    Visitor m_visit;
    std::unique_ptr<StreamDecoder> m_decoder;
    std::unique_ptr<ProfilingConnection> m_connection;
    Task* m_task = nullptr; ///< While a packet is read.
    std::int64_t m_fileBytes = 0;
    std::int64_t m_bytesRead = 0;
    bool m_isDamaged = false;
    Warnings m_warnings;
};

/// Whether `path` is a recording, which can be replayed and cut.
bool isRecording(const QString& path);

/// Writes what a recording holds of `time` as a recording of its own. The cut falls between packets, so a PyTorch
/// window is kept whole.
Status saveRecordingPart(const ProfilingConnectionFactory& connections, const QString& source, Interval time,
                         const QString& target, Task& task);

} // namespace oplens::live
