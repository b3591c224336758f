#pragma once

#include "ui/kit/widgets/blocks.h"
#include "ui/views/memory/snapshotfigures.h"

class QCheckBox;

namespace oplens {

class Placeholder;
class SortedTable;

/// The stack of one allocation, or else of the entry at one moment.
class StackPanel : public Panel {
    Q_OBJECT

public:
    explicit StackPanel(Session& session);

    void showStack(const SnapshotFigures& figures, snapshot::Index moment,
                   std::optional<snapshot::AllocationId> allocation);

private:
    void listFrames();

    Session& m_session;
    QLabel* m_title;
    Sentence* m_sentence;
    QCheckBox* m_native;
    SortedTable* m_table;
    Placeholder* m_place;
    TablePtr m_frames;
    Job m_job;
};

} // namespace oplens
