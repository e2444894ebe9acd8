#include "save/container/container.hpp"
#include "support/files.hpp"
#include "support/saves.hpp"

#include <boost/algorithm/string/replace.hpp>

namespace container_test {

using namespace yore::detail;
using Reason = yore::UnreadableSave::Reason;

const yore::SaveHeader caves{"caves", 3};

yore::UnreadableSave refusal(const std::string& bytes) {
    return unreadable([&] { return unpack_save(bytes, "run.yore"); });
}

std::string little(std::uint64_t number, int size) {
    std::string bytes;
    for (int i = 0; i < size; ++i) bytes += static_cast<char>(number >> (8 * i));
    return bytes;
}

/// A plain save written from docs/format.md alone, with valid checksums around whatever it is given.
std::string by_the_book(int kind, const std::string& body, std::uint64_t payload_size, int format = 3,
                        std::uint64_t missing = 0) {
    auto file = "\x89yore\r\n\x1a\n" + little(format, 2) + little(35, 2);
    file += little(hash_bytes(file), 4);
    file += little(1, 1) + little(3, 4) + "caves";
    const auto seed = hash_bytes(file);
    file += little(seed, 8);
    auto head = little(kind, 1) + little(0, 4) + little(0, 4) + little(body.size() + missing, 4) +
                little(payload_size, 4) + little(hash_bytes(body, seed), 8);
    head += little(hash_bytes(head, seed + file.size()), 4);
    return file + head + body;
}

TEST_CASE("a plain save has the bytes that the format's page gives") {
    CHECK(pack_save(caves, "a world") == by_the_book(1, "a world", 7));
}

TEST_CASE("payloads of any size and kind come back") {
    const auto size = GENERATE(0U, 1U, 3999U, 4000U, 70'000U);
    for (const auto& payload : {noise(size), std::string(size, 'x')}) {
        const auto bytes = pack_save(caves, payload);
        const auto back = unpack_save(bytes, "run.yore");
        CHECK(back.header == caves);
        CHECK(back.payloads == Payloads{payload});
        CHECK_FALSE(back.torn);
        CHECK(bytes.size() <= size + 64);
        CHECK(bytes == pack_save(caves, payload));
    }
    CHECK(pack_save(caves, std::string(size, 'x')).size() < (size < 4000 ? 4096 : 600 + (size / 32)));
}

TEST_CASE("every flipped bit of a plain save is damage") {
    const auto bytes = pack_save(caves, GENERATE(noise(20), std::string(5000, 'x')));
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        for (const int bits : {1, 2, 4, 8, 16, 32, 64, 128, 255}) {
            CAPTURE(at, bits);
            const auto error = refusal(with_flip(bytes, at, bits));
            REQUIRE(error.reason() == Reason::damaged);
            REQUIRE_THAT(error.what(), says("run.yore is damaged"));
        }
    }
}

TEST_CASE("every cut of a plain save is refused, from bytes and from a stream") {
    const auto bytes = pack_save(caves, noise(20));
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        CAPTURE(size);
        std::istringstream in{bytes.substr(0, size)};
        in.exceptions(std::ios::failbit | std::ios::eofbit);
        CHECK(refusal(in.str()).reason() == (size == 0 ? Reason::empty : Reason::cut));
        CHECK(unreadable([&] { return read_save(in); }).reason() == (size == 0 ? Reason::empty : Reason::cut));
    }
}

TEST_CASE("bytes after a plain save are damage, from which it can be salvaged") {
    const auto bytes = pack_save(caves, "a world") + "\n";
    CHECK(refusal(bytes).reason() == Reason::damaged);
    CHECK(salvage_save(bytes, "run.yore").contents.payloads == Payloads{"a world"});
}

TEST_CASE("a save that was handled as text says so") {
    const auto bytes = pack_save(caves, "a world");
    const auto swapped = [&](const char* from, const char* to) { return boost::replace_all_copy(bytes, from, to); };
    for (const auto& mangled : {swapped("\n", "\r\n"), swapped("\x1a\n", "\x1a\r\n"), swapped("\r\n", "\n"),
                                "\xef\xbf\xbd" + bytes.substr(1), "\xef\xbb\xbf" + bytes}) {
        CHECK(refusal(mangled).reason() == Reason::damaged);
        CHECK_THAT(refusal(mangled).what(), says("line endings"));
    }
}

