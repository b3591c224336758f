#pragma once

#include "core/base/result.h"

namespace oplens::replay {

/// What a change is of, by the names of the command line.
struct Target {
    enum Kind : std::uint8_t {
        Class,
        Kernel,
        Operator,
        Module,
        Cause,
        Named, ///< Whatever has this name: slices of any kind, or else one of the above.
        Gpu, ///< What kernels take beyond their time on that model. It is negative for a slower one.
        Host,
        Straggler, ///< What a rank's step takes beyond that of the median rank.
        Overlap, ///< As much of the transfers as computing could hide.
        Launches, ///< The host's time between launches that follow closely, which a graph saves.
        Roof, ///< What operators take beyond their time at the roof.
    };

    static inline const QString forms = "class:NAME, kernel:TEXT, operator:NAME, module:PATH, cause:NAME, name:NAME, "
                                        "host, straggler, overlap, launches, roof, gpu:MODEL";

    Kind kind = Host;
    QString name = {};

    bool operator==(const Target&) const = default;

    bool hasName() const { return kind < Host; }
    /// It is just the time that some fix saves, so its factor is 0 unless one is given.
    bool isSaving() const { return kind == Gpu || kind > Host; }
    /// Such as `class:gemm` or `host`.
    QString text() const;
};

struct NamedChange {
    Target target;
    double factor = 1;

    QString text() const;
    /// Reads `WHAT=FACTOR`.
    static Result<NamedChange> parse(const QString& text);
};

} // namespace oplens::replay
