#pragma once

#include "core/import/pickle/reader.h"

namespace oplens::pickle {

enum class Fault { None, StackOrder, UnknownReference, Cycle, TooDeep, Multiplied };

/// The stack and memo that a pickle's opcodes work on. A list or dict can be filled only until something holds it or
/// refers to it. So the document is built from the inside out, and no cycle can arise.
///
/// After a fault all calls are still safe, but their results mean nothing.
/// It is hidden, since position-independent code inlines no function that another library could replace.
class [[gnu::visibility("hidden")]] Machine {
public:
    static constexpr int deepest = 100;

    Machine(Document& document, const Options& options);

    Fault fault() const { return m_fault; }
    std::int64_t memoryBytes() const;
    /// What references may multiply to depends on the length of the file.
    void setBytesRead(std::int64_t count) { m_bytesRead = static_cast<std::uint64_t>(count); }

    void push(Value value) { m_stack.push(value); }
    [[gnu::always_inline]] void begin(Kind kind)
    {
        m_open.emplace_back() = {kind, m_stack.size(), m_pending.size(), noSlot};
        m_stack.push({Kind::Unfinished, m_open.size() - 1});
    }
    [[gnu::always_inline]] void mark()
    {
        m_marks.push_back(std::exchange(m_floor, m_stack.size()));
        if (m_marks.size() > deepest)
            raise(Fault::TooDeep);
    }

    /// These move the values from the last mark, or the last `count`, into the container below them or a new tuple.
    void fillFromMark(Kind kind);
    void fillWithLast(Kind kind, std::size_t count) { fill(kind, startOfLast(count)); }
    void tupleFromMark() { makeTuple(takeMark()); }
    void tupleOfLast(std::size_t count) { makeTuple(startOfLast(count)); }

    void remember() { remember(m_memo.size()); }
    void remember(std::size_t slot)
    {
        if (m_stack.size() <= m_floor || slot != m_memo.size()) [[unlikely]]
            return rememberOutOfTurn(slot);
        if (m_stack.back().is(Kind::Unfinished))
            noteSlot(slot);
        m_memo.push(m_stack.back());
    }
    void recall(std::size_t slot);

    /// Pushes up to `most` finished values in a row, which is most of a file. It keeps its place in local variables,
    /// and the machine must not be used while it lives.
    class Burst {
    public:
        [[gnu::always_inline]] Burst(Machine& machine, std::size_t most)
            : m_machine(machine)
            , m_top(machine.m_stack.roomFor(most))
            , m_slots(machine.m_memo.size())
            , m_memo(machine.m_memo.roomFor(most) - m_slots)
        {
        }
        [[gnu::always_inline]] ~Burst()
        {
            m_machine.m_stack.resize(static_cast<std::size_t>(m_top - m_machine.m_stack.from(0).data()));
            m_machine.m_memo.resize(m_slots);
        }
        Q_DISABLE_COPY_MOVE(Burst)

        void push(Value value) { *m_top++ = value; }
        void rememberPushed() { m_memo[m_slots++] = m_top[-1]; }
        /// False where that needs Machine::recall().
        bool recall(std::size_t slot)
        {
            if (slot >= m_slots || m_memo[slot].is(Kind::Unfinished) || m_memo[slot] == Value()) [[unlikely]]
                return false;
            push(m_memo[slot]);
            return true;
        }

    private:
        Machine& m_machine;
        Value* m_top;
        std::size_t m_slots;
        Value* m_memo;
    };

    /// The text `depth` places below the top, if that is one.
    std::string_view textBelowTop(std::size_t depth);
    Value result();
    /// Closes all that is open, where the file has ended early.
    Value resultSoFar();

private:
    static constexpr std::size_t noSlot = -1;

    /// A container on the stack. Its items lie in `m_pending`, up to those of the next one.
    struct Open {
        Kind kind;
        std::size_t position;
        std::size_t firstPending;
        std::size_t slot;
    };

    void raise(Fault fault) { m_fault = m_fault == Fault::None ? fault : m_fault; }
    std::size_t takeMark();
    std::size_t startOfLast(std::size_t count);
    bool isOpen(std::size_t position, Kind kind);
    void fill(Kind kind, std::size_t first);
    void makeTuple(std::size_t first);
    void finishFrom(std::size_t position);
    Value finish(std::size_t index);
    Value add(Kind kind, std::span<const Value> content);
    void noteSlot(std::size_t slot)
    {
        if (m_open.back().slot == noSlot) [[likely]]
            m_open.back().slot = slot;
        else
            finish(m_open.size() - 1);
    }
    void rememberOutOfTurn(std::size_t slot);

    Document& m_document;
    const Options& m_options;
    Values m_stack;
    Values m_memo;
    Values m_pending;
    std::vector<Open> m_open;
    std::size_t m_floor = 0; ///< The stack's height at the last mark.
    std::vector<std::size_t> m_marks; ///< The floors before that.
    Fields m_fields;
    bool m_makesRecords;
    std::uint64_t m_bytesRead = 0;
    Fault m_fault = Fault::None;
};

} // namespace oplens::pickle
