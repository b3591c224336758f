#pragma once

#include <QJsonArray>
#include <QJsonObject>

#include <cstdint>
#include <map>
#include <string_view>

namespace oplens::xla {

/// The instructions of one compiled program. It refers to the bytes of its `HloProto`, and ignores what is damaged.
class HloModule {
public:
    explicit HloModule(std::string_view proto);

    /// `opcode`, `scope`, `inputs` and the keys that XLA's operator notation reads. Empty for an unknown name.
    QJsonObject describe(std::string_view name) const;

private:
    /// Instructions by id.
    using Computation = std::map<std::int64_t, std::string_view>;

    static QJsonObject operation(std::string_view instruction, const Computation& computation);
    void addMembers(std::string_view fusion, int depth, int& budget, QJsonArray& members) const;

    std::map<std::int64_t, Computation> m_computations;
    std::map<std::string_view, std::pair<std::string_view, std::int64_t>> m_byName; ///< With its computation.
};

} // namespace oplens::xla
