#include "save_files.hpp"

#include "console.hpp"
#include "save/loading/loading.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>

namespace yore::cli {

std::string read_save_input(const std::string& path) {
    return path == "-" ? detail::read_save_bytes(standard_input(), input_name(path)) : detail::read_save_bytes(path);
}

OpenedSave open_save(const std::string& path) {
    const auto name = printable(input_name(path));
    const auto bytes = read_save_input(path);
    const auto found = detail::salvage_save(bytes, name);
    detail::report_salvage(found, bytes.size(), name);
    return {name,         bytes.size(),        found.kind,
            found.format, found.contents.torn, detail::load_line_as_saved(found.contents, name)};
}

void check_born(const OpenedSave& save, Id id) {
    const auto next = detail::Access::state(save.line.world).next_id;
    if (id.number() < next) return;
    throw Error{fmt::format("{} has no entity {}: {}", save.name, id.number(),
                            next == 1 ? "none was ever spawned" : fmt::format("they run from 1 to {}", next - 1))};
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
    write_output(path, bytes);
    return bytes.size();
}

std::vector<const detail::Column*> variables_of(const World& world) {
    return detail::user_columns_by_name(detail::Access::state(world).all_columns());
}

std::uint32_t changes_in(const detail::Column& column) { return column.log.records.size(); }

}  // namespace yore::cli
