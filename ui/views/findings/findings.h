#pragma once

#include "ui/session/asker.h"

namespace oplens {

/// The table of `advice`, in the words of the window.
struct Findings {
    struct Item {
        QString title;
        QString message;
        QString evidence;
        QString remedy;
        QString method;
        QString ranks; ///< Empty unless the finding is about some of several ranks.
        std::optional<Nanos> gain;
        std::optional<double> gainPercent;
        Destination destination;
        Scope scope; ///< Of the evidence. It may name no rank.
        QStringList changes = {}; ///< Its fix, in the words of `--change`, if those can say it.

        /// Goes to the evidence.
        void open(Session& session) const;
    };

    std::vector<Item> problems; ///< Largest gain first.
    std::vector<Item> remarks;
    QString sentence;

    // From the table `summary`.
    bool hasManyRanks = false;
    std::optional<Nanos> step;
    std::optional<Nanos> predicted; ///< With all fixes.
    Nanos gain = 0; ///< Of all fixes together.
    double gainPercent = 0;
    QString limit; ///< What limits the step.
    QString next; ///< What the next gain would take.
    QStringList nextChanges;

    static Result<Findings> of(const Asker& asker, Task& task);
    static void ask(const Asker& asker, Job& job, const std::function<void(const Result<Findings>&)>& done);
};

} // namespace oplens
