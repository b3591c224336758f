#pragma once

#include "core/base/bytesource.h"
#include "core/import/formats/perfetto/interneddata.h"
#include "core/model/segment.h"

#include <mutex>

namespace oplens::perfetto {

/// Reads a packet's arguments from its file again.
///
/// An offset counts the bytes of the file as if the content of each compressed packet stood right behind it, so that
/// offsets rise in recorded order.
class PacketArguments final : public ArgumentSource {
public:
    /// Where the packets from some offset on really are.
    struct Place {
        std::optional<std::int64_t> wrapper; ///< The offset of a compressed packet. Without one, the file holds them.
        std::int64_t position = 0;
    };

    explicit PacketArguments(StoredBytes file)
        : m_file(std::move(file))
    {
    }

    // While loading.
    InternedData& interned() { return m_interned; }
    void addPlace(std::int64_t offset, const Place& place) { m_places[offset] = place; }
    /// Offers `source`, which stands at `position`, as a place to resume unpacking from.
    void offerCheckpoint(const ByteSource& source, std::int64_t position);

    /// Of the packet, or of the outermost compressed one around it.
    std::int64_t positionInFile(std::int64_t offset) const;
    std::int64_t memoryBytes() const { return m_interned.memoryBytes() + std::ssize(m_places) * 64; }

    Result<std::vector<Argument>> argumentsAt(std::int64_t offset) const override;

private:
    Place placeOf(std::int64_t offset) const;
    /// These last until the next call.
    Result<std::string_view> packetAt(std::int64_t offset) const;
    Result<std::string_view> bytesAt(std::int64_t position, std::size_t count) const;

    StoredBytes m_file;
    InternedData m_interned;
    std::map<std::int64_t, Place> m_places{{0, Place()}};
    std::map<std::int64_t, std::unique_ptr<ByteSource>> m_checkpoints;

    mutable std::mutex m_mutex;
    mutable std::unique_ptr<ByteSource> m_source; ///< It stands at the end of m_window.
    mutable std::string m_window;
    mutable std::int64_t m_windowStart = 0;
    mutable std::optional<std::int64_t> m_unpackedWrapper;
    mutable std::string m_unpacked;
};

} // namespace oplens::perfetto
