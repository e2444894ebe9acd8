#include "support/catch.hpp"
#include "support/files.hpp"

#include "types/json/json.hpp"
#include "types/text/input.hpp"

#include <yore/types/error.hpp>

#include <array>

namespace {

using yore::detail::Json;
using yore::detail::JsonFile;

template <class Read>
std::string json_refusal(const std::string& text, const Read& read) {
    return message_of<yore::Error>([&] {
        const JsonFile file{text, "m.json"};
        return read(file.root());
    });
}

std::string json_refusal(const std::string& text) {
    return json_refusal(text, [](Json) {});
}

}  // namespace

TEST_CASE("JSON reads the same with a byte-order mark, CRLF and comments") {
    const JsonFile file{
        "\xef\xbb\xbf// orcs\r\n{\"hp\": /* low */ 3.0,\r\n \"seed\": 18446744073709551615, \"x\": null}", ""};
    CHECK(file.root().at("hp").integer<int>() == 3);
    CHECK(file.root().at("seed").integer<std::uint64_t>() == UINT64_MAX);
    CHECK(file.root().at("seed").line() == 3);
    CHECK_FALSE(file.root().find("x"));
}

TEST_CASE("a JSON value of the wrong kind is refused with its line and path") {
    const std::string text = "{\"elf\": {\"hp\": [1, 2]},\n\"orc\": {\n\"hp\": [7\n, -1\n,\n\"ten\"]}}";
    const auto item = [](Json root, int position) { return root.at("orc").at("hp").items()[position]; };
    CHECK(json_refusal(text, [&](Json root) { return item(root, 2).boolean(); }) ==
          R"(m.json:6: "orc.hp[2]" must be true or false, found "ten")");
    CHECK(json_refusal(text, [&](Json root) { return item(root, 1).template integer<std::uint8_t>(); }) ==
          R"(m.json:4: "orc.hp[1]" must be a whole number from 0 to 255, found -1)");
    CHECK(json_refusal(text, [](Json root) { return root.at("orc").at("mp"); }) ==
          R"(m.json:2: "orc" needs the field "mp")");
    CHECK(json_refusal(text, [](Json root) { root.allow_only(std::array<std::string, 2>{"elf", "orcs"}); }) ==
          R"(m.json:2: unknown field "orc"; did you mean "orcs"?)");
}

TEST_CASE("broken JSON is refused with its cause") {
    CHECK(json_refusal(" \n") == "m.json: it is empty");
    CHECK(json_refusal("{\"a\": 1,\n\"a\": 2}") == R"(m.json:2: "a" is given twice; keep one)");
    CHECK_THAT(json_refusal("[1,\r2,\r\n3,]"), says("m.json:3: "));
    CHECK_THAT(json_refusal("[1,\n2,]"), says("m.json:2: not valid JSON: remove the comma"));
    CHECK_THAT(json_refusal("{\"a\": 1,}"), says("remove the comma"));
    CHECK_THAT(json_refusal("[1e999]"), says("number overflow"));
    CHECK_THAT(json_refusal("[\"\x1b\"]"), !says("\x1b"));
    CHECK_THAT(json_refusal(std::string{"{}\0{", 4}), says("UTF-16"));
    CHECK_THAT(json_refusal(std::string(1'000'000, '[')), says("deeper than the limit of 200"));
}

TEST_CASE("a file that is missing, a folder or too large is refused with its cause") {
    const Scratch scratch;
    put_contents(scratch / "big", "12345");
    const auto refusal = [](const std::filesystem::path& path) {
        return message_of<yore::Error>([&] { return yore::detail::read_all(path, 4); });
    };
    CHECK(yore::detail::read_all(scratch / "big", 5) == "12345");
    CHECK_THAT(refusal(scratch / "big"), says("limit of 4 bytes"));
    CHECK_THAT(refusal(scratch / "none"), says("No such file"));
    CHECK_THAT(refusal(scratch.path()), says("directory"));
}
