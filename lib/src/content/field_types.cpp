#include "content/field_types.hpp"

#include "types/system/log.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace yore::detail {
namespace {

/// Each is a variable for the life of the process.
constexpr std::size_t most_fields = 10'000;
/// Finding a line takes a pass over the file, so only the first few fields get a warning.
constexpr std::size_t most_field_warnings = 20;

bool is_empty_array(const Json& json) { return json.is_array() && json.raw().empty(); }

std::string field_and_place(const Json& first, const Json& from) {
    return quote(first.path()) + ' ' + first.place_from(from);
}

}  // namespace

void FieldTypes::survey(const std::string& name, const Json& json, bool as_list) {
    if (json.raw().is_null()) return;
    Survey& seen = surveys_[name];
    seen.is_list = seen.is_list || as_list || json.is_array();
    if (is_empty_array(json)) return;
    const auto shape = inferred_type(json).shape;
    seen.common = common_shape(seen.common.value_or(shape), shape);
    if (shape <= JsonShape::real) seen.widest_number = std::max(seen.widest_number, shape);
    if (!json.is_object()) return;
    for (const auto& [key, member] : json.members()) survey(name + '.' + std::string{key}, member, false);
}

bool FieldTypes::is_surveyed_list(const std::string& name) const {
    const auto found = surveys_.find(name);
    return found != surveys_.end() && found->second.is_list;
}

void FieldTypes::count_field(const std::string& name, const Json& json) {
    first_values_.try_emplace(name, json);
    if (first_values_.size() > most_fields) {
        json.fail(
            fmt::format("there are more than {} different fields; declare a map for keys that are data", most_fields));
    }
}

void FieldTypes::check_kind(const std::string& name, const Json& json) {
    const auto compare = [&](const std::string& key, const Json& value, bool element) {
        const Json& first = first_values_.try_emplace(key, value).first->second;
        if (const auto kind = kind_in_words(first, element); kind != kind_in_words(value, element) && surveys_.empty())
            value.must_be(fmt::format("{}, like {}", kind, field_and_place(first, value)));
    };
    compare(name, json, false);
    count_field(name, json);
    if (!json.is_array()) return;
    for (const Json& item : json.items()) compare(name + "[]", item, true);
}

InferredType FieldTypes::type_for(const std::string& name, const Json& json) {
    const InferredType own = inferred_type(json);
    if (const auto found = surveys_.find(name); found != surveys_.end()) {
        if (found->second.is_list) return {found->second.common.value_or(JsonShape::text), true};
        return {own.shape <= JsonShape::real ? found->second.widest_number : own.shape};
    }
    if (is_empty_array(json) && !settled_.contains(name)) return own;
    Settled& first = settled_.try_emplace(name, Settled{json, own}).first->second;
    if (&first.json.file() == &json.file()) {
        first.varies = first.varies || (own != first.type && !is_empty_array(json));
        return own;
    }
    if (first.varies) return own;
    if (!is_empty_array(json) && common_shape(own.shape, first.type.shape) != first.type.shape) {
        json.must_be(fmt::format("{}, like {} (declare the field to give it another type)",
                                 inferred_variable(name, first.type).type->tag, field_and_place(first.json, json)));
    }
    return first.type;
}

const Variable& FieldTypes::variable_for(const std::string& name, const Json& json) {
    const Variable& variable = inferred_variable(name, type_for(name, json));
    if (!surveys_.empty()) return variable;
    const auto& first = first_types_.try_emplace(name, &variable, json).first->second;
    if (first.first == &variable) return variable;
    warn_of(name, json, [&] {
        return fmt::format(
            "is {}, but {} is {}, and a read finds only its own type; write them alike, as 2.0 beside 2.5, or declare "
            "the field in the schema",
            variable.type->tag, field_and_place(first.second, json), first.first->type->tag);
    });
    return variable;
}

void FieldTypes::warn_of(const std::string& name, const Json& json, Callback<std::string()> text) {
    if (warned_.size() < most_field_warnings && warned_.insert(name).second)
        warn(json.located(quote(json.path()) + ' ' + text()));
}

}  // namespace yore::detail
