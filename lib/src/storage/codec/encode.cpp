#include "storage/codec/codec.hpp"
#include "storage/codec/enum_value.hpp"
#include "storage/codec/grid_hash.hpp"
#include "storage/codec/plain_form.hpp"
#include "types/reflection/registry.hpp"
#include "types/reflection/type_text.hpp"

#include <yore/storage/grid.hpp>
#include <yore/types/detail/compiler.hpp>

#include <fmt/format.h>

#include <cmath>

namespace yore::detail {
namespace {

/// How to write canonical bytes, and what was met on the way.
struct Canonical {
    HashVersion version = HashVersion::summed_grids;
    CanonicalForm* form = nullptr;   ///< Takes the summed grids.
    bool unequal_to_itself = false;  ///< Set on meeting a value that may be so.
};

struct Encoder {
    Out& out;
    Canonical* canonical = nullptr;  ///< Null for the bytes of a save.
    int depth = 0;

    [[YORE_ALWAYS_INLINE]] void scalar(Kind kind, const void* value) const {
        with_scalar(kind, [&]<class T>(T) {
            auto number = peek<T>(value);
            if constexpr (std::is_floating_point_v<T>) {
                // Processors differ in the sign of the NaN that they make.
                if (canonical != nullptr && std::isnan(number)) {
                    number = std::numeric_limits<T>::quiet_NaN();
                    canonical->unequal_to_itself = true;
                }
            }
            out.reach(put_scalar(out.room(Out::longest_number), number));
        });
    }

    void enumeration(const Type& type, const void* value) const {
        const EnumValue held = enum_value(type, value);
        if (canonical == nullptr) return encode_enum(out, type, held);
        held.listed() ? out.text(type.enumerators[static_cast<std::size_t>(held.position)].name)
                      : out.text(enum_text(type, held));
    }

    void members(const Type& type, const void* value, const void* base) const {
        if (type.length == 0) out.number(0);
        for (std::size_t n = 0; n < type.length; ++n) {
            const std::size_t i = canonical != nullptr && type.kind == Kind::record ? type.by_name[n] : n;
            any(type.part(i), type.member_of(value, i), base != nullptr ? type.member_of(base, i) : nullptr);
        }
    }

    void choice(const Type& type, const void* value, const void* base) const {
        const auto [index, held] = type.chosen(value);
        if (held == nullptr && type.kind == Kind::variant) throw Error{"a variant lost its value to an exception"};
        out.number(type.kind == Kind::variant ? index : (held != nullptr ? 1 : 0));
        if (held != nullptr) any(type.part(index), held, alternative_base(type, base, index));
    }

    void elements(const Type& type, const void* value, const void* base) const {
        out.number(type.count(type, value));
        ElementBases bases{type, base};
        const auto write = [&](const Encoder& to, const void* first, const void* second) {
            const void* element_base = base != nullptr ? bases.next(first) : nullptr;
            to.any(type.part(0), first, second == nullptr ? element_base : nullptr);
            if (second != nullptr) to.any(type.part(1), second, element_base);
        };
        // The order of equal keys in a multiset or a multimap is part of its value.
        if (!type.is_unordered() && (canonical == nullptr || !type.has_unique_keys())) {
            return type.each(type, value, [&](const void* first, const void* second) { write(*this, first, second); });
        }
        std::vector<std::string> sorted;
        Out one;
        type.each(type, value, [&](const void* first, const void* second) {
            one.clear();
            write({one, canonical, depth}, first, second);
            sorted.emplace_back(one.view());
        });
        std::ranges::sort(sorted);
        for (const auto& bytes : sorted) out.raw(bytes);
    }

    /// Runs of equal cells, tile by tile, and then each distinct value once. So the bytes do not show which value was
    /// the fill, and yet cost only the tiles that were written.
    void canonical_grid(const Type& element, const Tiles& grid) const {
        out.number(grid.width());
        out.number(grid.height());
        if (canonical->version == HashVersion::summed_grids && is_summed(grid)) {
            if (canonical->form != nullptr) canonical->form->summed_grids.emplace_back(&element, grid);
            canonical->unequal_to_itself = true;
            return out.word(grid_hash(element, grid));
        }
        std::map<std::string, std::size_t, std::less<>> numbers;
        Out values;
        Out one;
        const auto number_of = [&](const void* cell) {
            one.clear();
            Encoder{one, canonical, depth}.any(element, value_in(element.layout, cell), nullptr);
            if (const auto known = numbers.find(one.view()); known != numbers.end()) return known->second;
            values.raw(one.view());
            return numbers.emplace(one.view(), numbers.size()).first->second;
        };
        std::optional<std::size_t> fill;
        const void* last = nullptr;
        std::size_t current = 0;
        std::int64_t run_start = 0;
        std::int64_t done = 0;
        const auto add = [&](const void* cell, std::int64_t count) {
            const auto is = [&](const void* other) { return std::memcmp(cell, other, element.layout.size) == 0; };
            if (count > 0 && (last == nullptr || !is(last))) {
                if (!fill && is(grid.fill().cell())) fill = number_of(cell);
                const auto number = is(grid.fill().cell()) ? *fill : number_of(cell);
                if (number != current) {
                    out.number(done - std::exchange(run_start, done));
                    out.number(current = number);
                }
                last = cell;
            }
            done += count;
        };
        grid.tiles().each_page([&](std::uint32_t first, const Page& /*tile*/) {
            const Int2 corner = grid.point(first / page_size, 0);
            const Int2 end{std::min(grid.width(), corner.x + Tiles::side),
                           std::min(grid.height(), corner.y + Tiles::side)};
            add(grid.fill().cell(), (corner.y * grid.width()) + (corner.x * (end.y - corner.y)) - done);
            for (Int2 p = corner; p.y < end.y; ++p.y) {
                for (p.x = corner.x; p.x < end.x; ++p.x) add(grid.cell(p), 1);
            }
        });
        add(grid.fill().cell(), (grid.width() * grid.height()) - done);
        out.number(done - run_start);
        out.raw(values.view());
    }

