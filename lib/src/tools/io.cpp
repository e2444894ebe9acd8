#include "save/files/files.hpp"
#include "tools/tool_access.hpp"
#include "types/text/input.hpp"
#include "types/text/number.hpp"

#include <yore/content/table.hpp>
#include <yore/tools/io.hpp>

namespace yore {

std::string read_file(const std::filesystem::path& path, std::optional<std::size_t> limit) {
    return detail::read_all(path, limit.value_or(detail::text_limit));
}

std::string read_file(std::istream& in, std::string_view name, std::optional<std::size_t> limit) {
    return detail::read_all(in, name, limit.value_or(detail::text_limit));
}

void write_file(const std::filesystem::path& path, std::string_view bytes) { detail::write_atomically(path, bytes); }

Value load_table(AnyType row, const std::vector<std::filesystem::path>& paths, std::string_view list) {
    return detail::read_table(paths, list, detail::ToolAccess::type(AnyType::of(TypeKind::list, {row})));
}

Value parse_table(AnyType row, std::string text, std::string_view list, std::string name) {
    std::vector<NamedText> files;
    files.push_back({std::move(text), std::move(name)});
    return detail::read_table(std::move(files), list, detail::ToolAccess::type(AnyType::of(TypeKind::list, {row})));
}

std::uint64_t parse_count(std::string_view what, std::string_view text, std::uint64_t low, std::uint64_t high) {
    return detail::parse_number(what, text, low, high);
}

std::string unknown_name(std::string_view what, std::string_view typed, std::span<const std::string> names) {
    return detail::unknown_choice(what, typed, names);
}

std::string shortened(std::string_view text) { return detail::excerpt(text); }

}  // namespace yore
