#include "text.hpp"

#include <yore/types/error.hpp>
#include <yore/types/text.hpp>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <boost/tokenizer.hpp>

#include <algorithm>
#include <fstream>
#include <sstream>

namespace diplomacy {

std::string tidy(const std::string& text) {
    return boost::trim_copy(boost::to_lower_copy(boost::replace_all_copy(text, "\xc2\xa0", " ")));
}

void reading(const std::string& where, const std::function<void()>& action) {
    try {
        action();
    } catch (const std::exception& error) {
        throw yore::Error{where + ": " + error.what()};
    }
}

std::string read_text(const std::filesystem::path& path) {
    std::ifstream file{path, std::ios::binary};
    if (!std::filesystem::is_regular_file(path) || !file)
        throw yore::Error{"cannot read " + yore::quote(path.string())};
    std::string text{std::istreambuf_iterator<char>{file}, {}};
    if (text.find('\0') != std::string::npos) throw yore::Error{yore::quote(path.string()) + " must be saved as UTF-8"};
    if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
    boost::replace_all(text, "\r\n", "\n");
    std::ranges::replace(text, '\r', '\n');
    return text;
}

void read_csv(const std::filesystem::path& path, const Fields& headings,
              const std::function<void(const Fields&)>& take) {
    const boost::escaped_list_separator<char> separator{"", ",;\t", "\""};
    std::istringstream lines{read_text(path)};
    std::vector<std::size_t> columns;
    std::string line;
    for (int number = 1; std::getline(lines, line); ++number) {
        reading(path.string() + ":" + std::to_string(number), [&] {
            Fields fields;
            for (const auto& field : boost::tokenizer<boost::escaped_list_separator<char>>{line, separator})
                fields.push_back(tidy(field));
            if (std::ranges::all_of(fields, [](const auto& field) { return field.empty(); })) return;
            if (columns.empty()) {
                for (const auto& heading : headings) {
                    columns.push_back(std::ranges::find(fields, heading) - fields.begin());
                    if (columns.back() == fields.size())
                        throw yore::Error{"no column is headed " + yore::quote(heading)};
                }
                return;
            }
            Fields row;
            for (const auto column : columns) row.push_back(column < fields.size() ? fields[column] : "");
            take(row);
        });
    }
    if (columns.empty()) throw yore::Error{yore::quote(path.string()) + " is empty"};
}

}  // namespace diplomacy
