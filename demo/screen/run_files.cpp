#include "screen/run_files.hpp"

#include "data.hpp"

#include <yore/save/save.hpp>

namespace caves {

bool has_contents(const std::filesystem::path& path) {
    return std::filesystem::exists(path) && !std::filesystem::is_empty(path);
}

yore::Inputs RunFiles::for_new_run() const {
    const yore::Prefabs kinds = prefabs.empty() ? own_prefabs() : load_content(prefabs);
    yore::Inputs inputs{content(kinds)};
    if (!map.empty()) inputs.push_back(first_cave(load_cave(map, kinds)));
    if (std::filesystem::exists(bones)) inputs.push_back(caves::bones(yore::load(bones, schema())));
    return inputs;
}

yore::Inputs RunFiles::for_reload() const {
    return {content(load_content(prefabs.empty() ? std::filesystem::path{prefabs_file} : prefabs))};
}

void RunFiles::leave_bones(const yore::World& world) const {
    if (!bones.empty()) yore::save(world.extract(hero_of(world)), bones);
}

}  // namespace caves
