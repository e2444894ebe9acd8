#pragma once

/// @file
/// Reading a `Value` of any type. Each call throws `TypeMismatch` for a kind of value that it does not name.

#include <yore/storage/show.hpp>
#include <yore/tools/any_type.hpp>
#include <yore/types/detail/compiler.hpp>
#include <yore/types/json_text.hpp>

#include <functional>

namespace yore {

/// Of a scalar or a duration: a `double` for a floating-point type, else an `int64_t` if the type is signed.
/// A `bool`, a `char` and an `Id` count as unsigned.
[[nodiscard]] YORE_API AnyNumber number_of(const Value& value);

/// Of a string, an enum or a bitset.
[[nodiscard]] YORE_API std::string text_of(const Value& value);

/// Members, elements, a map's keys and values in turn, what an optional or a variant holds, or what a class's
/// `serialize` writes. A tag has none. The parts outlive the value. O(parts), but O(the value) for a C++ type.
[[nodiscard]] YORE_API std::vector<Value> parts_of(const Value& value);

/// Which alternative a variant holds.
[[nodiscard]] YORE_API std::size_t alternative_of(const Value& value);

/// The width and the height of a grid.
[[nodiscard]] YORE_API Int2 size_of(const Value& grid);
/// Throws `Error` outside the grid.
[[nodiscard]] YORE_API Value cell_of(const Value& grid, Int2 point);
/// What a grid's cells hold until they are written. Empty for a grid that was never given a size.
[[nodiscard]] YORE_API Value fill_of(const Value& grid);
/// The grid with one cell changed. Throws `Error` outside the grid.
[[nodiscard]] YORE_API Value with_cell(const Value& grid, Int2 point, const Value& cell);
/// The grid with `cell(point)` in each place, asked row by row. It shares each tile that stays the same.
[[nodiscard]] YORE_API Value with_cells(const Value& grid, const std::function<Value(Int2)>& cell);

/// Whether both are absent, or have equal types and contents. What cannot be saved equals only its own copies.
[[nodiscard]] YORE_API bool equal_values(const Value& a, const Value& b);

/// Any savable value as in an export, or `null`. A grid is written as an edit of the one in `before`, if there is one.
/// It is one line unless `before_row`, the white space that leads each row of a grid, breaks it.
[[nodiscard]] YORE_API JsonText json_of(const Value& value, const Value& before = {}, std::string_view before_row = {});

/// Any savable value as the format encodes it, before compression, if `before` was the variable's previous value.
[[nodiscard]] YORE_API std::string saved_bytes_of(const Value& value, const Value& before = {});

}  // namespace yore
