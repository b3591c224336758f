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
/// A recorded name for a sentence: "<built-in method sort of Tensor object at 0x7f86>" gives "sort of Tensor".
QString plainName(const QString& name);
/// "Up to 10 % is normal."
Phrase normalShare(double limit);

/// The loss's example on the timeline, with what led to it. Without a time, it is its operators or else the steps.
Destination placeOf(const Loss& loss);
QJsonObject figuresOf(const Loss& loss, double limit);
/// All of the loss.
Gain gainOf(const Loss& loss, Claim claim, const Phrase& method);

/// Which slices took most of the time that `slow` has more than `usual`, as a sentence. Empty if that is unknown.
Phrase differenceBetween(Inquiry& inquiry, const StepBook::Step& slow, const StepBook::Step& usual);

} // namespace oplens::advice
