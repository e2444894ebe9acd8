#pragma once

#include "save/files/temporary_file.hpp"

#include <string>

namespace yore::detail {

/// The sole right to write one file. Its side files have names that end in `.yore-` and a word; any that a killed
/// process leaves are removed by the next claim. Failures are `SaveFailed` or, but for the constructor and `settle`,
/// `std::system_error`.
class Claim {
public:
    using Path = std::filesystem::path;

    /// Brief claims wait for one another. A lasting one makes all later claims fail.
    enum class Term { brief, lasting };
    /// What becomes of the file that is replaced.
    enum class Old { discard, keep };

    /// For a file that is renamed within one call, and for one that is written over many.
    static constexpr std::string_view temporary_label = "yore-temp";
    static constexpr std::string_view background_label = "yore-next";

    Claim(const Path& path, Term term);

    [[nodiscard]] Disk& disk() const { return disk_; }
    /// As the caller gave it, but absolute.
    [[nodiscard]] const Path& path() const { return path_; }
    [[nodiscard]] const std::string& name() const { return name_; }
    /// Whether this process is a forked child of the one that made the claim.
    [[nodiscard]] bool is_inherited() const { return process_ != process_id(); }

    /// Makes sure that the claim still holds, and takes it again if its lock has been removed.
    void renew();
    /// Takes it again if symbolic links now lead somewhere else.
    void follow_links();

    /// Notes the file's access, in case the file is deleted or replaced.
    void remember_access();
    /// What the next version may have: the access of the file that is there, and no more than was remembered if that
    /// file is another program's.
    [[nodiscard]] std::optional<FileAccess> next_access(Old old = Old::discard) const;
    [[nodiscard]] std::unique_ptr<TemporaryFile> make_temporary(std::string_view label,
                                                                const std::optional<FileAccess>& access) const;

    /// Replaces the file atomically, or fails and leaves it. Only `sync_folder` makes the change outlive a power cut.
    /// Returns where the old one was kept, if it was.
    std::optional<Path> swap_in(TemporaryFile& next, Old old = Old::discard) const;
    void sync_folder() const { disk_.sync_folder(target_.parent_path()); }
    /// The same, with a failure that says that the file was written.
    void settle() const;

    /// Writes `bytes` durably to `FILE.label`, or the first free of `FILE.label.2` and so on, unless one has them.
    void keep_beside(std::string_view label, std::string_view bytes) const;

private:
    void take();
    void check_replaceable(const Path& path) const;
    void close_for_rename(TemporaryFile& file) const;
    [[nodiscard]] Path beside(std::string_view label, int number = 1) const;

    Disk& disk_ = current_disk();
    std::uint64_t process_ = process_id();
    Term term_;
    std::string name_;
    Path path_;
    Path target_;  ///< At the end of any symbolic links.
    std::size_t longest_name_ = 0;
    std::optional<FileAccess> remembered_access_;
    std::unique_ptr<DiskLock> queue_;
    std::unique_ptr<DiskLock> lock_;
};

}  // namespace yore::detail
