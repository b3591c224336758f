#pragma once

#include <QByteArray>

#include <protozero/pbf_writer.hpp>

#include <bit>

// Writes the packets of a Perfetto trace. The numbers are those of perfetto_trace.proto.
namespace oplens::test::pftrace {

template <typename Add>
QByteArray written(Add add)
{
    std::string bytes;
    protozero::pbf_writer writer(bytes);
    add(writer);
    return QByteArray::fromStdString(bytes);
}

inline QByteArray number(std::uint32_t field, std::int64_t value)
{
    return written([&](protozero::pbf_writer& writer) { writer.add_int64(field, value); });
}

inline QByteArray fixed(std::uint32_t field, std::uint64_t value)
{
    return written([&](protozero::pbf_writer& writer) { writer.add_fixed64(field, value); });
}

inline QByteArray real(std::uint32_t field, double value)
{
    return fixed(field, std::bit_cast<std::uint64_t>(value));
}

inline QByteArray nested(std::uint32_t field, const QByteArray& content)
{
    return written([&](protozero::pbf_writer& writer) { writer.add_string(field, content.toStdString()); });
}

inline QByteArray packet(const QByteArray& fields, int sequence = 1)
{
    return nested(1, number(10, sequence) + fields);
}

/// A packet with these packets as a zlib stream.
inline QByteArray deflated(const QByteArray& packets)
{
    return nested(1, nested(50, qCompress(packets).mid(4)));
}

/// An entry of an interned table.
inline QByteArray interned(std::uint32_t table, int id, const QByteArray& text)
{
    return nested(12, nested(table, number(1, id) + nested(2, text)));
}

inline QByteArray clockAt(int id, std::int64_t time, const QByteArray& more = {})
{
    return nested(1, number(1, id) + number(2, time) + more);
}

inline QByteArray process(int uuid, int pid, const QByteArray& name, const QByteArray& more = {})
{
    return packet(nested(60, number(1, uuid) + nested(3, number(1, pid) + nested(6, name) + more)));
}

inline QByteArray track(int uuid, int parent, const QByteArray& name, const QByteArray& more = {})
{
    return packet(nested(60, number(1, uuid) + number(5, parent) + nested(2, name) + more));
}

inline QByteArray argument(const QByteArray& name, std::int64_t value)
{
    return nested(4, nested(10, name) + number(4, value));
}

inline QByteArray argument(const QByteArray& name, const QByteArray& text)
{
    return nested(4, nested(10, name) + nested(text.startsWith('[') ? 9 : 6, text));
}

enum Type { Begin = 1, End, Mark, Sample };

/// A packet's fields for a track event.
inline QByteArray trackEvent(Type type, int uuid, std::int64_t time, const QByteArray& more = {})
{
    return number(8, time) + nested(11, number(9, type) + number(11, uuid) + more);
}

inline QByteArray range(int uuid, const QByteArray& category, const QByteArray& name, std::int64_t start,
                        std::int64_t duration, const QByteArray& more = {})
{
    return packet(trackEvent(Begin, uuid, start, nested(22, category) + nested(23, name) + more))
         + packet(trackEvent(End, uuid, start + duration));
}

/// Two steps of 1 ms from 1 ms on, as PyTorch writes them. Each has an aten::mm of 8x4 by 4x2 whose kernel takes 200
/// µs, its backward operator, and an all-reduce that takes 300 µs, less the `delay` with which it starts.
inline QByteArray pyTorchSteps(std::int64_t delay = 0)
{
    QByteArray trace = process(1, 900, "python") + track(2, 1, "main")
                     + packet(number(13, 1) + interned(24, 1, "Kernel") + interned(24, 2, "stream 7")
                              + nested(12, nested(23, number(1, 1) + number(2, 900))));
    const auto work = [](int id, const QByteArray& name, std::int64_t start, std::int64_t duration) {
        const QByteArray launch = nested(1, number(1, 132) + number(2, 2) + number(3, 1)) + nested(2, number(1, 256));
        return packet(number(8, start)
                      + nested(53, number(1, id) + number(2, duration) + number(5, 1) + number(11, 0) + number(13, 2)
                                       + number(14, 1) + nested(17, name) + nested(21, launch)));
    };
    const auto call = [](int id, std::int64_t start) {
        return range(2, "cuda_runtime", "cudaLaunchKernel", start, 5'000, nested(3000, number(1, id)));
    };
    for (int step = 1; step <= 2; ++step) {
        const std::int64_t start = step * std::int64_t(1'000'000);
        const QByteArray shapes =
            argument("Input Dims", "[[8, 4], [4, 2]]") + argument("Input type", "[\"float\", \"float\"]");
        trace +=
            range(2, "user_annotation", "ProfilerStep#" + QByteArray::number(step), start, 1'000'000)
            + range(2, "cpu_op", "aten::mm", start + 10'000, 50'000, shapes + fixed(47, step))
            + call(2 * step, start + 20'000)
            + range(2, "cpu_op", "MmBackward0", start + 100'000, 10'000, fixed(48, step))
            + call(2 * step + 1, start + 290'000 + delay) + work(2 * step, "sm90_gemm", start + 30'000, 200'000)
            + work(2 * step + 1, "ncclDevKernel_AllReduce_Sum_f32_RING_LL", start + 300'000 + delay, 300'000 - delay);
    }
    return trace;
}

} // namespace oplens::test::pftrace
