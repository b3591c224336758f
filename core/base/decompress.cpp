#include "core/base/decompress.h"

#include "core/base/units.h"

#include <isa-l/igzip_lib.h>
#include <zstd.h>

#include <optional>
#include <vector>

namespace oplens {
namespace {

/// Feeds a streaming decoder from the stored file, and tells a cut file from a whole one.
class Decompressor : public ByteSource {
public:
    Decompressor(std::unique_ptr<ByteSource> stored, QString path)
        : m_stored(std::move(stored))
        , m_path(std::move(path))
    {
    }

    Result<std::size_t> read(std::span<char> buffer) final
    {
        OPLENS_TRY(checkGrowth(m_path, storedPosition(), m_unpackedBytes));
        while (!m_fault) {
            if (m_unread.empty()) {
                m_input.resize(inputBytes);
                OPLENS_LET(count, m_stored->read(m_input));
                m_unread = std::span(m_input).first(count);
            }
            const bool starved = m_unread.empty();
            if (const std::size_t produced = decode(m_unread, buffer); produced > 0) {
                m_unpackedBytes += static_cast<std::int64_t>(produced);
                return produced;
            }
            if (starved && isBetweenFrames())
                return 0;
            if (starved && !m_fault)
                setFault(Tr::tr("the compressed data ends early"));
        }
        return fail(*m_fault);
    }

    std::int64_t storedPosition() const final { return m_stored->storedPosition() - std::ssize(m_unread); }

protected:
    /// Takes what it uses off `input`, and returns the number of bytes written to `output`.
    virtual std::size_t decode(std::span<char>& input, std::span<char> output) = 0;
    virtual bool isBetweenFrames() const = 0;

    void setFault(const QString& cause)
    {
        m_fault = Error{ErrorCode::BadInput,
                        Tr::tr("%1, stored byte %2: %3").arg(m_path, QString::number(storedPosition()), cause)};
    }

    template <typename Derived>
    std::unique_ptr<Derived> forkInput() const
    {
        auto stored = m_stored->fork();
        if (!stored->skip(-std::ssize(m_unread)))
            return nullptr;
        return std::make_unique<Derived>(std::move(stored), m_path);
    }

private:
    static constexpr std::size_t inputBytes = 64 << 10;

    std::unique_ptr<ByteSource> m_stored;
    QString m_path;
    std::vector<char> m_input;
    std::span<char> m_unread;
    std::int64_t m_unpackedBytes = 0;
    std::optional<Error> m_fault;
};

class GzipSource final : public Decompressor {
public:
    GzipSource(std::unique_ptr<ByteSource> stored, const QString& path)
        : Decompressor(std::move(stored), path)
    {
        isal_inflate_init(&m_state);
    }

    std::unique_ptr<ByteSource> fork() const override
    {
        auto copy = forkInput<GzipSource>();
        if (copy)
            copy->m_state = m_state; // The state holds its own history window.
        return copy;
    }

private:
    std::size_t decode(std::span<char>& input, std::span<char> output) override
    {
        if (isBetweenFrames()) {
            // Members may follow each other, with the zeros of block padding between them.
            while (!input.empty() && input.front() == '\0')
                input = input.subspan(1);
            if (input.empty())
                return 0;
            isal_inflate_reset(&m_state);
        }
        m_state.crc_flag = ISAL_GZIP;
        m_state.next_in = reinterpret_cast<std::uint8_t*>(input.data());
        m_state.avail_in = static_cast<std::uint32_t>(input.size());
        m_state.next_out = reinterpret_cast<std::uint8_t*>(output.data());
        m_state.avail_out = static_cast<std::uint32_t>(output.size());
        const int status = isal_inflate(&m_state);
        input = input.last(std::min<std::size_t>(m_state.avail_in, input.size())); // After an error it can be more.
        if (status == ISAL_INCORRECT_CHECKSUM)
            setFault(Tr::tr("the gzip checksum is wrong, so the content may be altered"));
        else if (status != ISAL_DECOMP_OK)
            setFault(Tr::tr("the gzip data is damaged"));
        return output.size() - m_state.avail_out;
    }

    bool isBetweenFrames() const override { return m_state.block_state == ISAL_BLOCK_FINISH; }

    inflate_state m_state{};
};

class ZstdSource final : public Decompressor {
public:
    using Decompressor::Decompressor;

private:
    std::size_t decode(std::span<char>& input, std::span<char> output) override
    {
        if (input.empty() && isBetweenFrames())
            return 0;
        ZSTD_inBuffer in{input.data(), input.size(), 0};
        ZSTD_outBuffer out{output.data(), output.size(), 0};
        m_status = ZSTD_decompressStream(m_stream.get(), &out, &in);
        input = input.subspan(in.pos);
        if (ZSTD_isError(m_status) != 0)
            setFault(Tr::tr("the zstd data cannot be unpacked: %1").arg(ZSTD_getErrorName(m_status)));
        return out.pos;
    }

    bool isBetweenFrames() const override { return m_status == 0; }

    std::unique_ptr<ZSTD_DStream, decltype(&ZSTD_freeDStream)> m_stream{ZSTD_createDStream(), ZSTD_freeDStream};
    std::size_t m_status = 0;
};

} // namespace

Status checkGrowth(const QString& path, std::int64_t storedBytes, std::int64_t unpackedBytes)
{
    constexpr std::int64_t harmlessBytes = 256 << 20;
    constexpr std::int64_t mostGrowth = 500; // Real traces grow 10 to 100 times.
    if (unpackedBytes <= harmlessBytes || unpackedBytes / mostGrowth <= storedBytes)
        return {};
    return fail(ErrorCode::TooLarge, Tr::tr("%1 unpacks to more than %2, and to more than %3 times its size, which "
                                            "exceeds Oplens's limit. If it is a profile, unpack it yourself.")
                                         .arg(path, formatBytes(harmlessBytes), QString::number(mostGrowth)));
}

std::unique_ptr<ByteSource> unpacked(std::unique_ptr<ByteSource> stored, std::string_view magic, const QString& path)
{
    if (magic.starts_with("\x1f\x8b"))
        return std::make_unique<GzipSource>(std::move(stored), path);
    if (magic == "\x28\xb5\x2f\xfd")
        return std::make_unique<ZstdSource>(std::move(stored), path);
    return stored;
}

} // namespace oplens
