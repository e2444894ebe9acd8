#pragma once

#include <yore/tools/any_var.hpp>
#include <yore/types/detail/compiler.hpp>

namespace yore {

/// A kind of event of any savable type. It is the same kind as an `Event<T>` of that name and type.
class AnyEvent {
public:
    YORE_API AnyEvent(std::string_view name, AnyType type);

    /// Throws `TypeMismatch` unless there is a value, and its type equals the event's.
    YORE_API void emit(Draft& next, const Value& event) const;
    /// Those of that turn, oldest first; in a draft's own turn, those so far.
    [[nodiscard]] YORE_API std::vector<Value> in(const View& world, Turn turn) const;

private:
    AnyVar list_;
};

}  // namespace yore
