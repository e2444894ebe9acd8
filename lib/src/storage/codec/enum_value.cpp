#include "storage/codec/enum_value.hpp"

#include "storage/codec/codec.hpp"
#include "types/reflection/enum_bits.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <bit>
#include <optional>

namespace yore::detail {
namespace {

bool is_signed_enum(const Type& type) { return type.underlying >= Kind::i8 && type.underlying <= Kind::i64; }

std::optional<std::size_t> position_named(const Type& type, const std::string& name, std::size_t likely) {
    if (likely < type.enumerators.size() && type.enumerators[likely].name == name) return likely;
    const auto found = std::ranges::find(type.enumerators, name, &Enumerator::name);
    if (found == type.enumerators.end()) return std::nullopt;
    return found - type.enumerators.begin();
}

template <class Visit>
void each_flag(std::uint64_t flags, Visit visit) {
    for (; flags != 0; flags &= flags - 1) visit(static_cast<std::size_t>(std::countr_zero(flags)));
}

std::optional<std::uint64_t> bits_for(const Type& type, const EnumValue& value) {
    if (value.listed()) return bits_of(type, type.enumerators[static_cast<std::size_t>(value.position)]);
    const std::uint64_t all = type.underlying == Kind::boolean ? 1 : width_mask(type);
    if (value.position == EnumValue::negative) {
        return is_signed_enum(type) && value.number <= all / 2 ? std::optional{~value.number} : std::nullopt;
    }
    std::uint64_t bits = value.number;
    bool fits = bits <= (is_signed_enum(type) && !type.is_flags && value.flags == 0 ? all / 2 : all);
    each_flag(value.flags, [&](std::size_t position) {
        const std::uint64_t flag = bits_of(type, type.enumerators[position]);
        fits = fits && flag != 0 && (bits & flag) == 0;
        bits |= flag;
    });
    return fits ? std::optional{bits} : std::nullopt;
}

EnumValue read_enum(In& in, const Type& saved) {
    const std::size_t count = saved.enumerators.size();
    const auto position = in.number_to(count + 1, "an enumerator");
    if (position < count) return {position};
    if (position > count)
        return {.position = EnumValue::negative, .number = in.number_to(INT64_MAX, "an enum's number")};
    const auto flags =
        in.number_to(count < EnumValue::most_flags ? (std::uint64_t{1} << count) - 1 : UINT64_MAX, "a flag");
    return {EnumValue::unlisted, flags, in.number()};
}

/// Whether an unlisted value has come to mean an enumerator that it did not mean when it was saved.
bool took_old_name(const Type& saved, const Type& type, const EnumValue& was, const EnumValue& is) {
    if (type.dynamic || (type.is_flags && was.flags != 0 && was.number == 0)) return false;
    bool took = false;
    const auto check = [&](std::size_t position) {
        took = took || position_named(saved, type.enumerators[position].name, position);
    };
    if (is.listed()) check(static_cast<std::size_t>(is.position));
    if (was.flags != 0) each_flag(is.flags & ~was.flags, check);
    return took;
}

/// Whether the enumerators are 0, 1, 2 and so on, as when none is given a value.
bool only_counts(const Type& type) {
    return std::ranges::all_of(type.enumerators, [&](const Enumerator& enumerator) {
        return bits_of(type, enumerator) < type.enumerators.size();
    });
}

/// Whether an unlisted value now has a name, and yet may have been some other enumerator that `YORE_ENUM` left out.
/// It was not if the enum was only a number, if it is surely flags, or if the one new name is for these flags.
bool may_be_another(const Type& saved, const Type& type, const EnumValue& was, const EnumValue& is) {
    if (type.dynamic || !is.listed() || saved.enumerators.empty() || (type.is_flags && !only_counts(type)))
        return false;
    return was.flags == 0 || was.number != 0 || type.enumerators.size() > saved.enumerators.size() + 1;
}

}  // namespace

EnumValue enum_value(const Type& type, const void* value) {
    if (type.dynamic) {
        const auto held = peek<EnumValue>(value);
        return held.listed() && type.enumerators.empty() ? EnumValue{EnumValue::unlisted} : held;  // A default one.
    }
    std::uint64_t bits = with_bits(type.size, [&]<class Bits>(Bits) { return std::uint64_t{peek<Bits>(value)}; });
    for (std::size_t i = 0; i < type.enumerators.size(); ++i) {
        if (bits_of(type, type.enumerators[i]) == bits) return {i};
    }
    if (!type.is_flags && is_signed_enum(type) && bits > width_mask(type) / 2) {
        return {.position = EnumValue::negative, .number = ~bits & width_mask(type)};
    }
    std::uint64_t flags = 0;
    for (std::size_t i = 0; type.is_flags && i < std::min(type.enumerators.size(), EnumValue::most_flags); ++i) {
        const std::uint64_t flag = bits_of(type, type.enumerators[i]);
        if (!std::has_single_bit(flag) || (bits & flag) == 0) continue;
        flags |= std::uint64_t{1} << i;
        bits &= ~flag;
    }
    return {EnumValue::unlisted, flags, bits};
}

bool set_enum_value(const Type& type, void* value, EnumValue to) {
    if (std::has_single_bit(to.flags) && to.number == 0) to = {static_cast<std::uint64_t>(std::countr_zero(to.flags))};
    if (type.dynamic) {
        poke(value, to);
        return true;
    }
    const auto bits = bits_for(type, to);
    if (bits) with_bits(type.size, [&]<class Bits>(Bits) { poke(value, static_cast<Bits>(*bits)); });
    return bits.has_value();
}

std::string enum_text(const Type& type, const EnumValue& value) {
    if (value.listed()) return type.enumerators[static_cast<std::size_t>(value.position)].name;
    if (value.position == EnumValue::negative) return std::to_string(static_cast<std::int64_t>(~value.number));
    std::vector<std::string> words;
    each_flag(value.flags, [&](std::size_t position) { words.push_back(type.enumerators[position].name); });
    std::ranges::sort(words);
    if (value.number != 0 || words.empty()) words.push_back(std::to_string(value.number));
    std::string text;
    for (const auto& word : words) text.append(word).push_back('|');
    text.pop_back();
    return text;
}

void encode_enum(Out& out, const Type& type, const EnumValue& value) {
    if (value.listed()) return out.number(value.position);
    out.number(type.enumerators.size() + (value.position - EnumValue::unlisted));
    if (value.position == EnumValue::unlisted) out.number(value.flags);
    out.number(value.number);
}

void decode_enum(In& in, const Type& saved, const Type& type, void* value) {
    const EnumValue was = read_enum(in, saved);
    const auto position_now = [&](std::size_t position) {
        const auto& name = saved.enumerators[position].name;
        if (const auto found = position_named(type, name, position)) return *found;
        misfit(fmt::format("it {} {}, which {} no longer has; add a migration", was.listed() ? "is" : "includes",
                           quote(name), printable(type.tag)));
    };
    EnumValue now{was.listed() ? position_now(static_cast<std::size_t>(was.position)) : was.position, 0, was.number};
    bool fits = true;
    each_flag(was.flags, [&](std::size_t position) {
        const auto moved = position_now(position);
        fits = fits && moved < EnumValue::most_flags;
        now.flags |= std::uint64_t{1} << (moved % EnumValue::most_flags);
    });
    if (!fits || !set_enum_value(type, value, now) ||
        (!was.listed() && took_old_name(saved, type, now, enum_value(type, value)))) {
        misfit(fmt::format("it is {}, which {} cannot hold as it is now numbered; add a migration",
                           enum_text(saved, was), printable(type.tag)));
    }
    if (was.listed()) return;
    if (const EnumValue is = enum_value(type, value); may_be_another(saved, type, was, is)) {
        misfit(fmt::format(
            "it is {}, which YORE_ENUM({}) did not list, so it need not mean {}, which has that number now; add a "
            "migration that calls retype, from a copy of the old enum",
            enum_text(saved, was), printable(type.tag), quote(enum_text(type, is))));
    }
}

}  // namespace yore::detail
