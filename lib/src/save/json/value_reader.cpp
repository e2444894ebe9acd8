#include "save/json/reading.hpp"
#include "save/json/value.hpp"
#include "storage/codec/codec.hpp"
#include "storage/codec/member_defaults.hpp"
#include "types/reflection/type_text.hpp"

#include <yore/storage/grid.hpp>
#include <yore/types/text.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace yore::detail {
namespace {

/// Whether a value that is not wrapped in an object is meant for that alternative of a variant.
bool looks_like(const Json& json, const Type& type) {
    const auto& raw = json.raw();
    if (type.kind == Kind::duration) return looks_like(json, type.part(0));
    if (raw.is_boolean()) return type.kind == Kind::boolean;
    if (raw.is_number_integer()) return type.kind >= Kind::i8 && type.kind <= Kind::id;
    if (raw.is_number()) return type.kind == Kind::f32 || type.kind == Kind::f64;
    if (raw.is_string())
        return type.kind == Kind::string || type.kind == Kind::enumeration || type.kind == Kind::bitset;
    return raw.is_array() && (is_point(type) || (type.kind >= Kind::list && type.kind <= Kind::hash_multiset));
}

struct ValueReader {
    int depth = 0;

    void member(const Json& json, const Type& type, std::size_t index, void* value, const void* base) const {
        any(json, type.part(index), type.member(type, value, index),
            base != nullptr ? type.member_of(base, index) : nullptr);
    }

    void members(const Json& json, const Type& type, void* value, const void* base) const {
        if (type.kind != Kind::record || (is_point(type) && !json.is_object())) {
            std::size_t index = 0;
            for (const Json& item : exactly(json, type.length)) member(item, type, index++, value, base);
            return;
        }
        std::vector<bool> given(type.length);
        for (const auto& [name, item] : json.members()) {
            const auto index = position_of(item, "member", name, type.parts, &Part::name);
            if (given[index]) item.fail(quote(type.parts[index].name) + " is given twice; keep one");
            given[index] = true;
            member(item, type, index, value, base);
        }
        for (std::size_t index = 0; type.dynamic && index < type.length; ++index) {
            if (given[index] || start_member(type, value, index)) continue;
            json.fail(fmt::format("{} needs the member {}, whose default only the game's code knows",
                                  quote(json.path()), quote(type.parts[index].name)));
        }
    }

    void choice(const Json& json, const Type& type, void* value, const void* base) const {
        const auto fill = [&](const Json& from, std::size_t index) {
            any(from, type.part(index), type.choose(type, value, index), alternative_base(type, base, index));
        };
        if (type.kind == Kind::optional) {
            if (json.raw().is_null()) return static_cast<void>(type.choose(type, value, 1));
            return fill(type.part(0).kind == Kind::optional ? exactly(json, 1)[0] : json, 0);
        }
        if (json.is_object() && json.raw().size() == 1) {
            const auto [name, held] = json.members()[0];
            const auto number = name.starts_with('#') ? all_digits<std::size_t>(name.substr(1)) : std::nullopt;
            if (number && *number < type.parts.size()) return fill(held, *number);
            return fill(held, position_of(held, "alternative", name, type.parts,
                                          [](const Part& part) -> const auto& { return part.type->tag; }));
        }
        const auto fits = [&](const Part& part) { return looks_like(json, *part.type); };
        if (std::ranges::count_if(type.parts, fits) != 1) {
            json.must_be(
                fmt::format("an object that names one alternative, such as {{{}: ...}}", quote(type.part(0).tag)));
        }
        fill(json, std::ranges::find_if(type.parts, fits) - type.parts.begin());
    }

