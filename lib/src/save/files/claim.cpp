#include "save/files/claim.hpp"

#include "save/files/files.hpp"

#include <yore/types/detail/mix.hpp>
#include <yore/types/error.hpp>

#include <fmt/format.h>
#include <boost/locale/utf.hpp>

#include <algorithm>
#include <utility>

namespace yore::detail {
namespace {

bool file_holds(Disk& disk, const std::filesystem::path& path, std::string_view bytes) {
    if (!is_regular_file(disk.status(path))) return false;
    const auto file = disk.open(path, Disk::Access::read);
    if (file->stamp().size != bytes.size()) return false;
    std::string found(bytes.size(), '\0');
    return read_fully(*file, found) == bytes.size() && found == bytes;
}

}  // namespace

Claim::Claim(const Path& path, Term term) : term_{term}, name_{shown_path(path)} {
    if (!path.has_filename()) fail_save(name_, "the path has no file name");
    // The system would end the name there, and so take each side file for the save itself.
    if (path.native().find(Path::value_type{}) != Path::string_type::npos)
        fail_save(name_, "the path holds a zero byte");
    saving(name_, [&] {
        path_ = disk_.absolute(path);
        take();
    });
}

void Claim::take() {
    lock_.reset();
    check_replaceable(path_);
    target_ = disk_.resolve(path_);
    const auto folder = target_.parent_path();
    if (!is_directory(disk_.status(folder))) fail_save(name_, "there is no folder " + shown_path(folder));
    longest_name_ = disk_.longest_name(folder);
    // A brief claim holds the queue throughout, so whoever finds the lock taken has met a lasting one.
    auto queue = disk_.lock(beside("yore-queue"), Disk::IfHeld::wait);
    lock_ = disk_.lock(beside("yore-lock"), Disk::IfHeld::give_up);
    if (!lock_) fail_save(name_, "it is in use as the autosave of a running game; close that, or use another file");
    if (term_ == Term::brief) queue_ = std::move(queue);
    for (const auto label : {temporary_label, background_label}) disk_.remove(beside(label));
}

void Claim::renew() {
    if (is_inherited()) fail_save(name_, "it belongs to the process that this one was forked from; open it anew");
    if (!lock_ || !lock_->held()) take();
}

void Claim::follow_links() {
    if (disk_.resolve(path_) != target_) take();
}

/// A rename asks nothing of the file that it replaces, so this must.
void Claim::check_replaceable(const Path& path) const {
    using std::filesystem::perms;
    const auto status = disk_.status(path);
    if (!exists(status)) return;
    if (is_directory(status)) fail_save(name_, "it is a folder; name a file");
    if (!is_regular_file(status)) fail_save(name_, "it is a device, pipe or socket; name a regular file");
    if ((status.permissions() & (perms::owner_write | perms::group_write | perms::others_write)) == perms::none) {
        fail_save(name_, "it is read-only");
    }
    if (!disk_.may_write(path)) fail_save(name_, "it is read-only for this user, who has no permission to write to it");
}

void Claim::remember_access() {
    if (auto access = disk_.access(target_)) remembered_access_ = std::move(access);
}

std::optional<FileAccess> Claim::next_access(Old old) const {
    auto access = disk_.access(target_);
    if (!access) return remembered_access_;
    if (old == Old::keep && remembered_access_) access->mode &= remembered_access_->mode | 0700U;
    return access;
}

std::unique_ptr<TemporaryFile> Claim::make_temporary(std::string_view label,
                                                     const std::optional<FileAccess>& access) const {
    // In a folder such as /tmp, what another user left cannot be removed.
    for (int number = 1;; ++number) {
        auto path = beside(label, number);
        disk_.remove(path);
        if (!disk_.stamp(path)) return std::make_unique<TemporaryFile>(disk_, std::move(path), access);
    }
}

void Claim::close_for_rename(TemporaryFile& file) const {
    if (!file.close()) fail_save(name_, "another program removed or changed its temporary file; try again");
}

std::optional<Claim::Path> Claim::swap_in(TemporaryFile& next, Old old) const {
    check_replaceable(target_);
    close_for_rename(next);
    std::optional<Path> kept;
    if (old == Old::keep && disk_.stamp(target_)) {
        for (int number = 1; !kept || disk_.stamp(*kept); ++number) kept = beside("conflict", number);
        // With a second name there is no moment without a save, and what is still being written is kept too.
        if (!disk_.link(target_, *kept)) disk_.rename(target_, *kept);
        sync_folder();
    }
    next.rename_to(target_);
    return kept;
}

void Claim::settle() const {
    try {
        sync_folder();
    } catch (const std::system_error& error) {
        throw SaveFailed{fmt::format("{} was written, but a power cut may undo that: syncing its folder failed: {}",
                                     name_, error.code().message())};
    }
}

void Claim::keep_beside(std::string_view label, std::string_view bytes) const {
    auto path = beside(label);
    for (int number = 2; disk_.stamp(path) && !file_holds(disk_, path, bytes); ++number) path = beside(label, number);
    if (!disk_.stamp(path)) {
        const auto copy = make_temporary(temporary_label, next_access(Old::keep));
        copy->append(bytes);
        copy->sync();
        close_for_rename(*copy);
        copy->rename_to(path);
    }
    sync_folder();
}

/// Where the name would be too long, a hash of the file's name stands for the end of it.
Claim::Path Claim::beside(std::string_view label, int number) const {
    using Letter = Path::value_type;
    auto name = target_.filename().native();
    auto suffix = number == 1 ? fmt::format(".{}", label) : fmt::format(".{}.{}", label, number);
    if (name.size() + suffix.size() > longest_name_) {
        const std::string_view bytes{reinterpret_cast<const char*>(name.data()), name.size() * sizeof(Letter)};
        suffix = fmt::format("~{:016x}{}", hash_bytes(bytes), suffix);
        auto kept = longest_name_ - std::min(longest_name_, suffix.size());
        while (kept > 0 && boost::locale::utf::utf_traits<Letter>::is_trail(name[kept])) --kept;
        name.resize(kept);
    }
    return (target_.parent_path() / name).concat(suffix);
}

}  // namespace yore::detail
