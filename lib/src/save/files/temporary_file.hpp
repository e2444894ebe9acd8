#pragma once

#include "types/system/disk.hpp"
#include "types/system/process.hpp"

namespace yore::detail {

/// A file that is written from start to end and then renamed, or else removed. Failures are `std::system_error`.
class TemporaryFile {
public:
    TemporaryFile(Disk& disk, std::filesystem::path path, std::optional<FileAccess> access);
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;
    ~TemporaryFile();

    /// What it was asked to have.
    [[nodiscard]] const std::optional<FileAccess>& access() const { return access_; }

    void append(std::string_view bytes);
    void sync();
    /// How long the last `sync` took.
    [[nodiscard]] std::chrono::nanoseconds sync_time() const { return sync_time_; }
    /// Ends the writing. False if another program has meanwhile removed, replaced or resized it.
    [[nodiscard]] bool close();
    /// After a `close` that was true.
    void rename_to(const std::filesystem::path& target);

private:
    Disk& disk_;
    std::filesystem::path path_;
    std::optional<FileAccess> access_;
    std::unique_ptr<DiskFile> file_;
    std::uint64_t size_ = 0;
    std::uint64_t process_ = process_id();
    std::chrono::nanoseconds sync_time_{};
    bool has_name_ = true;
};

}  // namespace yore::detail
