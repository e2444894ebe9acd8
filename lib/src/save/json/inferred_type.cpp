#include "save/json/inferred_type.hpp"

#include <yore/types/detail/describe.hpp>
#include <yore/types/point.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <bit>

namespace yore::detail {
namespace {

constexpr int deepest_inferred = 16;

/// In order of preference.
enum class InferredForm : std::uint8_t { boolean, string, i32, i64, f64, tag, int2, int3, list, map };

bool fits_int(const nlohmann::json& value) {
    return value.is_number_integer() && value.get<double>() >= INT32_MIN && value.get<double>() <= INT32_MAX;
}

std::uint32_t forms_of(const nlohmann::json& value) {
    const auto form = [](InferredForm which, bool holds) { return (holds ? 1U : 0U) << static_cast<unsigned>(which); };
    const auto ints = [&](std::size_t count) {
        return value.is_array() && value.size() == count && std::all_of(value.begin(), value.end(), fits_int);
    };
    using Form = InferredForm;
    return form(Form::boolean, value.is_boolean()) | form(Form::string, value.is_string()) |
           form(Form::i32, fits_int(value)) | form(Form::i64, value.is_number_integer()) |
           form(Form::f64, value.is_number()) | form(Form::tag, value.is_object() && value.empty()) |
           form(Form::int2, ints(2)) | form(Form::int3, ints(3)) | form(Form::list, value.is_array()) |
           form(Form::map, value.is_object());
}

}  // namespace

void InferredType::add(const nlohmann::json& value, int depth) {
    forms_ &= depth < deepest_inferred ? forms_of(value) : 0;
    if (forms_ == 0 || !value.is_structured()) return;
    for (const auto& element : value) {
        if (!elements_) elements_ = std::make_unique<InferredType>();
        elements_->add(element, depth + 1);
    }
}

std::optional<std::string> InferredType::text() const {
    static constexpr std::array plain{"bool", "str", "i32", "i64", "f64", "tag"};
    if (forms_ == 0 || forms_ == UINT32_MAX) return std::nullopt;
    const auto first = static_cast<std::size_t>(std::countr_zero(forms_));
    if (first < plain.size()) return plain.at(first);
    const auto form = static_cast<InferredForm>(first);
    if (form == InferredForm::int2) return structure(type_of<Int2>());
    if (form == InferredForm::int3) return structure(type_of<Int3>());
    const auto element = elements_ ? elements_->text() : std::nullopt;
    if (!element) return std::nullopt;
    return (form == InferredForm::list ? "list<" : "map<str,") + *element + '>';
}

}  // namespace yore::detail
