#include "core/analysis/digest/packedbytes.h"

#include "core/base/system.h"

#include <zstd.h>

#include <memory>

namespace oplens::digest {

void PackedBytes::append(const PackedBytes& more)
{
    for (const std::size_t place : more.cuts)
        cuts.push_back(bytes.size() + place);
    bytes += more.bytes;
}

std::string PackedBytes::compressed(int level) const
{
    constexpr std::size_t leastBlock = 1024; // A shorter one does not pay for its table of frequencies.
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> packer(ZSTD_createCCtx(), ZSTD_freeCCtx);
    if (!packer)
        throw std::bad_alloc();
    ZSTD_CCtx_setParameter(packer.get(), ZSTD_c_compressionLevel, level);
    if (!cuts.empty()) // A column may be in another table again, far away.
        ZSTD_CCtx_setParameter(packer.get(), ZSTD_c_enableLongDistanceMatching, 1);
    ZSTD_CCtx_setPledgedSrcSize(packer.get(), bytes.size());
    std::string all;
    std::string buffer(ZSTD_CStreamOutSize(), '\0');
    ZSTD_inBuffer in{bytes.data(), 0, 0};
    const auto packUpTo = [&](std::size_t end, ZSTD_EndDirective directive) {
        in.size = end;
        for (std::size_t left = 1; left > 0;) {
            ZSTD_outBuffer out{buffer.data(), buffer.size(), 0};
            left = ZSTD_compressStream2(packer.get(), &out, &in, directive);
            if (ZSTD_isError(left) != 0) // Nothing else can go wrong.
                throw std::bad_alloc();
            all.append(buffer, 0, out.pos);
        }
    };
    for (const std::size_t place : cuts) {
        if (place - in.pos >= leastBlock)
            packUpTo(place, ZSTD_e_flush);
    }
    packUpTo(bytes.size(), ZSTD_e_end);
    return all;
}

std::string uncompressed(std::string_view bytes)
{
    constexpr unsigned long long surelyFits = 16 << 20;
    const unsigned long long size = ZSTD_getFrameContentSize(bytes.data(), bytes.size()); // A fault is a huge one.
    if (size > surelyFits && size > static_cast<unsigned long long>(availableMemory()))
        return {};
    std::string plain(size, '\0');
    if (ZSTD_decompress(plain.data(), plain.size(), bytes.data(), bytes.size()) != size)
        return {};
    return plain;
}

} // namespace oplens::digest
