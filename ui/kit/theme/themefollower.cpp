#include "ui/kit/theme/themefollower.h"

#include "ui/kit/theme/theme.h"

#include <QApplication>
#include <QDBusConnection>
#include <QDBusPendingReply>
#include <QDBusVariant>
#include <QPalette>

namespace oplens {
namespace {

constexpr auto appearanceGroup = "org.freedesktop.appearance";
constexpr auto colorSchemeKey = "color-scheme";

bool platformIsDark()
{
    static const bool isDark = QApplication::palette().window().color().lightness() < 128; // Before we replace it.
    return isDark;
}

} // namespace

ThemeFollower::ThemeFollower(ConfigManager& config, QObject* parent)
    : QObject(parent)
    , m_config(config)
    , m_systemIsDark(platformIsDark())
{
    apply();
    connect(&config, &ConfigManager::changed, this, &ThemeFollower::apply);
    if (qEnvironmentVariableIsSet("DBUS_SESSION_BUS_ADDRESS"))
        askPortal();
}

void ThemeFollower::askPortal()
{
    auto call = QDBusMessage::createMethodCall("org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop",
                                               "org.freedesktop.portal.Settings", "Read");
    call << appearanceGroup << colorSchemeKey;
    QDBusConnection bus = QDBusConnection::sessionBus();
    bus.connect(QString(), call.path(), call.interface(), "SettingChanged", this,
                SLOT(portalSettingChanged(QString, QString, QDBusVariant)));
    auto* watcher = new QDBusPendingCallWatcher(bus.asyncCall(call), this);
    connect(watcher, &QDBusPendingCallWatcher::finished, this, [this, watcher] {
        if (const QDBusPendingReply<QDBusVariant> reply = *watcher; reply.isValid()) // Read wraps its value twice.
            portalSettingChanged(appearanceGroup, colorSchemeKey, reply.value().variant().value<QDBusVariant>());
        watcher->deleteLater();
    });
}

void ThemeFollower::portalSettingChanged(const QString& group, const QString& key, const QDBusVariant& value)
{
    constexpr uint prefersDark = 1;
    if (group != appearanceGroup || key != colorSchemeKey)
        return;
    m_systemIsDark = value.variant().toUInt() == prefersDark;
    apply();
}

void ThemeFollower::apply()
{
    const QString choice = m_config.effective().text("theme");
    applyTheme(choice == "system" ? m_systemIsDark : choice == "dark");
}

} // namespace oplens
