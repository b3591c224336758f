#include "core/platform/linux/posix/socket.h"

#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <array>
#include <cerrno>
#include <cstring>

namespace oplens::posix {
namespace {

constexpr std::size_t mostAttached = 4;

struct alignas(cmsghdr) ControlBuffer : std::array<char, CMSG_SPACE(mostAttached * sizeof(int))> { };

/// `use` is bind or connect.
Descriptor socketAt(std::string_view address, int (*use)(int, const sockaddr*, socklen_t))
{
    sockaddr_un name{.sun_family = AF_UNIX, .sun_path = {}};
    if (address.size() >= sizeof name.sun_path) {
        errno = ENAMETOOLONG;
        return Descriptor();
    }
    address.copy(name.sun_path, address.size());
    Descriptor socket(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
    return socket && use(socket.number(), reinterpret_cast<const sockaddr*>(&name), sizeof name) == 0
             ? std::move(socket)
             : Descriptor();
}

} // namespace

Descriptor listenAt(std::string_view address)
{
    Descriptor listener = socketAt(address, ::bind);
    return listener && ::listen(listener.number(), SOMAXCONN) == 0 ? std::move(listener) : Descriptor();
}

Descriptor connectTo(std::string_view address)
{
    return socketAt(address, ::connect);
}

Descriptor acceptFrom(const Descriptor& listener)
{
    return Descriptor(::accept4(listener.number(), nullptr, nullptr, SOCK_CLOEXEC));
}

void refuseConnections(const Descriptor& listener)
{
    ::shutdown(listener.number(), SHUT_RD);
}

std::pair<Descriptor, Descriptor> socketPair(bool keepsMessages)
{
    std::array ends{-1, -1};
    ::socketpair(AF_UNIX, (keepsMessages ? SOCK_SEQPACKET : SOCK_STREAM) | SOCK_CLOEXEC, 0, ends.data());
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

std::optional<PeerIdentity> peerOf(const Descriptor& socket)
{
    ucred peer{};
    socklen_t size = sizeof peer;
    if (::getsockopt(socket.number(), SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0)
        return std::nullopt;
    return PeerIdentity{peer.pid, peer.uid};
}

std::vector<bool> waitForInput(std::span<const int> descriptors, std::chrono::milliseconds timeout)
{
    std::vector<pollfd> watched;
    for (const int descriptor : descriptors)
        watched.push_back({descriptor, POLLIN, 0});
    ::poll(watched.data(), watched.size(), static_cast<int>(timeout.count()));
    std::vector<bool> ready(watched.size());
    for (std::size_t index = 0; index < watched.size(); ++index)
        ready[index] = watched[index].revents != 0;
    return ready;
}

bool waitForInput(const Descriptor& descriptor, std::chrono::milliseconds timeout)
{
    return waitForInput(std::array{descriptor.number()}, timeout)[0];
}

std::optional<std::size_t> receive(const Descriptor& socket, std::span<char> buffer, std::vector<Descriptor>* attached)
{
    iovec data{buffer.data(), buffer.size()};
    ControlBuffer control{};
    msghdr message{nullptr, 0, &data, 1, control.data(), attached ? control.size() : 0, 0};
    const ssize_t count = ::recvmsg(socket.number(), &message, MSG_DONTWAIT | MSG_CMSG_CLOEXEC);
    if (count < 0)
        return errno == EAGAIN || errno == EINTR ? std::nullopt : std::optional<std::size_t>(0);
    if (const cmsghdr* rights = CMSG_FIRSTHDR(&message); attached && rights && rights->cmsg_type == SCM_RIGHTS) {
        std::vector<int> numbers((rights->cmsg_len - CMSG_LEN(0)) / sizeof(int));
        std::memcpy(numbers.data(), CMSG_DATA(rights), numbers.size() * sizeof(int));
        for (const int number : numbers)
            attached->emplace_back(number);
    }
    return static_cast<std::size_t>(count);
}

bool sendWhole(const Descriptor& socket, std::string_view bytes, std::span<const int> attached)
{
    iovec data{const_cast<char*>(bytes.data()), bytes.size()};
    ControlBuffer control{};
    msghdr message{nullptr, 0, &data, 1, control.data(), attached.empty() ? 0 : CMSG_SPACE(attached.size_bytes()), 0};
    if (cmsghdr* rights = CMSG_FIRSTHDR(&message); rights && attached.size() <= mostAttached) {
        *rights = {CMSG_LEN(attached.size_bytes()), SOL_SOCKET, SCM_RIGHTS};
        std::memcpy(CMSG_DATA(rights), attached.data(), attached.size_bytes());
    }
    return ::sendmsg(socket.number(), &message, MSG_DONTWAIT | MSG_NOSIGNAL) == std::ssize(bytes);
}

void stopSending(const Descriptor& socket)
{
    ::shutdown(socket.number(), SHUT_WR);
}

} // namespace oplens::posix
