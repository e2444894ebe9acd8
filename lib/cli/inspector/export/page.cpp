#include "inspector/export/page.hpp"

#include "inspector/export/packed_run.hpp"
#include "reports/first_divergence.hpp"

#include <fmt/format.h>
#include <boost/algorithm/string/replace.hpp>

namespace yore::cli {
namespace {

std::string page_with(const JsonArray& runs, const JsonText& comparison, std::string_view name) {
    // With no "<" in it, nothing from a save can end its element.
    const auto json = boost::algorithm::replace_all_copy(
        JsonObject{compact}.add("runs", runs).add("comparison", comparison).str(), "<", "\\u003c");
    check_page_size(json.size(), name);
    return fmt::format("{}{}{}", page_before_save, json, page_after_save);
}

}  // namespace

std::string inspector_page(SaveFile save) {
    return page_with(JsonArray{compact}.add(packed_run(save)), std::nullopt, save.facts().name);
}

std::string comparing_page(SaveFile a, SaveFile b) {
    const auto [from, to] = turns_in_common(a, b);
    const auto first = first_divergence(a, b);
    JsonObject comparison{compact};
    comparison.add("from", from).add("to", to).add("partAt", first ? std::optional{first->turn} : std::nullopt);
    return page_with(JsonArray{compact}.add(packed_run(a)).add(packed_run(b)), comparison,
                     a.facts().name + " and " + b.facts().name);
}

std::string following_page() { return page_with(JsonArray{}, std::nullopt, ""); }

}  // namespace yore::cli
