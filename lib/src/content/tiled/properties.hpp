#pragma once

#include "content/fields.hpp"

#include <yore/content/tiled.hpp>

namespace yore::detail {

/// The custom properties of a map, a layer or a tile.
[[nodiscard]] Fields plain_properties(const Json& owner);

/// Gives objects their entities.
class ObjectProperties {
public:
    explicit ObjectProperties(const TiledOptions& options);

    /// `sources` are the object's tile, its template and itself, of which a later one overrides an earlier one.
    void add(std::vector<TiledObject>& objects, const std::vector<Json>& sources);
    /// Once all are added. Throws `Error` for one to an object that is not there.
    [[nodiscard]] std::vector<TiledReference> references(std::vector<TiledObject>& objects) const;

private:
    struct Reference {
        std::size_t from;
        Json to;
        const Variable* variable;
    };
    using Values = std::map<std::string, std::pair<const Variable*, Value>>;

    void set(Ent& ent, Values& values, const std::string& name, Json json);
    [[nodiscard]] const Variable* known(const Values& values, const std::string& name) const;

    const Prefabs* prefabs_;
    PrefabRules rules_;
    FieldReader reader_{rules_};
    std::vector<Reference> references_;
};

}  // namespace yore::detail
