#pragma once

#include "tests/support/testing.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace oplens::test {

/// An object for each selected row, with its JSON cells parsed.
inline QJsonArray objectsOf(const Answer& answer)
{
    QJsonArray objects;
    for (const std::uint32_t row : answer.selection.rows) {
        QJsonObject object;
        for (const Column& column : answer.table->columns()) {
            const Value value = cellOf(*answer.table, row, column.name);
            const QString text = toQString(value.text());
            if (value.isNull())
                object[column.name] = QJsonValue();
            else if (column.quantity == Quantity::Json)
                object[column.name] = QJsonDocument::fromJson('[' + text.toUtf8() + ']').array().at(0);
            else
                object[column.name] = isText(column.quantity) ? QJsonValue(text) : value.real().value_or(0);
        }
        objects << object;
    }
    return objects;
}

} // namespace oplens::test
