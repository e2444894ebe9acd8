#pragma once

#include "support/skipping.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <optional>
#include <random>
#include <sstream>
#include <string>
#include <string_view>

/// A new folder that is removed with all it holds.
class Scratch {
public:
    Scratch() {
        while (!std::filesystem::create_directory(folder_)) folder_ = fresh_name();
    }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() {
        std::error_code ignored;
        std::filesystem::remove_all(folder_, ignored);
    }

    [[nodiscard]] const std::filesystem::path& path() const { return folder_; }
    std::filesystem::path operator/(std::string_view name) const { return folder_ / name; }

private:
    static std::filesystem::path fresh_name() {
        return std::filesystem::temp_directory_path() / ("yore-test-" + std::to_string(std::random_device{}()));
    }

    std::filesystem::path folder_ = fresh_name();
};

inline std::string contents_of(const std::filesystem::path& path) {
    std::ostringstream bytes;
    bytes << std::ifstream{path, std::ios::binary}.rdbuf();
    return bytes.str();
}

inline void put_contents(const std::filesystem::path& path, std::string_view bytes) {
    std::ofstream{path, std::ios::binary} << bytes;
}

/// A file of this repository.
inline std::filesystem::path source_file(std::string_view name) {
    const char* root = std::getenv("YORE_SOURCE");
    return std::filesystem::path{root != nullptr ? root : "."} / name;
}

/// A file of the optional outside data beside the repository. Where it is absent, the run counts as skipped, so
/// tag the test `[.outside-data]` to have it run apart from the rest of its suite.
inline std::optional<std::filesystem::path> outside_file(std::string_view name) {
    auto path = source_file("../shared") / name;
    if (std::filesystem::exists(path)) return path;
    std::cout << "SKIPPED: a test needs ../shared/" << name << "\n";
    a_test_was_skipped = true;
    return std::nullopt;
}
