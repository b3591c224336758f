#pragma once

#include "ui/session/viewwithoutsearch.h"
#include "ui/views/findings/findings.h"

class QScrollArea;

namespace oplens {

class ChartWidget;
class Placeholder;

/// Answers "what should I fix first?"
class FindingsView : public ViewWithoutSearch {
    Q_OBJECT

public:
    explicit FindingsView(Session& session);

protected:
    void refresh() override;

private:
    void showFindings();
    void showGains();
    /// These make the labels of a card, and keep its words as content.
    QLabel* startText(const QString& title);
    QLabel* addText(const QString& text, TextStyle style = TextStyle::Body);
    QWidget* cardOf(const Findings::Item& item, std::size_t number);
    QWidget* outlookCard();
    /// Null without changes.
    QWidget* whatIfLink(const QStringList& changes, const QString& name);
    QWidget* remarkOf(const Findings::Item& item);
    QWidget* linkTo(const Findings::Item& item, const QString& name);

    Tile* m_count;
    Tile* m_gain;
    QBoxLayout* m_tiles;
    QLabel* m_title;
    Sentence* m_sentence;
    ChartWidget* m_chart;
    QBoxLayout* m_cards;
    QBoxLayout* m_top = nullptr;
    QScrollArea* m_scroll = nullptr;
    Placeholder* m_place = nullptr;

    Findings m_findings;
    std::vector<QWidget*> m_problemCards;
    std::vector<Part> m_texts;
    Job m_job;
};

} // namespace oplens
