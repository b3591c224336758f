#include "core/import/pickle/reader.h"

#include "core/base/units.h"
#include "core/import/formats/limits.h"
#include "core/import/pickle/machine.h"
#include "core/import/pickle/opcodes.h"

#include <QtEndian>

namespace oplens::pickle {
namespace {

constexpr std::size_t stepBytes = 128 << 10;
constexpr std::size_t longestText = 64 << 20;
constexpr std::ptrdiff_t longestOperand = 8;

template <typename Number>
Number take(const char*& at)
{
    return qFromLittleEndian<Number>(std::exchange(at, at + sizeof(Number)));
}

/// The low 64 bits of a number in two's complement.
std::int64_t lowBitsOf(std::string_view bytes)
{
    std::int64_t number = !bytes.empty() && (bytes.back() & 0x80) != 0 ? -1 : 0;
    if (bytes.size() >= sizeof number)
        return qFromLittleEndian<std::int64_t>(bytes.data());
    for (std::size_t index = bytes.size(); index > 0; --index)
        number = number << 8 | static_cast<std::uint8_t>(bytes[index - 1]);
    return number;
}

Phrase describe(Fault fault)
{
    switch (fault) {
    case Fault::UnknownReference:
        return Tr::tr("the pickle refers to a value that it has not stored.");
    case Fault::Cycle:
        return Tr::tr("a list or dict of the pickle contains itself, or is changed after its use.");
    case Fault::TooDeep:
        return Tr::tr("the pickle is nested more than %1 levels deep.").arg(Machine::deepest);
    case Fault::Multiplied:
        return Tr::tr("the pickle repeats its own parts so often that it would be hundreds of times its size.");
    default:
        return Tr::tr("the pickle is damaged: an instruction does not fit the values before it.");
    }
}

class Reader {
public:
    Reader(const StoredBytes& file, ByteSource& source, const Options& options, Task& task)
        : m_file(file)
        , m_source(source)
        , m_options(options)
        , m_task(task)
        , m_machine(m_document, options)
    {
    }

    Result<Document> read()
    {
        if (fetch(2) && !isPickle(m_buffer))
            refuse(Tr::tr("this is not a pickle of protocol 2 to 5."));
        while (!m_isOver && fetch(1) && fetch(1 + operandBytes(static_cast<std::uint8_t>(m_buffer[m_next]))))
            runBuffered();
        if (m_document.cut && m_options.acceptsCut)
            m_document.root = m_machine.resultSoFar();
        else if (m_document.cut)
            return fail(*m_document.cut);
        if (m_machine.fault() != Fault::None)
            refuse(describe(m_machine.fault()));
        OPLENS_TRY(m_status);
        return std::move(m_document);
    }

private:
    /// Runs the next opcode, and all further ones whose operands are sure to be in the buffer.
    void runBuffered()
    {
        const char* at = m_buffer.data() + m_next;
        const char* const end = m_buffer.data() + m_buffer.size();
        const char* start = nullptr;
        bool goesOn = true;
        do {
            start = at;
            goesOn = (runCommon(at) || run(at, end)) && m_machine.fault() == Fault::None;
            if (goesOn)
                at = pushCommon(at, end);
        } while (goesOn && end - at > longestOperand);

        m_next = static_cast<std::size_t>((goesOn ? at : start) - m_buffer.data());
        if (m_machine.fault() != Fault::None)
            m_isOver = true;
        else if (!goesOn)
            runRare(static_cast<std::size_t>(at - start));
    }

    /// A few comparisons are predicted far better than the jump of a switch.
    [[gnu::always_inline]] bool runCommon(const char*& at)
    {
        const auto opcode = static_cast<std::uint8_t>(*at);
        if (opcode == EmptyList || opcode == EmptyDict)
            m_machine.begin(opcode == EmptyList ? Kind::List : Kind::Dict);
        else if (opcode == Appends || opcode == SetItems)
            m_machine.fillFromMark(opcode == Appends ? Kind::List : Kind::Dict);
        else if (opcode == Mark)
            m_machine.mark();
        else if (opcode == Memoize)
            m_machine.remember();
        else
            return false;
        ++at;
        return true;
    }

