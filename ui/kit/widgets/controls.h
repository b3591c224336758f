#pragma once

#include <QPushButton>
#include <QToolButton>

#include <functional>
#include <optional>

class QButtonGroup;
class QProgressBar;

namespace oplens {

/// Tests and the style sheet find a widget by its name.
template <typename Widget>
Widget* named(const char* name, Widget* widget)
{
    widget->setObjectName(name);
    return widget;
}

/// `role` picks its look in the style sheet.
QToolButton* makeToolButton(const QString& text, const char* role);
QToolButton* makeToolButton(QAction* action);
/// The action's title outside its menu, without the mnemonic.
QString titleOfAction(const QAction& action);
/// For the text of a button, tab or menu, where & marks a mnemonic.
QString withoutMnemonics(const QString& text);

/// A bar without a known share just shows that something is going on.
void showProgressOf(std::optional<double> share, QProgressBar& bar);

/// A few choices side by side, of which one is on.
class Segments : public QWidget {
    Q_OBJECT

public:
    /// One that is offered now.
    struct Choice {
        QString id;
        QString title;
        const Segments* control = nullptr;
        bool isCurrent = false;
        bool isSection = false;
        std::function<void()> choose;
    };

    explicit Segments(const QList<std::pair<QString, QString>>& idsAndTitles);

    QString current() const;
    /// Does not signal.
    void setCurrent(const QString& id);
    /// Hides the other choices, and moves off a hidden one.
    void offerOnly(const QStringList& ids);

    /// For choices that each show other data, and not the same in another way. A report then holds all of them.
    void markAsSections() { m_areSections = true; }
    std::vector<Choice> choices() const;

signals:
    void chosen();

private:
    QButtonGroup* m_buttons;
    bool m_areSections = false;
};

} // namespace oplens
