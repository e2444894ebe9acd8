#include "io/save_files.hpp"

#include "io/console.hpp"

#include <yore/types/text.hpp>

namespace yore::cli {

SaveFile open_save(const std::string& path) {
    return path == "-" ? SaveFile::open(standard_input(), input_name(path)) : SaveFile::open(path);
}

SaveFile::Salvage salvage_save(const std::string& path) {
    return path == "-" ? SaveFile::salvage(standard_input(), input_name(path)) : SaveFile::salvage(path);
}

void check_distinct(const std::string& input, const std::string& output) {
    std::error_code absent;
    if (output == "-" || !std::filesystem::equivalent(input == "-" ? "/dev/stdin" : input, output, absent)) return;
    throw Error{printable(output) + " is the input; write to another file, and rename that once you have checked it"};
}

std::size_t write_save(const SaveFile& save, const std::string& path) {
    if (path == "-" && output_is_terminal()) throw Error{"a save is binary; give -o a file, or redirect the output"};
    const auto bytes = save.to_bytes(path == "-" ? "standard output" : path);
    write_output(path, bytes);
    return bytes.size();
}

}  // namespace yore::cli
