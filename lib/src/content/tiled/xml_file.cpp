#include "content/tiled/xml_file.hpp"

#include "types/text/input.hpp"

#include <fmt/format.h>
#include <boost/locale/utf.hpp>
#include <boost/property_tree/detail/rapidxml.hpp>

#include <algorithm>

namespace yore::detail {
namespace {

// Boost's own reader of XML is built on this parser, but forgets where each element stood.
namespace rapidxml = boost::property_tree::detail::rapidxml;

/// Its JSON nests twice as deep.
constexpr int deepest_xml = 90;

const rapidxml::xml_node<>& node_at(const void* node) { return *static_cast<const rapidxml::xml_node<>*>(node); }

std::string_view name_of_xml(const rapidxml::xml_base<>& part) { return {part.name(), part.name_size()}; }
std::string_view value_of_xml(const rapidxml::xml_base<>& part) { return {part.value(), part.value_size()}; }

/// Where the tag that starts `rest` ends. Nothing if it never does, or holds the start of another.
std::size_t end_of_tag(std::string_view rest) {
    if (rest.starts_with("<!--")) return rest.find("-->", 4);
    if (rest.starts_with("<![CDATA[")) return rest.find("]]>");
    if (rest.starts_with("<?")) return rest.find("?>", 2);
    char quote_mark = 0;
    for (std::size_t i = 1; i < rest.size() && rest[i] != '<'; ++i) {
        if (rest[i] == '>' && quote_mark == 0) return i;
        if (rest[i] == '[' && rest[1] == '!') break;
        if (quote_mark == 0 ? rest[i] == '"' || rest[i] == '\'' : rest[i] == quote_mark)
            quote_mark = quote_mark == 0 ? rest[i] : '\0';
    }
    return std::string_view::npos;
}

}  // namespace

std::string_view XmlElement::name() const { return name_of_xml(node_at(node_)); }

std::string_view XmlElement::text() const {
    const auto* first = node_at(node_).first_node();
    return first != nullptr && first->type() == rapidxml::node_cdata ? value_of_xml(*first)
                                                                     : value_of_xml(node_at(node_));
}

std::vector<std::pair<std::string_view, std::string_view>> XmlElement::attributes() const {
    std::vector<std::pair<std::string_view, std::string_view>> all;
    for (const auto* one = node_at(node_).first_attribute(); one != nullptr; one = one->next_attribute())
        all.emplace_back(name_of_xml(*one), value_of_xml(*one));
    return all;
}

std::optional<std::string_view> XmlElement::attribute(std::string_view name) const {
    const auto* found = node_at(node_).first_attribute(name.data(), name.size());
    return found != nullptr ? std::optional{value_of_xml(*found)} : std::nullopt;
}

std::vector<XmlElement> XmlElement::children() const {
    std::vector<XmlElement> all;
    for (const auto* one = node_at(node_).first_node(); one != nullptr; one = one->next_sibling()) {
        if (one->type() == rapidxml::node_element) all.emplace_back(one);
    }
    return all;
}

std::optional<XmlElement> XmlElement::child(std::string_view name) const {
    const auto* found = node_at(node_).first_node(name.data(), name.size());
    return found != nullptr ? std::optional{XmlElement{found}} : std::nullopt;
}

struct XmlFile::Document : rapidxml::xml_document<> {};

XmlFile::XmlFile(std::string_view text, std::string_view name) : document_{std::make_unique<Document>()} {
    text_.reserve(text.size());
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text.substr(i, 2) == "\r\n") continue;
        text_ += text[i] == '\r' ? '\n' : text[i];
        if (text_.back() == '\n') line_ends_.push_back(text_.size() - 1);
    }
    check_text(name);
    try {
        document_->parse<rapidxml::parse_validate_closing_tags>(text_.data());
    } catch (const rapidxml::parse_error& error) {
        fail_at(name, line_at(error.where<char>()), fmt::format("not valid XML: {}", error.what()));
    }
    const rapidxml::xml_node<>* top = document_.get();
    if (XmlElement{top}.children().size() != 1) fail_at(name, 0, "not valid XML: it must have one outermost element");
}

XmlFile::~XmlFile() = default;

XmlElement XmlFile::root() const {
    const rapidxml::xml_node<>* top = document_.get();
    return XmlElement{top}.children()[0];
}

std::size_t XmlFile::line_at(const char* place) const {
    const auto offset = static_cast<std::size_t>(place - text_.data());
    return static_cast<std::size_t>(std::ranges::lower_bound(line_ends_, offset) - line_ends_.begin()) + 1;
}

// The parser takes any bytes, and recurses for each level.
void XmlFile::check_text(std::string_view name) const {
    namespace utf = boost::locale::utf;
    for (const char *at = text_.data(), *end = at + text_.size(); at != end;) {
        const char* start = at;
        if (const auto point = utf::utf_traits<char>::decode(at, end);
            point == utf::illegal || point == utf::incomplete)
            fail_at(name, line_at(start), "it is not UTF-8; save it as UTF-8");
    }
    int depth = 0;
    for (auto start = text_.find('<'); start != std::string::npos; start = text_.find('<', start)) {
        const auto rest = std::string_view{text_}.substr(start);
        const auto end = end_of_tag(rest);
        if (end == std::string_view::npos) {
            fail_at(name, line_at(&text_[start]),
                    rest.starts_with("<!DOCTYPE") ? "a DOCTYPE with definitions of its own is not supported"
                                                  : "not valid XML: this tag never ends");
        }
        if (rest[1] == '/')
            depth = std::max(depth - 1, 0);
        else if (rest[1] != '!' && rest[1] != '?' && rest[end - 1] != '/' && ++depth > deepest_xml)
            fail_at(name, line_at(&text_[start]), fmt::format("it nests deeper than the limit of {}", deepest_xml));
        start += end;
    }
}

}  // namespace yore::detail
