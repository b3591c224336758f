#pragma once

#include <QLabel>

class QHelpEvent;

namespace oplens {

enum class TextStyle { Body, Muted, Problem, Heading, Title, Figure };

/// A label whose text may end in advice on using the window, which exports leave out.
class Sentence : public QLabel {
public:
    void setText(const QString& statement, const QString& hint = {});
    const QString& statement() const { return m_statement; }

private:
    QString m_statement;
};

/// A label that never takes its text for markup.
Sentence* makeLabel(const QString& text, TextStyle style = TextStyle::Body);
/// The same, wrapping.
Sentence* makeParagraph(const QString& text, TextStyle style = TextStyle::Body);
/// A label whose mnemonic leads to `field`, and that names it for screen readers.
QLabel* labelFor(const QString& text, QWidget* field);
/// For text that people will want to copy. Such a label is much slower to lay out.
QLabel* selectable(QLabel* label);

/// Tooltips guess whether their text is markup. This one shows `text` as it is, wrapped.
QString plainToolTip(const QString& text);
/// For a widget that paints its own items: the tooltip goes as soon as the pointer moves.
void showToolTipAt(const QHelpEvent& event, const QString& text, QWidget* widget);

/// Shortens a name where it says least: first by a common prefix such as `aten::`, and then a path at its start and
/// any other name at its end.
QString elidedName(const QFontMetrics& metrics, const QString& name, int width);

/// One line that is shortened to fit, with its full text on hover.
class ElidedLabel : public Sentence {
public:
    explicit ElidedLabel(TextStyle style = TextStyle::Body, const QString& text = {});
    QSize minimumSizeHint() const override { return {20, QLabel::minimumSizeHint().height()}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;
};

} // namespace oplens
