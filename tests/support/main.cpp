#include "core/base/translations.h"
#include "tests/support/testing.h"
#include "ui/kit/widgets/job.h"
#include "ui/shell/application.h"

/// Usage: oplens_tests CLASS [Qt Test's arguments], where CLASS is the name of the test's source file.
int main(int argc, char** argv)
{
    using namespace oplens;
    const auto suite = test::suites().find(argc > 1 ? argv[1] : "");
    if (suite == test::suites().end()) {
        for (const auto& [name, create] : test::suites())
            std::puts(qPrintable(name));
        return 2;
    }
    qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("OPLENS_TEST_PLATFORM", "offscreen").toUtf8());
    qunsetenv("DBUS_SESSION_BUS_ADDRESS");
    if (qEnvironmentVariableIsEmpty("RC_PARAMS"))
        qputenv("RC_PARAMS", "seed=1");

    int ownArguments = 1;
    const auto application = createApplication(ownArguments, argv);
    installTranslations();
    const int failures = QTest::qExec(suite->second().get(), argc - 1, argv + 1);
    Job::waitForWorkers();
    return failures == 0 ? 0 : 1;
}
