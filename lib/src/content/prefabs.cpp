#include "content/carries.hpp"
#include "content/fields.hpp"
#include "types/text/choice.hpp"
#include "types/text/input.hpp"

namespace yore {
namespace {

Prefabs read_prefabs(std::vector<NamedText> texts, const PrefabOptions& options, std::string source) {
    const detail::PrefabRules rules{options};
    const auto files = detail::parse_content(std::move(texts));
    return Prefabs{detail::inherit_fields(detail::find_entries(files, rules), rules), std::move(source)};
}

}  // namespace

Prefabs::Prefabs(std::map<std::string, Ent, std::less<>> ents, std::string source)
    : source_{std::move(source)}, ents_{std::move(ents)} {
    ents_ = detail::finished_prefabs(ents_, source_);
}

Ent Prefabs::operator[](std::string_view name) const {
    if (const auto found = ents_.find(name); found != ents_.end()) return found->second;
    detail::fail_at(source_, 0, detail::unknown_choice("prefab", name, names()));
}

std::vector<std::string> Prefabs::names() const {
    std::vector<std::string> all;
    all.reserve(ents_.size());
    for (const auto& [name, ent] : ents_) all.push_back(name);
    return all;
}

Prefabs parse_prefabs(std::string text, const PrefabOptions& options, std::string name) {
    std::vector<NamedText> files;
    files.push_back({std::move(text), std::move(name)});
    return parse_prefabs(std::move(files), options);
}

Prefabs parse_prefabs(std::vector<NamedText> files, const PrefabOptions& options) {
    auto source = files.size() == 1 ? files[0].name : "prefabs";
    return read_prefabs(std::move(files), options, std::move(source));
}

Prefabs load_prefabs(const std::filesystem::path& path, const PrefabOptions& options) {
    return load_prefabs(std::vector{path}, options);
}

Prefabs load_prefabs(const std::vector<std::filesystem::path>& paths, const PrefabOptions& options) {
    return read_prefabs(detail::read_content(paths), options, paths.size() == 1 ? paths[0].string() : "prefabs");
}

}  // namespace yore
