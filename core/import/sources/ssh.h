#pragma once

#include "core/base/task.h"

#include <functional>

namespace oplens {

/// How a POSIX shell script runs on another machine: through the system's ssh, with the user's own configuration.
class SshCall {
public:
    SshCall(QString host, const QString& script);

    QStringList command() const;
    /// The command's first input. More may follow once it has answered, when the shell has read all of this.
    const QByteArray& input() const { return m_input; }

    /// Takes the command's output as it comes, and returns what is the script's.
    QByteArray withoutGreeting(const QByteArray& output);
    bool hasAnswered() const { return m_hasAnswered; }

    tl::unexpected<Error> cannotStart(const QString& cause) const;
    tl::unexpected<Error> failure(const QString& errorOutput) const;

private:
    QString m_host;
    QByteArray m_input;
    QByteArray m_greeting;
    bool m_hasAnswered = false;
};

/// Runs a script that takes no input, and hands its standard output to `receive` as it comes.
Status runOverSsh(const QString& host, const QString& script, Task& task,
                  const std::function<Status(const QByteArray&)>& receive);

/// One word of a shell script, whatever `text` holds.
QString shellWord(const QString& text);

} // namespace oplens
