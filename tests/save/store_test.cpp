#include "save/container/container.hpp"
#include "save/files/files.hpp"
#include "support/files.hpp"
#include "support/saves.hpp"

#include <yore/save/file_store.hpp>
#include <yore/save/memory_store.hpp>

#include <future>
#include <set>

#ifndef _WIN32
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <csignal>
#endif

namespace store_test {

using namespace yore::detail;
using yore::FileStore;
using yore::SaveFailed;
namespace fs = std::filesystem;
using Names = std::set<std::string>;

Names names_in(const Scratch& scratch) {
    Names names;
    for (const auto& entry : fs::directory_iterator{scratch.path()}) names.insert(entry.path().filename().string());
    return names;
}

TEST_CASE("both stores give back what they were given") {
    const Scratch scratch;
    FileStore file{scratch / "run.yore"};
    yore::MemoryStore memory;
    yore::Store& store = GENERATE(true, false) ? static_cast<yore::Store&>(file) : memory;

    CHECK_FALSE(store.load());
    store.flush();
    CHECK_THROWS_AS(store.commit("early"), SaveFailed);
    store.replace({"caves", 2}, "world");
    const auto fresh = store.size();
    store.commit("one");
    store.commit_durably("");
    store.commit("three");
    CHECK(store.size() > fresh);
    CHECK(store.load()->payloads == Payloads{"world", "one", "", "three"});

    store.replace({"caves", 3}, "later");
    CHECK(store.size() == fresh);
    CHECK(store.load()->header == yore::SaveHeader{"caves", 3});
    CHECK(store.load()->payloads == Payloads{"later"});
}

TEST_CASE("a power cut takes from a memory store just what was not durable") {
    yore::MemoryStore store;
    store.replace({}, "world");
    store.commit("one");
    store.commit_durably("two");
    store.commit("three");
    store.keep_copy("v1");
    store.cut_power();
    CHECK(store.load()->payloads == Payloads{"world", "one", "two"});
    CHECK(store.size() == 11);
    CHECK(store.copies().at(0).contents.payloads.size() == 4);
}

TEST_CASE("a plain save opens as an autosave, and is untouched until the first write") {
    const Scratch scratch;
    const auto path = scratch / "run.yore";
    write_save(path, {"caves", 1}, "world");
    const auto plain = contents_of(path);
    CHECK(FileStore{path}.load()->payloads == Payloads{"world"});
    CHECK(contents_of(path) == plain);

    FileStore store{path};
    store.commit("one");
    const auto before = fs::file_size(path);
    store.commit("two");
    CHECK(fs::file_size(path) == before + 29 + 3);
    CHECK(store.size() == fs::file_size(path));
    std::ifstream in{path, std::ios::binary};
    CHECK(read_save(in).payloads == Payloads{"world", "one", "two"});
    CHECK(read_save(path).header == yore::SaveHeader{"caves", 1});
}

TEST_CASE("a store never writes over a file that it cannot load") {
    const Scratch scratch;
    const auto path = scratch / "run.yore";
    const auto bytes = GENERATE(std::string{"my notes"}, with_flip(pack_save({}, "world"), 60));
    put_contents(path, bytes);
    {
        FileStore store{path};
        CHECK_THAT(message_of<SaveFailed>([&] { store.replace({}, "new"); }), says("left alone"));
        CHECK_THROWS_AS(store.load(), yore::UnreadableSave);
        CHECK_THROWS_AS(store.replace({}, "new"), SaveFailed);
        CHECK_THROWS_AS(store.commit("new"), SaveFailed);
    }
    CHECK(contents_of(path) == bytes);
    CHECK(names_in(scratch) == Names{"run.yore"});
}

TEST_CASE("kept copies never overwrite each other, and are not repeated") {
    const Scratch scratch;
    FileStore store{scratch / "run.yore"};
    for (const auto* world : {"first", "second", "second"}) {
        store.replace({}, world);
        store.keep_copy("v1");
    }
    CHECK(read_save(scratch / "run.yore.v1").payloads == Payloads{"first"});
    CHECK(read_save(scratch / "run.yore.v1.2").payloads == Payloads{"second"});
    CHECK_FALSE(fs::exists(scratch / "run.yore.v1.3"));
    CHECK_THROWS_AS(store.keep_copy("a/b"), SaveFailed);
}

TEST_CASE("an autosave has one writer, and leaves no side files") {
    const Scratch scratch;
    const auto path = scratch / "run.yore";
    {
        FileStore store{path};
        store.replace({}, "world");
        CHECK_THAT(message_of<SaveFailed>([&] { FileStore{scratch / "./run.yore"}; }), says("in use"));
        CHECK_THAT(message_of<SaveFailed>([&] { write_save(path, {}, "other"); }), says("in use"));
        CHECK(read_save(path).payloads == Payloads{"world"});
    }
    write_save(path, {}, "other");
    CHECK(names_in(scratch) == Names{"run.yore"});
}

#ifndef __EMSCRIPTEN__
TEST_CASE("plain saves to one file from two threads take turns") {
    const Scratch scratch;
    const auto save_often = [&](char letter) {
        for (int i = 0; i < 20; ++i) write_save(scratch / "run.yore", {}, std::string(999, letter));
    };
    auto other = std::async(std::launch::async, save_often, 'a');
    save_often('b');
    other.get();
    CHECK(read_save(scratch / "run.yore").payloads.at(0).size() == 999);
    CHECK(names_in(scratch) == Names{"run.yore"});
}
#endif

TEST_CASE("a path that cannot be saved to gives the cause") {
    const Scratch scratch;
    const auto cause = [](const fs::path& path) {
        return message_of<SaveFailed>([&] { write_atomically(path, "x"); });
    };
    CHECK_THAT(cause(scratch.path()), says("it is a folder"));
    CHECK_THAT(cause(scratch / "saves/run.yore"), says("there is no folder"));
    CHECK_THAT(cause(""), says("no file name"));
    put_contents(scratch / "kept", "old");
    CHECK_THAT(cause(scratch / std::string_view{"kept\0.yore", 10}), says("zero byte"));
    fs::permissions(scratch / "kept", fs::perms::owner_read);
    CHECK_THAT(cause(scratch / "kept"), says("read-only"));
    CHECK(names_in(scratch) == Names{"kept"});
    fs::permissions(scratch / "kept", fs::perms::owner_all);
}

#if !defined(_WIN32) && !defined(__EMSCRIPTEN__)

TEST_CASE("saving keeps permissions, writes through links, and replaces no pipe") {
    const Scratch scratch;
    fs::create_symlink("real", scratch / "link");
    write_atomically(scratch / "link", "old");
    const auto mode = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_write;
    fs::permissions(scratch / "real", mode);
    write_atomically(scratch / "link", "new");
    CHECK(fs::is_symlink(scratch / "link"));
    CHECK(contents_of(scratch / "real") == "new");
    CHECK(fs::status(scratch / "real").permissions() == mode);

    const FileStore through_link{scratch / "link"};
    CHECK_THROWS_AS(FileStore{scratch / "real"}, SaveFailed);

    fs::create_symlink("loop", scratch / "loop");
    CHECK_THROWS_AS(write_atomically(scratch / "loop", "x"), SaveFailed);
    REQUIRE(::mkfifo((scratch / "pipe").c_str(), 0600) == 0);
    CHECK_THROWS_AS(write_atomically(scratch / "pipe", "x"), SaveFailed);
    CHECK(fs::is_fifo(scratch / "pipe"));
}

TEST_CASE("a killed process loses no commit, and its lock dies with it") {
    const Scratch scratch;
    const auto path = scratch / "run.yore";
    const auto child = ::fork();
    REQUIRE(child >= 0);
    if (child == 0) {
        [&]() noexcept {
            FileStore store{path};
            store.replace({}, "world");
            store.commit("one");
            ::raise(SIGSTOP);
            ::_exit(1);
        }();
    }
    int status = 0;
    REQUIRE(::waitpid(child, &status, WUNTRACED) == child);
    REQUIRE(WIFSTOPPED(status));
    CHECK_THROWS_AS(FileStore{path}, SaveFailed);
    ::kill(child, SIGKILL);
    ::waitpid(child, &status, 0);

    CHECK(FileStore{path}.load()->payloads == Payloads{"world", "one"});
    CHECK(names_in(scratch) == Names{"run.yore"});
}

#endif

}  // namespace store_test
