#include <yore/content/table.hpp>

#include "content/content_files.hpp"
#include "content/inference.hpp"
#include "save/json/value.hpp"

#include <nlohmann/json.hpp>

namespace yore::detail {

Value read_table(std::vector<NamedText> files, std::string_view list, const Type& rows) {
    const auto parsed = parse_content(std::move(files));
    const auto lists = list.empty() ? std::vector<std::string>{} : std::vector{std::string{list}};
    std::vector<Json> items;
    for (const Json& table : find_lists(parsed, lists, ListsOf::rows)) {
        if (table.is_object() && list.empty()) table.must_be("an array of rows, or else name the field that has them");
        for (const Json& item : table.items()) {
            // One that held only comments is left empty.
            if (!item.is_object() || !item.raw().empty()) items.push_back(item);
        }
    }
    if (&rows == &type_of<std::vector<Fields>>()) return rows_from_json(items);
    Value all{rows};
    for (const Json& item : items)
        rows.add(rows, all.blank(), [&](void* row, void* /*unused*/) { fill_from_json(item, rows.part(0), row); });
    return all;
}

Value read_table(const std::vector<std::filesystem::path>& paths, std::string_view list, const Type& rows) {
    return read_table(read_content(paths), list, rows);
}

}  // namespace yore::detail
