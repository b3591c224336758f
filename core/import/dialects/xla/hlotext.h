#pragma once

#include <QJsonObject>

namespace oplens::xla {

/// Reads `%dot.1 = f32[2,4]{1,0} dot(f32[2,3]{1,0} %a, f32[3,4]{1,0} %b), ...` as HloModule::describe() would:
/// `opcode`, `type`, `inputs` and `outputs`. Empty for any other text.
QJsonObject describeInstruction(QString text);

} // namespace oplens::xla
