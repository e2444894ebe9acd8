#include "save/json/value.hpp"
#include "storage/codec/codec.hpp"
#include "storage/codec/enum_value.hpp"
#include "storage/codec/plain_form.hpp"
#include "types/reflection/registry.hpp"
#include "types/reflection/type_text.hpp"

#include <yore/storage/grid.hpp>
#include <yore/types/json_text.hpp>
#include <yore/types/text.hpp>

#include <fmt/format.h>
#include <boost/algorithm/hex.hpp>
#include <nlohmann/json.hpp>

#include <cmath>

namespace yore::detail {
namespace {

constexpr std::uint64_t largest_exact_whole = std::uint64_t{1} << 53U;

template <class Float>
std::string real_json(Float number) {
    if (std::isinf(number)) return number > 0 ? R"("inf")" : R"("-inf")";
    if (std::isnan(number)) {
        const auto bits = std::bit_cast<BitsOf<Float>>(number);
        const bool usual = bits == std::bit_cast<BitsOf<Float>>(std::numeric_limits<Float>::quiet_NaN());
        return usual ? R"("nan")" : fmt::format(R"("nan:{:x}")", bits);
    }
    auto text = fmt::format("{}", number);
    if (text.find_first_of(".e") == std::string::npos) return text + ".0";
    // A reader goes through a double, and for a few floats the shortest digits then round to a neighbour.
    if (sizeof(Float) == 4 && static_cast<Float>(nlohmann::json::parse(text).template get<double>()) != number) {
        return fmt::format("{}", static_cast<double>(number));
    }
    return text;
}

template <class T>
std::string scalar_json(T value) {
    if constexpr (std::is_same_v<T, Id>) {
        return value == Id{} ? R"("nobody")" : std::to_string(value.number());
    } else if constexpr (std::is_same_v<T, char>) {
        const auto byte = static_cast<unsigned char>(value);
        return byte < 0x80 ? text_json({&value, 1}) : std::to_string(byte);
    } else if constexpr (std::is_floating_point_v<T>) {
        return real_json(value);
    } else if constexpr (std::is_same_v<T, std::int64_t>) {
        const auto size = value < 0 ? 0 - static_cast<std::uint64_t>(value) : static_cast<std::uint64_t>(value);
        return size > largest_exact_whole ? fmt::format(R"("{}")", value) : std::to_string(value);
    } else if constexpr (std::is_same_v<T, std::uint64_t>) {
        return whole_json(value);
    } else {
        return fmt::format("{}", value);
    }
}

/// For a string or an enumerator.
std::string name_in(const Type& type, const void* value) {
    return type.kind == Kind::string ? *static_cast<const std::string*>(value)
                                     : enum_text(type, enum_value(type, value));
}

struct ValueWriter {
    std::string_view before_row;
    int depth = 0;

    [[nodiscard]] JsonText members(const Type& type, const void* value, const void* base) const {
        const auto member = [&](std::size_t i) {
            return any(type.part(i), type.member_of(value, i), base != nullptr ? type.member_of(base, i) : nullptr);
        };
        if (type.kind != Kind::record || is_point(type)) {
            JsonArray items;
            for (std::size_t i = 0; i < type.length; ++i) items.add(member(i));
            return items;
        }
        JsonObject named;
        for (std::size_t i = 0; i < type.length; ++i) named.add(type.parts[i].name, member(i));
        return named;
    }

    [[nodiscard]] JsonText choice(const Type& type, const void* value, const void* base) const {
        const auto [index, held] = type.chosen(value);
        if (held == nullptr && type.kind == Kind::variant) throw Error{"a variant lost its value to an exception"};
        if (held == nullptr) return std::nullopt;
        const Type& part = type.part(index);
        JsonText inner = any(part, held, alternative_base(type, base, index));
        if (type.kind == Kind::variant) return JsonObject{}.add(alternative_name(type, index), inner);
        if (part.kind == Kind::optional) return JsonArray{}.add(inner);
        return inner;
    }

    [[nodiscard]] JsonText elements(const Type& type, const void* value, const void* base) const {
        struct Element {
            JsonText first;
            JsonText second;
            std::string key;
        };
        const Kind first_kind = type.part(0).kind;
        bool keyed =
            type.is_map() && type.has_unique_keys() && (first_kind == Kind::string || first_kind == Kind::enumeration);
        ElementBases bases{type, base};
        std::vector<Element> found;
        type.each(type, value, [&](const void* first, const void* second) {
            const void* element_base = bases.next(first);
            JsonText text = any(type.part(0), first, second == nullptr ? element_base : nullptr);
            keyed = keyed && text.str().starts_with('"');
            found.push_back({std::move(text),
                             second != nullptr ? any(type.part(1), second, element_base) : std::nullopt,
                             keyed ? name_in(type.part(0), first) : ""});
        });
        if (type.is_unordered())
            std::ranges::sort(found, {},
                              [](const Element& one) { return std::tie(one.first.str(), one.second.str()); });
        if (keyed) {
            JsonObject named;
            for (const Element& one : found) named.add(one.key, one.second);
            return named;
        }
        JsonArray items;
        for (const Element& one : found)
            type.is_map() ? items.add(JsonArray{}.add(one.first).add(one.second)) : items.add(one.first);
        return items;
    }

