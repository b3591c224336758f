// Arm NN aborts a job whose server goes away. So this small process is the server: it lends each job's socket to the
// viewer on its standard input, and drains the socket when the viewer has let go of it or has died. It stops listening
// when the viewer does, and ends with the last job.

#include "core/platform/linux/posix/keepermessages.h"
#include "core/platform/linux/posix/process.h"
#include "core/platform/linux/posix/socket.h"

#include <array>
#include <cerrno>
#include <list>

namespace oplens::keeper {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view serverName = "\0gatord_namespace"sv;
// Packets for the job. It ignores a second acknowledgement, and without one it would wait for 3 s.
constexpr std::string_view acknowledge = "\0\0\1\0\0\0\0\0"sv;
constexpr std::string_view stopTimelineAndCounters = "\0\0\7\0\0\0\0\0"
                                                     "\0\0\4\0\0\0\0\0"sv;

class Keeper {
public:
    explicit Keeper(bool servesAnyUser)
        : m_servesAnyUser(servesAnyUser)
    {
    }

    int run()
    {
        m_listener = posix::listenAt(serverName);
        if (!m_listener) {
            tell({Message::Failed, errno});
            return 1;
        }
        tell({Message::Listening});
        while (m_viewer || !m_jobs.empty())
            serveOnce();
        return 0;
    }

private:
    struct Job {
        Descriptor socket;
        Descriptor lease;
        std::string farewell; ///< Sent once the job has spoken, since it loses what comes earlier.
    };

    bool tell(const Message& message, std::span<const int> attached = {}) const
    {
        return posix::sendWhole(m_viewer, {reinterpret_cast<const char*>(&message), sizeof message}, attached);
    }

    void serveOnce()
    {
        std::vector<int> watched{m_viewer.number(), m_listener.number()};
        for (const Job& job : m_jobs)
            watched.push_back((job.lease ? job.lease : job.socket).number());
        const std::vector<bool> ready = posix::waitForInput(watched, std::chrono::milliseconds(-1));

        auto isReady = ready.begin() + 2;
        m_jobs.remove_if([&](Job& job) { return *isReady++ && !serve(job); });
        if (ready[0])
            stopListening();
        else if (ready[1])
            acceptWaitingJobs();
    }

    /// Returns whether the job is still there.
    bool serve(Job& job)
    {
        if (std::exchange(job.lease, Descriptor()))
            return true;
        if (posix::receive(job.socket, m_discarded) == 0)
            return false;
        if (!job.farewell.empty())
            posix::sendWhole(job.socket, std::exchange(job.farewell, {}));
        return true;
    }

    void acceptWaitingJobs()
    {
        while (Descriptor socket = posix::acceptFrom(m_listener)) {
            const auto peer = posix::peerOf(socket);
            Job& job = m_jobs.emplace_back(Job{std::move(socket), Descriptor(), std::string(acknowledge)});
            if (!m_servesAnyUser && (!peer || peer->user != ::geteuid())) {
                tell({Message::ForeignJob, peer ? peer->pid : 0}); // It may be writing a capture file of its own.
                continue;
            }
            job.farewell += stopTimelineAndCounters;
            auto [lease, lent] = posix::socketPair();
            if (lease && tell({Message::Job, peer ? peer->pid : 0}, std::array{job.socket.number(), lent.number()}))
                job.lease = std::move(lease);
        }
    }

    void stopListening()
    {
        // A job that is still waiting to be accepted would abort when the listener closes.
        posix::refuseConnections(m_listener);
        acceptWaitingJobs();
        m_listener = Descriptor();
        m_viewer = Descriptor(); // Tells the viewer that the name is free.
    }

    bool m_servesAnyUser;
    Descriptor m_viewer{STDIN_FILENO};
    Descriptor m_listener;
    std::list<Job> m_jobs;
    std::array<char, 1 << 16> m_discarded{};
};

} // namespace
} // namespace oplens::keeper

int main(int argc, char** argv)
{
    using namespace oplens;
    if (!posix::peerOf(Descriptor(::dup(STDIN_FILENO))) || !posix::leaveParent())
        return 2; // Only the viewer can start it.
    ::close(STDOUT_FILENO);
    return keeper::Keeper(argc > 1 && std::string_view(argv[1]) == keeper::anyUserOption).run();
}
