#include "core/live/connections/connectionfactory.h"

#include "core/live/connections/dumptofile.h"
#include "core/live/connections/fileonlyconnection.h"
#include "core/live/platform.h"

#include <QFileInfo>

namespace oplens::live {
namespace {

Result<std::unique_ptr<ProfilingConnection>> undumpedConnection(ConnectionOptions& options)
{
    if (!options.fileOnly)
        return connectionOver(std::move(options.peers), options.origin, options.largestBody);
    return std::make_unique<FileOnlyConnection>(options.sourceFile, options.largestBody,
                                                std::move(options.localPacketHandlers));
}

} // namespace

Result<std::unique_ptr<ProfilingConnection>> ProfilingConnectionFactory::create(ConnectionOptions options) const
{
    const bool dumps = !options.incomingCaptureFile.isEmpty() || !options.outgoingCaptureFile.isEmpty();
    if (options.fileFormat != "binary")
        return fail(ErrorCode::WrongCall,
                    Tr::tr("The file format \"%1\" is not supported. The only one is binary.").arg(options.fileFormat));
    if (options.fileOnly ? !dumps && options.localPacketHandlers.empty() : options.peers.empty())
        return fail(ErrorCode::WrongCall, Tr::tr("A connection needs a socket, a capture file or a packet handler."));

    if (!options.incomingCaptureFile.isEmpty() && !options.outgoingCaptureFile.isEmpty()
        && QFileInfo(options.incomingCaptureFile).absoluteFilePath()
               == QFileInfo(options.outgoingCaptureFile).absoluteFilePath())
        return fail(ErrorCode::WrongCall,
                    Tr::tr("%1 cannot hold both the recording and the commands.").arg(options.incomingCaptureFile));

    OPLENS_LET(connection, undumpedConnection(options));
    if (!dumps)
        return std::move(connection);
    return DumpToFileDecorator::around(std::move(connection), options);
}

} // namespace oplens::live
