#include "content/content_files.hpp"

#include "types/text/choice.hpp"
#include "types/text/input.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <map>
#include <set>

namespace yore::detail {
namespace {

/// Hidden ones are left out: they belong to editors, version control and archivers.
std::vector<std::filesystem::path> json_files_under(const std::filesystem::path& folder) try {
    static const std::vector<std::string> endings{".json", ".jsonc"};
    std::map<std::u8string, std::filesystem::path> found;
    std::filesystem::recursive_directory_iterator entry{folder,
                                                        std::filesystem::directory_options::follow_directory_symlink};
    std::set<std::filesystem::path> seen{std::filesystem::canonical(folder)};
    for (; entry != std::filesystem::recursive_directory_iterator{}; ++entry) {
        const auto& path = entry->path();
        const bool hidden = path.filename().u8string().starts_with(u8'.');
        if (hidden || entry->is_directory()) {
            if (hidden || !seen.insert(std::filesystem::canonical(path)).second) entry.disable_recursion_pending();
        } else if (find_choice(path.extension().string(), endings)) {
            found.emplace(path.generic_u8string(), path);
        }
    }
    std::vector<std::filesystem::path> paths;
    paths.reserve(found.size());
    for (const auto& [order, path] : found) paths.push_back(path);
    return paths;
} catch (const std::filesystem::filesystem_error& error) {
    fail_at(folder.string(), 0, "cannot list it: " + error.code().message());
}

/// The list at a path. With a `purpose`, its absence is an error.
std::optional<Json> list_at(const Json& json, std::string_view path, std::string_view purpose = {}) {
    const auto dot = json.find(path) ? std::string_view::npos : path.find('.');
    const auto name = path.substr(0, dot);
    const auto found = purpose.empty() ? json.find(name) : needed_field(json, name, purpose);
    return !found || dot == std::string_view::npos ? found : list_at(*found, path.substr(dot + 1), purpose);
}

/// Whether `json`, which has no list at `path`, holds something else, as a mod's table lies beside its prefabs.
/// It does not if it misspells the list, or has what may be prefabs with no list around them.
bool holds_other_content(const Json& json, std::string_view path, ListsOf what) {
    if (!json.is_object()) return false;
    const auto dot = path.find('.');
    const auto name = path.substr(0, dot);
    if (const auto inner = json.find(name)) return holds_other_content(*inner, path.substr(dot + 1), what);
    std::vector<std::string> present;
    for (const auto& [key, value] : json.members()) {
        if (what == ListsOf::prefabs && value.is_object()) return false;
        present.emplace_back(key);
    }
    return !nearest_name(name, present);
}

}  // namespace

void count_bytes(std::size_t& total, const NamedText& file) {
    total += file.text.size();
    if (total > text_limit)
        fail_at(file.name, 0, fmt::format("with it, the files pass the limit of {} bytes", text_limit));
}

std::vector<NamedText> read_content(const std::vector<std::filesystem::path>& paths) {
    std::vector<NamedText> files;
    std::size_t bytes = 0;
    for (const auto& given : paths) {
        std::error_code unknown;
        const bool folder = std::filesystem::is_directory(given, unknown);
        for (const auto& path : folder ? json_files_under(given) : std::vector{given}) {
            files.push_back({read_all(path), path.string()});
            count_bytes(bytes, files.back());
        }
    }
    return files;
}

std::deque<JsonFile> parse_content(std::vector<NamedText> files) {
    std::deque<JsonFile> parsed;
    for (auto& [text, name] : files)
        parsed.emplace_back(std::move(text), std::move(name), JsonOptions{.comment_keys = true});
    return parsed;
}

std::vector<Json> find_lists(const std::deque<JsonFile>& files, std::span<const std::string> lists, ListsOf what) {
    const std::string_view purpose = what == ListsOf::prefabs ? "to hold prefabs" : "to hold the table";
    std::vector<Json> found;
    std::set<std::string> unseen{lists.begin(), lists.end()};
    for (const JsonFile& file : files) {
        const auto before = found.size();
        if (lists.empty()) found.push_back(file.root());
        for (const auto& path : lists) {
            if (const auto list = list_at(file.root(), path)) {
                found.push_back(*list);
                unseen.erase(path);
            }
        }
        if (found.size() > before) continue;
        for (const auto& path : lists) {
            if (!holds_other_content(file.root(), path, what)) list_at(file.root(), path, purpose);
        }
    }
    if (!unseen.empty() && !files.empty()) list_at(files[0].root(), *unseen.begin(), purpose);
    return found;
}

Json needed_field(const Json& object, std::string_view name, std::string_view purpose) {
    if (const auto found = object.find(name)) return *found;
    std::vector<std::string> present;
    for (const auto& [key, value] : object.members()) {
        if (key != name) present.emplace_back(key);
    }
    const auto where = object.path();
    const auto nearest = nearest_name(name, present);
    object.fail(fmt::format("{} has no field {} {}{}", where.empty() ? "the file" : quote(where), quote(name), purpose,
                            nearest ? "; it has " + quote(*nearest) : ""));
}

}  // namespace yore::detail