    void grid(const Type& element, const Tiles& grid, const Tiles* base) const {
        const auto cell = [&](const void* held) { any(element, value_in(element.layout, held), nullptr); };
        if (canonical != nullptr) return canonical_grid(element, grid);
        if (!grid.fill()) return out.number(static_cast<int>(GridForm::unset));
        const bool edited = can_edit(element, grid, base);
        out.number(static_cast<int>(edited ? GridForm::edited : GridForm::whole));
        const Tiles blank{grid.width(), grid.height(), grid.fill()};
        if (!edited) {
            out.number(grid.width());
            out.number(grid.height());
            cell(grid.fill().cell());
            base = &blank;
        }
        std::uint32_t next = 0;
        changed_tiles(element, grid, *base, [&](std::uint32_t tile, std::uint64_t mask) {
            out.number(tile + 1 - std::exchange(next, tile + 1));
            out.number(mask);
            for (; mask != 0; mask &= mask - 1) cell(grid.cell(grid.point(tile, lowest(mask))));
        });
        out.number(0);
    }

    void object(const Type& type, const void* value) const {
        if (canonical != nullptr) canonical->unequal_to_itself = true;
        out.number(type.version(value));
        type.save(value, [&](const Type& item, const void* held) {
            check_item(type, item);
            out.text(canonical != nullptr ? item.tag : structure(item));
            any(item, held, nullptr);
        });
        out.text({});
    }

    void compound(const Type& type, const void* value, const void* base) const {
        if (depth == deepest_value) throw Error{fmt::format("a value nests more than {} deep", deepest_value)};
        const Encoder inner{out, canonical, depth + 1};
        if (!type.holds_grid) base = nullptr;
        if (type.has_members()) return inner.members(type, value, base);
        if (type.has_choice()) return inner.choice(type, value, base);
        if (type.has_elements()) return inner.elements(type, value, base);
        if (type.kind == Kind::object) return inner.object(type, value);
        if (type.kind == Kind::bitset) return encode_bitset(out, type, value);
        if (type.kind == Kind::duration) return scalar(type.part(0).kind, duration_count(type, value).address());
        inner.grid(type.part(0), *static_cast<const Tiles*>(value), static_cast<const Tiles*>(base));
    }

    void any(const Type& type, const void* value, const void* base) const {
        if (type.is_scalar()) return scalar(type.kind, value);
        if (type.kind == Kind::tag) return out.number(0);
        if (type.kind == Kind::string) return out.text(*static_cast<const std::string*>(value));
        if (type.kind == Kind::enumeration) return enumeration(type, value);
        compound(type, value, base);
    }
};

}  // namespace

void check_item(const Type& owner, const Type& item) {
    if (!item.savable) throw Error{fmt::format("in {}::serialize, {}", readable_name(owner), why_unsavable(item))};
}

void encode(Out& out, const Type& type, const void* value, const void* base) {
    if (!type.scalars.empty()) return put_scalars(out, type.scalars, value);
    Encoder{out}.any(type, value, base);
}

void encode_canonical(Out& out, const Type& type, const void* value, HashVersion version) {
    Canonical canonical{version};
    Encoder{out, &canonical}.any(type, value, nullptr);
}

std::string canonical_bytes(const Type& type, const void* value, HashVersion version) {
    Out out;
    encode_canonical(out, type, value, version);
    return std::string{out.view()};
}

CanonicalForm canonical_form(const Type& type, const void* value) {
    Out out;
    CanonicalForm form;
    Canonical canonical{.form = &form};
    Encoder{out, &canonical}.any(type, value, nullptr);
    form.bytes = out.view();
    return form;
}

bool DynamicKeys::add(const void* key) {
    if (!type_.dynamic || !type_.has_unique_keys()) return true;
    Out out;
    Canonical canonical;
    Encoder{out, &canonical}.any(type_.part(0), key, nullptr);
    return canonical.unequal_to_itself || seen_.emplace(out.view()).second;
}

}  // namespace yore::detail
