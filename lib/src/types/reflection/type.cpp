#include "types/reflection/registry.hpp"

#include <yore/types/text.hpp>

#include <boost/core/demangle.hpp>

#include <algorithm>
#include <mutex>
#include <numeric>
#include <typeindex>

namespace yore::detail {
namespace {

constexpr std::array<std::string_view, 31> keywords{
    "bool", "char",  "i8",  "i16",     "i32", "i64",     "u8",   "u16",   "u32",   "u64",      "f32",
    "f64",  "id",    "tag", "str",     "",    "",        "pair", "tuple", "array", "optional", "variant",
    "list", "deque", "set", "hashset", "map", "hashmap", "grid", "",      ""};

struct Types {
    std::recursive_mutex mutex;
    std::unordered_map<std::type_index, Type> described;
    std::vector<Type*> unfinished;
    std::unordered_map<const Type*, std::string> structures;
};

Types& types() {
    // Never destroyed: worlds in static storage need their types to the very end.
    static auto& all = *new Types;
    return all;
}

/// A name goes between backquotes if it could be mistaken for anything else.
std::string spelled_name(const Type& type) {
    const auto plain = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == ':';
    };
    return std::ranges::all_of(type.name, plain) && !kind_for(type.name) ? type.name : '`' + type.name + '`';
}

/// With `defined`, each named type is spelled out where it first appears.
void spell(const Type& type, std::string& text, std::set<std::string_view>* defined) {
    const auto list = [&](char open, const auto& items, char close, auto each) {
        text += open;
        for (const auto& item : items) {
            if (&item != items.data()) text += ',';
            each(item);
        }
        text += close;
    };
    if (type.kind == Kind::unsavable) {
        text += boost::core::demangle(type.identity->name());
    } else if (keyword(type.kind).empty()) {
        text += spelled_name(type);
        if (type.kind == Kind::object) {
            if (defined != nullptr || type.name.empty()) text += '@';
        } else if (defined == nullptr || !defined->insert(type.name).second) {
            return;
        } else if (type.kind == Kind::enumeration) {
            list('(', type.enumerators, ')', [&](const Enumerator& enumerator) { text += enumerator.name; });
        } else {
            list('{', type.parts, '}', [&](const Part& part) { spell(*part.type, text += part.name + ':', defined); });
        }
    } else {
        text += keyword(type.kind);
        if (type.kind < Kind::pair) return;
        list('<', type.parts, '>', [&](const Part& part) {
            spell(*part.type, text, defined);
            if (type.kind == Kind::array) text += ',' + std::to_string(type.length);
        });
    }
}

bool list_scalars(const Type& type, const std::byte* value, const std::byte* start, std::vector<Scalar>& found) {
    if (type.is_scalar()) {
        found.push_back({type.kind, static_cast<std::uint8_t>(value - start)});
        return true;
    }
    if (!type.has_members() || type.length == 0) return false;
    for (std::size_t i = 0; i < type.length; ++i) {
        if (!list_scalars(type.part(i), static_cast<const std::byte*>(type.member_of(value, i)), start, found))
            return false;
    }
    return true;
}

}  // namespace

std::string_view keyword(Kind kind) { return keywords.at(static_cast<std::size_t>(kind)); }

std::optional<Kind> kind_for(std::string_view word) {
    const auto* found = std::ranges::find(keywords, word);
    if (word.empty() || found == keywords.end()) return std::nullopt;
    return static_cast<Kind>(found - keywords.begin());
}

void Type::add_part(const Type& type, std::string_view part_name) { parts.push_back({&type, std::string{part_name}}); }

void Type::add_enumerators(std::string_view names, const std::int64_t* values) {
    while (!names.empty()) {
        auto word = names.substr(0, names.find(','));
        names.remove_prefix(std::min(names.size(), word.size() + 1));
        word.remove_prefix(word.find_last_of(": ", word.find_last_not_of(' ')) + 1);
        enumerators.push_back({std::string{word.substr(0, word.find(' '))}, *values++});
    }
}

