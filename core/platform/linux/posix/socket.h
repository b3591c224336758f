#pragma once

#include "core/platform/linux/posix/descriptor.h"

#include <chrono>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

/// Unix-domain sockets. What fails leaves its cause in errno, and nothing here raises SIGPIPE.
namespace oplens::posix {

struct PeerIdentity {
    pid_t pid = 0;
    uid_t user = 0;
};

/// `address` fills the whole of sun_path, padded with NULs. With a NUL first, it is an abstract name.
Descriptor listenAt(std::string_view address);
Descriptor connectTo(std::string_view address);
/// Does not wait.
Descriptor acceptFrom(const Descriptor& listener);
/// Connections that are waiting can still be accepted, but new ones are refused.
void refuseConnections(const Descriptor& listener);
/// `keepsMessages` gives sockets that deliver each write as one message.
std::pair<Descriptor, Descriptor> socketPair(bool keepsMessages = false);
std::optional<PeerIdentity> peerOf(const Descriptor& socket);

/// For each descriptor, whether it has input or has ended. A negative timeout waits for ever.
std::vector<bool> waitForInput(std::span<const int> descriptors, std::chrono::milliseconds timeout);
bool waitForInput(const Descriptor& descriptor, std::chrono::milliseconds timeout);

/// Does not wait: empty if there is nothing yet, and 0 at the end. `attached` gets the descriptors that were sent
/// along.
std::optional<std::size_t> receive(const Descriptor& socket, std::span<char> buffer,
                                   std::vector<Descriptor>* attached = nullptr);
/// Sends all of `bytes` in one call, or fails.
bool sendWhole(const Descriptor& socket, std::string_view bytes, std::span<const int> attached = {});
/// The peer then reads the end of the stream, but can still write.
void stopSending(const Descriptor& socket);

} // namespace oplens::posix
