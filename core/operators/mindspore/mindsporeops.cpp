#include "core/operators/mindspore/mindsporeops.h"

#include "core/base/text.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace oplens {

std::string_view MindSporeNotation::typeOf(std::string_view name) const
{
    return beforeFirst(afterLast(name, '/'), '-');
}

OpInputs MindSporeNotation::inputsOf(const OpCall& call) const
{
    const QJsonObject tensors = QJsonDocument::fromJson(QByteArrayView(call.shapes).toByteArray()).object();
    QMap<int, QJsonObject> byPosition;
    for (auto tensor = tensors.begin(); tensor != tensors.end(); ++tensor) {
        if (tensor.key().startsWith("input_", Qt::CaseInsensitive))
            byPosition[tensor.key().section('_', 1).toInt()] = tensor->toObject();
    }

    OpInputs inputs;
    for (const QJsonObject& tensor : std::as_const(byPosition)) {
        QJsonArray sizes = tensor["shape"].toArray(); // A list, or else text with commas.
        for (const QString& size : tensor["shape"].toString().split(',', Qt::SkipEmptyParts))
            sizes << size.toLongLong();
        inputs.shapes << QJsonValue(sizes);
        inputs.dataTypes << tensor["data_type"].toString().remove("NUMBER_TYPE_").toLower();
    }
    return inputs;
}

} // namespace oplens
