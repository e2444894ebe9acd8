#include "types/text/input.hpp"

#include <yore/types/error.hpp>
#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <cerrno>
#include <fstream>
#include <system_error>

namespace yore::detail {

namespace {

/// With the `expected` size, it takes no more memory than the bytes need.
std::string read_expecting(std::size_t expected, std::istream& in, std::string_view file, std::size_t limit) {
    std::string bytes;
    bytes.reserve(expected);
    std::string block(std::size_t{1} << 16U, '\0');
    while (in.read(block.data(), static_cast<std::streamsize>(block.size())).gcount() > 0) {
        bytes.append(block, 0, in.gcount());
        if (bytes.size() > limit) fail_at(file, 0, fmt::format("it is larger than the limit of {} bytes", limit));
    }
    if (in.bad()) fail_at(file, 0, "cannot read it: " + std::generic_category().message(errno));
    return bytes;
}

}  // namespace

std::string read_all(std::istream& in, std::string_view file, std::size_t limit) {
    return read_expecting(0, in, file, limit);
}

std::string read_all(const std::filesystem::path& path, std::size_t limit) {
    std::error_code unknown;
    if (std::filesystem::is_directory(path, unknown)) fail_at(path.string(), 0, "it is a directory; name a file");
    std::ifstream in{path, std::ios::binary};
    if (!in) fail_at(path.string(), 0, "cannot open it: " + std::generic_category().message(errno));
    const auto size = std::filesystem::file_size(path, unknown);
    return read_expecting(unknown || size > limit ? 0 : static_cast<std::size_t>(size), in, path.string(), limit);
}

std::string_view as_text(std::string_view bytes, std::string_view file) {
    if (bytes.find('\0') != std::string_view::npos) {
        fail_at(file, 0, "it has zero bytes, so it is binary or UTF-16; save it as UTF-8 text");
    }
    return bytes.starts_with("\xef\xbb\xbf") ? bytes.substr(3) : bytes;
}

std::string at_line(std::string_view file, std::size_t line, std::string_view text) {
    return fmt::format("{}{}: {}", printable(file), line == 0 ? "" : fmt::format(":{}", line), text);
}

void fail_at(std::string_view file, std::size_t line, std::string_view cause) {
    throw Error{at_line(file, line, cause)};
}

}  // namespace yore::detail
