#include "types/json/json_tree.hpp"
#include "types/json/text_cursor.hpp"
#include "types/text/choice.hpp"
#include "types/text/input.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace yore::detail {
namespace {

/// `nlohmann::json` allocates a stack to destroy a value that has children, so this empties the innermost first.
void empty_out(nlohmann::json& value) noexcept {
    if (!value.is_structured()) return;
    for (auto& child : value) empty_out(child);
    value.clear();
}

/// Builds a tree from the parser's events, with the checks that the stock builder lacks.
class TreeBuilder {
public:
    using Tree = nlohmann::json;

    /// With `visit_child`, the tree holds each child of the outermost value in turn, and never that value.
    TreeBuilder(JsonTree& tree, std::string_view text, JsonKeys long_fields, std::optional<Json::Visit> visit_child)
        : tree_{tree}, cursor_{tree.file.text(), text}, long_fields_{long_fields}, visit_child_{visit_child} {}

    void build() { cursor_.parse(*this); }

    bool null() { return add(nullptr); }
    bool boolean(bool value) { return add(value); }
    bool number_integer(std::int64_t value) { return add(value); }
    bool number_unsigned(std::uint64_t value) { return add(value); }
    bool number_float(double value, const std::string& /*text*/) { return add(value); }
    bool string(std::string& value) { return add(std::move(value)); }
    static bool binary(Tree::binary_t& /*value*/) { return false; }
    bool start_object(std::size_t /*size*/) { return open(Tree::value_t::object); }
    bool start_array(std::size_t /*size*/) { return open(Tree::value_t::array); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool key(std::string& name) {
        if (skipped_depth_ != 0) return true;
        const bool comment = options().comment_keys && name.starts_with("//");
        if (!comment && !open_.empty() && open_.back()->contains(name))
            fail(fmt::format("\"{}\" is given twice; keep one", excerpt(name)));
        (open_.empty() ? tree_.key : key_) = std::move(name);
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
    [[nodiscard]] const JsonOptions& options() const { return tree_.file.options(); }
    [[noreturn]] void fail(std::string_view cause) const { fail_at(tree_.file.name(), cursor_.line(), cause); }

    Tree& next_slot() {
        if (open_.empty()) return tree_.root;
        return open_.back()->is_array() ? open_.back()->emplace_back() : (*open_.back())[key_];
    }

    /// Whether what comes now is inside a long field that has grown too large to build.
    bool skipping() {
        if (skipped_depth_ == 0 && long_start_ != nullptr && cursor_.position() - long_start_ > longest_built_field) {
            skipped_depth_ = open_.size() - 1;
            open_.resize(2);
            empty_out(*open_.back());
        }
        return skipped_depth_ != 0;
    }

    bool add(auto&& value) {
        if (skipping()) return true;
        next_slot() = std::forward<decltype(value)>(value);
        return end_value();
    }

    bool open(Tree::value_t kind) {
        if (++depth_ > options().deepest) fail(fmt::format("it nests deeper than the limit of {}", options().deepest));
        if (visit_child_ && depth_ == 1) return true;
        if (skipping()) return ++skipped_depth_ != 0;
        if (open_.size() == 1 && open_[0]->is_object() && std::ranges::find(long_fields_, key_) != long_fields_.end())
            long_start_ = cursor_.position() - 1;
        open_.push_back(&(next_slot() = Tree(kind)));
        return true;
    }

    bool close() {
        if (--depth_ == 0 && visit_child_) return true;
        if (skipped_depth_ != 0) {
            if (--skipped_depth_ != 0) return true;
            tree_.unbuilt[open_.back()] = {long_start_, cursor_.position()};
        }
        if (options().comment_keys && open_.back()->is_object()) {
            auto& members = open_.back()->get_ref<Tree::object_t&>();
            members.erase(members.lower_bound("//"), members.lower_bound("/0"));
        }
        open_.pop_back();
        if (open_.size() == 1) long_start_ = nullptr;
        return end_value();
    }

    bool end_value() {
        if (!open_.empty() || !visit_child_) return true;
        (*visit_child_)(tree_.key, {tree_, tree_.root});
        tree_.clear();
        ++tree_.index;
        return true;
    }

    JsonTree& tree_;
    TextCursor cursor_;
    JsonKeys long_fields_;
    std::optional<Json::Visit> visit_child_;
    std::vector<Tree*> open_;
    std::string key_;
    std::size_t depth_ = 0;
    const char* long_start_ = nullptr;  ///< The bracket of the long field that is open.
    std::size_t skipped_depth_ = 0;     ///< How many brackets are open in that field, once it is skipped.
};

}  // namespace

void JsonTree::clear() noexcept {
    empty_out(root);
    unbuilt.clear();
    tried.clear();
}

void build_tree(JsonTree& tree) {
    TreeBuilder{tree, tree.file.text(), tree.file.options().long_fields, std::nullopt}.build();
}

void build_each_child(const Json& container, const JsonFile& file, std::string_view text, JsonKeys long_fields,
                      Json::Visit visit) {
    JsonTree child{file};
    child.container = container;
    TreeBuilder{child, text, long_fields, visit}.build();
}

JsonFile::JsonFile(std::string text, std::string name, JsonOptions options)
    : bytes_{std::move(text)},
      name_{std::move(name)},
      text_{as_text(bytes_, name_)},
      options_{options},
      tree_{std::make_unique<JsonTree>(*this)} {
    if (text_.find_first_not_of(" \t\r\n") == std::string_view::npos) fail_at(name_, 0, "it is empty");
    build_tree(*tree_);
}

JsonFile::~JsonFile() = default;

Json JsonFile::root() const& { return {*tree_, tree_->root}; }

}  // namespace yore::detail