void Type::set_name(std::string_view spelled) {
    name = spelled;
    std::erase(name, ' ');
    if (name.starts_with("::")) name.erase(0, 2);
    if (name.starts_with("yore::")) name.erase(0, 6);
}

std::string why_unsavable(const Type& type) {
    const Type* culprit = &type;
    std::vector<const Type*> found{&type};  // Outermost first, and each once, since a type may hold itself.
    for (std::size_t i = 0; i < found.size(); ++i) {
        if (found[i]->kind == Kind::unsavable || found[i]->construct == nullptr) culprit = found[i];
        for (const Part& part : found[i]->parts) {
            if (std::ranges::count(found, part.type) == 0) found.push_back(part.type);
        }
    }
    return printable(culprit->tag) +
           " cannot be saved; describe a type of your own with YORE_STRUCT, YORE_ENUM or YORE_TYPE, use another "
           "type, or make the variable transient";
}

void derive(std::span<Type* const> fresh) {
    for (Type* type : fresh) {
        spell(*type, type->tag, nullptr);
        type->savable = type->kind != Kind::unsavable && type->construct != nullptr;
        type->holds_grid = type->kind == Kind::grid;
        alignas(8) const std::array<std::byte, largest_inline> room{};
        if (type->layout.boxed || !list_scalars(*type, room.data(), room.data(), type->scalars)) type->scalars.clear();
        if (type->kind != Kind::record) continue;
        type->by_name.resize(type->length);
        std::iota(type->by_name.begin(), type->by_name.end(), 0);
        std::ranges::sort(type->by_name, {}, [&](std::uint32_t i) -> const auto& { return type->parts[i].name; });
    }
    // Types may hold each other, so what a part passes on may have to go round more than once.
    for (bool spreading = true; std::exchange(spreading, false);) {
        for (Type* type : fresh) {
            for (const Part& part : type->parts) {
                const auto before = std::pair{type->savable, type->holds_grid};
                type->savable = type->savable && part.type->savable;
                type->holds_grid = type->holds_grid || part.type->holds_grid;
                spreading = spreading || before != std::pair{type->savable, type->holds_grid};
            }
        }
    }
}

const Type& intern_type(const std::type_info& key, void (*describe)(Type&)) {
    auto& all = types();
    const std::scoped_lock lock{all.mutex};
    if (const auto found = all.described.find(key); found != all.described.end()) return found->second;
    const bool outermost = all.unfinished.empty();
    try {
        all.unfinished.reserve(all.unfinished.size() + 1);
        Type& type = all.described[key];
        all.unfinished.push_back(&type);
        describe(type);
        if (outermost) {
            derive(all.unfinished);
            all.unfinished.clear();
        }
        return type;
    } catch (...) {
        if (outermost) {
            std::erase_if(all.described,
                          [&](auto& entry) { return std::ranges::count(all.unfinished, &entry.second) > 0; });
            all.unfinished.clear();
        }
        throw;
    }
}

const std::string& structure(const Type& type) {
    if (type.kind <= Kind::string) return type.tag;
    auto& all = types();
    const std::scoped_lock lock{all.mutex};
    if (const auto found = all.structures.find(&type); found != all.structures.end()) return found->second;
    std::string text;
    std::set<std::string_view> defined;
    spell(type, text, &defined);
    return all.structures.emplace(&type, std::move(text)).first->second;
}

bool same_in_memory(const Type& a, const Type& b) {
    if (&a == &b) return true;
    if (a.kind != b.kind || a.carried || b.carried || a.length != b.length) return false;
    if (a.identity != nullptr || b.identity != nullptr) {
        return a.identity != nullptr && b.identity != nullptr && *a.identity == *b.identity;
    }
    return std::ranges::equal(a.parts, b.parts,
                              [](const Part& x, const Part& y) { return same_in_memory(*x.type, *y.type); });
}

}  // namespace yore::detail
