#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/types/detail/ref.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <typeinfo>
#include <vector>

namespace yore {

/// A value that is only present or absent.
struct Tag {
    friend constexpr bool operator==(Tag, Tag) = default;
};

/// What a type is made of; see `AnyType`. A `list` is a `std::vector`, and a `record` is a struct.
enum class TypeKind : std::uint8_t {
    // Scalars.
    boolean,
    character,
    i8,
    i16,
    i32,
    i64,
    u8,
    u16,
    u32,
    u64,
    f32,
    f64,
    id,
    // Other leaves.
    tag,
    string,
    enumeration,
    // A fixed number of members.
    record,
    pair,
    tuple,
    array,
    // One of several.
    optional,
    variant,
    // Any number of elements.
    list,
    deque,
    linked_list,
    set,
    hash_set,
    multiset,
    hash_multiset,
    multimap,
    hash_multimap,
    map,
    hash_map,
    // The rest; an object is a class with a Boost `serialize` function.
    grid,
    bitset,
    duration,
    object,
    unsavable,
};

}  // namespace yore

namespace yore::detail {

using Kind = TypeKind;

/// How a value lies in storage: as its own bytes, or as a pointer to a shared, immutable box.
struct Layout {
    std::uint8_t size = 0;
    bool boxed = false;
    std::uint8_t align = 4;  ///< At least that of a record, which it follows in a log.
};

struct Type;

/// A member, an alternative, an element, or a map's key or value.
struct Part {
    const Type* type;
    std::string name;
};

struct Enumerator {
    std::string name;
    std::int64_t value;
};

/// A scalar inside a value that holds nothing else.
struct Scalar {
    Kind kind;
    std::uint8_t offset;
};

/// Which alternative a variant holds. An optional holds alternative 0, or has a null `value`.
struct Choice {
    std::size_t index;
    const void* value;
};

/// An element, or a key and its value.
struct ElementView {
    const void* first;
    const void* second;
};

/// These get an element, or a key and its value.
using ReadElement = Callback<void(const void*, const void*)>;
using FillElement = Callback<void(void*, void*)>;

/// These get each thing that a `serialize` function hands to its archive.
using ReadItem = Callback<void(const Type&, const void*)>;
using FillItem = Callback<void(const Type&, void*)>;

/// A type as data, so that saving, loading, hashing and printing are each one function and no template.
/// Types live as long as the process.
struct Type {
    Kind kind = Kind::unsavable;
    std::string name;  ///< Of a record, an enumeration or an object.
    std::size_t size = 0;
    std::size_t align = 1;
    Layout layout;
    std::vector<Part> parts;
    std::vector<Enumerator> enumerators;
    std::size_t length = 0;       ///< How many members or bits there are; an array has one part for all its members.
    std::int64_t period_num = 1;  ///< A duration counts in this many seconds, divided by the next.
    std::int64_t period_den = 1;
    Kind underlying = Kind::unsavable;  ///< Of a C++ enum, even one that is saved as a plain number.
    bool fillable = true;               ///< False if loading would have to make something that it cannot.
    /// It may hold what no save does, as in a container's comparison, hash or allocator.
    bool has_own_state = false;
    /// For an aggregate class of only numbers, ids and containers, in aggregates at any depth, how many. Otherwise 0.
    std::size_t leaf_count = 0;
    /// The C++ type, where the structure alone does not settle what lies in memory.
    const std::type_info* identity = nullptr;
    bool dynamic = false;  ///< Made from a save's description, not from a C++ type.

    void (*construct)(void*) = nullptr;
    void (*destroy)(void*) = nullptr;
    void* (*member)(const Type&, void*, std::size_t) = nullptr;
    Choice (*chosen)(const void*) = nullptr;
    /// Makes that alternative and returns it. An index past the last empties an optional.
    void* (*choose)(const Type&, void*, std::size_t) = nullptr;
    std::size_t (*count)(const Type&, const void*) = nullptr;
    void (*each)(const Type&, const void*, ReadElement) = nullptr;
    void (*clear)(void*) = nullptr;
    /// False if a set or a map has that key already.
    bool (*add)(const Type&, void*, FillElement) = nullptr;
    /// Makes an unordered container anew, by adding all its own elements in that order.
    void (*rebuild)(void*, const std::vector<ElementView>&) = nullptr;
    /// A bitset as a string of digits, or a duration as its count. The second is false if that does not fit.
    void (*to_plain)(const void*, void*) = nullptr;
    bool (*from_plain)(void*, const void*) = nullptr;
    unsigned (*version)(const void*) = nullptr;
    void (*save)(const void*, ReadItem) = nullptr;
    void (*load)(void*, unsigned, FillItem) = nullptr;

    // Derived from the above.
    std::string tag;  ///< What tells variables of one name apart: `i32`, `list<str>`, `Stats`.
    bool savable = false;
    bool holds_grid = false;
    bool may_hold_id = false;         ///< A class may, since only its `serialize` can tell.
    bool may_hold_unordered = false;  ///< Outside any grid. A class may, since only its `serialize` can tell.
    bool is_flags = false;        ///< An enumeration whose unlisted values are saved as the flags that they combine.
    std::vector<Scalar> scalars;  ///< All of an inline value, if it is only scalars.
    std::vector<std::uint32_t> by_name;  ///< A record's parts in the order of their names.

    [[nodiscard]] const Type& part(std::size_t index) const { return *parts[kind == Kind::array ? 0 : index].type; }
    [[nodiscard]] const void* member_of(const void* value, std::size_t index) const {
        return member(*this, const_cast<void*>(value), index);
    }
    [[nodiscard]] bool is_scalar() const { return kind <= Kind::id; }
    [[nodiscard]] bool has_members() const { return kind >= Kind::record && kind <= Kind::array; }
    [[nodiscard]] bool has_choice() const { return kind == Kind::optional || kind == Kind::variant; }
    [[nodiscard]] bool has_elements() const { return kind >= Kind::list && kind <= Kind::hash_map; }
    [[nodiscard]] bool is_map() const { return kind >= Kind::multimap && kind <= Kind::hash_map; }
    [[nodiscard]] bool is_unordered() const {
        return kind == Kind::hash_set || kind == Kind::hash_multiset || kind == Kind::hash_multimap ||
               kind == Kind::hash_map;
    }
    [[nodiscard]] bool has_unique_keys() const {
        return kind == Kind::set || kind == Kind::hash_set || kind == Kind::map || kind == Kind::hash_map;
    }

    YORE_API void add_part(const Type& type, std::string_view part_name = {});
    /// `names` is the text of a macro's arguments.
    YORE_API void add_enumerators(std::string_view names, const std::int64_t* values);
    YORE_API void set_name(std::string_view spelled);
};

/// The one `Type` of a C++ type, in every shared library; types that share only a name stay apart. `describe` may ask
/// for the type itself. A library whose code the result may need is never unloaded.
[[nodiscard]] YORE_API const Type& intern_type(const std::type_info& key, void (*describe)(Type&));

/// Gives each unordered container in a value that nothing shares yet an order that depends only on its contents.
/// The codec defines it, since the order is that of the canonical bytes.
YORE_API void put_in_order(const Type& type, void* value);

/// The tag with every record and enumeration spelled out: `list<Stats{might:i32,wits:i32}>`.
[[nodiscard]] YORE_API const std::string& structure(const Type& type);

}  // namespace yore::detail
