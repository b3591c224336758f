// The floor for loading: simdjson takes six fields from each event, on two threads, and builds nothing.
// Usage: oplens_bare_pass TRACE, for a file from make_trace.py. Prints the number of slices.

#include <simdjson.h>

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <filesystem>
#include <iostream>
#include <thread>

namespace {

constexpr std::size_t chunkBytes = 512 << 10;
constexpr std::size_t overlap = 8 << 10;
constexpr std::string_view eventStart = "\n  {\n";

std::int64_t countSlices(simdjson::ondemand::parser& parser, std::string_view json, std::size_t& checksum)
{
    std::int64_t slices = 0;
    auto document = parser.iterate(json, json.size() + simdjson::SIMDJSON_PADDING);
    for (auto event : document.get_array()) {
        for (simdjson::ondemand::field field : event.get_object()) {
            const auto key = field.key();
            if (key == "ph")
                slices += field.value().raw_json_token()[1] == 'X' ? 1 : 0;
            else if (key == "name" || key == "ts" || key == "dur" || key == "pid" || key == "tid")
                checksum += field.value().raw_json_token().size();
        }
    }
    return slices;
}

} // namespace

int main(int argc, char** argv)
try {
    if (argc != 2)
        return 2;
    const std::size_t size = std::filesystem::file_size(argv[1]);
    const int file = open(argv[1], O_RDONLY);
    std::atomic<std::size_t> next = 0;
    std::atomic<std::int64_t> slices = 0;
    std::atomic<std::size_t> checksums = 0;
    const auto work = [&] {
        simdjson::ondemand::parser parser;
        std::string buffer(chunkBytes + overlap + simdjson::SIMDJSON_PADDING, ' ');
        std::size_t checksum = 0;
        for (std::size_t offset = next.fetch_add(chunkBytes); offset < size; offset = next.fetch_add(chunkBytes)) {
            const std::string_view text(buffer.data(),
                                        pread(file, buffer.data(), chunkBytes + overlap, static_cast<off_t>(offset)));
            const std::size_t begin = text.find(eventStart);
            const std::size_t after = text.find(eventStart, chunkBytes);
            const std::size_t end = after == std::string_view::npos ? text.rfind("\n  ]") : after - 1;
            if (begin >= std::min(end, chunkBytes))
                continue;
            buffer[begin] = '[';
            buffer[end] = ']';
            slices += countSlices(parser, text.substr(begin, end - begin + 1), checksum);
        }
        checksums += checksum;
    };
    std::thread helper(work);
    work();
    helper.join();
    std::cout << slices << '\n';
    return checksums > 0 ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
