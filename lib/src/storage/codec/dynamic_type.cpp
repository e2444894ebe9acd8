#include "storage/codec/codec.hpp"
#include "storage/codec/dynamic_storage.hpp"
#include "storage/codec/enum_value.hpp"
#include "types/reflection/registry.hpp"
#include "types/reflection/type_text.hpp"

#include <yore/storage/grid.hpp>
#include <yore/types/text.hpp>

#include <fmt/format.h>

#include <charconv>
#include <memory>
#include <mutex>

namespace yore::detail {
namespace {

constexpr std::size_t longest_type_text = 1U << 16U;
constexpr int deepest_type = 64;
constexpr std::size_t most_bits = 1U << 26U;
/// A member or an enumerator is one byte in a save, and its whole name wherever it is shown.
constexpr std::size_t longest_word = 255;
/// A type of one member takes memory but no bytes of its own, so a long chain of them would make much of little.
constexpr int longest_wrapping = 8;

/// A name, and what follows a `#` to tell it from another type of that name.
using NumberedName = std::pair<std::string_view, std::string_view>;

class TypeParser {
public:
    explicit TypeParser(std::string_view text) : text_{text}, rest_{text} {}

    std::vector<std::unique_ptr<Type>> made;

    const Type& whole() {
        const Type& type = parse(0);
        if (!rest_.empty()) refuse();
        for (const Type* inner : finished_) {
            for (int wraps = 0; inner->has_members() && inner->length == 1; inner = &inner->part(0)) {
                if (++wraps <= longest_wrapping) continue;
                throw UnreadableSave{UnreadableSave::Reason::too_large,
                                     fmt::format("types of one member nest more than {} deep", longest_wrapping)};
            }
        }
        derive(finished_);
        return type;
    }

private:
    [[noreturn]] void refuse() const {
        malformed(fmt::format("{} is not a type, at character {}", quote(text_.substr(0, 200)),
                              text_.size() - rest_.size() + 1));
    }

    bool take(char mark) {
        const bool found = rest_.starts_with(mark);
        if (found) rest_.remove_prefix(1);
        return found;
    }

    std::string_view word(std::string_view ends) {
        const auto found = rest_.substr(0, rest_.find_first_of(ends));
        rest_.remove_prefix(found.size());
        return found;
    }

    /// Items with commas between them, up to `close`.
    template <class Item>
    void items(char close, Item item) {
        if (take(close)) return;
        do {
            item();
        } while (take(','));
        if (!take(close)) refuse();
    }

    std::string distinct_name(std::set<std::string_view>& seen) {
        const auto name = word(":,(){}<>`@ ");
        if (name.empty() || name.size() > longest_word || !seen.insert(name).second || printable(name) != name)
            refuse();
        return std::string{name};
    }

    template <class Whole>
    Whole digits(Whole least, Whole most) {
        const auto found = word(",>");
        Whole number = 0;
        const auto [end, error] = std::from_chars(found.data(), found.data() + found.size(), number);
        if (error != std::errc{} || end != found.data() + found.size() || number < least || number > most) refuse();
        return number;
    }

    void bitset(Type& type) {
        type.length = digits<std::size_t>(0, most_bits);
        if (!take('>')) refuse();
        store_plain<std::string>(type);
    }

    void duration(Type& type, int depth) {
        type.add_part(parse(depth + 1));
        for (std::int64_t* term : {&type.period_num, &type.period_den}) {
            if (!take(',')) refuse();
            *term = digits<std::int64_t>(1, INT64_MAX);
        }
        const Kind count = type.part(0).kind;
        if (!take('>') || (count != Kind::i64 && (count < Kind::u64 || count > Kind::f64))) refuse();
        with_scalar(count, [&]<class T>(T) { store_plain<T>(type); });
    }

