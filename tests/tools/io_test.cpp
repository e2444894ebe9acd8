#include "support/files.hpp"
#include "tools/built.hpp"

#include <yore/harness/outside.hpp>

namespace game {

TEST_CASE("a table loads as a list of a type that is known only at run time") {
    const Scratch folder;
    put_contents(folder / "rows.json", R"({"rows": [{"might": 2, "wits": 3}, {"might": 4, "wits": 5}]})");
    const auto rows = yore::load_table(yore::AnyType::of<Stats>(), {folder.path()}, "rows");
    CHECK(yore::equal_values(rows, yore::Value::of(std::vector<Stats>{{2, 3}, {4, 5}})));
}

TEST_CASE("every error has its own code, which never changes") {
    const auto code = [](const yore::Error& error) { return static_cast<int>(error.code()); };
    CHECK(code(yore::Error{""}) == 1);
    CHECK(code(yore::MissingVar{""}) == 2);
    CHECK(code(yore::NoSuchEntity{""}) == 3);
    CHECK(code(yore::Pruned{""}) == 4);
    CHECK(code(yore::SchemaViolation{""}) == 5);
    CHECK(code(yore::Conflict{""}) == 6);
    CHECK(code(yore::SaveFailed{""}) == 7);
    CHECK(code(yore::UnreadableSave{yore::UnreadableSave::Reason::cut, ""}) == 8);
    CHECK(code(yore::StaleHandle{""}) == 9);
    CHECK(code(yore::TypeMismatch{""}) == 10);
    CHECK(code(yore::SystemFailed{""}) == 11);
    CHECK(code(yore::NotDeterministic{""}) == 12);
    CHECK(code(yore::ResolverLost{""}) == 13);
}

TEST_CASE("a file is read whole up to its limit, and a running game's autosave is not written over") {
    const Scratch folder;
    yore::write_file(folder / "notes", "four");
    CHECK(yore::read_file(folder / "notes") == "four");
    CHECK_THAT(message_of<yore::Error>([&] { return yore::read_file(folder / "notes", 3); }), says("limit of 3 bytes"));
    const auto timeline = yore::Timeline::open(folder / "run.yore");
    CHECK_THROWS_AS(yore::write_file(folder / "run.yore", ""), yore::SaveFailed);
}

TEST_CASE("a user's words are read in decimal, and refused with the cause") {
    CHECK(yore::parse_count("--id", "010", 0, 10) == 10);
    CHECK(message_of<yore::Error>([] { return yore::parse_count("--id", "-1", 0, 9); }) ==
          "--id must be a whole number from 0 to 9, found \"-1\"");
    CHECK(yore::unknown_name("command", "shw", Strings{"show"}) == R"(unknown command "shw"; did you mean "show"?)");
    CHECK(yore::shortened("\x1b" + std::string(100, 'x')) == "\\x1b" + std::string(79, 'x') + "...");
}

TEST_CASE("JSON text is whole after each item, in any layout") {
    using yore::JsonArray;
    yore::JsonObject fields;
    CHECK(fields.str() == "{}");
    fields.add("a\"", true).add("b", std::optional<int>{}).add("c", "\x1b\xff").add("d", JsonArray::of(Ints{-1, 2}));
    CHECK(fields.str() == R"({"a\"": true, "b": null, "c": "\u001b\ufffd", "d": [-1, 2]})");

    JsonArray lines{{.before_first = "\n ", .after_comma = "\n ", .after_last = "\n"}};
    CHECK(lines.add(1).str() == "[\n 1\n]");
    CHECK(lines.add(JsonArray{}).str() == "[\n 1,\n []\n]");
    JsonArray nested;
    CHECK(nested.add(nested).str() == "[[]]");
}

}  // namespace game
