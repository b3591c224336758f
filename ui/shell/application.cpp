#include "ui/shell/application.h"
namespace oplens {
bool hasDisplay()
{
    return false;
}
std::unique_ptr<QCoreApplication> createApplication(int& argc, char** argv)
{
    return std::make_unique<QCoreApplication>(argc, argv);
}
void runWindow(Services&, const QStringList&) { }
} // namespace oplens
