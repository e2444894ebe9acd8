#pragma once

#include "types/json/json.hpp"

#include <nlohmann/json.hpp>

#include <list>
#include <map>

namespace yore::detail {

/// The parsed form of a `JsonFile`, or of one child of a long field in it.
struct JsonTree {
    explicit JsonTree(const JsonFile& of) : file{of} {}
    JsonTree(const JsonTree&) = delete;
    JsonTree& operator=(const JsonTree&) = delete;
    ~JsonTree() { clear(); }

    /// Unlike the destructor of `nlohmann::json`, it does not allocate, so it is safe once memory has run out.
    void clear() noexcept;

    const JsonFile& file;
    nlohmann::json root;
    /// The text of each long field that was not built. In the tree it is an empty array or object.
    std::map<const nlohmann::json*, std::string_view> unbuilt;

    /// For `Json::can_be`: how many calls are under way, and the answers of the inner ones.
    mutable int trials = 0;
    mutable std::map<std::pair<const nlohmann::json*, const void*>, bool> tried;
    /// For `Json::derived`: each such value, after the one that it stands for.
    mutable std::list<std::pair<Json, nlohmann::json>> derived;

    /// For a child: its long field, and its key or position there.
    std::optional<Json> container;
    std::string key;
    std::size_t index = 0;
};

/// Parses the whole file into `tree`. Throws `Error` with the line and the cause.
void build_tree(JsonTree& tree);

/// Parses the children of `container`, whose `text` it is, one at a time.
void build_each_child(const Json& container, const JsonFile& file, std::string_view text, JsonKeys long_fields,
                      Json::Visit visit);

}  // namespace yore::detail