    [[nodiscard]] JsonText cell(const Type& element, const void* held) const {
        return any(element, value_in(element.layout, held), nullptr);
    }

    [[nodiscard]] JsonText row(const Type& element, const Tiles& grid, int y) const {
        std::string text;
        for (int x = 0; element.kind == Kind::character && x < grid.width(); ++x) text += peek<char>(grid.cell({x, y}));
        if (!text.empty() && std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; })) return text;
        JsonArray cells;
        for (int x = 0; x < grid.width(); ++x) cells.add(cell(element, grid.cell({x, y})));
        return cells;
    }

    [[nodiscard]] JsonText grid(const Type& element, const Tiles& grid, const Tiles* base) const {
        if (!grid.fill()) return JsonObject{};
        const bool edited = can_edit(element, grid, base);
        const Tiles blank{grid.width(), grid.height(), grid.fill()};
        std::vector<Int2> points;
        changed_tiles(element, grid, edited ? *base : blank, [&](std::uint32_t tile, std::uint64_t mask) {
            for (; mask != 0; mask &= mask - 1) points.push_back(grid.point(tile, lowest(mask)));
        });
        const JsonText fill = cell(element, grid.fill().cell());
        JsonObject whole;
        whole.add("width", grid.width()).add("height", grid.height()).add("fill", fill);
        // Rows spell out every cell, so they are for grids that are not mostly their fill.
        constexpr std::size_t spare_bytes_a_cell = 128;
        if (!edited && !points.empty() &&
            fill.str().size() * grid.width() * grid.height() <= spare_bytes_a_cell * points.size()) {
            JsonArray rows{{.before_first = before_row, .after_comma = before_row.empty() ? " " : before_row}};
            for (int y = 0; y < grid.height(); ++y) rows.add(row(element, grid, y));
            return whole.add("rows", rows);
        }
        JsonArray cells;
        for (const Int2 p : points) cells.add(JsonArray{}.add(p.x).add(p.y).add(cell(element, grid.cell(p))));
        if (edited) return JsonObject{}.add("edit", cells);
        return cells.empty() ? whole : whole.add("cells", cells);
    }

    [[nodiscard]] JsonText object(const Type& type, const void* value) const {
        JsonArray items;
        type.save(value, [&](const Type& item, const void* held) {
            check_item(type, item);
            const JsonText text = any(item, held, nullptr);
            items.add(JsonArray{}.add(structure(item)).add(text));
        });
        return JsonObject{}.add("version", type.version(value)).add("items", items);
    }

    [[nodiscard]] JsonText any(const Type& type, const void* value, const void* base) const {
        if (!type.savable) throw Error{why_unsavable(type)};
        if (type.is_scalar())
            return JsonText::verbatim(with_scalar(type.kind, [&]<class T>(T) { return scalar_json(peek<T>(value)); }));
        if (type.kind == Kind::tag) return true;
        if (type.kind == Kind::string) return JsonText::verbatim(text_json(*static_cast<const std::string*>(value)));
        if (type.kind == Kind::enumeration) return JsonText::verbatim(text_json(name_in(type, value)));
        if (type.kind == Kind::bitset) return bitset_digits(type, value);
        if (type.kind == Kind::duration) return any(type.part(0), duration_count(type, value).address(), nullptr);
        if (depth == deepest_value) throw Error{fmt::format("a value nests more than {} deep", deepest_value)};
        const ValueWriter inner{before_row, depth + 1};
        if (!type.holds_grid) base = nullptr;
        if (type.has_members()) return inner.members(type, value, base);
        if (type.has_choice()) return inner.choice(type, value, base);
        if (type.has_elements()) return inner.elements(type, value, base);
        if (type.kind == Kind::object) return inner.object(type, value);
        return inner.grid(type.part(0), *static_cast<const Tiles*>(value), static_cast<const Tiles*>(base));
    }
};

}  // namespace

std::string value_json(const Value& value, const Value& base, std::string_view before_row) {
    if (!value) return "null";
    return ValueWriter{before_row}
        .any(*value.type(), value.address(), base.type() == value.type() ? base.address() : nullptr)
        .str();
}

std::string text_json(std::string_view text) {
    const bool ascii_only = printable(text) != text;
    try {
        return nlohmann::json(text).dump(-1, ' ', ascii_only);
    } catch (const nlohmann::json::type_error&) {
        return JsonObject{}.add("hex", boost::algorithm::hex_lower(std::string{text})).str();
    }
}

std::string whole_json(std::uint64_t number) {
    return number > largest_exact_whole ? fmt::format(R"("{}")", number) : std::to_string(number);
}

bool is_point(const Type& type) {
    return (type.name == "Int2" || type.name == "Int3") &&
           (structure(type) == structure(type_of<Int2>()) || structure(type) == structure(type_of<Int3>()));
}

}  // namespace yore::detail
