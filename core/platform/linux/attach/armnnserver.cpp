#include "core/live/connections/dumptofile.h"
#include "core/live/platform.h"
#include "core/platform/linux/attach/peer.h"
#include "core/platform/linux/posix/keepermessages.h"
#include "core/platform/linux/posix/socket.h"

#include <QCoreApplication>
#include <QDeadlineTimer>

namespace oplens::live {
namespace {

using namespace std::chrono_literals;

/// Empty once the keeper has stopped listening. There must be input.
std::optional<keeper::Message> readMessage(const Descriptor& socket, std::vector<Descriptor>* attached = nullptr)
{
    keeper::Message message;
    const bool isWhole =
        posix::receive(socket, {reinterpret_cast<char*>(&message), sizeof message}, attached) == sizeof message;
    return isWhole ? std::optional(message) : std::nullopt;
}

Result<Descriptor> startKeeper(bool servesAnyUser)
{
    // Its name holds no "oplens", so that it outlives a pkill of the viewer.
    const QString program = QCoreApplication::applicationDirPath() + "/armnn-keeper";
    std::vector<std::string> command{program.toStdString()};
    if (servesAnyUser)
        command.emplace_back(keeper::anyUserOption);
    auto [ours, theirs] = posix::socketPair(/*keepsMessages*/ true);
    const auto starter = posix::ChildProcess::start(command, theirs);
    if (!starter)
        return fail(ErrorCode::BadInput, Tr::tr("%1 cannot be started: %2").arg(program, qt_error_string(errno)));
    theirs = Descriptor();

    const auto answer = starter->succeeds() && posix::waitForInput(ours, 10s) ? readMessage(ours) : std::nullopt;
    if (!answer)
        return fail(ErrorCode::BadInput, Tr::tr("%1 does not answer.").arg(program));
    if (answer->kind == keeper::Message::Listening)
        return std::move(ours);
    return fail(
        ErrorCode::BadInput,
        answer->detail == EADDRINUSE ? Tr::tr(
            "The address gatord_namespace is in use: another Oplens or gatord is already listening for Arm NN jobs.")
                                     : Tr::tr("Cannot listen for Arm NN jobs: %1")
                                           .arg(qt_error_string(answer->detail)));
}

/// The server that Arm NN jobs connect to. The keeper process listens, and lends it their sockets; its main.cpp says
/// why.
class ArmNnServer final : public Attachment {
public:
    ArmNnServer(const ProfilingConnectionFactory& connections, const AttachOptions& options, ArmNnOptions armNn,
                Descriptor keeper);
    ~ArmNnServer() override;

private:
    bool isListening() const override { return m_isListening; }
    void listen();

    ArmNnOptions m_armNn;
    Descriptor m_keeper;
    std::atomic<bool> m_isListening = true;
    std::jthread m_thread;
};

ArmNnServer::ArmNnServer(const ProfilingConnectionFactory& connections, const AttachOptions& options,
                         ArmNnOptions armNn, Descriptor keeper)
    : Attachment(connections, options, Tr::tr("Arm NN"), /*isOneJob*/ false)
    , m_armNn(std::move(armNn))
    , m_keeper(std::move(keeper))
    , m_thread(&ArmNnServer::listen, this)
{
}

ArmNnServer::~ArmNnServer()
{
    detach();
}

void ArmNnServer::listen()
{
    for (QDeadlineTimer leaving(QDeadlineTimer::Forever); !leaving.hasExpired();) {
        if (isDetached() && leaving.isForever()) {
            posix::stopSending(m_keeper);
            leaving.setRemainingTime(2s);
        }
        if (!posix::waitForInput(m_keeper, 20ms))
            continue;
        std::vector<Descriptor> attached;
        const auto message = readMessage(m_keeper, &attached);
        if (!message)
            break;
        const QString origin = Tr::tr("Arm NN job %1").arg(message->detail);
        if (message->kind == keeper::Message::ForeignJob) {
            addRemark(
                Tr::tr(
                    "%1 belongs to another user, so its data is discarded. The setting live.armnn_users changes that.")
                    .arg(origin));
        } else if (attached.size() == 2 && !isDetached()) {
            std::vector<PeerPtr> peers;
            peers.push_back(std::make_shared<Peer>(Peer{std::move(attached[0]), std::move(attached[1])}));
            if (const Status status = addJob(std::move(peers), origin, makeArmNnDialogue(m_armNn)); !status)
                addProblem(status.error());
        }
    }
    m_isListening = false;
}

} // namespace

Result<std::shared_ptr<Attachment>> listenForArmNn(const ProfilingConnectionFactory& connections,
                                                   const AttachOptions& options, const ArmNnOptions& armNn)
{
    for (const QString& path : {options.recording, options.commandsFile}) {
        if (!path.isEmpty()) // A job connects only once, so this must not fail then.
            OPLENS_TRY(CaptureFile::open(path));
    }
    OPLENS_LET(keeper, startKeeper(armNn.servesAnyUser));
    return std::make_shared<ArmNnServer>(connections, options, armNn, std::move(keeper));
}

} // namespace oplens::live
