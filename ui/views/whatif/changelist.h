#pragma once

#include "core/analysis/replay/target.h"

#include <QWidget>

class QBoxLayout;

namespace oplens {

/// The changes that are being tried. Each that has a factor of the user's is a row with a slider.
class ChangeList : public QWidget {
    Q_OBJECT

public:
    ChangeList();

    const std::vector<replay::NamedChange>& changes() const { return m_changes; }
    /// As `--change` takes them.
    QStringList words() const;
    /// It replaces a change of the same target, and any other model of GPU.
    void add(const replay::NamedChange& change);
    void remove(const replay::Target& target);
    void clear();
    /// Puts the keyboard on that target's slider.
    void focusOn(const replay::Target& target);

    static QString titleOf(const replay::Target& target);
    static QString titleOf(double factor);

signals:
    void changed();

private:
    void rebuildRows();
    QWidget* makeSliderRow(std::size_t place);

    std::vector<replay::NamedChange> m_changes;
    QBoxLayout* m_rows;
};

} // namespace oplens
