#include "ui/views/common/cards.h"

#include "ui/kit/widgets/controls.h"
#include "ui/kit/widgets/labels.h"
#include "ui/kit/widgets/layouts.h"

#include <QComboBox>

namespace oplens {

QWidget* makeTitledCard(QLabel* title, QLabel* sentence, QWidget* content, const QList<QWidget*>& controls)
{
    QBoxLayout* heading = makeRow({{title, 1}}, gutter);
    for (QWidget* control : controls)
        heading->addWidget(control);
    QBoxLayout* column = makeColumn({heading}, 4);
    if (sentence)
        column->addWidget(sentence);
    column->addSpacing(2);
    column->addWidget(content, 1);
    return makeCard(column);
}

QLabel* makeHeading(const QString& title)
{
    return new ElidedLabel(TextStyle::Heading, title);
}

QLabel* makeSentence(const QString& objectName)
{
    QLabel* label = makeParagraph({}, TextStyle::Muted);
    label->setObjectName(objectName);
    return label;
}

QPushButton* makeLink(const QString& text, const QString& objectName)
{
    auto* link = new QPushButton(withoutMnemonics(text));
    link->setObjectName(objectName);
    link->setProperty("role", "link");
    link->setFocusPolicy(Qt::TabFocus);
    link->setAutoDefault(true); // Enter follows it.
    link->setCursor(Qt::PointingHandCursor);
    return link;
}

QComboBox* makeChoiceBox(const QString& objectName, const QString& accessibleName)
{
    auto* box = new QComboBox;
    box->setObjectName(objectName);
    box->setAccessibleName(accessibleName);
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    box->setMaximumWidth(320);
    return box;
}

void offerChoices(QComboBox& box, const QList<std::pair<QString, QVariant>>& titlesAndValues)
{
    const QVariant current = box.currentData();
    box.clear();
    for (const auto& [title, value] : titlesAndValues)
        box.addItem(title, value);
    box.setCurrentIndex(std::max(box.findData(current), 0));
    box.setVisible(box.count() > 1);
}

} // namespace oplens
