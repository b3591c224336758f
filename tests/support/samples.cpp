#include "tests/support/samples.h"

namespace oplens::test {
namespace {

QString ownSample(const QString& name)
{
    return fixture("samples/" + name);
}

bool hasSharedSamples()
{
    return QFileInfo::exists(sharedSample("pytorch"));
}

} // namespace

QString sample(const QString& name)
{
    return QFileInfo::exists(ownSample(name)) ? ownSample(name) : sharedSample(name);
}

QString sharedSample(const QString& name)
{
    const QDir folder(qEnvironmentVariable("OPLENS_SAMPLES", OPLENS_SOURCE_DIR "/../shared/samples"));
    return QDir::cleanPath(folder.absoluteFilePath(name));
}

bool canReadSample(const QString& name)
{
    return hasSharedSamples() || QFileInfo::exists(ownSample(name));
}

QStringList samplesMatching(const QString& pattern)
{
    const QString folder = pattern.section('/', 0, -2);
    QStringList names;
    for (const QString& path : {ownSample(folder), sharedSample(folder)}) {
        for (const QString& name :
             QDir(path).entryList({pattern.section('/', -1)}, QDir::AllEntries | QDir::NoDotAndDotDot))
            names << folder + '/' + name;
    }
    names.removeDuplicates();
    // A pattern that matches nothing must not pass as a test without rows.
    if (!hasSharedSamples() || names.isEmpty())
        names << pattern;
    return names;
}

} // namespace oplens::test
