#pragma once

#include <QLabel>
#include <QPushButton>

class QComboBox;

namespace oplens {

/// A heading with controls beside it, above a sentence and a chart or table.
QWidget* makeTitledCard(QLabel* title, QLabel* sentence, QWidget* content, const QList<QWidget*>& controls = {});
QLabel* makeHeading(const QString& title = {});
QLabel* makeSentence(const QString& objectName);
/// A link that lines up with the text above and below it.
QPushButton* makeLink(const QString& text, const QString& objectName);
QComboBox* makeChoiceBox(const QString& objectName, const QString& accessibleName);
/// Keeps the current value if it is among them, and hides a box without a choice. Does not signal `activated`.
void offerChoices(QComboBox& box, const QList<std::pair<QString, QVariant>>& titlesAndValues);

} // namespace oplens
