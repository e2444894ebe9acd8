#include "save/files/files.hpp"
#include "storage/codec/member_defaults.hpp"
#include "tools/tool_access.hpp"
#include "types/text/input.hpp"
#include "types/text/number.hpp"

#include <yore/content/table.hpp>
#include <yore/tools/io.hpp>

#include <algorithm>
#include <set>

namespace yore {
namespace {

/// A list that is built has parts of its own, so they are given the defaults of the row's, at any depth.
const detail::Type& table_type_of(AnyType row) {
    const AnyType rows = AnyType::of(TypeKind::list, {row});
    if (row == AnyType::of<Fields>()) return detail::type_of<std::vector<Fields>>();
    std::set<const void*> seen;
    for (std::vector pending{std::pair{row, rows.parts()[0].type}}; !pending.empty();) {
        const auto [from, to] = pending.back();
        pending.pop_back();
        if (!seen.insert(to.key()).second) continue;
        const auto given = from.parts();
        const auto own = to.parts();
        for (std::size_t i = 0; i < std::min(given.size(), own.size()); ++i) {
            if (const Value start = detail::member_default(detail::ToolAccess::type(from), i)) to.set_default(i, start);
            pending.emplace_back(given[i].type, own[i].type);
        }
    }
    return detail::ToolAccess::type(rows);
}

}  // namespace

std::string read_file(const std::filesystem::path& path, std::optional<std::size_t> limit) {
    return detail::read_all(path, limit.value_or(detail::text_limit));
}

std::string read_file(std::istream& in, std::string_view name, std::optional<std::size_t> limit) {
    return detail::read_all(in, name, limit.value_or(detail::text_limit));
}

void write_file(const std::filesystem::path& path, std::string_view bytes) { detail::write_atomically(path, bytes); }

Value load_table(AnyType row, const std::vector<std::filesystem::path>& paths, std::string_view list) {
    return detail::read_table(paths, list, table_type_of(row));
}

Value parse_table(AnyType row, std::string text, std::string_view list, std::string name) {
    std::vector<NamedText> files;
    files.push_back({std::move(text), std::move(name)});
    return detail::read_table(std::move(files), list, table_type_of(row));
}

std::uint64_t parse_count(std::string_view what, std::string_view text, std::uint64_t low, std::uint64_t high) {
    return detail::parse_number(what, text, low, high);
}

std::string unknown_name(std::string_view what, std::string_view typed, std::span<const std::string> names) {
    return detail::unknown_choice(what, typed, names);
}

std::string shortened(std::string_view text) { return detail::excerpt(text); }

}  // namespace yore
