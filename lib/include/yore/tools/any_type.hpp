#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/types/point.hpp>
#include <yore/types/value.hpp>

#include <variant>

namespace yore {
namespace detail {
struct ToolAccess;
}

/// Any number that a value can hold.
using AnyNumber = std::variant<std::int64_t, std::uint64_t, double>;

/// The description of a type, from C++, from a save, or built at run time. Copying is O(1), and it never dangles.
class AnyType {
public:
    struct Part;

    template <class T>
    [[nodiscard]] static AnyType of() {
        return AnyType{detail::type_of<T>()};
    }
    /// Throws `TypeMismatch` if there is no value.
    [[nodiscard]] static YORE_API AnyType of(const Value& value);

    /// A type that its kind and parts settle: `of(TypeKind::i32)`, `of(TypeKind::map, {key, value})`.
    /// This and the next four throw `Error` for a type that no save could hold. Each type that they make is kept for
    /// the life of the process, once.
    [[nodiscard]] static YORE_API AnyType of(TypeKind kind, const std::vector<AnyType>& parts = {});
    [[nodiscard]] static YORE_API AnyType array(AnyType element, std::size_t length);
    /// The struct that `YORE_STRUCT` describes with that name and those members.
    [[nodiscard]] static YORE_API AnyType record(std::string_view name, const std::vector<Part>& members);
    /// The enum that `YORE_ENUM` describes likewise.
    [[nodiscard]] static YORE_API AnyType enumeration(std::string_view name,
                                                      const std::vector<std::string>& enumerators);
    /// The type whose `structure` this is. Any type can be written so, even a struct that holds itself.
    [[nodiscard]] static YORE_API AnyType parse(std::string_view text);

    [[nodiscard]] TypeKind kind() const { return type_->kind; }
    /// Of a struct, an enum or a class; otherwise empty.
    [[nodiscard]] const std::string& name() const { return type_->name; }
    /// What tells variables of one name apart: `list<Stats>`.
    [[nodiscard]] const std::string& tag() const { return type_->tag; }
    /// The tag with every struct and enum spelled out: `list<Stats{might:i32,wits:i32}>`.
    [[nodiscard]] YORE_API const std::string& structure() const;
    /// Its members, its alternatives, its one type of element, or a map's key and value.
    [[nodiscard]] YORE_API std::vector<Part> parts() const;
    [[nodiscard]] YORE_API std::vector<std::string> enumerators() const;
    /// How many members or bits it has.
    [[nodiscard]] std::size_t length() const { return type_->length; }
    /// A duration counts in `first / second` seconds.
    [[nodiscard]] std::pair<std::int64_t, std::int64_t> period() const {
        return {type_->period_num, type_->period_den};
    }
    [[nodiscard]] bool is_savable() const { return type_->savable; }
    /// Whether it is `Int2` or `Int3`.
    [[nodiscard]] YORE_API bool is_point() const;
    /// Whether it is `Location`, whose parts are a level and an `Int2`.
    [[nodiscard]] YORE_API bool is_location() const;
    /// Whether it is a grid, or has one at any depth.
    [[nodiscard]] bool holds_grid() const { return type_->holds_grid; }

    /// A value of a scalar type or a duration. Only a floating-point type rounds.
    /// This and the calls below throw `TypeMismatch` for what the type cannot hold, and cost O(the value).
    [[nodiscard]] YORE_API Value from_number(AnyNumber number) const;
    /// A string, an enumerator such as `orc` or `flies|swims`, or the digits of a bitset.
    [[nodiscard]] YORE_API Value from_text(std::string_view text) const;
    /// From what `parts_of` gives: members, elements, a map's keys and values in turn, or none or one for an optional.
    /// Sets and maps put themselves in order, and refuse a key that is given twice.
    [[nodiscard]] YORE_API Value from_parts(const std::vector<Value>& parts) const;
    /// A variant.
    [[nodiscard]] YORE_API Value from_alternative(std::size_t index, const Value& held) const;
    /// A grid. `cells` is row by row, or empty for one that is all `fill`.
    [[nodiscard]] YORE_API Value from_cells(Int2 size, const Value& fill, const std::vector<Value>& cells = {}) const;
    /// Any value, from what `json_of` gives.
    [[nodiscard]] YORE_API Value from_json(std::string_view json) const;
    /// A value of another type as this one, by the rules for loading. O(1) if it has this very type.
    [[nodiscard]] YORE_API Value convert(const Value& value) const;

    /// What that member of a built struct is given where a saved one lacks it, as by a C++ member's initializer.
    /// It holds from now on, for every type with this `key`.
    YORE_API void set_default(std::size_t member, const Value& value) const;

    /// Whether a save cannot tell them apart, so a type built at run time equals the C++ type of the same structure.
    friend bool operator==(AnyType a, AnyType b) { return a.equals(b); }
    /// For caches, and for walking a type that holds itself. Types with one key are equal; equal ones may have two.
    [[nodiscard]] const void* key() const { return type_; }

private:
    friend struct detail::ToolAccess;

    explicit AnyType(const detail::Type& type) : type_{&type} {}
    [[nodiscard]] YORE_API bool equals(AnyType other) const;

    const detail::Type* type_;
};

/// A member, an alternative or an element.
struct AnyType::Part {
    std::string name;  ///< Empty but for a member of a struct.
    AnyType type;
};

/// The word for it in a type's tag, such as `i32` or `list`; or else `record`, `enum`, `object` or `unsavable`.
[[nodiscard]] YORE_API std::string_view name_of(TypeKind kind);

}  // namespace yore