TEST_CASE("other files are foreign") {
    for (const auto& bytes : Payloads{"x", R"({"yore": 1, "entities": []})", "\x89PNG\r\n\x1a\n", noise(99)}) {
        CHECK(refusal(bytes).reason() == Reason::foreign);
    }
}

TEST_CASE("a newer format is refused with both numbers") {
    const auto error = refusal(by_the_book(1, "", 0, 7));
    CHECK(error.reason() == Reason::newer_format);
    CHECK(error.saved_version() == 7);
    CHECK(error.schema_version() == 3);
    CHECK_THAT(error.what(), says("run.yore was saved in format 7, and this build reads up to 3"));
}

TEST_CASE("valid checksums do not make a false size believed") {
    CHECK(refusal(by_the_book(2, "tiny", 4096 + (4 * 32) + 1)).reason() == Reason::too_large);
    CHECK(refusal(by_the_book(2, "tiny", 4096 + (4 * 32))).reason() == Reason::damaged);
    CHECK(refusal(by_the_book(1, "tiny", 5)).reason() == Reason::damaged);
    CHECK(refusal(by_the_book(3, "", 0)).reason() == Reason::damaged);
    std::istringstream long_body{by_the_book(1, "tiny", 4, 1, 2'000'000'000)};
    CHECK(unreadable([&] { return read_save(long_body); }).reason() == Reason::cut);
    std::istringstream endless_body{by_the_book(1, "tiny", 4, 1, 4'000'000'000)};
    CHECK(unreadable([&] { return read_save(endless_body); }).reason() == Reason::too_large);
}

TEST_CASE("a payload that compresses past the limit on expansion still loads") {
    const Payloads blank{std::string(5'000'000, '\0'), std::string(100'000, '\0'), std::string(2'500, '\0')};
    std::string bytes;
    auto chain = start_file(bytes, caves, SaveKind::autosave, "run.yore");
    for (const auto& payload : blank) chain = append_frame(bytes, chain, payload, "run.yore");
    CHECK(bytes.size() < 160'000);
    CHECK((unpack_save(bytes, "run.yore").payloads == blank));
}

TEST_CASE("the writer refuses what the reader would") {
    std::string out;
    CHECK_THROWS_AS(append_frame(out, {.end = largest_save - 29}, "x", "run.yore"), yore::SaveFailed);
    CHECK_THROWS_AS(append_frame(out, {.payload_bytes = largest_save}, "x", "run.yore"), yore::SaveFailed);
    CHECK_THROWS_AS(pack_save({std::string(70'000, 'x'), 0}, ""), yore::SaveFailed);
}

TEST_CASE("saves follow each other in one stream") {
    std::stringstream stream;
    write_save(stream, caves, "first");
    write_save(stream, {}, noise(20'000));
    stream << "rest";
    CHECK(read_save(stream).payloads == Payloads{"first"});
    CHECK(read_save(stream).payloads == Payloads{noise(20'000)});
    std::string rest;
    stream >> rest;
    CHECK(rest == "rest");
}

TEST_CASE("a stream that is not open is an error both ways") {
    const Scratch scratch;
    std::fstream stream{scratch / "none"};
    CHECK_THROWS_AS(write_save(stream, caves, "x"), yore::SaveFailed);
    CHECK(unreadable([&] { return read_save(stream); }).reason() == Reason::io);
}

TEST_CASE("a path that holds no save gives its name and the cause") {
    const Scratch scratch;
    const auto path = scratch / "run.yore";
    const auto refused = [&](Reason reason, const std::string& cause) {
        const auto error = unreadable([&] { return read_save(path); });
        CHECK(error.reason() == reason);
        CHECK_THAT(error.what(), says("run.yore " + cause));
    };
    refused(Reason::missing, "does not exist");
    put_contents(path, "");
    refused(Reason::empty, "is empty");
#ifndef _WIN32  // Only where a large file can be left sparse.
    write_save(path, caves, "a world");
    std::filesystem::resize_file(path, largest_save + 1);
    refused(Reason::too_large, "is too large");
#endif
    std::filesystem::remove(path);
    std::filesystem::create_directory(path);
    refused(Reason::foreign, "is a folder");
}

}  // namespace container_test
