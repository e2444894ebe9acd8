#include "wording.hpp"

#include "save/json/value.hpp"
#include "world/access.hpp"

#include <yore/storage/show.hpp>

#include <fmt/format.h>

namespace yore::cli {

std::string counted(std::uint64_t count, std::string_view one, std::string_view many) {
    return fmt::format("{} {}", count, count == 1 ? one : many);
}

std::string entity_title(Id id) { return id == global ? "global" : detail::subject_for(id); }

std::string value_text(const Value& value, const Value& before) {
    return value && value.type()->holds_grid ? detail::value_json(value, before, "\n    ") : show(value);
}

std::string variable_json(std::string_view name, std::string_view tag) {
    return fmt::format(R"("name": {}, "type": {})", detail::text_json(name), detail::text_json(tag));
}

}  // namespace yore::cli
