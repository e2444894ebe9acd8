#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

namespace yore::detail {

/// Finds the one type that holds all the values of a variable, by the table in docs/json.md. It keeps none of them.
class InferredType {
public:
    void add(const nlohmann::json& value, int depth = 0);

    /// As a save spells it. There is none for no values, or for unlike ones.
    [[nodiscard]] std::optional<std::string> text() const;

private:
    std::uint32_t forms_ = UINT32_MAX;  ///< A bit for each form that all the values have.
    std::unique_ptr<InferredType> elements_;
};

}  // namespace yore::detail
