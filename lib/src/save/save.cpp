#include "save/container/container.hpp"
#include "save/files/files.hpp"
#include "save/loading/loading.hpp"
#include "world/links/carried.hpp"

#include <yore/save/save.hpp>

namespace yore {
namespace {

using std::filesystem::path;

std::string name_of(const path& file) { return detail::shown_path(file); }
std::string name_of(const std::ios& /*stream*/) { return "the stream"; }

World world_for(const Ent& ent) {
    if (ent.has(detail::carried_variable()))
        throw SaveFailed{"cannot save a prefab that carries others; spawn it, and save an extract of that entity"};
    World world = detail::Access::world_of(ent, Id{1});
    detail::State& state = detail::Access::own(world);
    const Tag alive;
    state.own(detail::entities_variable()).cells.assign(1, &alive);
    state.next_id = 2;
    // Its links are to a world that is not saved with it.
    if (state.schema) state.schema = std::make_shared<const Schema>(detail::Access::with_links(*state.schema, {}));
    return world;
}

template <class Target>
void save_to(Target& target, const World& world, const SaveOptions& options) {
    detail::PayloadWriter writer{name_of(target)};
    writer.world(world, options.keep);
    detail::write_save(target, detail::header_of(world), writer.out.view());
}

template <class Source>
World load_from(Source& source, const Schema* schema) {
    return detail::load_timeline(detail::read_save(source), name_of(source), schema).world;
}

template <class Source>
Ent load_ent_from(Source& source) {
    const World world = load_from(source, nullptr);
    if (world.size() != 1)
        throw UnreadableSave{UnreadableSave::Reason::foreign,
                             name_of(source) + " holds a world, not one entity; use load()"};
    return detail::Access::lone(world, world.ids()[0]);
}

}  // namespace

void save(const World& world, const path& file, const SaveOptions& options) { save_to(file, world, options); }
void save(const World& world, std::ostream& out, const SaveOptions& options) { save_to(out, world, options); }
void save(const Ent& ent, const path& file, const SaveOptions& options) { save_to(file, world_for(ent), options); }
void save(const Ent& ent, std::ostream& out, const SaveOptions& options) { save_to(out, world_for(ent), options); }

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
