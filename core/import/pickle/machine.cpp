#include "core/import/pickle/machine.h"

namespace oplens::pickle {

Machine::Machine(Document& document, const Options& options)
    : m_document(document)
    , m_options(options)
    , m_makesRecords(options.record)
{
    for (const std::string_view key : options.keys)
        document.addText(key);
}

std::int64_t Machine::memoryBytes() const
{
    // What is pending will be copied into the document.
    return static_cast<std::int64_t>((m_stack.size() + m_memo.size() + 2 * m_pending.size()) * sizeof(Value)
                                     + m_open.capacity() * sizeof(Open));
}

std::size_t Machine::takeMark()
{
    if (m_marks.empty()) {
        raise(Fault::StackOrder);
        return m_stack.size();
    }
    const std::size_t first = std::exchange(m_floor, m_marks.back());
    m_marks.pop_back();
    return first;
}

std::size_t Machine::startOfLast(std::size_t count)
{
    if (m_stack.size() >= m_floor + count)
        return m_stack.size() - count;
    raise(Fault::StackOrder);
    return m_stack.size();
}

bool Machine::isOpen(std::size_t position, Kind kind)
{
    return m_stack[position].is(Kind::Unfinished) && m_open[m_stack[position].id()].kind == kind;
}

void Machine::fill(Kind kind, std::size_t first)
{
    if (first <= m_floor || (kind == Kind::Dict && (m_stack.size() - first) % 2 != 0))
        return raise(Fault::StackOrder);
    if (!isOpen(first - 1, kind)) {
        const Value below = m_stack[first - 1];
        return raise(below.is(kind) || below.is(Kind::Record) ? Fault::Cycle : Fault::StackOrder);
    }
    finishFrom(first);
    m_pending.append(m_stack.from(first));
    m_stack.resize(first);
}

[[gnu::flatten]] void Machine::fillFromMark(Kind kind)
{
    fill(kind, takeMark());
}

void Machine::makeTuple(std::size_t first)
{
    finishFrom(first);
    const Value tuple = add(Kind::List, m_stack.from(first));
    m_stack.resize(first);
    m_stack.push(tuple);
}

void Machine::finishFrom(std::size_t position)
{
    std::size_t first = m_open.size();
    while (first > 0 && m_open[first - 1].position >= position)
        --first;
    if (first == m_open.size())
        return;
    for (std::size_t index = first; index < m_open.size(); ++index)
        finish(index);
    m_pending.resize(m_open[first].firstPending);
    m_open.resize(first);
}

Value Machine::finish(std::size_t index)
{
    const Open& open = m_open[index];
    Value& value = m_stack[open.position];
    if (!value.is(Kind::Unfinished))
        return value;
    const std::size_t end = index + 1 < m_open.size() ? m_open[index + 1].firstPending : m_pending.size();
    const Value finished = add(open.kind, m_pending.part(open.firstPending, end - open.firstPending));
    if (open.slot != noSlot && m_memo[open.slot] == value)
        m_memo[open.slot] = finished;
    value = finished;
    return finished;
}

Value Machine::add(Kind kind, std::span<const Value> content)
{
    // A stack of 1,000 frames that all entries of a snapshot share comes to 150 values for each byte.
    constexpr std::uint64_t mostValuesPerByte = 500;
    constexpr std::uint64_t harmlessValues = 1 << 20;
    if (kind == Kind::Dict && m_makesRecords) {
        m_fields.assign(content);
        if (const auto number = m_options.record(m_fields, m_document))
            return {Kind::Record, *number};
    }
    const std::size_t known = m_document.containerCount();
    const Value value = m_document.addContainer(kind, content);
    if (value.id() == known) {
        const Document::Extent extent = m_document.extentOf(value);
        if (extent.depth > deepest)
            raise(Fault::TooDeep);
        if (extent.values > harmlessValues + mostValuesPerByte * m_bytesRead)
            raise(Fault::Multiplied);
    }
    return value;
}

void Machine::rememberOutOfTurn(std::size_t slot)
{
    // Writers count their slots up, from 0 or 1. So a number in the file never sizes the memo.
    if (m_stack.size() <= m_floor || slot > m_memo.size() + 1)
        return raise(m_stack.size() <= m_floor ? Fault::StackOrder : Fault::UnknownReference);
    while (m_memo.size() <= slot)
        m_memo.push({});
    if (m_stack.back().is(Kind::Unfinished))
        noteSlot(slot);
    m_memo[slot] = m_stack.back();
}

void Machine::recall(std::size_t slot)
{
    const Value value = slot < m_memo.size() ? m_memo[slot] : Value();
    if (value == Value())
        return raise(Fault::UnknownReference);
    m_stack.push(value.is(Kind::Unfinished) ? finish(value.id()) : value);
}

std::string_view Machine::textBelowTop(std::size_t depth)
{
    return depth < m_stack.size() ? m_document.text(m_stack[m_stack.size() - 1 - depth]) : std::string_view();
}

Value Machine::result()
{
    if (!m_marks.empty() || m_stack.size() != 1) {
        raise(Fault::StackOrder);
        return {};
    }
    finishFrom(0);
    return m_stack[0];
}

Value Machine::resultSoFar()
{
    for (m_makesRecords = false; m_fault == Fault::None;) {
        // A container's only item has no mark before it. Keys are no containers, so in a dict that is all that it can
        // be.
        const std::size_t size = m_stack.size();
        const bool isInList = !m_marks.empty() && m_floor > 0 && isOpen(m_floor - 1, Kind::List);
        if (!isInList && size >= m_floor + 2 && isOpen(size - 2, Kind::List) && m_stack.back().is(Kind::Unfinished)) {
            fillWithLast(Kind::List, 1);
            continue;
        }
        if (m_marks.empty())
            break;
        const std::size_t first = takeMark();
        m_makesRecords = static_cast<bool>(m_options.record); // Of those above the mark, only the last can be cut.
        for (std::size_t index = 0; index + 1 < m_open.size(); ++index) {
            if (m_open[index].position >= first)
                finish(index);
        }
        m_makesRecords = false;
        const bool isInDict = first > m_floor && isOpen(first - 1, Kind::Dict);
        if (isInDict && (size - first) % 2 != 0)
            push({Kind::None, 0});
        if (isInDict || (isInList && first > m_floor))
            fill(isInDict ? Kind::Dict : Kind::List, first);
        else
            makeTuple(first);
    }
    if (m_stack.size() == 2)
        push({Kind::None, 0});
    if (m_stack.size() == 3 && isOpen(0, Kind::Dict))
        fill(Kind::Dict, 1);
    finishFrom(0);
    return m_stack.size() > 0 ? m_stack[0] : Value();
}

} // namespace oplens::pickle
