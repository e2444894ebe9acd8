#pragma once

#include <yore/tools/any_type.hpp>

#include <map>
#include <optional>
#include <set>

namespace yore::cli {

/// `text` as a C++ string literal, in ASCII.
[[nodiscard]] std::string cpp_literal(std::string_view text);

/// An identifier that is as like `name` as it can be.
[[nodiscard]] std::string cpp_identifier(std::string_view name);

/// Spells saved types in C++, and gathers the structs and enums that they need.
class CppTypes {
public:
    /// Throws `Error`, with the reason, for a type that only the game's own code can define.
    [[nodiscard]] std::string use(AnyType type);

    /// Of all that `use` has accepted, each after those that it holds.
    [[nodiscard]] std::string definitions() const;

    /// The standard headers that such code needs besides yore's.
    [[nodiscard]] static std::string includes_for(std::string_view code);

private:
    using Named = std::map<std::string, AnyType>;

    void gather(AnyType type, Named& fresh) const;
    void define(AnyType type, std::set<std::string_view>& done, std::string& text) const;

    Named named_;
};

}  // namespace yore::cli
