#pragma once

#include <yore/content/prefabs.hpp>

namespace yore {
namespace detail {

/// The rows of all the files in turn, as one value of `rows`, which is a list.
[[nodiscard]] YORE_API Value read_table(std::vector<NamedText> files, std::string_view list, const Type& rows);
[[nodiscard]] YORE_API Value read_table(const std::vector<std::filesystem::path>& paths, std::string_view list,
                                        const Type& rows);

}  // namespace detail

/// A JSON array, in its order. `Row` is `Fields` or any savable type, as a rule a `YORE_STRUCT`, whose members keep
/// their defaults where a row leaves them out. `list` is the field that holds it, such as `"data.loot"`, or empty for
/// the whole file. Throws `Error`, with `name`, the line and the cause.
template <class Row>
[[nodiscard]] std::vector<Row> parse_table(std::string text, std::string_view list = {}, std::string name = "table") {
    std::vector<NamedText> files;
    files.push_back({std::move(text), std::move(name)});
    return *detail::read_table(std::move(files), list, detail::type_of<std::vector<Row>>())
                .template as<std::vector<Row>>();
}

/// `parse_table` on files and folders as `load_prefabs` takes them. A later file's rows follow an earlier one's.
template <class Row>
[[nodiscard]] std::vector<Row> load_table(const std::vector<std::filesystem::path>& paths, std::string_view list = {}) {
    return *detail::read_table(paths, list, detail::type_of<std::vector<Row>>()).template as<std::vector<Row>>();
}
template <class Row>
[[nodiscard]] std::vector<Row> load_table(const std::filesystem::path& path, std::string_view list = {}) {
    return load_table<Row>(std::vector{path}, list);
}
/// @cond
template <class Row>
[[nodiscard]] std::vector<Row> load_table(std::initializer_list<std::filesystem::path> paths,
                                          std::string_view list = {}) {
    return load_table<Row>(std::vector(paths), list);
}
/// @endcond

}  // namespace yore
