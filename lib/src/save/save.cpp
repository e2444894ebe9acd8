#include "save/container/container.hpp"
#include "save/files/files.hpp"
#include "save/loading/loading.hpp"

#include <yore/save/save.hpp>

namespace yore {
namespace {

using std::filesystem::path;

std::string name_of(const path& file) { return detail::shown_path(file); }
std::string name_of(const std::ios& /*stream*/) { return "the stream"; }

template <class Target>
void save_to(Target& target, const World& world, const SaveOptions& options) {
    detail::PayloadWriter writer{name_of(target)};
    writer.world(world, options.keep);
    detail::write_save(target, detail::header_of(world), writer.out.view());
}

template <class Source>
World load_from(Source& source, const Schema* schema) {
    return detail::load_line(detail::read_save(source), name_of(source), schema).world;
}

template <class Source>
Ent load_ent_from(Source& source) {
    const World world = load_from(source, nullptr);
    if (world.size() != 1)
        throw UnreadableSave{UnreadableSave::Reason::foreign,
                             name_of(source) + " holds a world, not one entity; use load()"};
    return world[world.ids()[0]].detached();
}

}  // namespace

void save(const World& world, const path& file, const SaveOptions& options) { save_to(file, world, options); }
void save(const World& world, std::ostream& out, const SaveOptions& options) { save_to(out, world, options); }
void save(const Ent& ent, const path& file, const SaveOptions& options) {
    save_to(file, detail::Access::world_of(ent), options);
}
void save(const Ent& ent, std::ostream& out, const SaveOptions& options) {
    save_to(out, detail::Access::world_of(ent), options);
}

World load(const path& file) { return load_from(file, nullptr); }
World load(std::istream& in) { return load_from(in, nullptr); }
World load(const path& file, const Schema& schema) { return load_from(file, &schema); }
World load(std::istream& in, const Schema& schema) { return load_from(in, &schema); }

World detail::load_like(const World& world, std::istream& in) {
    return load_from(in, is_given(world.schema()) ? &world.schema() : nullptr);
}

Ent load_ent(const path& file) { return load_ent_from(file); }
Ent load_ent(std::istream& in) { return load_ent_from(in); }

}  // namespace yore
