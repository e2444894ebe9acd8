#pragma once

#include <yore/save/store.hpp>
#include <yore/types/detail/compiler.hpp>

#include <filesystem>
#include <memory>

namespace yore {
namespace detail {
class Journal;
}

/// An autosave in one file, to which each commit appends.
///
/// The first write after a load rewrites the file once, atomically. That turns a plain save into an autosave, and
/// moves a torn tail to `FILE.torn`. `keep_copy("v3")` writes `FILE.v3`. Where such a name is taken, a number is added.
///
/// Once another program has deleted or changed the file, commits and flushes throw `SaveFailed`. The next `replace`
/// keeps that program's version as `FILE.conflict`; a `Timeline` makes that call by itself. In a forked child every
/// write throws, and destruction touches no file.
class YORE_API FileStore final : public Store {
public:
    /// Becomes the file's one writer until destroyed, or throws `SaveFailed`. The file need not exist; its folder must.
    explicit FileStore(const std::filesystem::path& path);
    /// Flushes any commits, and logs a failure to. Call `flush` first to catch one instead.
    ~FileStore() override;

    [[nodiscard]] std::string name() const override;
    [[nodiscard]] std::optional<SaveContents> load() override;
    void replace(const SaveHeader& header, std::string_view payload) override;
    void commit(std::string_view payload) override;
    void commit_durably(std::string_view payload) override;
    void flush() override;
    [[nodiscard]] std::uint64_t size() const override;
    void keep_copy(std::string_view label) override;

private:
    friend class detail::Journal;
    std::unique_ptr<detail::Journal> journal_;
};

}  // namespace yore
