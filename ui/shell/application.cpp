#include "ui/shell/application.h"

#include "ui/kit/theme/theme.h"
#include "ui/shell/mainwindow.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>

namespace oplens {
namespace {

/// The relocatable archive brings fonts, since a system may have none. No program that we start must see the variable.
void loadBundledFonts()
{
    constexpr const char* variable = "FONTCONFIG_FILE";
    const QString configuration = QApplication::applicationDirPath() + "/../../share/oplens/fonts/fonts.conf";
    if (qEnvironmentVariableIsSet(variable) || !QFile::exists(configuration))
        return;
    qputenv(variable, QFile::encodeName(configuration));
    QFontDatabase::families();
    qunsetenv(variable);
}

} // namespace

bool hasDisplay()
{
    if (const QString kernel = QSysInfo::kernelType(); kernel == "darwin" || kernel == "winnt")
        return true; // Their desktops set no variable.
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                               std::not_fn(qEnvironmentVariableIsEmpty));
}

void doWithoutDisplay()
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qunsetenv("QT_QPA_PLATFORMTHEME"); // GTK's would connect to one all the same.
}

std::unique_ptr<QCoreApplication> createApplication(int& argc, char** argv)
{
    auto application = std::make_unique<QApplication>(argc, argv);
    loadBundledFonts();
    QApplication::setApplicationName("oplens");
    QApplication::setApplicationDisplayName("Oplens");
    QApplication::setDesktopFileName("oplens"); // Wayland finds the icon by it.
    QApplication::setStyle("Fusion"); // The style sheet is written for it.
    QApplication::setWindowIcon(applicationIcon());
    return application;
}

void runWindow(Services& services, const QStringList& places)
{
    {
        MainWindow window(services);
        for (const QString& place : places)
            window.open(place);
        window.show();
        QApplication::exec();
    }
    Job::waitForWorkers(); // They are cancelled, but may still be using the services.
}

} // namespace oplens
