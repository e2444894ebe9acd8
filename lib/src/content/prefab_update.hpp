#pragma once

#include "content/prefab_mark.hpp"

#include <yore/world/draft.hpp>

namespace yore::detail {

/// The variables that a world has values of, by the key of their name.
using VariablesByKey = std::multimap<PrefabMark::Key, const Variable*>;

/// What to do with the instances that have one mark, now that their prefab is `prefab`.
class PrefabUpdate {
public:
    PrefabUpdate(PrefabMark before, const Ent& prefab, const Draft& next, const VariablesByKey& variables);

    /// For a living instance. Whether it set or erased a value.
    bool apply(Draft& next, Id id);

private:
    using Key = PrefabMark::Key;

    /// A name under which the two versions of the prefab differ.
    struct Field {
        Key key;
        std::vector<const Variable*> namesakes;  ///< What an instance may hold it as.
        const Variable* variable = nullptr;      ///< Null if the prefab has lost it.
        Value value = {};
        /// What an instance held that was simply replaced. Most of the others hold the same bytes.
        Value outdated = {};
    };

    /// Quickly, if the instance holds the field's `outdated`. Otherwise false, with nothing done.
    static bool replace_outdated(Draft& next, Id id, const Field& field);
    bool update(Draft& next, Id id, Field& field);
    /// The mark that keeps the digests of `kept_`, or none if it is the old one.
    [[nodiscard]] Value mark_keeping() const;
    /// Whether a value is as the prefab gave it. `unset` is what it was if the prefab gave none, or null.
    /// A member that a struct has gained since then was given its default.
    [[nodiscard]] bool is_untouched(Key key, const Type& type, const void* value, const void* unset) const;
    /// Sets the untouched members of `merged` to those of `fresh`.
    void merge_members(Key key, const Type& type, void* merged, const void* fresh);
    /// Leaves the old digests in the instance's mark. Otherwise a value of the game's own that happens to equal the
    /// new one would pass for the prefab's the next time.
    void keep_digests(Key key, const Type* type);

    PrefabMark before_;
    PrefabMark after_;
    std::vector<Field> fields_;
    std::vector<Key> kept_;  ///< For the instance at hand.
    Value usual_mark_;       ///< For an instance that keeps none.
    std::map<std::vector<Key>, Value> other_marks_;
};

}  // namespace yore::detail
