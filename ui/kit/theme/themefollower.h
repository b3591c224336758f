#pragma once

#include "core/config/configmanager.h"

class QDBusVariant;

namespace oplens {

/// Keeps the theme in step with the `theme` setting and with the desktop. Qt 6.4 does not report the desktop's
/// preference, so it is read from the desktop portal, and else guessed from the platform's palette.
class ThemeFollower : public QObject {
    Q_OBJECT

public:
    explicit ThemeFollower(ConfigManager& config, QObject* parent = nullptr);

public slots:
    void portalSettingChanged(const QString& group, const QString& key, const QDBusVariant& value);

private:
    void askPortal();
    void apply();

    ConfigManager& m_config;
    bool m_systemIsDark;
};

} // namespace oplens
