#pragma once

#include "ui/session/view.h"

class QComboBox;

namespace oplens {

class CallGrid;
class Placeholder;
class SortedTable;
class WaitChain;

/// The verdict on a flight record, and the evidence for it. It is always of all ranks.
class HangsView : public View {
    Q_OBJECT

public:
    explicit HangsView(Session& session);

    QString conclusion() const override;

protected:
    void refresh() override;

private:
    struct Findings;
    struct StackPane {
        QLabel* title;
        SortedTable* frames;
        Block card;
    };

    Block buildVerdict();
    StackPane buildStackPane(const char* name);
    void showFindings(const Findings& findings);
    void chooseRank(int rank);
    void choose(qint64 standing);
    void showStack(const StackPane& pane, std::optional<qint64> standing);
    void askForGrid(const Query& query);

    Sentence* m_message;
    Sentence* m_evidence;
    Sentence* m_remedy;
    Sentence* m_lacking;
    WaitChain* m_chain;
    Block m_chainCard;
    Sentence* m_standingsSentence;
    SortedTable* m_standings;
    StackPane m_ownStack;
    StackPane m_otherStack;
    QComboBox* m_group;
    Sentence* m_gridSentence;
    CallGrid* m_grid;
    Block m_gridCard;
    Placeholder* m_place;

    ProfilePtr m_shownProfile;
    int m_shownRank;
    TablePtr m_ranks;
    TablePtr m_stacks;
    Job m_job;
    Job m_gridJob;
};

} // namespace oplens
