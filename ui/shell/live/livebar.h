#pragma once

#include "ui/session/liveupdater.h"

#include <QWidget>

class QLabel;
class QSlider;

namespace oplens {

namespace live {
class Attachment;
class Replay;
enum class DumpKind;
} // namespace live

/// The state and the controls of a live source, above whichever view is shown. Its actions() belong in the Live menu.
class LiveBar : public QWidget {
    Q_OBJECT

public:
    explicit LiveBar(Session& session);

private:
    QAction* addControl(const QString& name, const QKeySequence& keys, void (LiveBar::*act)());
    QLayout* buildReplayControls();
    void togglePause();
    void toggleRecording();
    void takeSample();
    void showStacks();
    void takeFlightRecord();
    void takeMemorySnapshot();
    void takeDumps(live::DumpKind kind);
    void detach();
    void showStatus();

    Session& m_session;
    LiveUpdater& m_live;
    live::Attachment* m_attachment; ///< Null for other sources.
    live::Replay* m_replay; ///< Likewise.
    QLabel* m_badge;
    QLabel* m_text;
    QLabel* m_problems;
    QAction* m_pause;
    QAction* m_sample = nullptr;
    QAction* m_record = nullptr;
    QAction* m_detach = nullptr;
    QSlider* m_position = nullptr;
    QList<QAction*> m_dumpActions;
    Job m_dumping{std::make_shared<JobTally>()}; ///< No view waits for it.
};

} // namespace oplens
