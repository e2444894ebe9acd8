#pragma once

// What these tests ask of the operating system.

#include <yore/types/id.hpp>

#include <filesystem>
#include <functional>
#include <memory>

/// The bytes that this process has allocated and not freed.
[[nodiscard]] std::size_t heap_in_use();

/// Another process, which runs `live` until it is killed.
class Victim {
public:
    explicit Victim(const std::filesystem::path& path);
    Victim(const Victim&) = delete;
    Victim& operator=(const Victim&) = delete;
    ~Victim();

    /// Defined by the test. `tell` is false once nobody listens.
    static void live(const std::filesystem::path& path, const std::function<bool(yore::Turn)>& tell);

    /// Waits for the next turn that it told. False once it is dead and all has been heard.
    [[nodiscard]] bool hear(yore::Turn& turn) const;
    /// Gives it no chance to clean up, and waits. False if it had ended by itself.
    bool kill();

private:
    struct Handles;
    std::unique_ptr<Handles> handles_;
};
