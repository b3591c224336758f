#pragma once

#include <QRegularExpression>
#include <QStringList>

namespace oplens {

/// "[[8, 64], [64]]" as "8×64, 64".
inline QString shapesInShort(const QString& shapes)
{
    static const QRegularExpression betweenTensors(R"(\]+"?, ?"?\[+)");
    static const QRegularExpression betweenSizes(", ?");
    static const QRegularExpression brackets("[][()\"]");
    QStringList tensors = shapes.split(betweenTensors);
    for (QString& tensor : tensors)
        tensor.remove(brackets).replace(betweenSizes, "×");
    tensors.removeAll(QString());
    return tensors.join(", ");
}

} // namespace oplens
