#include "storage/codec/codec.hpp"
#include "storage/codec/enum_value.hpp"
#include "storage/codec/member_defaults.hpp"
#include "storage/codec/plain_form.hpp"
#include "types/reflection/type_text.hpp"

#include <yore/storage/grid.hpp>
#include <yore/types/text.hpp>

#include <fmt/format.h>

namespace yore::detail {
namespace {

using Reason = UnreadableSave::Reason;

/// Whether every `From` is exactly some `To`.
template <class From, class To>
constexpr bool widens() {
    using A = std::numeric_limits<From>;
    using B = std::numeric_limits<To>;
    if (std::is_same_v<From, To>) return true;
    if (!A::is_specialized || !B::is_specialized || std::is_same_v<From, char> || std::is_same_v<To, char>)
        return false;
    return A::digits <= B::digits && (B::is_signed || !A::is_signed) && (A::is_integer || !B::is_integer);
}

bool keeps_every_element(const Type& saved, const Type& type) {
    return saved.is_map() == type.is_map() && (!type.has_unique_keys() || saved.has_unique_keys());
}

const Part* part_named(const Type& record, std::string_view name) {
    const auto found = std::ranges::lower_bound(record.by_name, name, {},
                                                [&](auto i) -> std::string_view { return record.parts[i].name; });
    return found != record.by_name.end() && record.parts[*found].name == name ? &record.parts[*found] : nullptr;
}

struct Decoder {
    In& in;
    int depth = 0;
    bool skipping = false;  ///< The value is thrown away, so an edited grid needs no base.

    void scalar(const Type& saved, const Type& type, void* value) const {
        with_scalar(saved.kind, [&]<class From>(From) {
            const auto number = take_scalar<From>(in);
            // yore 0.2 saved a nameless `enum : char` as u8 where char is unsigned.
            const bool same_bits = type.underlying == Kind::character && saved.kind == Kind::u8;
            if (saved.kind == type.kind || same_bits) return poke(value, number);
            with_scalar(type.kind, [&]<class To>(To) {
                if constexpr (widens<From, To>()) {
                    poke(value, static_cast<To>(number));
                } else {
                    misfit(saved, type);
                }
            });
        });
    }

    void members(const Type& saved, const Type& type, void* value, const void* base) const {
        const bool by_name = saved.kind == Kind::record && &saved != &type;
        if ((saved.kind == Kind::record) != (type.kind == Kind::record) || (!by_name && saved.length != type.length))
            misfit(saved, type);
        if (saved.length == 0) in.number_to(0, "an empty value");
        for (std::size_t i = 0; i < saved.length; ++i) {
            const Part* part = by_name ? part_named(type, saved.parts[i].name) : nullptr;
            if (by_name && part == nullptr) {
                if (saved.name != type.name) misfit(saved, type);
                Value dropped{saved.part(i)};
                Decoder{in, depth, true}.any(saved.part(i), saved.part(i), dropped.blank(), nullptr);
                continue;
            }
            const std::size_t to = by_name ? part - type.parts.data() : i;
            try {
                any(saved.part(i), type.part(to), type.member(type, value, to),
                    base != nullptr ? type.member_of(base, to) : nullptr);
            } catch (const UnreadableSave& error) {
                if (!by_name || error.reason() != Reason::wrong_shape) throw;
                misfit(fmt::format("{}.{}: {}", printable(type.name), part->name, error.what()));
            }
        }
        if (by_name && type.dynamic) start_missing_members(saved, type, value);
    }

    /// They come into being now, and not at a read, when the value may be shared.
    static void start_missing_members(const Type& saved, const Type& type, void* value) {
        for (std::size_t i = 0; i < type.length; ++i) {
            if (part_named(saved, type.parts[i].name) == nullptr) start_member(type, value, i);
        }
    }

    /// Puts a value saved as `saved` into the alternative of `type` that has its tag, or into an optional.
    void alternative(const Type& saved, const Type& type, std::size_t likely, void* value, const void* base) const {
        auto index = type.kind == Kind::optional ? 0 : likely;
        if (type.kind == Kind::variant && (index >= type.parts.size() || type.part(index).tag != saved.tag)) {
            index = std::ranges::find(type.parts, saved.tag,
                                      [](const Part& part) -> const auto& { return part.type->tag; }) -
                    type.parts.begin();
            if (index == type.parts.size()) misfit(saved, type);
        }
        any(saved, type.part(index), type.choose(type, value, index), alternative_base(type, base, index));
    }

    void choice(const Type& saved, const Type& type, void* value, const void* base) const {
        const bool optional = saved.kind == Kind::optional;
        const auto index = in.index_to(optional ? 1 : saved.parts.size() - 1, "an alternative");
        if (optional && index == 0) {
            type.choose(type, value, 1);
        } else {
            alternative(saved.part(optional ? 0 : index), type, index, value, base);
        }
    }

    void elements(const Type& saved, const Type& type, void* value, const void* base) const {
        if (!keeps_every_element(saved, type)) misfit(saved, type);
        ElementBases bases{type, base};
        DynamicKeys keys{type};
        type.clear(value);
        if (saved.kind == Kind::array && saved.length == 0) in.number_to(0, "an empty value");
        for (auto left = saved.kind == Kind::array ? saved.length : in.count(); left > 0; --left) {
            bool fresh = true;
            const bool added = type.add(type, value, [&](void* first, void* second) {
                any(saved.part(0), type.part(0), first, second == nullptr ? bases.next(nullptr) : nullptr);
                fresh = skipping || keys.add(first);
                if (second != nullptr) any(saved.part(1), type.part(1), second, bases.next(first));
            });
            if (!fresh || !added) misfit(fmt::format("two keys of a {} are equal", readable_name(type)));
        }
    }

