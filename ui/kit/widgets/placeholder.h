#pragma once

#include "core/base/result.h"
#include "ui/kit/widgets/blocks.h"

namespace oplens {

/// Shows its content, or else a message that says why there is none.
class Placeholder : public Panel {
public:
    explicit Placeholder(const Block& content);

    void showContent();
    /// With the icon `healthy` the message is itself an answer, which exports keep.
    void showMessage(const QString& title, const QString& text, const QString& iconName = "info",
                     const QString& hint = {});
    /// The title says what is missing. It would be untrue of any other error.
    void showError(const QString& title, const Error& error);
    /// For a search or a scope that leaves nothing.
    void showNoMatch();
    /// Below the message, for buttons.
    QBoxLayout* actions() const { return m_actions; }

private:
    Block m_content;
    QWidget* m_message;
    QToolButton* m_icon;
    QLabel* m_title;
    Sentence* m_text;
    QBoxLayout* m_actions;
    bool m_isVerdict = false;
};

} // namespace oplens
