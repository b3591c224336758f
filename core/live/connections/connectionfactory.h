#pragma once

#include "core/live/connections/connection.h"

#include <vector>

namespace oplens::live {

struct ConnectionOptions {
    std::vector<PeerPtr> peers = {}; ///< All processes of one job. Their packets are interleaved.
    bool fileOnly = false; ///< There is no socket. Packets come from `sourceFile`, if one is named.
    QString sourceFile = {};
    QString incomingCaptureFile = {}; ///< Gets the packets that are read: a recording of the job.
    QString outgoingCaptureFile = {}; ///< Gets those that are written.
    /// The incoming file is not touched before a packet passes this test. It then gets the earlier ones too.
    bool (*isWorthAFile)(const Packet&) = nullptr;
    QString fileFormat = "binary";
    std::vector<PacketHandler> localPacketHandlers = {}; ///< Get the packets of a file-only connection.

    QString origin = {}; ///< Names the stream in messages.
    std::size_t largestBody = 0;
};

/// Makes one of four connections. Safe to use from any thread.
///
/// | Options                     | Connection                             | Use                        |
/// | peers                       | socket                                 | attach                     |
/// | peers and a capture file    | socket, dumped to files                | attach and record          |
/// | fileOnly and a capture file | file only, dumped to files             | save a part of a stream    |
/// | fileOnly and handlers       | file only, with local packet handlers  | open or replay a recording |
class ProfilingConnectionFactory {
public:
    Result<std::unique_ptr<ProfilingConnection>> create(ConnectionOptions options) const;
};

} // namespace oplens::live
