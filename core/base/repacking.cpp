#include "core/base/repacking.h"

#include <zstd.h>

#include <vector>

namespace oplens {
namespace {

class RepackedBlocks {
public:
    static constexpr std::size_t blockBytes = 1 << 20; // Unpacking one takes about a millisecond.

    explicit RepackedBlocks(std::unique_ptr<ByteSource> source)
        : m_source(std::move(source))
    {
    }

    std::int64_t storedPosition() const { return m_source->storedPosition(); }

    /// It lasts until the next call. Only the last block is shorter, and those after it are empty.
    std::string_view block(std::size_t index)
    {
        while (index >= m_packed.size() && m_hasMore)
            readNext();
        if (index >= m_packed.size())
            return {};
        if (index != m_index) {
            m_text.resize(blockBytes);
            m_text.resize(
                checked(ZSTD_decompress(m_text.data(), m_text.size(), m_packed[index].data(), m_packed[index].size())));
            m_index = index;
        }
        return m_text;
    }

private:
    /// With our own data, only a lack of memory makes zstd fail.
    static std::size_t checked(std::size_t size) { return ZSTD_isError(size) == 0 ? size : throw std::bad_alloc(); }

    void readNext()
    {
        m_text.clear();
        while (m_hasMore && m_text.size() < blockBytes)
            m_hasMore = m_source->appendTo(m_text, blockBytes - m_text.size()).value_or(false);
        m_index = m_packed.size();
        m_packed.emplace_back(
            m_buffer, 0, checked(ZSTD_compress(m_buffer.data(), m_buffer.size(), m_text.data(), m_text.size(), 1)));
    }

    std::unique_ptr<ByteSource> m_source;
    bool m_hasMore = true;
    std::vector<std::string> m_packed;
    std::string m_buffer = std::string(ZSTD_compressBound(blockBytes), '\0');
    std::string m_text;
    std::size_t m_index = 0; ///< Of m_text.
};

class RepackedSource final : public ByteSource {
public:
    explicit RepackedSource(std::shared_ptr<RepackedBlocks> blocks)
        : m_blocks(std::move(blocks))
    {
    }

    Result<std::size_t> read(std::span<char> buffer) override
    {
        const auto position = static_cast<std::size_t>(m_position);
        const std::string_view block = m_blocks->block(position / RepackedBlocks::blockBytes);
        const std::size_t count =
            block.copy(buffer.data(), buffer.size(), std::min(position % RepackedBlocks::blockBytes, block.size()));
        m_position += static_cast<std::int64_t>(count);
        return count;
    }

    Status skip(std::int64_t count) override
    {
        m_position += count;
        return {};
    }

    std::int64_t storedPosition() const override { return m_blocks->storedPosition(); }
    std::unique_ptr<ByteSource> fork() const override { return std::make_unique<RepackedSource>(*this); }

private:
    std::shared_ptr<RepackedBlocks> m_blocks;
    std::int64_t m_position = 0;
};

} // namespace

std::unique_ptr<ByteSource> repacking(std::unique_ptr<ByteSource> source)
{
    return std::make_unique<RepackedSource>(std::make_shared<RepackedBlocks>(std::move(source)));
}

} // namespace oplens
