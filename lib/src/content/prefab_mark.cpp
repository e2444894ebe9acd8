#include "content/prefab_mark.hpp"

#include "save/json/value.hpp"
#include "storage/codec/codec.hpp"
#include "types/reflection/registry.hpp"
#include "types/text/choice.hpp"
#include "world/access.hpp"

#include <fmt/format.h>

#include <cmath>

namespace yore::detail {
namespace {

constexpr std::string_view mark_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
constexpr unsigned mark_digit_bits = 6;
constexpr unsigned key_digits = 5;
constexpr unsigned digest_digits = 6;

constexpr std::uint64_t to_digits(std::uint64_t hash, unsigned digits) {
    return hash >> (64 - (digits * mark_digit_bits));
}

[[noreturn]] void refuse_mark(std::string_view text) {
    throw Error{fmt::format("\"{}\" is no mark of a prefab; leave {} as spawn gives it, or erase it", excerpt(text),
                            prefab_mark().variable().label())};
}

/// Nothing for what is no number, or a whole one that a `double` would round.
std::optional<double> exact_number(const Type& type, const void* value) {
    if (type.kind < Kind::i8 || type.kind > Kind::f64) return std::nullopt;
    return with_scalar(type.kind, [&]<class T>(T) -> std::optional<double> {
        if constexpr (std::is_arithmetic_v<T>) {
            const auto number = static_cast<double>(peek<T>(value));
            if (std::abs(number) < 0x1p53) return number;
        }
        return std::nullopt;
    });
}

}  // namespace

const Var<std::string>& prefab_mark() {
    static const Var<std::string> mark{prefab_mark_name};
    return mark;
}

PrefabMark PrefabMark::parse(std::string_view text) {
    const auto end_of_name = text.rfind('#');
    if (end_of_name == std::string_view::npos) refuse_mark(text);
    auto rest = text.substr(end_of_name + 1);
    if (rest.size() % (key_digits + digest_digits) != 0 ||
        rest.find_first_not_of(mark_digits) != std::string_view::npos)
        refuse_mark(text);
    const auto take = [&](unsigned digits) {
        std::uint64_t number = 0;
        for (const char digit : rest.substr(0, digits)) number = (number << mark_digit_bits) | mark_digits.find(digit);
        rest.remove_prefix(digits);
        return number;
    };
    PrefabMark mark{std::string{text.substr(0, end_of_name)}, {}};
    mark.digests.reserve(rest.size() / (key_digits + digest_digits));
    while (!rest.empty()) {
        const auto key = static_cast<Key>(take(key_digits));
        mark.digests.emplace_hint(mark.digests.end(), key, take(digest_digits));
    }
    return mark;
}

std::string PrefabMark::text() const {
    std::string all = prefab + '#';
    auto at = all.size();
    all.resize(at + (digests.size() * (key_digits + digest_digits)));
    const auto put = [&](std::uint64_t number, unsigned digits) {
        while (digits-- != 0)
            all[at++] =
                mark_digits[static_cast<std::size_t>((number >> (digits * mark_digit_bits)) % mark_digits.size())];
    };
    for (const auto& [key, digest] : digests) {
        put(key, key_digits);
        put(digest, digest_digits);
    }
    return all;
}

PrefabMark::Key PrefabMark::key_of(std::string_view name) { return key_of(0, name); }

PrefabMark::Key PrefabMark::key_of(Key outer, std::string_view member) {
    return static_cast<Key>(to_digits(hash_bytes(member, outer), key_digits));
}

bool PrefabMark::is_taken_by_member(const Type& type) { return type.kind == Kind::record && !is_point(type); }

PrefabMark::Digest PrefabMark::digest_of(const Type& type, const void* value) {
    if (is_taken_by_member(type)) return 0;
    if (const auto number = exact_number(type, value))
        return to_digits(mix(std::bit_cast<std::uint64_t>(*number) + golden_gamma), digest_digits);
    return to_digits(hash_bytes(canonical_bytes(type, value), hash_bytes(type.tag)), digest_digits);
}

std::optional<PrefabMark::Digest> PrefabMark::find(Key key) const {
    const auto found = digests.find(key);
    return found != digests.end() ? std::optional{found->second} : std::nullopt;
}

bool PrefabMark::holds(Key key, const Type& type, const void* value) const {
    for (std::size_t i = 0; is_taken_by_member(type) && i < type.length; ++i) {
        if (!holds(key_of(key, type.parts[i].name), type.part(i), type.member_of(value, i))) return false;
    }
    return find(key) == digest_of(type, value);
}

void PrefabMark::add(Key key, const Type& type, const void* value) {
    digests[key] = digest_of(type, value);
    for (std::size_t i = 0; is_taken_by_member(type) && i < type.length; ++i)
        add(key_of(key, type.parts[i].name), type.part(i), type.member_of(value, i));
}

std::vector<std::pair<const Variable*, Value>> fields_of(const Ent& ent) {
    std::vector<std::pair<const Variable*, Value>> fields;
    const auto variables = Access::variables(ent);
    fields.reserve(variables.size());
    for (const Variable* variable : variables) {
        if (!is_prefab_bookkeeping(*variable)) fields.emplace_back(variable, Access::value(ent, *variable));
    }
    return fields;
}

Ent marked_prefab(std::string_view name, const Ent& ent) {
    const bool is_ready = Access::is_only_values(ent) && !ent.has(prefab_mark());
    Ent marked = is_ready ? ent : Ent{};
    PrefabMark mark{std::string{name}, {}};
    auto fields = fields_of(ent);
    mark.digests.reserve(fields.size());
    for (auto& [variable, value] : fields) {
        if (variable->type->savable) mark.add(PrefabMark::key_of(variable->name), *variable->type, value.address());
        if (!is_ready) Access::write(marked, *variable, std::move(value));
    }
    return std::move(marked).extend(prefab_mark(), mark.text());
}

}  // namespace yore::detail
