#pragma once

#include <cstddef>
#include <cstdint>

namespace oplens::pickle {

/// Those that build plain data, and the two that name a class.
enum Opcode : std::uint8_t {
    Mark = 0x28,
    EmptyTuple = 0x29,
    Stop = 0x2e,
    BinBytes = 0x42,
    ShortBinBytes = 0x43,
    BinFloat = 0x47,
    BinInt = 0x4a,
    BinInt1 = 0x4b,
    BinInt2 = 0x4d,
    None = 0x4e,
    BinUnicode = 0x58,
    EmptyList = 0x5d,
    Append = 0x61,
    Global = 0x63,
    Appends = 0x65,
    BinGet = 0x68,
    LongBinGet = 0x6a,
    BinPut = 0x71,
    LongBinPut = 0x72,
    SetItem = 0x73,
    Tuple = 0x74,
    SetItems = 0x75,
    EmptyDict = 0x7d,
    Proto = 0x80,
    Tuple1 = 0x85,
    Tuple2 = 0x86,
    Tuple3 = 0x87,
    NewTrue = 0x88,
    NewFalse = 0x89,
    Long1 = 0x8a,
    ShortBinUnicode = 0x8c,
    BinUnicode8 = 0x8d,
    StackGlobal = 0x93,
    Memoize = 0x94,
    Frame = 0x95,
};

/// The bytes that follow an opcode, not counting those whose length they give.
constexpr std::ptrdiff_t operandBytes(std::uint8_t opcode)
{
    const auto isAmong = [opcode](auto... opcodes) { return ((opcode == opcodes) || ...); };
    if (isAmong(Proto, BinInt1, BinGet, BinPut, Long1, ShortBinUnicode, ShortBinBytes))
        return 1;
    if (isAmong(BinInt, LongBinGet, LongBinPut, BinUnicode, BinBytes))
        return 4;
    return isAmong(BinFloat, BinUnicode8, Frame) ? 8 : isAmong(BinInt2) ? 2 : 0;
}

} // namespace oplens::pickle
