#pragma once

#include "core/base/result.h"

#include <QBoxLayout>
#include <QFrame>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

#include <optional>

class QButtonGroup;
class QHelpEvent;
class QProgressBar;

namespace oplens {

/// The gap between cards, and around them.
constexpr int gutter = 12;

enum class TextStyle { Body, Muted, Problem, Heading, Title, Figure };

/// A label that never takes its text for markup.
QLabel* makeLabel(const QString& text, TextStyle style = TextStyle::Body);
/// The same, wrapping.
QLabel* makeParagraph(const QString& text, TextStyle style = TextStyle::Body);
/// A label whose mnemonic leads to `field`, and that names it for screen readers.
QLabel* labelFor(const QString& text, QWidget* field);
bool isHeading(const QLabel& label);
/// For text that people will want to copy. Such a label is much slower to lay out.
QLabel* selectable(QLabel* label);
/// `role` picks its look in the style sheet.
QToolButton* makeToolButton(const QString& text, const char* role);
QToolButton* makeToolButton(QAction* action);
/// The action's title outside its menu, without the mnemonic.
QString titleOfAction(const QAction& action);

/// Tooltips guess whether their text is markup. This one shows `text` as it is, wrapped.
QString plainToolTip(const QString& text);
/// For a widget that paints its own items: the tooltip goes as soon as the pointer moves.
void showToolTipAt(const QHelpEvent& event, const QString& text, QWidget* widget);
/// For the text of a button, tab or menu, where & marks a mnemonic.
QString withoutMnemonics(const QString& text);

/// Items for makeRow() and makeColumn(). A default one is a stretch.
struct LayoutItem {
    LayoutItem() = default;
    LayoutItem(QWidget* content, int share = 0)
        : widget(content)
        , stretch(share)
    {
    }
    LayoutItem(QLayout* content, int share = 0)
        : layout(content)
        , stretch(share)
    {
    }

    QWidget* widget = nullptr;
    QLayout* layout = nullptr;
    int stretch = 1;
};
QBoxLayout* makeRow(std::initializer_list<LayoutItem> items, int spacing = 8);
QBoxLayout* makeColumn(std::initializer_list<LayoutItem> items, int spacing = 8);
void clearLayout(QLayout* layout);

/// A raised panel around `content`.
QFrame* makeCard(QLayout* content, int padding = gutter);

QWidget* makeSection(const QString& title, QLayout* content);
/// Scrolls `content` up and down.
QWidget* makeScrollArea(QLayout* content);
/// The items are widgets, which share the space by their stretch.
QWidget* makeSplitter(Qt::Orientation orientation, std::initializer_list<LayoutItem> items);

/// A bar without a known share just shows that something is going on.
void showProgressOf(std::optional<double> share, QProgressBar& bar);

/// Shortens a name where it says least: first by a common prefix such as `aten::`, and then a path at its start and
/// any other name at its end.
QString elidedName(const QFontMetrics& metrics, const QString& name, int width);

/// One line that is shortened to fit, with its full text on hover.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(TextStyle style = TextStyle::Body, const QString& text = {});
    QSize minimumSizeHint() const override { return {20, QLabel::minimumSizeHint().height()}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;
};

/// A few choices side by side, of which one is on.
class Segments : public QWidget {
    Q_OBJECT

public:
    explicit Segments(const QList<std::pair<QString, QString>>& idsAndTitles);

    QString current() const;
    /// Does not signal.
    void setCurrent(const QString& id);
    /// Hides the other choices, and moves off a hidden one.
    void offerOnly(const QStringList& ids);

    /// For choices that each show other data, and not the same in another way. A report then holds all of them.
    void markAsSections() { m_areSections = true; }
    bool areSections() const { return m_areSections; }

signals:
    void chosen();

private:
    QButtonGroup* m_buttons;
    bool m_areSections = false;
};

/// Shows its content, or else a message that says why there is none.
class Placeholder : public QWidget {
public:
    explicit Placeholder(QWidget* content);

    void showContent();
    /// With the icon `healthy` the message is itself an answer, which exports keep.
    void showMessage(const QString& title, const QString& text, const QString& iconName = "info");
    /// The title says what is missing. It would be untrue of any other error.
    void showError(const QString& title, const Error& error);
    /// For a search or a scope that leaves nothing.
    void showNoMatch();
    /// Below the message, for buttons.
    QBoxLayout* actions() const { return m_actions; }

private:
    QWidget* m_content;
    QWidget* m_message;
    QToolButton* m_icon;
    QLabel* m_title;
    QLabel* m_text;
    QBoxLayout* m_actions;
};

} // namespace oplens
