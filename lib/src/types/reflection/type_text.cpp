#include "types/reflection/type_text.hpp"

#include "types/reflection/registry.hpp"

#include <yore/types/text.hpp>

#include <boost/core/demangle.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <unordered_map>

namespace yore::detail {
namespace {

/// By `Kind`.
constexpr std::array<std::string_view, static_cast<std::size_t>(Kind::unsavable) + 1> keywords{"bool",
                                                                                               "char",
                                                                                               "i8",
                                                                                               "i16",
                                                                                               "i32",
                                                                                               "i64",
                                                                                               "u8",
                                                                                               "u16",
                                                                                               "u32",
                                                                                               "u64",
                                                                                               "f32",
                                                                                               "f64",
                                                                                               "id",
                                                                                               "tag",
                                                                                               "str",
                                                                                               "",
                                                                                               "",
                                                                                               "pair",
                                                                                               "tuple",
                                                                                               "array",
                                                                                               "optional",
                                                                                               "variant",
                                                                                               "list",
                                                                                               "deque",
                                                                                               "linkedlist",
                                                                                               "set",
                                                                                               "hashset",
                                                                                               "multiset",
                                                                                               "hashmultiset",
                                                                                               "multimap",
                                                                                               "hashmultimap",
                                                                                               "map",
                                                                                               "hashmap",
                                                                                               "grid",
                                                                                               "bitset",
                                                                                               "duration",
                                                                                               "",
                                                                                               ""};

struct Texts {
    std::mutex mutex;
    std::unordered_map<const Type*, std::string> structures;
    std::map<std::string, std::string, std::less<>> ambiguous;
};

Texts& texts() {
    static auto& all = *new Texts;  // Never destroyed, like every type.
    return all;
}

/// A name goes between backquotes if it could be mistaken for anything else.
std::string spelled_name(const Type& type) {
    const auto plain = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == ':';
    };
    return std::ranges::all_of(type.name, plain) && !kind_for(type.name) ? type.name : '`' + type.name + '`';
}

enum class TextForm : std::uint8_t { tag, readable, structure, merged_structure, ambiguous_structure };

class TypeWriter {
public:
    TypeWriter(const Type& type, TextForm form) : form_{form} { write(type); }

    std::string text;
    bool has_namesakes = false;

private:
    template <class Items, class Each>
    void list(char open, const Items& items, char close, Each each) {
        text += open;
        for (const auto& item : items) {
            if (&item != items.data()) text += ',';
            each(item);
        }
        text += close;
    }

    /// Writes the number that tells a type from earlier ones of its name. True if this is its first mention.
    bool introduce(const Type& type) {
        auto& namesakes = defined_[type.name];
        const auto found = std::ranges::find_if(namesakes, [&](const Type* other) {
            return form_ == TextForm::ambiguous_structure || other == &type ||
                   ((!type.dynamic || form_ == TextForm::merged_structure) && same_in_saves(*other, type));
        });
        if (found != namesakes.begin()) {
            text.append("#").append(std::to_string(found - namesakes.begin() + 1));
            has_namesakes = true;
        }
        if (found != namesakes.end()) return false;
        namesakes.push_back(&type);
        return true;
    }

    void named(const Type& type) {
        text += spelled_name(type);
        const bool whole = form_ >= TextForm::structure;
        if (type.kind == Kind::object) {
            if (whole || type.name.empty()) text += form_ == TextForm::readable ? "class" : "@";
        } else if (!whole || !introduce(type)) {
            return;
        } else if (type.kind == Kind::enumeration) {
            list('(', type.enumerators, ')', [&](const Enumerator& enumerator) { text += enumerator.name; });
        } else {
            list('{', type.parts, '}', [&](const Part& part) {
                text += part.name + ':';
                write(*part.type);
            });
        }
    }

    void write(const Type& type) {
        const bool nameless = type.kind == Kind::object && type.name.empty() && !type.dynamic;
        if (type.kind == Kind::unsavable || (nameless && form_ == TextForm::readable)) {
            text += boost::core::demangle(type.identity->name());
            return;
        }
        if (keyword(type.kind).empty()) return named(type);
        text += keyword(type.kind);
        if (type.kind == Kind::bitset) text.append("<").append(std::to_string(type.length)).append(">");
        if (type.kind < Kind::pair || type.kind == Kind::bitset) return;
        list('<', type.parts, '>', [&](const Part& part) {
            write(*part.type);
            if (type.kind == Kind::array) text.append(",").append(std::to_string(type.length));
            if (type.kind != Kind::duration) return;
            for (const auto term : {type.period_num, type.period_den}) text.append(",").append(std::to_string(term));
        });
    }

    TextForm form_;
    std::map<std::string_view, std::vector<const Type*>> defined_;
};

}  // namespace

std::string_view keyword(Kind kind) { return keywords.at(static_cast<std::size_t>(kind)); }

std::optional<Kind> holder_for(std::string_view word) {
    const auto found = std::ranges::find(keywords, word);
    if (word.empty() || found == keywords.end()) return std::nullopt;
    return static_cast<Kind>(found - keywords.begin());
}

std::optional<Kind> kind_for(std::string_view word) {
    const auto kind = holder_for(word);
    const bool only_holder =
        kind == Kind::linked_list || (kind >= Kind::multiset && kind <= Kind::hash_multimap) || kind > Kind::grid;
    return only_holder ? std::nullopt : kind;
}

std::string tag_of(const Type& type) { return TypeWriter{type, TextForm::tag}.text; }

std::string readable_name(const Type& type) { return printable(TypeWriter{type, TextForm::readable}.text); }

std::string alternative_name(const Type& variant, std::size_t index) {
    constexpr std::size_t longest = 255;  // Each value repeats it.
    const std::string& tag = variant.part(index).tag;
    const auto namesakes =
        std::ranges::count_if(variant.parts, [&](const Part& part) { return part.type->tag == tag; });
    return namesakes == 1 && tag.size() <= longest && printable(tag) == tag ? tag : '#' + std::to_string(index);
}

const std::string& structure(const Type& type) {
    if (type.kind <= Kind::string) return type.tag;
    auto& all = texts();
    const std::scoped_lock lock{all.mutex};
    if (const auto found = all.structures.find(&type); found != all.structures.end()) return found->second;
    return all.structures.emplace(&type, TypeWriter{type, TextForm::structure}.text).first->second;
}

std::string merged_structure(const Type& type) { return TypeWriter{type, TextForm::merged_structure}.text; }

void note_ambiguous_text(const Type& type) {
    if (type.parts.empty() || !type.savable) return;
    const TypeWriter exact{type, TextForm::structure};
    if (!exact.has_namesakes) return;
    auto& all = texts();
    const std::scoped_lock lock{all.mutex};
    all.ambiguous.emplace(TypeWriter{type, TextForm::ambiguous_structure}.text, exact.text);
}

std::string_view unambiguous_text(std::string_view text) {
    auto& all = texts();
    const std::scoped_lock lock{all.mutex};
    const auto found = all.ambiguous.find(text);
    return found != all.ambiguous.end() ? std::string_view{found->second} : text;
}

}  // namespace yore::detail
