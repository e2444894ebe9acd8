#include "schema/cpp_types.hpp"

#include <yore/types/error.hpp>
#include <yore/types/text.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <utility>

namespace yore::cli {
namespace {

constexpr std::string_view reserved_words =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class "
    "compl concept const consteval constexpr constinit const_cast continue co_await co_return co_yield decltype "
    "default delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline int "
    "long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register "
    "reinterpret_cast requires return short signed sizeof static static_assert static_cast struct switch template "
    "this thread_local throw true try typedef typeid typename union unsigned using virtual void volatile wchar_t "
    "while xor xor_eq errno stdin stdout stderr linux unix std yore ";

/// By `TypeKind`; those with names of their own have none.
constexpr std::array<std::string_view, 36> cpp_names{"bool",
                                                     "char",
                                                     "std::int8_t",
                                                     "std::int16_t",
                                                     "int",
                                                     "std::int64_t",
                                                     "std::uint8_t",
                                                     "std::uint16_t",
                                                     "std::uint32_t",
                                                     "std::uint64_t",
                                                     "float",
                                                     "double",
                                                     "yore::Id",
                                                     "yore::Tag",
                                                     "std::string",
                                                     "",
                                                     "",
                                                     "std::pair",
                                                     "std::tuple",
                                                     "std::array",
                                                     "std::optional",
                                                     "std::variant",
                                                     "std::vector",
                                                     "std::deque",
                                                     "std::list",
                                                     "std::set",
                                                     "std::unordered_set",
                                                     "std::multiset",
                                                     "std::unordered_multiset",
                                                     "std::multimap",
                                                     "std::unordered_multimap",
                                                     "std::map",
                                                     "std::unordered_map",
                                                     "yore::Grid",
                                                     "std::bitset",
                                                     "std::chrono::duration"};

/// A game's own `Body` has other members.
bool is_body(AnyType type) {
    const auto parts = type.parts();
    return type.name() == "Body" &&
           std::any_of(parts.begin(), parts.end(), [](const auto& part) { return part.name == "gaps"; });
}

bool is_named(AnyType type) {
    return (type.kind() == TypeKind::record && !type.is_point() && !type.is_location() && !is_body(type)) ||
           type.kind() == TypeKind::enumeration;
}

std::string spelled(AnyType type) {
    if (is_named(type)) return "::" + type.name();
    if (type.kind() == TypeKind::record) return "yore::" + type.name();
    const auto name = cpp_names.at(static_cast<std::size_t>(type.kind()));
    if (type.kind() < TypeKind::pair) return std::string{name};
    std::vector<std::string> parts;
    for (const auto& part : type.parts()) parts.push_back(spelled(part.type));
    if (type.kind() == TypeKind::array || type.kind() == TypeKind::bitset)
        parts.push_back(std::to_string(type.length()));
    if (type.kind() == TypeKind::duration)
        parts.push_back(fmt::format("std::ratio<{}, {}>", type.period().first, type.period().second));
    return fmt::format("{}<{}>", name, fmt::join(parts, ", "));
}

std::vector<std::string> member_names(AnyType type) {
    auto names = type.enumerators();
    for (const auto& part : type.parts()) names.push_back(part.name);
    return names;
}

/// The namespace, or nothing, and the name within it.
std::pair<std::string, std::string> split_scope(const std::string& name) {
    const auto colons = name.rfind("::");
    if (colons == std::string::npos) return {"", name};
    return {name.substr(0, colons), name.substr(colons + 2)};
}

/// The keyword, the name and then `rest`, in its namespace.
std::string declaration(AnyType type, std::string_view rest) {
    const auto [scope, name] = split_scope(type.name());
    const auto text = fmt::format("{} {}{};", type.kind() == TypeKind::record ? "struct" : "enum class", name, rest);
    return scope.empty() ? text + '\n' : fmt::format("namespace {} {{\n{}\n}}\n", scope, text);
}

[[noreturn]] void needs_own(AnyType type, std::string_view why) {
    throw Error{fmt::format("{} {}", quote(type.name()), why)};
}

}  // namespace

std::string cpp_literal(std::string_view text) {
    std::string literal = "\"";
    for (const unsigned char byte : text) {
        const bool plain = byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\' && byte != '?';
        literal += plain ? std::string(1, static_cast<char>(byte)) : fmt::format("\\{:03o}", byte);
    }
    literal += '"';
    return text.find('\0') == std::string_view::npos ? literal
                                                     : fmt::format("std::string_view({}, {})", literal, text.size());
}

std::string cpp_identifier(std::string_view name) {
    std::string word;
    for (const unsigned char byte : name)
        word += byte < 0x80 && std::isalnum(byte) != 0 ? static_cast<char>(byte) : '_';
    if (word.empty() || std::isdigit(word[0]) != 0) word.insert(0, "v");
    return reserved_words.find(' ' + word + ' ') != std::string_view::npos ? word + '_' : word;
}

void CppTypes::gather(AnyType type, Named& fresh) const {
    if (type.kind() == TypeKind::object) needs_own(type, "is a class with a serialize function");
    if (is_named(type)) {
        for (const Named* known : {&named_, &std::as_const(fresh)}) {
            const auto found = known->find(type.name());
            if (found == known->end()) continue;
            if (found->second != type) needs_own(type, "has other members elsewhere in the save");
            return;
        }
        auto words = member_names(type);
        for (auto scope = type.name(); !scope.empty(); scope = split_scope(scope).first)
            words.push_back(split_scope(scope).second);
        if (std::ranges::any_of(words, [](const auto& word) { return cpp_identifier(word) != word; }))
            needs_own(type, "is a template, or has a name that is no identifier");
        // A save does not say whether a scope is a namespace or a class, and only the first can be opened again.
        if (std::isupper(split_scope(split_scope(type.name()).first).second[0]) != 0)
            needs_own(type, "seems to be nested in a class");
        fresh.emplace(type.name(), type);
    }
    for (const auto& part : type.parts()) gather(part.type, fresh);
}

std::string CppTypes::use(AnyType type) {
    Named fresh;
    gather(type, fresh);
    named_.merge(fresh);
    return spelled(type);
}

std::string CppTypes::includes_for(std::string_view code) {
    std::string text;
    for (const auto* header : {"bitset", "chrono", "list"}) {
        if (code.find(fmt::format("std::{}", header)) != std::string_view::npos)
            text += fmt::format("#include <{}>\n", header);
    }
    return text.empty() ? text : text + '\n';
}

void CppTypes::define(AnyType type, std::set<std::string_view>& done, std::string& text) const {
    if (is_named(type) && !done.insert(type.name()).second) return;
    for (const auto& part : type.parts()) {
        // A vector may hold a type that is defined later, which is how a struct holds itself.
        if (type.kind() != TypeKind::list) define(part.type, done, text);
    }
    if (!is_named(type)) return;
    std::string body;
    for (const auto& part : type.parts()) body += fmt::format("    {} {}{{}};\n", spelled(part.type), part.name);
    for (const auto& enumerator : type.enumerators()) body += fmt::format("    {},\n", enumerator);
    text += declaration(type, " {\n" + body + '}') + '\n';
}

std::string CppTypes::definitions() const {
    if (named_.empty()) return {};
    std::string text;
    for (const auto& named : named_) text += declaration(named.second, "");
    text += '\n';
    std::set<std::string_view> done;
    for (const auto& named : named_) define(named.second, done, text);
    for (const auto& [name, type] : named_) {
        auto arguments = member_names(type);
        arguments.insert(arguments.begin(), name);
        text += fmt::format("YORE_{}({});\n", type.kind() == TypeKind::record ? "STRUCT" : "ENUM",
                            fmt::join(arguments, ", "));
    }
    return text + '\n';
}

}  // namespace yore::cli
