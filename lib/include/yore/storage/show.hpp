#pragma once

#include <yore/types/detail/compiler.hpp>
#include <yore/types/value.hpp>

#include <iosfwd>
#include <string>

namespace yore {

/// A value as one line that is safe for a terminal: `80`, `"orc"`, `{might: 1, wits: 2}`, `none`.
/// A variant names its alternative: `Wait{}`, `i32(5)`.
[[nodiscard]] YORE_API std::string show(const Value& value);

YORE_API std::ostream& operator<<(std::ostream& out, const Value& value);

}  // namespace yore
