#include "save/json/plain_alternative.hpp"

#include "save/json/reading.hpp"
#include "save/json/value.hpp"
#include "types/text/choice.hpp"

#include <nlohmann/json.hpp>

namespace yore::detail {
namespace {

bool names_alternative(const Json& json, const Type& variant) {
    if (!json.is_object() || json.raw().size() != 1) return false;
    const std::string_view key = json.members()[0].first;
    std::vector<std::string> tags;
    tags.reserve(variant.parts.size());
    for (const Part& part : variant.parts) tags.push_back(part.type->tag);
    return find_choice(key, tags) || (key.starts_with('#') && all_digits<std::size_t>(key.substr(1)));
}

}  // namespace

std::optional<std::size_t> plain_alternative(const Json& json, const Type& variant) {
    if (names_alternative(json, variant)) return std::nullopt;
    std::optional<std::size_t> only;
    for (std::size_t index = 0; index < variant.parts.size(); ++index) {
        const Type& type = variant.part(index);
        if (!json.can_be(&type, [&](const Json& tried) { static_cast<void>(value_from_json(tried, type)); })) continue;
        if (only) return std::nullopt;
        only = index;
    }
    return only;
}

}  // namespace yore::detail
