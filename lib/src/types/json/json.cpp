#include "types/json/json.hpp"

#include "types/json/json_tree.hpp"
#include "types/text/choice.hpp"

#include <yore/types/error.hpp>
#include <yore/types/text.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace yore::detail {

bool Json::is_object() const { return value_->is_object(); }
bool Json::is_array() const { return value_->is_array(); }
bool Json::is_string() const { return value_->is_string(); }

bool Json::boolean() const {
    if (!value_->is_boolean()) must_be("true or false");
    return value_->get<bool>();
}

const std::string& Json::string() const {
    if (!is_string()) must_be("a string");
    return value_->get_ref<const std::string&>();
}

std::uint64_t Json::bits_between(std::int64_t low, std::uint64_t high) const {
    const auto fits = [&](auto number) {
        return std::cmp_greater_equal(number, low) && std::cmp_less_equal(number, high);
    };
    if (value_->is_number_unsigned()) {
        if (const auto number = value_->get<std::uint64_t>(); fits(number)) return number;
    } else if (value_->is_number_integer()) {
        if (const auto number = value_->get<std::int64_t>(); fits(number)) return number;
    } else if (value_->is_number_float()) {
        // From 2^53 on, a real number may not be the one that was written.
        const auto real = value_->get<double>();
        if (std::abs(real) < 0x1p53 && real == std::trunc(real) && fits(static_cast<std::int64_t>(real))) {
            return static_cast<std::int64_t>(real);
        }
    }
    must_be(fmt::format("a whole number from {} to {}", low, high));
}

std::size_t Json::one_of(std::string_view kind, std::span<const std::string> names) const {
    if (const auto found = find_choice(string(), names)) return *found;
    fail(unknown_choice(kind, string(), names));
}

std::vector<Json> Json::items() const {
    if (!is_array()) must_be("an array");
    std::vector<Json> all;
    all.reserve(value_->size());
    for (const auto& item : *value_) all.emplace_back(*tree_, item);
    return all;
}

std::vector<std::pair<std::string_view, Json>> Json::members() const {
    if (!is_object()) must_be("an object");
    std::vector<std::pair<std::string_view, Json>> all;
    all.reserve(value_->size());
    for (const auto& [name, value] : value_->get_ref<const nlohmann::json::object_t&>()) {
        all.emplace_back(name, Json{*tree_, value});
    }
    return all;
}

void Json::each(Visit visit, JsonKeys long_fields) const {
    if (const auto text = tree_->unbuilt.find(value_); text != tree_->unbuilt.end()) {
        build_each_child(*this, tree_->file, text->second, long_fields, visit);
    } else if (is_array()) {
        for (const Json& item : items()) visit({}, item);
    } else {
        for (const auto& [key, member] : members()) visit(key, member);
    }
}

std::optional<Json> Json::find(std::string_view name) const {
    if (!is_object()) must_be("an object");
    const auto found = value_->find(std::string{name});
    if (found == value_->end() || found->is_null()) return std::nullopt;
    return Json{*tree_, *found};
}

Json Json::at(std::string_view name) const {
    if (const auto found = find(name)) return *found;
    const auto where = path();
    fail(fmt::format("{} needs the field {}", where.empty() ? "the object" : quote(where), quote(name)));
}

void Json::allow_only(std::span<const std::string> names) const {
    for (const auto& [name, value] : members()) {
        if (std::find(names.begin(), names.end(), name) == names.end())
            value.fail(unknown_choice("field", name, names));
    }
}

bool Json::can_be(const void* form, Callback<void(const Json&)> read) const {
    if (const auto known = tree_->tried.find({value_, form}); known != tree_->tried.end()) return known->second;
    bool accepted = true;
    ++tree_->trials;
    try {
        read(*this);
    } catch (const Error&) {
        accepted = false;
    } catch (...) {
        --tree_->trials;
        throw;
    }
    if (--tree_->trials != 0) tree_->tried[{value_, form}] = accepted;
    return accepted;
}

std::string json_string(std::string_view text) {
    const bool ascii_only = printable(text) != text;
    return nlohmann::json(text).dump(-1, ' ', ascii_only, nlohmann::json::error_handler_t::replace);
}

}  // namespace yore::detail
