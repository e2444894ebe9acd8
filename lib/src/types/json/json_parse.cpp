#include "types/json/json.hpp"
#include "types/text/choice.hpp"
#include "types/text/input.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <istream>

namespace yore::detail {
namespace {

/// Text for the parser that can tell how far the parser has come, which its events do not.
class TextCursor : public std::streambuf {
public:
    explicit TextCursor(std::string_view text) {
        // A get area is never written to.
        auto* const begin = const_cast<char*>(text.data());
        setg(begin, begin, begin + text.size());
    }

    /// The line of the last byte taken. The parser looks one byte past a number, but no further.
    [[nodiscard]] std::size_t line() const {
        std::size_t line = 1;
        for (const char* at = eback(); at + 1 < gptr(); ++at)
            line += *at == '\n' || (*at == '\r' && at[1] != '\n') ? 1 : 0;
        return line;
    }
};

/// Builds a tree from the parser's events, with the checks that the stock builder lacks.
class TreeBuilder {
public:
    using Tree = nlohmann::json;

    TreeBuilder(std::string_view text, std::string_view file, JsonOptions options)
        : cursor_{as_text(text, file)}, file_{file}, options_{options} {}

    Tree build() {
        std::istream in{&cursor_};
        Tree::sax_parse(in, this, Tree::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
        return std::move(root_);
    }

    /// The line of the value that `steps`, which are keys and positions, lead to. It builds no further.
    std::size_t line_of(const std::vector<std::string>& steps) {
        sought_ = &steps;
        build();
        return found_line_;
    }

    bool null() { return add(nullptr); }
    bool boolean(bool value) { return add(value); }
    bool number_integer(std::int64_t value) { return add(value); }
    bool number_unsigned(std::uint64_t value) { return add(value); }
    bool number_float(double value, const std::string& /*text*/) { return add(value); }
    bool string(std::string& value) { return add(std::move(value)); }
    static bool binary(Tree::binary_t& /*value*/) { return false; }
    bool start_object(std::size_t /*size*/) { return add(Tree::object()); }
    bool start_array(std::size_t /*size*/) { return add(Tree::array()); }
    bool end_object() {
        auto& members = open_.back()->get_ref<Tree::object_t&>();
        if (options_.comment_keys) members.erase(members.lower_bound("//"), members.lower_bound("/0"));
        return close();
    }
    bool end_array() { return close(); }

    bool key(std::string& name) {
        const bool comment = options_.comment_keys && name.starts_with("//");
        if (!comment && open_.back()->contains(name))
            fail(fmt::format("\"{}\" is given twice; keep one", excerpt(name)));
        key_ = std::move(name);
        return true;
    }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const Tree::exception& error) {
        // Its message starts with a code and a position, and its gist follows " - ".
        std::string_view cause = error.what();
        const auto gist = cause.find(" - ");
        cause.remove_prefix(gist != std::string_view::npos ? gist + 3 : cause.find("] ") + 2);
        const bool early_end = cause.starts_with("unexpected '}'; expected string") ||
                               (cause.starts_with("unexpected ']'; expected '['") && !open_.empty());
        fail("not valid JSON: " + (early_end ? "remove the comma before the closing bracket" : excerpt(cause, 160)));
    }

private:
    [[noreturn]] void fail(std::string_view cause) const { fail_at(file_, cursor_.line(), cause); }

    bool add(Tree value) {
        auto* slot = &root_;
        if (!open_.empty()) {
            auto& parent = *open_.back();
            if (sought_ != nullptr && matched_ + 1 == open_.size() &&
                (*sought_)[matched_] == (parent.is_array() ? std::to_string(parent.size()) : key_)) {
                ++matched_;
            }
            slot = parent.is_array() ? &parent.emplace_back() : &parent[key_];
        }
        *slot = std::move(value);
        if (slot->is_structured()) open_.push_back(slot);
        if (open_.size() > options_.deepest)
            fail(fmt::format("it nests deeper than the limit of {}", options_.deepest));
        if (sought_ == nullptr || matched_ < sought_->size()) return true;
        found_line_ = cursor_.line();
        return false;
    }

    bool close() {
        open_.pop_back();
        return true;
    }

    TextCursor cursor_;
    std::string_view file_;
    JsonOptions options_;
    Tree root_;
    std::vector<Tree*> open_;
    std::string key_;
    const std::vector<std::string>* sought_ = nullptr;
    std::size_t matched_ = 0;
    std::size_t found_line_ = 0;
};

/// Finds `sought` by its address, and puts the way there before `steps` and `path`. It recurses as deep as the nesting.
bool trace_value(const nlohmann::json& from, const nlohmann::json& sought, std::vector<std::string>& steps,
                 std::string& path) {
    if (&from == &sought) return true;
    if (!from.is_structured()) return false;
    for (auto child = from.begin(); child != from.end(); ++child) {
        if (!trace_value(*child, sought, steps, path)) continue;
        steps.insert(steps.begin(), from.is_array() ? std::to_string(child - from.begin()) : child.key());
        path.insert(0, from.is_array() ? '[' + steps.front() + ']' : '.' + steps.front());
        return true;
    }
    return false;
}

}  // namespace

JsonFile::JsonFile(std::string text, std::string name, JsonOptions options)
    : text_{std::move(text)}, name_{std::move(name)}, options_{options} {
    if (as_text(text_, name_).find_first_not_of(" \t\r\n") == std::string_view::npos) fail_at(name_, 0, "it is empty");
    root_ = std::make_unique<nlohmann::json>(TreeBuilder{text_, name_, options}.build());
}

JsonFile::~JsonFile() = default;

JsonFile::Location JsonFile::locate(const nlohmann::json& value) const {
    std::vector<std::string> steps;
    std::string path;
    if (!trace_value(*root_, value, steps, path)) return {};
    return {path.starts_with('.') ? path.substr(1) : path, TreeBuilder{text_, name_, options_}.line_of(steps)};
}

}  // namespace yore::detail
