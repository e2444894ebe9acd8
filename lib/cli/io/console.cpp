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

Progress::Progress(std::string things) : things_{std::move(things)} {}

Progress::~Progress() {
    if (width_ != 0) std::cerr << '\r' << std::string(width_, ' ') << '\r';
}

void Progress::show(std::uint64_t done, std::uint64_t total) {
    const auto now = std::chrono::steady_clock::now();
    if (now - shown_at_ < std::chrono::milliseconds{100} || total == 0) return;
    shown_at_ = now;
    if (!is_terminal(STDERR_FILENO)) return;
    const auto percent = 100 * static_cast<double>(done) / static_cast<double>(total);
    const auto line = fmt::format("{:3.0f}%  {} of {} {}", percent, done, total, things_);
    width_ = line.size();
    std::cerr << '\r' + line;
}

}  // namespace yore::cli
