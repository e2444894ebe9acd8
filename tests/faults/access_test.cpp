// Other users, access control lists, and file systems that cannot lock.

#include "faults/autosaves.hpp"

#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <cerrno>

namespace access_test {

using namespace autosaves;
using yore::Timeline;
using yore::World;
namespace fs = std::filesystem;

int flock_error = 0;

/// Stands in for the C library's `flock` throughout this program.
extern "C" int failing_flock(int fd, int how) __asm__("flock");
extern "C" int failing_flock(int fd, int how) {
    if (flock_error == 0) return static_cast<int>(::syscall(SYS_flock, fd, how));
    errno = flock_error;
    return -1;
}

constexpr unsigned player = 4001;
constexpr unsigned stranger = 4002;

/// While it lives, files are used as `player`, whose group has the same number.
struct AsPlayer {
    AsPlayer() { REQUIRE((::setegid(player) == 0 && ::seteuid(player) == 0)); }
    AsPlayer(const AsPlayer&) = delete;
    AsPlayer& operator=(const AsPlayer&) = delete;
    ~AsPlayer() {
        if (::seteuid(0) != 0 || ::setegid(0) != 0) std::abort();
    }
};

/// A folder that all may write to.
struct Shared {
    Shared() { fs::permissions(folder.path(), fs::perms::all); }

    [[nodiscard]] bool has_other_users() const {
        if (::geteuid() == 0 && ::chown(folder.path().c_str(), stranger, stranger) == 0) return true;
        std::cout << "SKIPPED: a test needs to run as root\n";
        return false;
    }
    static void give(const fs::path& file, unsigned owner, unsigned group, mode_t mode) {
        REQUIRE((::chown(file.c_str(), owner, group) == 0 && ::chmod(file.c_str(), mode) == 0));
    }
    [[nodiscard]] int mode() const { return static_cast<int>(fs::status(path).permissions()); }

    Scratch folder;
    fs::path path = folder / "run.yore";
};

constexpr const char* access_list = "system.posix_acl_access";

/// The owner and `stranger` may read and write, and the owning group and others as given.
std::string list_with(char group, char others) {
    const auto entry = [](char tag, char permissions, std::uint32_t id = ~0U) {
        std::string bytes{tag, 0, permissions, 0};
        for (unsigned shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(id >> shift);
        return bytes;
    };
    return std::string{2, 0, 0, 0} + entry(0x01, 6) + entry(0x02, 6, stranger) + entry(0x04, group) + entry(0x10, 6) +
           entry(0x20, others);
}

bool set_list(const fs::path& path, const char* which, const std::string& list) {
    if (::setxattr(path.c_str(), which, list.data(), list.size(), 0) == 0) return true;
    std::cout << "SKIPPED: a test needs access control lists\n";
    return false;
}

std::string list_of(const fs::path& path) {
    std::string list(200, '\0');
    list.resize(std::max<ssize_t>(0, ::getxattr(path.c_str(), access_list, list.data(), list.size())));
    return list;
}

TEST_CASE_METHOD(Shared, "where flock is unsupported, saves work and an autosave still has one writer") {
    flock_error = GENERATE(ENOLCK, EOPNOTSUPP, ENOSYS, EINVAL);
    CHECK_NOTHROW([&] {
        yore::save(game::arena(), path);
        auto game = Timeline::open(path);
        play(game, 2);
        CHECK_THAT(message_of<yore::SaveFailed>([&] { yore::save(World{}, path); }), says("in use"));
    }());
    flock_error = 0;

    CHECK(yore::load(path).turn() == 3);
    CHECK(names_in(folder.path()) == Names{"run.yore"});
}

TEST_CASE_METHOD(Shared, "side files that another user left block no save, even where they cannot be removed") {
    if (!has_other_users()) return;
    if (GENERATE(false, true)) fs::permissions(folder.path(), fs::perms::sticky_bit, fs::perm_options::add);
    const mode_t left_as = GENERATE(0644, 0600);
    for (const auto* name : {"run.yore.yore-lock", "run.yore.yore-queue", "run.yore.yore-temp"}) {
        put_contents(folder / name, "");
        give(folder / name, stranger, stranger, left_as);
    }
    const AsPlayer as_player;
    yore::save(game::arena(), path);
    auto game = Timeline::open(path);
    play(game, 1);

    CHECK(yore::load(path).turn() == 2);
    CHECK_THAT(message_of<yore::SaveFailed>([&] { yore::save(World{}, path); }), says("in use"));
}

TEST_CASE_METHOD(Shared, "another user's running game keeps its file, whatever its umask") {
    if (!has_other_users()) return;
    const auto umask = ::umask(077);
    const auto game = Timeline::open(path);
    ::umask(umask);
    give(path, 0, 0, 0666);
    const AsPlayer as_player;

    CHECK_THAT(message_of<yore::SaveFailed>([&] { yore::save(World{}, path); }), says("in use"));
}

TEST_CASE_METHOD(Shared, "a file that the caller may not write is not replaced, though its folder allows that") {
    if (!has_other_users()) return;
    yore::save(game::arena(), path);
    give(path, stranger, stranger, 0664);
    const AsPlayer as_player;

    CHECK_THAT(message_of<yore::SaveFailed>([&] { yore::save(World{}, path); }), says("no permission"));
    CHECK_THROWS_AS(Timeline::open(path), yore::SaveFailed);
    CHECK(yore::load(path).turn() == 1);
}

TEST_CASE_METHOD(Shared, "a replaced file keeps its access control list, and gains none from its folder") {
    yore::save(World{}, path);
    fs::permissions(path, fs::perms{0660});
    if (!set_list(folder.path(), "system.posix_acl_default", list_with(6, 6))) return;
    yore::save(World{}, path);
    CHECK(list_of(path).empty());
    CHECK(mode() == 0660);

    REQUIRE(set_list(path, access_list, list_with(0, 0)));
    Timeline::open(path).restore(game::arena());
    CHECK(list_of(path) == list_with(0, 0));
}

TEST_CASE_METHOD(Shared, "where a file's group cannot be kept, neither the new group nor the old gains anything") {
    if (!has_other_users()) return;
    const auto save_as_player = [&] {
        const AsPlayer as_player;
        yore::save(World{}, path);
    };
    yore::save(World{}, path);
    for (const auto& [before, after] : {std::pair{0660, 0600}, {0664, 0644}, {0604, 0600}}) {
        give(path, player, stranger, before);
        save_as_player();
        CHECK(mode() == after);
    }

    give(path, player, stranger, 0600);
    if (!set_list(path, access_list, list_with(6, 4))) return;
    save_as_player();
    CHECK(list_of(path) == list_with(4, 4));
}

TEST_CASE_METHOD(Shared, "a running game's private file stays private, though it is deleted, replaced or compacted") {
    const SaveLog log;
    const SmallCompactions small{false};
    const std::string how = GENERATE("deleted", "replaced", "compacted");
    auto game = Timeline::open(path);
    play(game, 3, 12'000);
    fs::permissions(path, fs::perms{0600});
    play(game, 1);
    if (how != "compacted") fs::remove(path);
    if (how == "replaced") put_contents(path, "theirs");
    play(game, 20);

    CHECK(mode() == 0600);
}

}  // namespace access_test
