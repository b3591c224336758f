#pragma once

#include "core/base/result.h"

#include <vector>

/// The packets in which a job describes itself. An error's message is only the cause, for the caller to place.
namespace oplens::armnn {

struct Metadata {
    std::uint32_t pid = 0;
    QString hardware;
    QString software;
    QString process;

    static Result<Metadata> parse(std::string_view body);
};

struct CounterInfo {
    std::uint16_t uid = 0;
    QString category;
    QString name; ///< With the core, for a counter that has one for each.
    QString description;
    QString unit;
    bool isIncrease = false;
    double multiplier = 1;
};

/// One entry for each uid.
Result<std::vector<CounterInfo>> parseCounterDirectory(std::string_view body);

/// The widths of the fields in timeline messages.
struct TimelineLayout {
    int guidBytes = 8;
    int threadBytes = 4;

    /// Refuses a directory that declares other messages than those of Arm NN 20.08 and later.
    static Result<TimelineLayout> parse(std::string_view body);
};

} // namespace oplens::armnn
