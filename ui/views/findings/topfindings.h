#pragma once

#include "ui/session/view.h"

namespace oplens {

struct Findings;

/// A card with the first few findings, for use inside another view. It refreshes itself.
class TopFindings : public View {
    Q_OBJECT

public:
    explicit TopFindings(Session& session, std::size_t most = 3);

protected:
    void refresh() override;

private:
    void list(const Findings& findings);

    std::size_t m_most;
    QLabel* m_title;
    QToolButton* m_all;
    QBoxLayout* m_list;
    QStringList m_sentences;
    Job m_job;
};

} // namespace oplens
