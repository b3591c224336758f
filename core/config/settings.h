#pragma once

#include "core/base/device.h"
#include "core/base/result.h"

#include <QMap>
#include <QStringList>

#include <vector>

namespace oplens {

/// The definition of one setting. A key that ends with a dot stands for every key that starts so.
struct Setting {
    enum Owner { Application, Run };
    enum Type { Integer, Number, Choice, Text, Path, Peaks, Pattern };

    QString key;
    Owner owner = Application;
    Type type = Text;
    QString defaultValue;
    Phrase title;
    Phrase help;
    QStringList choices = {};
    int least = 0;

    bool isFamily() const { return key.endsWith('.'); }

    /// The value in its one stored spelling, or why it is not allowed.
    Result<QString> validated(const QString& value) const;

    static const std::vector<Setting>& all();
    static Result<const Setting*> find(const QString& key);
};

/// The values in effect at one moment, for one run.
class Settings {
public:
    Settings() = default;
    /// `values` are valid, and hold only what differs from the defaults or was chosen.
    explicit Settings(QMap<QString, QString> values);

    QString text(const QString& key) const;
    std::int64_t integer(const QString& key) const { return text(key).toLongLong(); }
    double number(const QString& key) const { return text(key).toDouble(); }
    const QMap<QString, QString>& chosen() const { return m_values; }

    /// How many iterations one recorded step holds.
    std::int64_t iterationsPerStep(DeviceType device) const;

private:
    QMap<QString, QString> m_values;
};

} // namespace oplens
