#include "save/files/files.hpp"

#include <yore/types/error.hpp>
#include <yore/types/text.hpp>

#include <fmt/format.h>

namespace yore::detail {
namespace {

bool file_holds(Disk& disk, const std::filesystem::path& path, std::string_view bytes) {
    if (!is_regular_file(disk.status(path)) || disk.size(path) != bytes.size()) return false;
    std::string found(bytes.size(), '\0');
    return read_fully(*disk.open(path, Disk::Access::read), found) == bytes.size() && found == bytes;
}

/// A rename asks nothing of the file that it replaces, so this must.
void check_replaceable(const std::filesystem::file_status& status, std::string_view name) {
    using std::filesystem::perms;
    if (!exists(status)) return;
    if (is_directory(status)) fail_save(name, "it is a folder; name a file");
    if (!is_regular_file(status)) fail_save(name, "it is a device, pipe or socket; name a regular file");
    if ((status.permissions() & (perms::owner_write | perms::group_write | perms::others_write)) == perms::none) {
        fail_save(name, "it is read-only");
    }
}

}  // namespace

void write_atomically(const std::filesystem::path& path, std::string_view bytes) {
    const Claim claim{path, Claim::Term::brief};
    saving(claim.name(), [&] { claim.swap_in(bytes); });
    claim.settle();
}

std::string shown_path(const std::filesystem::path& path) {
    const auto text = path.u8string();
    return text.empty() ? "\"\"" : printable(std::string{text.begin(), text.end()});
}

void fail_save(std::string_view name, std::string_view cause) {
    throw SaveFailed{fmt::format("cannot write {}: {}", name, cause)};
}

void write_fully(DiskFile& file, std::uint64_t offset, std::string_view bytes) {
    while (!bytes.empty()) {
        const auto count = file.write(offset, bytes);
        if (count == 0) throw std::system_error{std::make_error_code(std::errc::no_space_on_device)};
        offset += count;
        bytes.remove_prefix(count);
    }
}

std::size_t read_fully(DiskFile& file, std::span<char> into) {
    std::size_t filled = 0;
    while (filled < into.size()) {
        const auto count = file.read(into.subspan(filled));
        if (count == 0) break;
        filled += count;
    }
    return filled;
}

Claim::Claim(const std::filesystem::path& path, Term term) : name_{shown_path(path)} {
    if (!path.has_filename()) fail_save(name_, "the path has no file name");
    saving(name_, [&] {
        check_replaceable(disk_.status(path), name_);
        path_ = disk_.resolve(path);
        if (!is_directory(disk_.status(path_.parent_path()))) {
            fail_save(name_, "there is no folder " + shown_path(path_.parent_path()));
        }
        // A brief claim holds the queue throughout, so whoever finds the lock taken has met a lasting one.
        queue_ = disk_.lock(beside("yore-queue"), Disk::IfHeld::wait);
        lock_ = disk_.lock(beside("yore-lock"), Disk::IfHeld::give_up);
        if (!lock_) fail_save(name_, "it is in use as the autosave of a running game; close that, or use another file");
        if (term == Term::lasting) queue_.reset();
        disk_.remove(beside("yore-temp"));
    });
}

void Claim::swap_in(std::string_view bytes) const {
    check_replaceable(disk_.status(path_), name_);
    place(path_, bytes);
}

void Claim::settle() const {
    try {
        disk_.sync_folder(path_.parent_path());
    } catch (const std::system_error& error) {
        throw SaveFailed{fmt::format("{} was written, but a power cut may undo that: syncing its folder failed: {}",
                                     name_, error.code().message())};
    }
}

void Claim::keep_beside(std::string_view label, std::string_view bytes) const {
    auto target = beside(label);
    for (int number = 2; exists(disk_.status(target)) && !file_holds(disk_, target, bytes); ++number) {
        target = beside(fmt::format("{}.{}", label, number));
    }
    if (!exists(disk_.status(target))) place(target, bytes);
    disk_.sync_folder(path_.parent_path());
}

std::filesystem::path Claim::beside(std::string_view suffix) const {
    return std::filesystem::path{path_}.concat(".").concat(suffix);
}

void Claim::place(const std::filesystem::path& target, std::string_view bytes) const {
    const auto temporary = beside("yore-temp");
    try {
        auto file = disk_.create(temporary, path_);
        write_fully(*file, 0, bytes);
        file->sync();
        file.reset();
        disk_.rename(temporary, target);
    } catch (...) {
        disk_.remove(temporary);
        throw;
    }
}

}  // namespace yore::detail