    void elements(const Json& json, const Type& type, void* value, const void* base) const {
        const Type& key = type.part(0);
        const bool map = type.is_map();
        ElementBases bases{type, base};
        DynamicKeys keys{type};
        type.clear(value);
        const auto add = [&](const Json& item, auto fill_key) {
            bool fresh = true;
            const bool added = type.add(type, value, [&](void* first, void* second) {
                fill_key(first);
                fresh = keys.add(first);
                if (map) any(item, type.part(1), second, bases.next(first));
            });
            if (!fresh || !added) item.fail(quote(item.path()) + " repeats an earlier key; keep one");
        };
        if (map && (key.kind == Kind::string || key.kind == Kind::enumeration) && !json.is_array()) {
            for (const auto& named : json.members()) {
                add(named.second, [&](void* first) {
                    if (key.kind == Kind::enumeration) return fill_enum(named.second, named.first, key, first);
                    *static_cast<std::string*>(first) = named.first;
                });
            }
            return;
        }
        for (const Json& item : json.items()) {
            const auto parts = map ? exactly(item, 2, "[key, value]") : std::vector{item};
            add(parts.back(), [&](void* first) { any(parts[0], key, first, map ? nullptr : bases.next(nullptr)); });
        }
    }

    [[nodiscard]] Value cell(const Json& json, const Type& element) const {
        Value value{element};
        any(json, element, value.blank(), nullptr);
        put_in_order(element, value.blank());
        return value;
    }

    void object(const Json& json, const Type& type, void* value) const {
        static const std::vector<std::string> fields{"version", "items"};
        json.allow_only(fields);
        const unsigned known = type.dynamic ? INT32_MAX : type.version(value);
        const auto given = json.find("version");
        const auto version = given ? given->integer<unsigned>(0, known) : (type.dynamic ? 0 : known);
        const auto items = json.at("items").items();
        std::size_t next = 0;
        if (type.dynamic) {
            auto& dynamic_value = *static_cast<DynamicValue*>(value) = {.which = version};
            for (const Json& item : items) {
                const auto parts = exactly(item, 2, "[type, value]");
                dynamic_value.items.push_back(cell(parts[1], type_from_json(parts[0])));
            }
            return;
        }
        type.load(value, version, [&](const Type& item, void* held) {
            if (next == items.size()) json.fail(readable_name(type) + "::serialize reads more items than these");
            any(exactly(items[next++], 2, "[type, value]")[1], item, held, nullptr);
        });
        if (next < items.size()) items[next].fail(readable_name(type) + "::serialize does not read this item");
    }

    void any(const Json& json, const Type& type, void* value, const void* base) const {
        if (!type.savable) json.fail(fmt::format("a {} cannot be read from a file", readable_name(type)));
        if (type.is_scalar()) return fill_scalar(json, type.kind, value);
        if (type.kind == Kind::tag) {
            if (json.raw() != true && json.raw() != nlohmann::json::object()) json.must_be("true, since it is a tag");
            return;
        }
        if (type.kind == Kind::string)
            return static_cast<void>(*static_cast<std::string*>(value) = text_from_json(json));
        if (type.kind == Kind::enumeration)
            return fill_enum(json, json.raw().is_number_integer() ? json.raw().dump() : json.string(), type, value);
        if (type.kind == Kind::bitset) return fill_bitset(json, type, value);
        if (type.kind == Kind::duration) return fill_duration(json, type, value);
        if (depth == deepest_value) json.fail(fmt::format("a value nests more than {} deep", deepest_value));
        const ValueReader inner{depth + 1};
        if (!type.holds_grid) base = nullptr;
        if (type.has_members()) return inner.members(json, type, value, base);
        if (type.has_choice()) return inner.choice(json, type, value, base);
        if (type.has_elements()) return inner.elements(json, type, value, base);
        if (type.kind == Kind::object) return inner.object(json, type, value);
        *static_cast<Tiles*>(value) = grid_from_json(json, type.part(0), static_cast<const Tiles*>(base),
                                                     [&](const Json& one) { return inner.cell(one, type.part(0)); });
    }
};

}  // namespace

std::vector<Json> exactly(const Json& json, std::size_t count, std::string_view what) {
    if (json.is_array() && json.raw().size() == count) return json.items();
    json.must_be(what.empty() ? fmt::format("an array of {}", count) : what);
}

void fill_from_json(const Json& json, const Type& type, void* value, const void* base) {
    ValueReader{}.any(json, type, value, base);
    put_in_order(type, value);
}

Value value_from_json(const Json& json, const Type& type, const Value& base) {
    if (!type.savable) json.fail(fmt::format("a {} cannot be read from a file", readable_name(type)));
    Value value{type};
    fill_from_json(json, type, value.blank(), base.type() == &type ? base.address() : nullptr);
    return value;
}

}  // namespace yore::detail
