#pragma once

#include "ui/session/session.h"

#include <QMenu>

namespace oplens {

/// The run that this one was last compared with, and the other profiles that were opened lately.
QStringList baselinesFor(const Session& session);

/// The ways to choose the run to compare with: a file, a folder, or a profile that was open before.
class BaselineMenu : public QMenu {
    Q_OBJECT

public:
    /// `candidates` gives their locations each time that the menu opens.
    BaselineMenu(std::function<QStringList()> candidates, QWidget* parent);

signals:
    void chosen(const QString& place);

private:
    void fill();
    void browse(bool forFolder);

    std::function<QStringList()> m_candidates;
};

} // namespace oplens
