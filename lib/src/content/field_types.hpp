#pragma once

#include "content/inference.hpp"

#include <map>
#include <set>

namespace yore::detail {

/// Finds the types of the fields that no schema declares, over all files. A field inside an object is `outer.inner`.
class FieldTypes {
public:
    /// For Cataclysm's files, which write one field in several ways. Once a field's values have been surveyed, they
    /// all get the one type that holds them: a list, if any is one. Where no type does, each keeps its own.
    void survey(const std::string& name, const Json& json, bool as_list);
    [[nodiscard]] bool is_surveyed_list(const std::string& name) const;

    /// Throws `Error` once there are too many different ones.
    void count_field(const std::string& name, const Json& json);
    /// The same, and if a field that was not surveyed was another kind of value earlier, such as a number for a
    /// string.
    void check_kind(const std::string& name, const Json& json);

    /// `json` is neither null nor an object with members. In the first file that has the field, its type is that of
    /// the value, with a warning if these differ. Later files get that type, or an `Error` if it cannot hold the value.
    [[nodiscard]] const Variable& variable_for(const std::string& name, const Json& json);

    /// Logs it, if it is the first warning about the field. `text` is called only then.
    void warn_of(const std::string& name, const Json& json, Callback<std::string()> text);

private:
    struct Survey {
        bool is_list = false;
        std::optional<JsonShape> common;
        JsonShape widest_number = JsonShape::whole;
    };
    struct Settled {
        Json json;
        InferredType type;
        bool varies = false;  ///< Its own file gives it another type too.
    };

    [[nodiscard]] InferredType type_for(const std::string& name, const Json& json);

    std::map<std::string, Survey> surveys_;
    std::map<std::string, Json> first_values_;
    std::map<std::string, Settled> settled_;
    std::map<std::string, std::pair<const Variable*, Json>> first_types_;
    std::set<std::string> warned_;
};

}  // namespace yore::detail
