#pragma once

#include <yore/storage/grid.hpp>

#include <map>
#include <set>
#include <vector>

namespace yore::detail {

/// Whether `convert` alone is enough, because no struct can differ between the two.
[[nodiscard]] bool same_throughout(const Type& a, const Type& b);

/// `convert`, which also refuses a struct that has both lost and gained members: that may be a rename, and the saved
/// value would give way to a default.
class Conversion {
public:
    Conversion(const Type& from, const Type& to);

    /// Takes cells, as a `Recast` does. Throws `UnreadableSave`, which says what a migration can do about it.
    [[nodiscard]] Value operator()(const void* cell, const void* cell_before = nullptr,
                                   const void* converted_before = nullptr);

    /// The members that are left out, such as `Body.hp`, of structs that have gained none.
    [[nodiscard]] const std::set<std::string>& dropped() const { return dropped_; }

private:
    using VisitStruct = Callback<void(const Type&)>;

    /// Why no value of this saved struct can be converted, or nothing.
    const std::string& refusal_of(const Type& saved);
    void note_struct(const Type& type);
    void each_struct(const Type& type, const void* value, VisitStruct visit);
    void each_struct_in_grid(const Type& element, const Tiles& grid, VisitStruct visit);

    const Type& from_;
    const Type& to_;
    bool holds_class_;
    bool may_refuse_ = false;
    bool inside_class_ = false;                                     ///< Where `each_struct` is now.
    std::map<std::string_view, std::vector<const Type*>> structs_;  ///< Those of `to_`, by name.
    std::map<std::pair<const Type*, bool>, std::string> refusals_;  ///< Outside a class, and inside one.
    std::map<const Type*, Tiles> visited_;  ///< The last grid of each element type, so that an edit costs its cells.
    std::set<std::string> dropped_;
};

}  // namespace yore::detail
