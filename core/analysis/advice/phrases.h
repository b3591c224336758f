#pragma once

#include "core/analysis/advice/inquiry.h"
#include "core/base/sentences.h"

namespace oplens::advice {

/// What to change.
using Remedies = FrameworkTexts;

/// "38.0 ms a step (45.2 %)".
Phrase amountOf(const Loss& loss);
/// "In step 5, the longest such stretch is 12.0 ms, in aten::item." Empty where nothing is known.
Phrase exampleOf(const Loss& loss);
/// The user's function that calls the example, and what runs inside it. Empty where nothing is known.
Phrase codeOf(const Inquiry& inquiry, const Loss& loss);
/// "train.py(12): step calls it." Empty without a name, like the next two.
Phrase calledBy(const QString& function);
Phrase mostlyIn(const QString& functions);
Phrase costliestAre(const QString& operators);
/// For a finding about many short calls, each of which the profiler has made longer.
Phrase overheadNote(const Inquiry& inquiry);
/// Whether the operators that start in this time add to a graph for gradients.
bool buildsGraph(const Inquiry& inquiry, TrackId track, Interval time);
/// "Up to 10 % is normal."
Phrase normalShare(double limit);

/// The loss's example on the timeline, with what led to it. Without a time, it is its operators or else the steps.
Destination placeOf(const Loss& loss);
QJsonObject figuresOf(const Loss& loss, double limit);
/// All of the loss.
Gain gainOf(const Loss& loss, Claim claim, const Phrase& method, Fix fix = {});
/// What is saved of the loss by a fix that shortens operators or kernels. It must matter to the step.
Gain gainOfPart(const Loss& loss, Fix fix);
Fix removalOf(Causes causes);

/// Which slices took most of the time that `slow` has more than `usual`, as a sentence. Empty if that is unknown.
Phrase differenceBetween(Inquiry& inquiry, const StepBook::Step& slow, const StepBook::Step& usual);

} // namespace oplens::advice