    /// Runs the references, short texts and small numbers from `at` on, and returns where they end.
    [[gnu::always_inline]] const char* pushCommon(const char* at, const char* end)
    {
        constexpr std::ptrdiff_t longestShortText = 2 + 255 + 1;
        if (end - at <= longestShortText || *at == Mark)
            return at;
        for (Machine::Burst burst(m_machine, static_cast<std::size_t>(end - at)); end - at > longestShortText;) {
            const auto opcode = static_cast<std::uint8_t>(at[0]);
            const auto byte = static_cast<std::uint8_t>(at[1]);
            if (opcode == BinGet && burst.recall(byte)) {
                at += 2;
            } else if (opcode == LongBinGet && burst.recall(qFromLittleEndian<std::uint32_t>(at + 1))) {
                at += 5;
            } else if (opcode == BinInt1 || opcode == BinInt2) {
                burst.push(m_document.addInteger(opcode == BinInt1 ? byte : qFromLittleEndian<std::uint16_t>(at + 1)));
                at += opcode == BinInt1 ? 2 : 3;
            } else if (opcode == ShortBinUnicode && static_cast<std::uint8_t>(at[2 + byte]) == Memoize) {
                burst.push(m_document.addText({at + 2, byte}));
                burst.rememberPushed();
                at += 3 + byte;
            } else {
                break;
            }
        }
        return at;
    }

    /// False for what runRare() has to do.
    [[gnu::always_inline]] bool run(const char*& at, const char* end)
    {
        const auto opcode = take<std::uint8_t>(at);
        switch (opcode) {
        case BinGet:
            m_machine.recall(take<std::uint8_t>(at));
            break;
        case LongBinGet:
            m_machine.recall(take<std::uint32_t>(at));
            break;
        case BinPut:
            m_machine.remember(take<std::uint8_t>(at));
            break;
        case LongBinPut:
            m_machine.remember(take<std::uint32_t>(at));
            break;
        case SetItem:
            m_machine.fillWithLast(Kind::Dict, 2);
            break;
        case Append:
            m_machine.fillWithLast(Kind::List, 1);
            break;
        case Tuple:
            m_machine.tupleFromMark();
            break;
        case EmptyTuple:
            m_machine.tupleOfLast(0);
            break;
        case Tuple1:
        case Tuple2:
        case Tuple3:
            m_machine.tupleOfLast(opcode - Tuple1 + 1U);
            break;
        case None:
            m_machine.push({Kind::None, 0});
            break;
        case NewTrue:
            m_machine.push({Kind::Boolean, 1});
            break;
        case NewFalse:
            m_machine.push({Kind::Boolean, 0});
            break;
        case BinInt1:
            m_machine.push(m_document.addInteger(take<std::uint8_t>(at)));
            break;
        case BinInt2:
            m_machine.push(m_document.addInteger(take<std::uint16_t>(at)));
            break;
        case BinInt:
            m_machine.push(m_document.addInteger(take<std::int32_t>(at)));
            break;
        case BinFloat:
            m_machine.push(m_document.addReal(std::bit_cast<double>(qbswap(take<quint64>(at)))));
            break;
        case Long1:
            return pushCounted<std::uint8_t, Kind::Integer>(at, end);
        case ShortBinUnicode:
        case ShortBinBytes:
            return pushCounted<std::uint8_t, Kind::Text>(at, end);
        case BinUnicode:
        case BinBytes:
            return pushCounted<std::uint32_t, Kind::Text>(at, end);
        case BinUnicode8:
            return pushCounted<quint64, Kind::Text>(at, end);
        case Frame:
            at += longestOperand;
            break;
        case Proto:
            ++at;
            break;
        default:
            return false;
        }
        return true;
    }

    template <typename Length, Kind kind>
    [[gnu::always_inline]] bool pushCounted(const char*& at, const char* end)
    {
        const std::size_t length = take<Length>(at);
        if (length > static_cast<std::size_t>(end - at)) [[unlikely]] {
            m_wanted = length;
            return false;
        }
        const std::string_view bytes(std::exchange(at, at + length), length);
        m_machine.push(kind == Kind::Text ? m_document.addText(bytes) : m_document.addInteger(lowBitsOf(bytes)));
        return true;
    }

    /// The opcode at `m_next`, which takes `ownBytes` without any content that it counts.
    void runRare(std::size_t ownBytes)
    {
        const auto opcode = static_cast<std::uint8_t>(m_buffer[m_next]);
        if (m_wanted > longestText) {
            refuse(Tr::tr("the pickle is damaged: it announces a text of more than %1.").arg(formatBytes(longestText)));
        } else if (m_wanted > 0) {
            fetch(ownBytes + std::exchange(m_wanted, 0));
        } else if (opcode == Stop) {
            m_document.root = m_machine.result();
            m_isOver = true;
        } else if (opcode == Global || opcode == StackGlobal) {
            refuse(Tr::tr("the pickle asks for the Python class or function %1. That could run any code, so Oplens "
                          "reads only pickles of plain data.")
                       .arg(wantedName(opcode)));
        } else {
            refuse(Tr::tr("the pickle has the instruction 0x%1, which builds no plain data. The file is "
                          "damaged, or it would run code.")
                       .arg(opcode, 2, 16, QChar('0')));
        }
    }

