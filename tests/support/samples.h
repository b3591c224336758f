#pragma once

#include "tests/support/testing.h"

// Samples are recorded profiles with independently computed values. The project's own are in tests/data/samples. Other
// people's lie outside the repository, in ../shared/samples or in $OPLENS_SAMPLES, under the same kind of name.
namespace oplens::test {

/// The path of the project's own sample of this name, or else of the shared one.
QString sample(const QString& name);
QString sharedSample(const QString& name);
/// False if the sample is a shared one, and those are absent.
bool canReadSample(const QString& name);

/// The names of the own and the shared samples that match "folder/wild*card". Where the shared samples are absent the
/// pattern itself stands for them, so that NEED_SAMPLE names what is left out.
QStringList samplesMatching(const QString& pattern);

} // namespace oplens::test

#define NEED_SAMPLE(name) NEED(oplens::test::canReadSample(name), "Needs the shared samples: " + QString(name))
