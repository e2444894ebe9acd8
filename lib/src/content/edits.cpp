#include "content/edits.hpp"

#include "content/quantity.hpp"
#include "types/text/choice.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <set>

namespace yore::detail {
namespace {

using Inherited = nlohmann::json;

[[noreturn]] void refuse_edit(const Json& operand, std::string_view wanted, const Inherited& inherited) {
    operand.must_be(fmt::format("{}, since it inherits {}", wanted, excerpt(inherited.dump(), 60)));
}

/// Whether `item` equals `sought`, has all its members, or is a row that starts with it.
bool is_meant_by(const Inherited& item, const Inherited& sought) {
    if (item.is_object() && sought.is_object()) {
        for (const auto& member : sought.items()) {
            if (!item.contains(member.key()) || item[member.key()] != member.value()) return false;
        }
        return true;
    }
    if (item.is_object()) return item.contains("id") && item["id"] == sought;
    return item == sought || (item.is_array() && !item.empty() && item[0] == sought);
}

void extend_field(Inherited& value, const Json& operand) {
    if (value.is_array()) {
        const std::set<Inherited> had(value.begin(), value.end());
        for (const Inherited& item : as_array(operand).raw()) {
            if (!had.contains(item)) value.push_back(item);
        }
    } else if (value.is_object()) {
        for (const auto& [key, member] : operand.members()) {
            Inherited& held = value[std::string{key}];
            held.is_structured() ? extend_field(held, member) : static_cast<void>(held = member.raw());
        }
    } else {
        refuse_edit(operand, "given as a plain field", value);
    }
}

void remove_from_field(Inherited& value, const Json& operand) {
    if (value.is_array()) {
        auto& items = value.get_ref<Inherited::array_t&>();
        for (const Inherited& sought : as_array(operand).raw())
            std::erase_if(items, [&](const Inherited& item) { return is_meant_by(item, sought); });
    } else if (!value.is_object()) {
        if (value == operand.raw()) value = nullptr;
    } else if (operand.is_object()) {
        for (const auto& [key, member] : operand.members()) {
            const auto held = value.find(std::string{key});
            if (held == value.end()) continue;
            remove_from_field(*held, member);
            if (held->is_null()) value.erase(held);
        }
    } else {
        for (const Json& key : as_array(operand).items()) value.erase(key.string());
    }
}

/// A whole number stays one: a product is rounded, and a sum with a fraction is left for its reader to refuse.
Inherited adjusted_number(const Inherited& value, const Inherited& by, bool scales) {
    const double result = scales ? value.get<double>() * by.get<double>() : value.get<double>() + by.get<double>();
    const bool whole = value.is_number_integer() && (scales || by.is_number_integer()) && std::abs(result) < 0x1p53;
    return whole ? Inherited(std::llround(result)) : Inherited(result);
}

bool is_label(const Inherited& json) { return json.is_string() && !Quantity::of(json.get_ref<const std::string&>()); }

bool has_labels_of(const Inherited& row, const Inherited& sought) {
    if (row.type() != sought.type()) return false;
    for (const auto& member : sought.items()) {
        if (!is_label(member.value())) continue;
        const Inherited::json_pointer place = Inherited::json_pointer{} / member.key();
        if (!row.contains(place) || row[place] != member.value()) return false;
    }
    return true;
}

void adjust_field(Inherited& value, const Json& operand, bool scales);

void adjust_array(Inherited& value, const Json& operand, bool scales) {
    const auto items = as_array(operand).items();
    if (!items.empty() && !items[0].raw().is_structured()) {
        if (items.size() != value.size()) refuse_edit(operand, "an array of the same length", value);
        for (std::size_t i = 0; i < items.size(); ++i) adjust_field(value[i], items[i], scales);
        return;
    }
    for (const Json& item : items) {
        const auto row = std::find_if(value.begin(), value.end(),
                                      [&](const Inherited& held) { return has_labels_of(held, item.raw()); });
        if (row != value.end())
            adjust_field(*row, item, scales);
        else if (!scales)
            value.push_back(item.raw());
    }
}

void adjust_text(Inherited& value, const Json& operand, bool scales) {
    auto quantity = Quantity::of(value.get_ref<const std::string&>());
    if (!quantity) {
        if (value != operand.raw()) refuse_edit(operand, "the same word, or a plain field", value);
    } else if (scales) {
        if (!operand.raw().is_number()) refuse_edit(operand, "a number", value);
        value = quantity->times(operand.raw().get<double>()).text();
    } else {
        const auto more = operand.is_string() ? Quantity::of(operand.string()) : std::nullopt;
        if (!more) refuse_edit(operand, "a number with a unit", value);
        value = quantity->plus(*more).text();
    }
}

void adjust_field(Inherited& value, const Json& operand, bool scales) {
    if (value.is_null()) {
        if (!scales) value = operand.raw();
    } else if (value.is_number()) {
        if (!operand.raw().is_number()) refuse_edit(operand, "a number", value);
        value = adjusted_number(value, operand.raw(), scales);
    } else if (value.is_string()) {
        adjust_text(value, operand, scales);
    } else if (value.is_boolean()) {
        refuse_edit(operand, "given as a plain field", value);
    } else if (scales && operand.raw().is_number()) {
        for (Inherited& part : value) {
            if (!part.is_boolean() && !is_label(part)) adjust_field(part, operand, scales);
        }
    } else if (value.is_array()) {
        adjust_array(value, operand, scales);
    } else {
        if (!operand.is_object()) refuse_edit(operand, "an object", value);
        for (const auto& [key, member] : operand.members()) {
            if (!scales || value.contains(key)) adjust_field(value[std::string{key}], member, scales);
        }
    }
}

}  // namespace

Json as_array(const Json& json) { return json.is_array() ? json : json.derived(Inherited::array({json.raw()})); }

nlohmann::json edited_field(FieldEdit edit, nlohmann::json inherited, const Json& operand) {
    switch (edit) {
        case FieldEdit::extend: extend_field(inherited, operand); break;
        case FieldEdit::remove: remove_from_field(inherited, operand); break;
        default: adjust_field(inherited, operand, edit == FieldEdit::proportional);
    }
    return inherited;
}

}  // namespace yore::detail
