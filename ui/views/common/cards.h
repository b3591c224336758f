#pragma once

#include "ui/kit/widgets/blocks.h"

class QComboBox;

namespace oplens {

/// A heading with controls beside it, above a sentence, which may be null, and a chart or table.
Block titledCard(QLabel* title, Sentence* sentence, const Block& content, const Blocks& controls = {});
/// The same under the chart's accessible name.
Block chartCard(Sentence* sentence, QWidget* chart, const Blocks& controls = {});
Block tableCard(QWidget* table);
QLabel* makeHeading(const QString& title = {});
Sentence* makeSentence(const QString& objectName);
/// A link that lines up with the text above and below it.
QPushButton* makeLink(const QString& text, const QString& objectName);
QComboBox* makeChoiceBox(const QString& objectName, const QString& accessibleName);
/// Keeps the current value if it is among them, and hides a box without a choice. Does not signal `activated`.
void offerChoices(QComboBox& box, const QList<std::pair<QString, QVariant>>& titlesAndValues);

} // namespace oplens
