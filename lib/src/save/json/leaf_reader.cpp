#include "save/json/reading.hpp"
#include "save/json/value.hpp"
#include "storage/codec/codec.hpp"
#include "storage/codec/enum_value.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>
#include <boost/algorithm/hex.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <nlohmann/json.hpp>

#include <cmath>

namespace yore::detail {
namespace {

template <class Float>
Float real_from_json(const Json& json) {
    using Limits = std::numeric_limits<Float>;
    if (json.raw().is_number()) {
        const auto number = static_cast<Float>(json.raw().get<double>());
        if (!std::isinf(number)) return number;
    } else if (json.is_string()) {
        const std::string_view text = json.string();
        if (text == "inf" || text == "-inf") return text == "inf" ? Limits::infinity() : -Limits::infinity();
        if (text == "nan") return Limits::quiet_NaN();
        const auto bits = text.starts_with("nan:") ? all_digits<BitsOf<Float>>(text.substr(4), 16) : std::nullopt;
        if (bits && std::isnan(std::bit_cast<Float>(*bits))) return std::bit_cast<Float>(*bits);
    }
    json.must_be(sizeof(Float) == 4 ? "f32" : "f64");
}

template <class T>
T scalar_from_json(const Json& json) {
    if constexpr (std::is_same_v<T, bool>) {
        return json.boolean();
    } else if constexpr (std::is_same_v<T, Id>) {
        if (json.raw().is_null() || json.raw() == "nobody") return Id{};
        if (!json.raw().is_number()) json.must_be(R"(an entity's number or "nobody")");
        return Id{json.integer<std::uint32_t>()};
    } else if constexpr (std::is_same_v<T, char>) {
        if (json.raw().is_number()) return static_cast<char>(json.integer<std::uint8_t>());
        if (!json.is_string() || json.string().size() != 1) json.must_be("one ASCII character");
        return json.string()[0];
    } else if constexpr (std::is_floating_point_v<T>) {
        return real_from_json<T>(json);
    } else {
        if (sizeof(T) == 8 && json.is_string()) {
            if (const auto number = all_digits<T>(json.string())) return *number;
        }
        if (!json.raw().is_number()) json.must_be(type_of<T>().tag);
        return json.integer<T>();
    }
}

std::optional<EnumValue> enum_from_text(const Json& at, std::string_view text, const Type& type) {
    const auto position = [&](std::string_view name) {
        return position_of(at, excerpt(type.name), name, type.enumerators, &Enumerator::name);
    };
    const auto found = std::ranges::find(type.enumerators, text, &Enumerator::name);
    if (found != type.enumerators.end()) return EnumValue{static_cast<std::uint64_t>(found - type.enumerators.begin())};
    if (const auto number = all_digits<std::int64_t>(text); number && *number < 0) {
        return EnumValue{.position = EnumValue::negative, .number = ~static_cast<std::uint64_t>(*number)};
    }
    EnumValue value{EnumValue::unlisted};
    for (std::size_t start = 0, end = 0; start <= text.size(); start = end + 1) {
        end = std::min(text.find('|', start), text.size());
        const auto word = boost::algorithm::trim_copy(std::string{text.substr(start, end - start)});
        if (const auto number = all_digits<std::uint64_t>(word)) {
            value.number |= *number;
            continue;
        }
        const auto flag = position(word);
        if (end - start == text.size()) return EnumValue{flag};
        if (flag >= EnumValue::most_flags || (!type.dynamic && !type.is_flags)) return std::nullopt;
        value.flags |= std::uint64_t{1} << flag;
    }
    return value;
}

}  // namespace

void fill_enum(const Json& at, std::string_view text, const Type& type, void* value) {
    const auto held = enum_from_text(at, text, type);
    if (held && set_enum_value(type, value, *held)) return;
    at.fail(fmt::format("{} is no {}: give one enumerator, flags that do not overlap, or a number in its range",
                        quote(excerpt(text)), excerpt(type.name)));
}

void fill_bitset(const Json& json, const Type& type, void* value) {
    if (!json.is_string() || json.string().size() != type.length ||
        json.string().find_first_not_of("01") != std::string::npos)
        json.must_be(fmt::format("a string of {} digits, each 0 or 1", type.length));
    type.from_plain(value, &json.string());
}

void fill_duration(const Json& json, const Type& type, void* value) {
    Value count{type.part(0)};
    fill_scalar(json, type.part(0).kind, count.blank());
    if (!type.from_plain(value, count.address())) json.must_be("a count that this duration has room for");
}

void fill_scalar(const Json& json, Kind kind, void* value) {
    with_scalar(kind, [&]<class T>(T) { poke(value, scalar_from_json<T>(json)); });
}

std::string text_from_json(const Json& json) {
    if (!json.is_object() || json.raw().size() != 1 || !json.find("hex")) return json.string();
    try {
        return boost::algorithm::unhex(json.at("hex").string());
    } catch (const boost::algorithm::hex_decode_error&) {
        json.at("hex").must_be("pairs of hexadecimal digits");
    }
}

std::uint64_t whole_from_json(const Json& json) { return scalar_from_json<std::uint64_t>(json); }

const Type& type_from_json(const Json& json) {
    const auto text = text_from_json(json);
    try {
        return dynamic_type(text);
    } catch (const UnreadableSave& error) {
        json.fail(error.what());
    }
}

}  // namespace yore::detail
