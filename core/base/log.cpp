#include "core/base/log.h"

#include <QDir>
#include <QFile>

#include <spdlog/logger.h>
#include <spdlog/sinks/rotating_file_sink.h>
#include <spdlog/sinks/stdout_sinks.h>

namespace oplens {
namespace {

constexpr std::size_t logFileBytes = 2 << 20;
constexpr std::size_t olderLogFiles = 3;

spdlog::logger& logger()
{
    // Never destroyed, because Qt still logs while static objects are torn down.
    static auto* const instance = new spdlog::logger("oplens");
    return *instance;
}

spdlog::level::level_enum levelOf(QtMsgType type)
{
    switch (type) {
    case QtDebugMsg:
        return spdlog::level::debug;
    case QtInfoMsg:
        return spdlog::level::info;
    case QtWarningMsg:
        return spdlog::level::warn;
    case QtCriticalMsg:
        return spdlog::level::err;
    case QtFatalMsg:
        break;
    }
    return spdlog::level::critical;
}

void logQtMessage(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message)
{
    logger().log(levelOf(type), spdlog::string_view_t(qUtf8Printable(message)));
}

} // namespace

QString logFilePath()
{
    const QString state = qEnvironmentVariable("XDG_STATE_HOME");
    return (state.isEmpty() ? QDir::homePath() + "/.local/state" : state) + "/oplens/oplens.log";
}

void startLogging(bool verbose)
{
    auto console = std::make_shared<spdlog::sinks::stderr_sink_mt>();
    console->set_level(verbose ? spdlog::level::debug : spdlog::level::critical);
    logger().sinks() = {console};
    logger().set_level(spdlog::level::debug);
    logger().flush_on(spdlog::level::debug);
    logger().set_error_handler([](const std::string& /*cause*/) {}); // A full disk costs the log, and no more.
    qInstallMessageHandler(logQtMessage);
    try {
        logger().sinks().push_back(std::make_shared<spdlog::sinks::rotating_file_sink_mt>(
            QFile::encodeName(logFilePath()).toStdString(), logFileBytes, olderLogFiles));
    } catch (const spdlog::spdlog_ex& error) {
        qWarning("No log file: %s", error.what()); // A read-only home must not stop an analysis.
    }
}

} // namespace oplens
