#include "types/system/posix.hpp"

#include <unistd.h>

#ifdef __linux__
#include <sys/xattr.h>
#endif

namespace yore::detail {
namespace {

#ifdef __linux__

constexpr const char* acl_attribute = "system.posix_acl_access";

bool acl_is_absent() { return errno == ENODATA || errno == ENOTSUP || errno == ENOENT; }

std::string read_acl(const Disk::Path& path) {
    while (true) {
        auto size = ::getxattr(path.c_str(), acl_attribute, nullptr, 0);
        std::string acl(size > 0 ? static_cast<std::size_t>(size) : 0, '\0');
        if (size > 0) size = ::getxattr(path.c_str(), acl_attribute, acl.data(), acl.size());
        if (size >= 0) return acl.substr(0, static_cast<std::size_t>(size));
        if (acl_is_absent()) return {};
        if (errno != ERANGE) throw_errno();
    }
}

/// A new file has its folder's default list, which the old one may not have had.
bool remove_acl(int fd) { return ::fremovexattr(fd, acl_attribute) == 0 || acl_is_absent(); }

void write_acl(int fd, const std::string& acl) { ::fsetxattr(fd, acl_attribute, acl.data(), acl.size(), 0); }

#else

std::string read_acl(const Disk::Path& /*path*/) { return {}; }
bool remove_acl(int /*fd*/) { return true; }
void write_acl(int /*fd*/, const std::string& /*acl*/) {}

#endif

/// Under another group, people move between "group" and "others". So both get only what every group and others had.
void narrow_for_another_group(FileAccess& access) {
    // As in <linux/posix_acl_xattr.h>: 4 bytes of version, then entries of a tag, permissions and an id, little-endian.
    constexpr std::size_t first_entry = 4;
    constexpr std::size_t entry_size = 8;
    constexpr std::size_t permissions = 2;
    constexpr char owning_group = 0x04;
    constexpr char named_group = 0x08;
    constexpr char others = 0x20;
    auto& acl = access.acl;
    auto common = access.mode & (access.mode >> 3U) & 07U;
    for (auto at = first_entry; at + entry_size <= acl.size(); at += entry_size) {
        if (acl[at] == owning_group || acl[at] == named_group)
            common &= static_cast<unsigned char>(acl[at + permissions]);
    }
    for (auto at = first_entry; at + entry_size <= acl.size(); at += entry_size) {
        if (acl[at] == owning_group || acl[at] == others) acl[at + permissions] = static_cast<char>(common);
    }
    access.mode = (access.mode & 0700U) | (common << 3U) | common;
}

}  // namespace

std::optional<FileAccess> posix_access(const Disk::Path& path) {
    struct stat about{};
    if (uninterrupted([&] { return ::stat(path.c_str(), &about); }) == 0) {
        return FileAccess{about.st_uid, about.st_gid, about.st_mode & 0777U, read_acl(path)};
    }
    if (errno != ENOENT) throw_errno();
    return std::nullopt;
}

// Each step that fails leaves the file to its owner alone. File systems such as FAT have neither owners nor modes.
void grant_access(int fd, FileAccess access) {
    constexpr auto unchanged = static_cast<uid_t>(-1);
    if (::fchown(fd, unchanged, access.group) != 0) narrow_for_another_group(access);
    if (!access.acl.empty()) {
        write_acl(fd, access.acl);  // It sets the mode too.
    } else if (remove_acl(fd)) {
        ::fchmod(fd, static_cast<mode_t>(access.mode));
    }
    // Only root may give a file away.
    [[maybe_unused]] const bool given = ::fchown(fd, access.owner, static_cast<gid_t>(-1)) == 0;
}

}  // namespace yore::detail
