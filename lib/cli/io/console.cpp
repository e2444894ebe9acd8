#include "io/console.hpp"

#include <yore/tools/io.hpp>

#include <fmt/format.h>

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <iostream>
#include <string_view>

namespace yore::cli {
namespace {

std::string_view environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

bool is_terminal(int descriptor) { return isatty(descriptor) != 0 && environment("TERM") != "dumb"; }

}  // namespace

std::istream& standard_input() {
#ifdef _WIN32
    _setmode(STDIN_FILENO, _O_BINARY);
#endif
    return std::cin;
}

std::string input_name(const std::string& path) { return path == "-" ? "standard input" : path; }

std::string read_input(const std::string& path, std::optional<std::size_t> limit) {
    return path == "-" ? read_file(standard_input(), input_name(path), limit) : read_file(path, limit);
}

void write_output(const std::string& path, std::string_view bytes) {
    if (path != "-") return write_file(path, bytes);
    std::cout << bytes;
}

std::ostream& remarks_beside(const std::string& output) { return output == "-" ? std::cerr : std::cout; }

bool use_colour() { return is_terminal(STDOUT_FILENO) && environment("NO_COLOR").empty(); }

bool output_is_terminal() { return isatty(STDOUT_FILENO) != 0; }

std::string styled(TextStyle style, const std::string& text) {
    static const bool colour = use_colour();
    return colour ? fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(style), text) : text;
}

}  // namespace yore::cli
