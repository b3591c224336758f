#pragma once

#include "core/import/formats/agent/wire.h"
#include "core/model/steplog.h"

namespace oplens::agent {

/// By the agent's number for it.
SliceRole kindOfStep(std::int64_t code);

/// The next steps and readings of a watched process.
struct LogPiece {
    struct Name {
        QString text;
        bool isBytes = false;
    };
    struct Reading : StepLog::Reading {
        std::size_t name = 0;
    };

    QJsonObject head;
    std::vector<LoggedStep> steps;
    std::vector<Name> names;
    std::vector<Reading> readings;

    static Result<LogPiece> parse(const Packet& packet, const QString& origin);
    /// Leaves out what does not come after the log's own entries.
    void addTo(StepLog& log) const;
};

/// With its number.
Result<std::pair<std::int64_t, SlowStep>> parseSlowStep(const Packet& packet, const QString& origin);

} // namespace oplens::agent
