#include "save/files/files.hpp"
#include "save/json/save.hpp"
#include "save/loading/loading.hpp"
#include "types/text/input.hpp"

#include <yore/save/json.hpp>
#include <yore/types/text.hpp>

#include <sstream>

namespace yore {
namespace {

/// Goes through a save, so that the schema prunes and leaves out just what it does there.
std::string json_of(const World& world, const SaveOptions& options, const std::string& name) {
    detail::PayloadWriter writer{name};
    writer.world(world, options.keep);
    const SaveContents contents{detail::header_of(world), {std::string{writer.out.view()}}};
    std::ostringstream text;
    text.exceptions(std::ios::badbit);  // Or it would swallow `bad_alloc`.
    detail::write_json_save(text, detail::load_timeline_as_saved(contents, name));
    if (static_cast<std::size_t>(text.tellp()) > detail::largest_json_save)
        detail::fail_save(name, "its JSON would be over 1 GiB, which is too large to load; prune it with yore::Keep");
    return std::move(text).str();
}

World world_from_json(std::string text, const std::string& name, const Schema* schema) {
    return detail::load_timeline(detail::read_json_save(std::move(text), name, schema).contents, printable(name),
                                 schema)
        .world;
}

World world_from_json(const std::filesystem::path& path, const Schema* schema) {
    return world_from_json(detail::read_all(path, detail::largest_json_save), path.string(), schema);
}

World world_from_json(std::istream& in, const Schema* schema) {
    return world_from_json(detail::read_all(in, "the stream", detail::largest_json_save), "the stream", schema);
}

}  // namespace

void save_json(const World& world, const std::filesystem::path& path, const SaveOptions& options) {
    detail::write_atomically(path, json_of(world, options, detail::shown_path(path)));
}

void save_json(const World& world, std::ostream& out, const SaveOptions& options) {
    constexpr const char* name = "the stream";
    const auto text = json_of(world, options, name);
    detail::saving(name, [&] { out << text << std::flush; });
    if (!out) detail::fail_save(name, "it is not open, is full, or has failed before");
}

World load_json(const std::filesystem::path& path) { return world_from_json(path, nullptr); }
World load_json(std::istream& in) { return world_from_json(in, nullptr); }
World load_json(const std::filesystem::path& path, const Schema& schema) { return world_from_json(path, &schema); }
World load_json(std::istream& in, const Schema& schema) { return world_from_json(in, &schema); }

}  // namespace yore