    void grid(const Type& saved, const Type& element, Tiles& grid, const Tiles* base) const {
        const auto cell = [&] {
            Value value{element};
            any(saved, element, value.blank(), nullptr);
            if (element.may_hold_unordered) put_in_order(element, value.blank());
            return value;
        };
        const auto form = static_cast<GridForm>(in.number_to(static_cast<int>(GridForm::edited), "the form of a grid"));
        grid = form == GridForm::edited && base != nullptr ? *base : Tiles{};
        if (form == GridForm::unset) return;
        if (form == GridForm::whole) {
            const auto width = in.number_to(Tiles::most_cells, "a grid's width");
            const auto height = in.number_to(Tiles::most_cells / std::max<std::uint64_t>(width, 1), "a grid's height");
            grid = Tiles{static_cast<int>(width), static_cast<int>(height), cell()};
        }
        if (!grid.fill() && !skipping) malformed("a grid is an edit of nothing");
        for (std::uint64_t next = 0, gap = 0; (gap = in.number_to(Tiles::most_cells, "a tile")) != 0;) {
            next += gap;
            if (!skipping && next > grid.tile_count()) malformed("a tile is outside its grid");
            for (auto mask = in.number(); mask != 0; mask &= mask - 1) {
                const auto value = cell();
                if (skipping) continue;
                const auto p = grid.point(static_cast<std::uint32_t>(next - 1), lowest(mask));
                if (!grid.contains(p)) malformed("a cell is outside its grid");
                grid.set(p, value.cell());
            }
        }
    }

    void object(const Type& type, void* value) const {
        const auto version = static_cast<unsigned>(in.number_to(INT32_MAX, "a class version"));
        if (type.dynamic) {
            auto& dynamic_value = *static_cast<DynamicValue*>(value);
            dynamic_value.which = version;
            for (auto text = in.text(); !text.empty(); text = in.text()) {
                const Type& item = dynamic_type(text);
                any(item, item, dynamic_value.items.emplace_back(item).blank(), nullptr);
            }
            return;
        }
        if (const auto known = type.version(value); version > known) {
            throw UnreadableSave{
                Reason::newer_schema,
                fmt::format("{} was saved at class version {}, and this build reads up to {}; update the game",
                            readable_name(type), version, known),
                static_cast<int>(version), static_cast<int>(known)};
        }
        const auto mismatch = [&](std::string_view how) {
            misfit(fmt::format("{}::serialize reads {} than was saved; give the class a BOOST_CLASS_VERSION",
                               readable_name(type), how));
        };
        type.load(value, version, [&](const Type& item, void* held) {
            const auto text = in.text();
            if (text.empty() || !item.savable) mismatch("more");
            any(text == structure(item) ? item : dynamic_type(text), item, held, nullptr);
        });
        if (!in.text().empty()) mismatch("less");
    }

    void compound(const Type& saved, const Type& type, void* value, const void* base) const {
        if (depth == deepest_value)
            throw UnreadableSave{Reason::too_large, fmt::format("a value nests more than {} deep", deepest_value)};
        const Decoder inner{in, depth + 1, skipping};
        if (!type.holds_grid) base = nullptr;
        if (saved.kind == Kind::object && (type.kind == Kind::object || type.load != nullptr))
            return inner.object(type, value);
        if (type.has_choice()) {
            return saved.kind == type.kind ? inner.choice(saved, type, value, base)
                                           : inner.alternative(saved, type, 0, value, base);
        }
        if (saved.has_members() && type.has_members()) return inner.members(saved, type, value, base);
        if ((saved.has_elements() || saved.kind == Kind::array) && type.has_elements())
            return inner.elements(saved, type, value, base);
        if (saved.kind != type.kind) misfit(saved, type);
        if (type.kind == Kind::bitset) return decode_bitset(in, saved, type, value);
        if (type.kind == Kind::duration) return decode_duration(in, saved, type, value);
        inner.grid(saved.part(0), type.part(0), *static_cast<Tiles*>(value), static_cast<const Tiles*>(base));
    }

    void any(const Type& saved, const Type& type, void* value, const void* base) const {
        if (type.kind > Kind::enumeration) return compound(saved, type, value, base);
        if (saved.is_scalar() && type.is_scalar()) return scalar(saved, type, value);
        if (saved.kind != type.kind) misfit(saved, type);
        if (type.kind == Kind::enumeration) return decode_enum(in, saved, type, value);
        if (type.kind == Kind::tag) return static_cast<void>(in.number_to(0, "a tag"));
        *static_cast<std::string*>(value) = in.text();
    }
};

}  // namespace

void malformed(std::string_view what) { throw UnreadableSave{Reason::damaged, std::string{what}}; }

void misfit(const std::string& what) { throw UnreadableSave{Reason::wrong_shape, what}; }

void misfit(const Type& saved, const Type& type) {
    misfit(fmt::format("it was saved as {}, which {} cannot hold without loss; add a migration", readable_name(saved),
                       readable_name(type)));
}

void decode(In& in, const Type& saved, const Type& type, void* value, const void* base) {
    if (&saved == &type && !type.scalars.empty()) return take_scalars(in, type.scalars, value);
    Decoder{in}.any(saved, type, value, base);
    if (type.may_hold_unordered) put_in_order(type, value);
}

Value convert(const Type& from, const void* value, const Type& to, const void* from_base, const void* to_base) {
    Out out;
    encode(out, from, value, from_base);
    In in{out.view()};
    Value converted{to};
    decode(in, from, to, converted.blank(), to_base);
    return converted;
}

}  // namespace yore::detail
