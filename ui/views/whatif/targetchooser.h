#pragma once

#include "core/analysis/replay/target.h"
#include "ui/session/session.h"

#include <QWidget>

class QComboBox;

namespace oplens {

/// Two boxes: a kind of thing, and the costliest things of that kind in the profile.
class TargetChooser : public QWidget {
    Q_OBJECT

public:
    explicit TargetChooser(const Session& session);

    void refresh();

signals:
    void chosen(const oplens::replay::Target& target);

private:
    replay::Target::Kind kind() const;

    const Session& m_session;
    QComboBox* m_kinds;
    QComboBox* m_names;
    Job m_job;
};

} // namespace oplens
