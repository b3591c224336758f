#include "ui/views/common/cards.h"

#include <QComboBox>

namespace oplens {

Block titledCard(QLabel* title, Sentence* sentence, const Block& content, const Blocks& controls)
{
    Blocks heading = controls;
    heading.emplace(heading.begin(), title, 1);
    Blocks column{inRow(heading, gutter)};
    if (sentence)
        column.emplace_back(sentence);
    column.emplace_back((sentence ? content.introducedBy(sentence) : content).titledBy(title), 1);
    return inCard(inColumn(column, 5));
}

Block chartCard(Sentence* sentence, QWidget* chart, const Blocks& controls)
{
    return titledCard(makeHeading(chart->accessibleName()), sentence, chart, controls);
}

Block tableCard(QWidget* table)
{
    return inCard(inColumn({table}), 4);
}

QLabel* makeHeading(const QString& title)
{
    return new ElidedLabel(TextStyle::Heading, title);
}

Sentence* makeSentence(const QString& objectName)
{
    Sentence* label = makeParagraph({}, TextStyle::Muted);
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
