#pragma once

// Many values at once, for NumPy. Numbers, ids and points lie side by side in bytes, and any others in a list.

#include "values/converter.hpp"

#include <cstring>

namespace yore::python {

/// Calls `use` with a zero of the C++ type, and is true, if values of that type go into bytes.
template <class Use>
bool with_packed_type(AnyType type, Use use) {
    using enum TypeKind;
    const auto as = [&](auto zero) {
        use(zero);
        return true;
    };
    switch (type.kind()) {
        case boolean: return as(bool{});
        case character: return as(char{});
        case i8: return as(std::int8_t{});
        case i16: return as(std::int16_t{});
        case i32: return as(std::int32_t{});
        case i64: return as(std::int64_t{});
        case u8: return as(std::uint8_t{});
        case u16: return as(std::uint16_t{});
        case u32: return as(std::uint32_t{});
        case u64: return as(std::uint64_t{});
        case f32: return as(float{});
        case f64: return as(double{});
        case id: return as(Id{});
        default:
            if (type.is_point()) return type.length() == 2 ? as(Int2{}) : as(Int3{});
            return type.is_location() && as(Location{});
    }
}

/// The nth `T` in bytes that need not be aligned.
template <class T>
[[nodiscard]] T unpacked(const char* bytes, std::size_t index) {
    if constexpr (std::same_as<T, bool>) {
        return bytes[index] != 0;
    } else {
        T value;
        std::memcpy(&value, bytes + (index * sizeof(T)), sizeof(T));
        return value;
    }
}

template <class T>
[[nodiscard]] nb::bytes bytes_of(const std::vector<T>& items) {
    return nb::bytes{items.data(), items.size() * sizeof(T)};
}

/// Collects values, and runs no Python code until `take`. An empty one becomes zeros, or `None`.
class Packer {
public:
    explicit Packer(const Converter& converter);

    void add(const Value& value);
    /// `bytes`, or a list.
    [[nodiscard]] nb::object take() const;

private:
    const Converter* converter_;
    void (*pack_)(const Value&, std::string&) = nullptr;
    std::string bytes_;
    std::vector<Value> values_;
};

/// The bytes of a contiguous array, which stay where they are for as long as this lasts.
class Buffer {
public:
    explicit Buffer(nb::handle array);
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;
    ~Buffer() { PyBuffer_Release(&view_); }

    [[nodiscard]] const char* data() const { return static_cast<const char*>(view_.buf); }
    [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(view_.len); }
    /// Throws `Error` unless it has that many bytes.
    void expect(std::size_t bytes) const;

private:
    Py_buffer view_;
};

/// Gives `count` values in turn, from what a `Packer` would make of them.
[[nodiscard]] std::function<Value()> unpacker(const Converter& converter, nb::handle packed, std::size_t count);

/// What `yore._arrays` calls these values: a tag such as `i32` or `Int2` if they go into bytes, and otherwise `None`.
[[nodiscard]] nb::object packed_tag(AnyType type);

}  // namespace yore::python
