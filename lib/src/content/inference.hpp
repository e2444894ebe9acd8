#pragma once

#include "types/json/json.hpp"

#include <yore/types/var.hpp>

namespace yore::detail {

/// Finds one type for each field of a file from all the values that it has there, by the rules of docs/content.md.
/// A field inside an object is `outer.inner`.
class Inference {
public:
    /// Takes one value into account: all of an array, but of an object only that it is one.
    /// Throws `Error` if no type holds both it and an earlier value.
    void see(const std::string& name, const Json& json);

    struct Typed {
        const Variable* variable = nullptr;
        Value value;
    };
    /// Once all values are seen. Nothing for an object whose members are variables of their own.
    [[nodiscard]] Typed read(const std::string& name, const Json& json) const;

private:
    /// Each is a variable for the life of the process.
    static constexpr std::size_t most_fields = 10'000;

    /// Of the three numbers, a later one holds the earlier. A tag is an object that never has members.
    enum class Shape : std::uint8_t { whole, wide, real, boolean, text, array, tag, object };
    struct Seen {
        Shape shape;
        Json first;
    };

    static Shape shape_of(const Json& json);
    void see_element(const std::string& name, const Json& json);
    template <class Visit>
    static auto with_type(Shape shape, Visit visit);
    template <class Row>
    void flatten(const std::string& name, const Json& json, const std::string& prefix, Row& row) const;

    std::map<std::string, Seen> seen_;
};

}  // namespace yore::detail
