#include "save_files.hpp"

#include "console.hpp"
#include "save/files.hpp"
#include "save/loading.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <iostream>

namespace yore::cli {

std::string read_save_input(const std::string& path) {
    return path == "-" ? detail::read_save_bytes(standard_input(), input_name(path)) : detail::read_save_bytes(path);
}

OpenedSave open_save(const std::string& path) {
    const auto name = printable(input_name(path));
    const auto bytes = read_save_input(path);
    const auto found = detail::salvage_save(bytes, name);
    detail::report_salvage(found, bytes.size(), name);
    return {name, bytes.size(), found.kind, found.contents.torn, detail::load_line_as_saved(found.contents, name)};
}

void check_distinct(const std::string& input, const std::string& output) {
    std::error_code absent;
    if (output == "-" || !std::filesystem::equivalent(input == "-" ? "/dev/stdin" : input, output, absent)) return;
    throw Error{printable(output) + " is the input; write to another file, and rename that once you have checked it"};
}

std::size_t write_line(const detail::Line& line, const std::string& path) {
    if (path == "-" && output_is_terminal()) throw Error{"a save is binary; give -o a file, or redirect the output"};
    const auto name = path == "-" ? "standard output" : printable(path);
    detail::PayloadWriter writer{name};
    writer.line(line);
    const auto bytes = detail::pack_save(detail::header_of(line.world), writer.out.view(), name);
    static_cast<void>(detail::load_line_as_saved(detail::unpack_save(bytes, name), "the result"));
    if (path == "-") {
        std::cout << bytes;
    } else {
        detail::write_atomically(path, bytes);
    }
    return bytes.size();
}

std::ostream& remarks_beside(const std::string& output) { return output == "-" ? std::cerr : std::cout; }

std::vector<const detail::Column*> variables_of(const World& world) {
    std::vector<const detail::Column*> columns;
    for (const auto& column : detail::Access::state(world).columns) {
        if (column && column->variable->slot >= detail::first_user_slot && !column->empty())
            columns.push_back(column.get());
    }
    detail::sort_by_name(columns);
    return columns;
}

std::string counted(std::uint64_t count, std::string_view one, std::string_view many) {
    return fmt::format("{} {}", count, count == 1 ? one : many);
}

}  // namespace yore::cli
