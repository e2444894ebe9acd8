#pragma once

// A struct that was built at run time has no constructor, so what its members start as is kept here.

#include <yore/types/value.hpp>

namespace yore::detail {

/// `value` has the very type of that member. It is kept for the life of the process.
void set_member_default(const Type& record, std::size_t index, Value value);

/// Empty if none was set.
[[nodiscard]] Value member_default(const Type& record, std::size_t index);

/// Gives that member of a new `value` its default. False if none was set, and the member is then blank.
bool start_member(const Type& record, void* value, std::size_t index);

}  // namespace yore::detail
