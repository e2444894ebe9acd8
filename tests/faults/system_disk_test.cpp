// What the fake disk takes for granted, asked of the real one.

#include "save/files/files.hpp"
#include "support/files.hpp"
#include "support/game.hpp"

#include <future>
#include <thread>

namespace system_disk_test {

using namespace std::chrono_literals;
using yore::detail::Disk;
using yore::detail::system_disk;
using yore::detail::write_atomically;

TEST_CASE("a file is written at offsets and cut, while others can read it") {
    const Scratch folder;
    const auto path = folder / "file";
    auto file = system_disk().create(path, std::nullopt);
    CHECK(file->write(0, "one\n\x1atwo") == 8);
    CHECK(file->write(7, "in") == 2);
    file->sync();
    CHECK_THROWS_AS(system_disk().create(path, std::nullopt), std::system_error);

    file = system_disk().open(path, Disk::Access::read_write);
    CHECK(file->write(0, "O") == 1);
    file->truncate(8);
    std::string bytes(20, '\0');
    bytes.resize(read_fully(*system_disk().open(path, Disk::Access::read), bytes));
    CHECK(bytes == "One\n\x1atwi");
    CHECK(system_disk().stamp(path)->size == 8);
    CHECK_THROWS_AS(system_disk().open(folder / "none", Disk::Access::read_write), std::system_error);
}

TEST_CASE("a lock is refused or waited for while it is held, and leaves no file") {
    const Scratch folder;
    const auto path = folder / "lock";
    auto held = system_disk().lock(path, Disk::IfHeld::give_up);
    REQUIRE(held);
    CHECK_FALSE(system_disk().lock(path, Disk::IfHeld::give_up));

    auto waiter = std::async(std::launch::async, [&] { return bool{system_disk().lock(path, Disk::IfHeld::wait)}; });
    CHECK(waiter.wait_for(50ms) == std::future_status::timeout);
    held.reset();
    CHECK(waiter.get());
    CHECK(is_empty(folder.path()));
}

TEST_CASE("a save outwaits a reader that has the file open for a moment") {
    const Scratch folder;
    const auto path = folder / "run.yore";
    write_atomically(path, "old");
    std::ifstream reader{path, std::ios::binary};
    const auto closer = std::async(std::launch::async, [&] {
        std::this_thread::sleep_for(50ms);
        reader.close();
    });
    write_atomically(path, "new");
    closer.wait();
    CHECK(contents_of(path) == "new");
}

#ifdef _WIN32
TEST_CASE("a save over a file that stays open fails, and leaves that file and no other") {
    const Scratch folder;
    const auto path = folder / "run.yore";
    write_atomically(path, "old");
    const std::ifstream reader{path, std::ios::binary};
    constexpr int sharing_violation = 32;
    CHECK_THAT(message_of<yore::SaveFailed>([&] { write_atomically(path, "new"); }),
               says(std::system_category().message(sharing_violation)));
    CHECK(contents_of(path) == "old");
    CHECK(std::distance(std::filesystem::directory_iterator{folder.path()}, {}) == 1);
}

TEST_CASE("a device is not saved to") {
    CHECK_THAT(message_of<yore::SaveFailed>([&] { write_atomically("NUL", "x"); }), says("it is a device"));
}

TEST_CASE("an autosave has one writer, however its name is spelt") {
    const Scratch folder;
    const yore::FileStore store{folder / "run.yore"};
    CHECK_THAT(message_of<yore::SaveFailed>([&] { yore::FileStore{folder / "RUN.yore"}; }), says("in use"));
}
#endif

TEST_CASE("a path may hold any letters, and messages show them") {
    const Scratch folder;
    const auto path = folder.path() / u8"Zoë の冒険.yore";
    yore::Timeline::open(path).restore(game::arena());
    CHECK(yore::load(path).hash() == game::arena().hash());
    CHECK(std::filesystem::directory_iterator { folder.path() } -> path() == path);

    yore::save_json(game::poisoned(1), path);
    CHECK(yore::load_json(path).hash() == game::poisoned(1).hash());
    CHECK_THAT(message_of<yore::UnreadableSave>([&] { return yore::load(path); }), says("Zoë の冒険.yore"));
}

}  // namespace system_disk_test