    void built_in(Type& type, int depth) {
        if (!take('<')) refuse();
        if (type.kind == Kind::bitset) return bitset(type);
        if (type.kind == Kind::duration) return duration(type, depth);
        items('>', [&] {
            if (type.kind != Kind::array || type.parts.empty()) return type.add_part(parse(depth + 1));
            type.length = digits<std::size_t>(0, SIZE_MAX);
        });
        const auto parts = type.parts.size();
        const bool two = type.kind == Kind::pair || type.is_map();
        if (type.kind != Kind::tuple && (type.kind == Kind::variant ? parts == 0 : parts != (two ? 2 : 1))) refuse();
        if (type.kind == Kind::pair || type.kind == Kind::tuple) type.length = parts;
        if (type.kind == Kind::grid) store_as<Tiles>(type);
    }

    void named(Type& type, NumberedName id, int depth) {
        if (take('@')) {
            type.kind = Kind::object;
            return;
        }
        std::set<std::string_view> seen;
        if (type.name.empty() || !defined_.emplace(id, &type).second) refuse();
        if (take('(')) {
            type.kind = Kind::enumeration;
            store_as<EnumValue>(type);
            items(')', [&] {
                type.enumerators.push_back({distinct_name(seen), static_cast<std::int64_t>(type.enumerators.size())});
            });
            return;
        }
        if (!take('{')) refuse();
        type.kind = Kind::record;
        items('}', [&] {
            const auto name = distinct_name(seen);
            if (!take(':')) refuse();
            type.add_part(parse(depth + 1), name);
        });
        type.length = type.parts.size();
    }

    const Type& parse(int depth) {
        if (depth == deepest_type)
            throw UnreadableSave{UnreadableSave::Reason::too_large,
                                 fmt::format("a type nests more than {} deep", deepest_type)};
        const bool quoted = take('`');
        const auto name = word(quoted ? "`" : ",(){}<>`@# ");
        if (quoted && !take('`')) refuse();
        const auto keyword_kind = rest_.starts_with('<') ? holder_for(name) : kind_for(name);
        const Kind kind = quoted ? Kind::record : keyword_kind.value_or(Kind::record);
        const NumberedName id{name, kind == Kind::record && take('#') ? word(",(){}<>`@# ") : ""};
        if (kind == Kind::tag) return type_of<Tag>();
        if (kind == Kind::string) return type_of<std::string>();
        if (kind <= Kind::id) return with_scalar(kind, []<class T>(T) -> const Type& { return type_of<T>(); });
        if (kind == Kind::record && rest_.find_first_of("({@") != 0) {
            if (!defined_.contains(id)) refuse();
            return *defined_[id];
        }
        Type& type = *made.emplace_back(std::make_unique<Type>());
        type.dynamic = true;
        store_as_dynamic_value(type);
        if (kind != Kind::record) {
            type.kind = kind;
            built_in(type, depth);
        } else {
            type.name = name;
            named(type, id, depth);
        }
        if (type.has_members()) store_inline_if_small(type);
        finished_.push_back(&type);
        return type;
    }

    std::string_view text_;
    std::string_view rest_;
    std::map<NumberedName, const Type*> defined_;
    std::vector<Type*> finished_;
};

}  // namespace

const Type& dynamic_type(std::string_view text) {
    struct Parsed {
        const Type* root;
        std::vector<std::unique_ptr<Type>> types;
    };
    static auto& known = *new std::map<std::string, Parsed, std::less<>>;
    static std::mutex mutex;
    if (text.size() > longest_type_text) {
        throw UnreadableSave{UnreadableSave::Reason::too_large,
                             fmt::format("a type takes more than {} bytes to describe", longest_type_text)};
    }
    text = unambiguous_text(text);
    const std::scoped_lock lock{mutex};
    if (const auto found = known.find(text); found != known.end()) return *found->second.root;
    TypeParser parser{text};
    const Type& type = parser.whole();
    known.emplace(text, Parsed{&type, std::move(parser.made)});
    return type;
}

}  // namespace yore::detail