    QString wantedName(std::uint8_t opcode)
    {
        constexpr std::size_t longest = 200;
        const auto clean = [](std::string_view part) {
            QString name = toQString(part.substr(0, longest));
            std::ranges::replace_if(
                name, [](QChar letter) { return !letter.isPrint(); }, QChar('?'));
            return name;
        };
        if (opcode == StackGlobal)
            return clean(m_machine.textBelowTop(1)) + '.' + clean(m_machine.textBelowTop(0));
        std::ignore = m_source.appendTo(m_buffer, 2 * longest);
        const std::string_view lines = std::string_view(m_buffer).substr(m_next + 1);
        const std::string_view module = lines.substr(0, lines.find('\n'));
        const std::string_view rest = lines.substr(std::min(lines.size(), module.size() + 1));
        return clean(module) + '.' + clean(rest.substr(0, rest.find('\n')));
    }

    /// Makes sure of `count` bytes from `m_next` on. If it cannot, reading is over.
    bool fetch(std::size_t count)
    {
        while (!m_isOver && m_buffer.size() - m_next < count) {
            if (m_rest.value_or(false))
                readMore();
            else
                noteEnd();
        }
        return !m_isOver;
    }

    void readMore()
    {
        m_offset += static_cast<std::int64_t>(m_next);
        m_buffer.erase(0, std::exchange(m_next, 0));
        const std::int64_t before = m_source.storedPosition();
        m_rest = m_source.appendTo(m_buffer, stepBytes);
        m_task.advance(m_source.storedPosition() - before);
        m_machine.setBytesRead(m_offset + std::ssize(m_buffer));

        const std::int64_t used =
            m_document.memoryBytes() + m_machine.memoryBytes() + (m_options.recordBytes ? m_options.recordBytes() : 0);
        const double share = static_cast<double>(before + 1) / static_cast<double>(m_file.size() + 1);
        m_status =
            m_task.check().and_then([&] { return checkMemory(m_file.name(), used, share, m_options.memoryBudget); });
        if (!m_rest && m_rest.error().code == ErrorCode::TooLarge)
            m_status = fail(m_rest.error());
        m_isOver = !m_status;
    }

    void noteEnd()
    {
        m_isOver = true;
        if (!m_rest)
            m_document.cut = m_rest.error();
        else if (m_offset == 0 && m_buffer.empty())
            m_document.cut = Error{ErrorCode::BadInput, Tr::tr("%1: the file is empty.").arg(m_file.name())};
        else
            m_document.cut =
                located(Tr::tr("the pickle ends too early. The file is cut off, or a length in it is wrong."));
    }

    Error located(const Phrase& cause) const
    {
        const QString offset = formatCount(m_offset + static_cast<std::int64_t>(m_next));
        return {ErrorCode::BadInput, Tr::tr("%1, at byte %2: %3").arg(m_file.name(), offset, cause)};
    }

    void refuse(const Phrase& cause)
    {
        m_isOver = true;
        if (m_status)
            m_status = fail(located(cause));
    }

    const StoredBytes& m_file;
    ByteSource& m_source;
    const Options& m_options;
    Task& m_task;
    Document m_document;
    Machine m_machine;

    std::string m_buffer;
    std::int64_t m_offset = 0; ///< Of the buffer in the content.
    std::size_t m_next = 0;
    std::size_t m_wanted = 0; ///< The length of content that did not fit the buffer.
    Result<bool> m_rest = true; ///< Whether the source may have more.
    Status m_status;
    bool m_isOver = false;
};

} // namespace

bool isPickle(std::string_view head)
{
    return head.size() >= 2 && static_cast<std::uint8_t>(head[0]) == Proto && head[1] >= 2 && head[1] <= 5;
}

Result<Document> read(const StoredBytes& file, const Options& options, Task& task)
{
    OPLENS_LET(source, file.open());
    return Reader(file, *source, options, task).read();
}

Result<Document> peek(const QString& path, std::size_t count)
{
    OPLENS_LET(head, readHead(path, count));
    Task task;
    return read(StoredBytes(path, QByteArray::fromStdString(head)), {.acceptsCut = true}, task);
}

} // namespace oplens::pickle
