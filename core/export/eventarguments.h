#pragma once

#include "core/base/task.h"
#include "core/model/segment.h"

#include <string>

namespace oplens {

/// The arguments of many events, each as the members of a JSON object without its braces. Those of a trace file keep
/// their recorded types.
class ArgumentMembers {
public:
    /// Of the events at `offsets`, which may come in any order. Without a source, none has any.
    static Result<ArgumentMembers> fetch(const ArgumentSource* source, const std::vector<std::int64_t>& offsets,
                                         Task& task);

    /// By the place in `offsets`.
    std::string_view operator[](std::size_t place) const
    {
        return std::string_view(m_text).substr(m_spans[place].first, m_spans[place].second);
    }

private:
    void set(std::size_t place, std::string_view members);

    std::string m_text;
    std::vector<std::pair<std::size_t, std::size_t>> m_spans; ///< Start and size.
};

} // namespace oplens
