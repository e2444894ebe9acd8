#include "view_page.hpp"

#include "save_files.hpp"
#include "view_log.hpp"

#include "save/json/value.hpp"
#include "types/reflection/registry.hpp"

#include <fmt/format.h>
#include <boost/algorithm/string/replace.hpp>

namespace yore::cli {
namespace {

using detail::json_string;
using detail::Kind;

/// Browsers hold no text of more than about 2^29 characters.
constexpr std::size_t largest_page = 500'000'000;

/// Both `fmt::join` and Boost's draw false warnings from an optimising g++ 12.
std::string listed(const std::vector<std::string>& items) {
    std::string text;
    for (const auto& item : items) text.append(item).push_back(',');
    if (!text.empty()) text.pop_back();
    return text;
}

std::string_view kind_word(const detail::Type& type) {
    switch (type.kind) {
        case Kind::record: return is_point(type) ? "point" : "record";
        case Kind::enumeration: return "enum";
        case Kind::object: return "object";
        default: return detail::keyword(type.kind);
    }
}

/// Parts refer to their types by number, since a type may hold itself.
std::string types_json(Numbering<const detail::Type*>& types) {
    std::vector<std::string> described;
    while (described.size() < types.keys().size()) {
        const detail::Type& type = *types.keys()[described.size()];
        std::vector<std::string> parts;
        parts.reserve(type.parts.size());
        for (const auto& part : type.parts)
            parts.push_back(fmt::format(R"({{"name":{},"type":{}}})", json_string(part.name), types.number(part.type)));
        described.push_back(fmt::format(R"({{"kind":"{}","tag":{},"length":{},"holdsGrid":{},"parts":[{}]}})",
                                        kind_word(type), json_string(type.tag), type.length, type.holds_grid,
                                        listed(parts)));
    }
    return fmt::format("[{}]", listed(described));
}

/// Who lived when is the first variable.
std::string save_json(OpenedSave& save) {
    auto& line = save.line;
    const Turn cursor = line.world.turn();
    line.seek(line.tip);
    const auto& state = detail::Access::state(line.world);

    ViewTables tables;
    std::vector<std::string> logs{packed_log(state.entities(), tables)};
    for (const auto* column : variables_of(line.world)) logs.push_back(packed_log(*column, tables));
    std::vector<std::string> rests;
    rests.reserve(line.rests.size());
    for (const Turn rest : line.rests) rests.push_back(std::to_string(rest));
    std::vector<std::string> causes;
    for (const auto cause : tables.causes.keys()) causes.push_back(json_string(cause));
    return fmt::format(
        R"({{"file":{},"fileBytes":{},"game":{},"version":{},"torn":{},"seed":"{}","cursor":{},"tip":{},"horizon":{},)"
        R"("barrier":{},"rests":[{}],"ids":{},"causes":[{}],"types":{},"variables":[{}]}})",
        json_string(std::filesystem::path{save.name}.filename().string()), save.bytes,
        json_string(line.world.schema().game()), line.world.schema().version(), save.torn, state.seed, cursor, line.tip,
        state.horizon, line.barrier ? std::to_string(*line.barrier) : "null", listed(rests),
        packed_numbers(tables.ids.keys()), listed(causes), types_json(tables.types), listed(logs));
}

}  // namespace

std::string inspector_page(OpenedSave save) {
    // With no "<" in it, nothing from the save can end its element.
    const auto json = boost::algorithm::replace_all_copy(save_json(save), "<", "\\u003c");
    if (json.size() > largest_page) {
        throw Error{fmt::format("{} would make a page of {} MB, and browsers open at most {}; see \"yore prune\"",
                                save.name, json.size() / 1'000'000, largest_page / 1'000'000)};
    }
    return fmt::format("{}{}{}", page_before_save, json, page_after_save);
}

}  // namespace yore::cli
