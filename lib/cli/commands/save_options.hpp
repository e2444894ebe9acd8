#pragma once

#include "commands/command.hpp"
#include "io/save_files.hpp"

#include <yore/tools/facts.hpp>
#include <yore/tools/io.hpp>

namespace yore::cli {

/// A number is taken as text, since CLI11 would read 010 as eight.
class NumberOption {
public:
    CLI::Option* declare(CLI::App& command, const std::string& name, const std::string& help) {
        return option_ = command.add_option(name, text_, help)->type_name("N");
    }

    [[nodiscard]] std::optional<std::int64_t> value(std::uint64_t most = max_turn) const {
        if (option_->count() == 0) return std::nullopt;
        return static_cast<std::int64_t>(parse_count(option_->get_name(), text_, 0, most));
    }

    [[nodiscard]] std::optional<Id> id() const {
        if (text_ == "global") return global;
        const auto number = value(max_id_number);
        return number ? std::optional{Id{static_cast<std::uint32_t>(*number)}} : std::nullopt;
    }

private:
    std::string text_;
    CLI::Option* option_ = nullptr;
};

/// A command that reads one save.
struct OnSave {
    std::string save;
    bool json = false;

    void declare(CLI::App& command) {
        command.add_option("SAVE", save, "A save or an autosave")->required();
        declare_json(command, json);
    }
};

}  // namespace yore::cli
