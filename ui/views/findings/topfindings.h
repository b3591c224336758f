#pragma once

#include "ui/session/viewwithoutsearch.h"
#include "ui/views/findings/findings.h"

namespace oplens {

/// Such as "1. Waiting for input: 19.0 ms → 12.4 ms".
QString headingOf(const Findings& findings, std::size_t place);
/// For a run without problems: what limits it, and what the next gain would take.
QString sentenceOfHealth(const Findings& findings);

/// The first findings of all ranks on a card, each with its gain and links to its evidence and its what-if.
class TopFindings : public ViewWithoutSearch {
    Q_OBJECT

public:
    explicit TopFindings(Session& session, std::size_t most = 3);

protected:
    void refresh() override;

private:
    void showSentence(const QString& sentence);
    void list(const Findings& findings);

    std::size_t m_most;
    QToolButton* m_all;
    QBoxLayout* m_list;
    ViewContent m_content;
    Job m_job;
};

} // namespace oplens
