#pragma once

#include "core/analysis/operators/amount.h"
#include "core/model/datatypes.h"

#include <QJsonArray>

#include <map>
#include <string>
#include <vector>

namespace oplens {

/// A tensor, a list of tensors or a scalar argument.
struct Operand {
    std::vector<std::int64_t> sizes = {};
    std::string typeName = {}; ///< As the producer wrote it.
    DataType type = {};
    std::string layout = {};
    std::vector<Operand> items = {}; ///< Of a list.
    std::vector<std::int64_t> values = {}; ///< Of an argument that is a whole number, a flag or a list of those.
    bool isPresent = true;

    /// `sizes` may also be a list of lists.
    static Operand of(const QJsonArray& sizes, const QString& typeName);
    void takeSizes(const QJsonArray& list);

    int rank() const { return static_cast<int>(sizes.size()); }
    bool isTensor() const { return !sizes.empty() || type.bits > 0 || isList(); }
    bool isList() const { return !items.empty() || typeName == "TensorList"; }

    /// A negative axis counts from the end.
    Amount size(int axis) const;
    /// The product of the sizes from `first` up to but not including `last`.
    Amount sizeOver(int first, int last) const;
    Amount elements() const;
    Amount bytes() const;
    /// Of so many elements of this operand's type.
    Amount bytesOf(Amount count) const;
    /// A single value stands for all axes.
    Amount value(int axis = 0) const;
};

/// What one call was given and gave back, whichever framework recorded it.
struct Operands {
    std::vector<Operand> inputs = {};
    std::vector<Operand> outputs = {}; ///< PyTorch records none.
    std::map<std::string, std::int64_t, std::less<>> attributes = {};

    std::string type = {}; ///< If a more exact one than the call's own decides the cost, as for a library call.
    std::vector<Operands> members = {}; ///< Of a fusion that records them.

    // These give an operand of unknown size where there is none.
    const Operand& in(int position) const;
    const Operand& out(int position = 0) const;
    Amount attribute(std::string_view name) const;

    Amount inputBytes() const;
    Amount outputBytes() const;
    /// The first floating-point tensor among the inputs, or else the first tensor.
    const Operand& mainInput() const;

    /// As in `[[16, 3], [3]]`, without the scalars at the end. Empty if no inputs were recorded.
    std::string shapeText() const;
    std::string dataTypeText() const;
};

/// Reads `[{"float": [1, 3]}, ...]`.
std::vector<Operand> typedTensors(const QJsonArray& list);

/// Empty for text that is no JSON list.
QJsonArray parsedList(std::string_view json);

} // namespace oplens
