#include "types/json/json_tree.hpp"
#include "types/json/text_cursor.hpp"
#include "types/text/choice.hpp"
#include "types/text/input.hpp"

#include <yore/types/text.hpp>

#include <fmt/format.h>

// Where a value stands is worked out only when an error needs it, so that reading pays nothing.
namespace yore::detail {
namespace {

/// Follows the parser's events to one value, and stops there.
class LineFinder {
public:
    explicit LineFinder(const std::vector<JsonStep>& way) : way_{way} {}

    bool null() { return value(); }
    bool boolean(bool /*value*/) { return value(); }
    bool number_integer(std::int64_t /*value*/) { return value(); }
    bool number_unsigned(std::uint64_t /*value*/) { return value(); }
    bool number_float(double /*value*/, const std::string& /*text*/) { return value(); }
    bool string(std::string& /*value*/) { return value(); }
    static bool binary(nlohmann::json::binary_t& /*value*/) { return false; }
    bool start_object(std::size_t /*size*/) { return value() && ++depth_ != 0; }
    bool start_array(std::size_t /*size*/) { return value() && ++depth_ != 0; }
    bool end_object() { return --depth_ != 0; }
    bool end_array() { return --depth_ != 0; }
    bool key(std::string& name) {
        key_ = std::move(name);
        return true;
    }
    static bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const std::exception& /*error*/) {
        return false;
    }

private:
    bool value() {
        if (depth_ == taken_ + 1) {
            const auto* key = std::get_if<std::string>(&way_[taken_]);
            if (key != nullptr ? *key == key_ : std::get<std::size_t>(way_[taken_]) == passed_++) {
                ++taken_;
                passed_ = 0;
            }
        }
        return taken_ < way_.size();
    }

    const std::vector<JsonStep>& way_;
    std::size_t taken_ = 0;   ///< How many steps of the way lie behind.
    std::size_t passed_ = 0;  ///< How many items of the array that they lead to.
    std::size_t depth_ = 0;
    std::string key_;
};

std::size_t line_along(const JsonFile& file, const std::vector<JsonStep>& way) {
    TextCursor cursor{file.text(), file.text()};
    LineFinder finder{way};
    cursor.parse(finder);
    return cursor.line();
}

/// Finds `sought` by its address, and adds the steps to it. It recurses as deep as the nesting.
bool trace_value(const nlohmann::json& from, const nlohmann::json& sought, std::vector<JsonStep>& way) {
    if (&from == &sought) return true;
    if (!from.is_structured()) return false;
    std::size_t index = 0;
    for (auto child = from.begin(); child != from.end(); ++child, ++index) {
        way.push_back(from.is_array() ? JsonStep{index} : JsonStep{child.key()});
        if (trace_value(*child, sought, way)) return true;
        way.pop_back();
    }
    return false;
}

}  // namespace

std::vector<JsonStep> Json::way() const {
    std::vector<JsonStep> steps;
    if (tree_->trials != 0) return steps;  // Nobody will read the message.
    if (const auto& container = tree_->container) {
        steps = container->way();
        steps.push_back(container->is_array() ? JsonStep{tree_->index} : JsonStep{tree_->key});
    }
    if (trace_value(tree_->root, *value_, steps)) return steps;
    for (const auto& [origin, value] : tree_->derived) {
        if (trace_value(value, *value_, steps)) return origin.way();
    }
    return steps;
}

Json Json::derived(nlohmann::json value) const {
    return {*tree_, tree_->derived.emplace_back(*this, std::move(value)).second};
}

const JsonFile& Json::file() const { return tree_->file; }

std::string Json::path() const {
    std::string path;
    for (const JsonStep& step : way()) {
        const auto* key = std::get_if<std::string>(&step);
        path += key != nullptr ? '.' + *key : fmt::format("[{}]", std::get<std::size_t>(step));
    }
    return path.starts_with('.') ? path.substr(1) : path;
}

std::size_t Json::line() const { return tree_->trials != 0 ? 0 : line_along(tree_->file, way()); }

std::string Json::place_from(const Json& other) const {
    if (&file() == &other.file()) return fmt::format("on line {}", line());
    return fmt::format("at {}:{}", printable(file().name()), line());
}

std::string Json::located(std::string_view text) const { return at_line(tree_->file.name(), line(), text); }

void Json::fail(std::string_view cause) const { fail_at(tree_->file.name(), line(), cause); }

void Json::fail_at_child(const JsonStep& child, std::string_view cause) const {
    auto steps = way();
    steps.push_back(child);
    fail_at(tree_->file.name(), line_along(tree_->file, steps), cause);
}

void Json::must_be(std::string_view wanted) const {
    const auto where = path();
    fail(fmt::format("{} must be {}, found {}", where.empty() ? "the top value" : quote(where), wanted,
                     tree_->trials != 0 ? "" : excerpt(value_->dump(), 60)));
}

}  // namespace yore::detail
