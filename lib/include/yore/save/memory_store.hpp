#pragma once

#include <yore/save/store.hpp>
#include <yore/types/detail/compiler.hpp>

namespace yore {

/// A store that touches no file, for tests.
class YORE_API MemoryStore final : public Store {
public:
    /// A save that was set aside.
    struct Copy {
        std::string label;
        SaveContents contents;
    };

    [[nodiscard]] std::string name() const override { return "the save in memory"; }
    [[nodiscard]] std::optional<SaveContents> load() override { return saved_; }
    void replace(const SaveHeader& header, std::string_view payload) override;
    void commit(std::string_view payload) override;
    void commit_durably(std::string_view payload) override;
    void flush() override;
    /// The bytes of all payloads.
    [[nodiscard]] std::uint64_t size() const override { return size_; }
    void keep_copy(std::string_view label) override;

    /// Loses every commit that was not made durable.
    void cut_power();

    /// What `keep_copy` set aside, oldest first.
    [[nodiscard]] const std::vector<Copy>& copies() const { return copies_; }

private:
    std::optional<SaveContents> saved_;
    std::size_t durable_ = 0;
    std::uint64_t size_ = 0;
    std::vector<Copy> copies_;
};

}  // namespace yore
