#include "content/tiled/xml.hpp"

#include "content/tiled/xml_file.hpp"
#include "types/json/json.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace yore::detail {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

/// What is not a number stays a string, for the reader to refuse.
std::string number_or_string(std::string_view text) {
    return nlohmann::json::parse(text, nullptr, false).is_number() ? std::string{text} : json_string(text);
}

std::string boolean_or_string(std::string_view text) {
    if (is_one_of(text, {"1", "true"})) return "true";
    return is_one_of(text, {"0", "false"}) ? "false" : json_string(text);
}

class TiledJsonWriter {
public:
    explicit TiledJsonWriter(const XmlFile& xml) : xml_{xml} {}

    std::string text() && {
        element(xml_.root());
        return std::move(json_);
    }

private:
    void add(std::string_view text) {
        if (!json_.empty() && std::string_view{"{[:"}.find(json_.back()) == std::string_view::npos) json_ += ',';
        json_.append(wanted_line_ - line_, '\n');
        line_ = wanted_line_;
        json_ += text;
    }
    void key(std::string_view name) { add(json_string(name) + ':'); }
    void field(std::string_view name, std::string_view value) {
        key(name);
        add(value);
    }
    void move_to(XmlElement node) { wanted_line_ = std::max(wanted_line_, xml_.line(node)); }

    void attributes(XmlElement node) {
        for (const auto& [name, value] : node.attributes()) {
            if (is_one_of(name, {"x", "y", "width", "height", "tilewidth", "tileheight", "hexsidelength", "offsetx",
                                 "offsety", "rotation", "id", "gid", "firstgid", "tilecount"})) {
                field(name, number_or_string(value));
            } else {
                field(name, is_one_of(name, {"visible", "infinite"}) ? boolean_or_string(value) : json_string(value));
            }
        }
    }

    /// The children with those names as one array, if there are any.
    void list(std::string_view name, XmlElement parent, std::initializer_list<std::string_view> names) {
        bool any = false;
        for (const XmlElement child : parent.children()) {
            if (!is_one_of(child.name(), names)) continue;
            if (!std::exchange(any, true)) field(name, "[");
            element(child);
        }
        if (any) json_ += ']';
    }

    void property_value(XmlElement node) {
        const auto type = node.attribute("type").value_or("");
        const auto value = node.attribute("value").value_or(node.text());
        if (is_one_of(type, {"int", "float", "object"})) return add(number_or_string(value));
        if (type != "class") return add(type == "bool" ? boolean_or_string(value) : json_string(value));
        add("{");
        const auto members = node.child("properties");
        for (const XmlElement member : members ? members->children() : std::vector<XmlElement>{}) {
            key(member.attribute("name").value_or(""));
            move_to(member);
            property_value(member);
        }
        json_ += '}';
    }

    void cells(XmlElement node) {
        const auto tiles = node.children();
        key("data");
        move_to(node);
        if (tiles.empty()) return add(json_string(node.text()));
        add("[");
        for (const XmlElement tile : tiles) {
            move_to(tile);
            add(number_or_string(tile.attribute("gid").value_or("0")));
        }
        json_ += ']';
    }

    void points(XmlElement node) {
        field(node.name(), "[");
        for (auto rest = node.attribute("points").value_or(""); !rest.empty();) {
            const auto point = rest.substr(0, rest.find(' '));
            rest.remove_prefix(std::min(point.size() + 1, rest.size()));
            const auto x = point.substr(0, point.find(','));
            const auto y = point.substr(std::min(x.size() + 1, point.size()));
            if (!point.empty()) add("{\"x\":" + number_or_string(x) + ",\"y\":" + number_or_string(y) + '}');
        }
        json_ += ']';
    }

    void element(XmlElement node) {
        const auto name = node.name();
        move_to(node);
        add("{");
        if (name == "property") {
            field("name", json_string(node.attribute("name").value_or("")));
            field("type", json_string(node.attribute("type").value_or("string")));
            key("value");
            property_value(node);
        } else {
            if (!node.attribute("type") && !is_one_of(name, {"object", "tile", "chunk"}))
                field("type", json_string(name == "layer" ? "tilelayer" : name));
            attributes(node);
            contents(node);
        }
        json_ += '}';
    }

    void contents(XmlElement node) {
        const auto name = node.name();
        if (name == "chunk") return cells(node);
        if (const auto properties = node.child("properties")) list("properties", *properties, {"property"});
        if (name == "map") list("tilesets", node, {"tileset"});
        if (name == "map" || name == "group") list("layers", node, {"layer", "objectgroup", "imagelayer", "group"});
        if (name == "tileset") list("tiles", node, {"tile"});
        if (name == "objectgroup") list("objects", node, {"object"});
        if (!is_one_of(name, {"template", "object", "layer"})) return;
        for (const XmlElement child : node.children()) {
            if (name == "template") {
                key(child.name());
                element(child);
            } else if (is_one_of(child.name(), {"polygon", "polyline"})) {
                points(child);
            } else if (child.name() == "text") {
                field("text", "{\"text\":" + json_string(child.text()) + '}');
            } else if (child.name() == "data") {
                attributes(child);
                child.child("chunk") ? list("chunks", child, {"chunk"}) : cells(child);
            }
        }
    }

    const XmlFile& xml_;
    std::string json_;
    std::size_t line_ = 1;
    std::size_t wanted_line_ = 1;  ///< For what is added next.
};

}  // namespace

std::string tiled_xml_as_json(std::string_view xml, std::string_view file) {
    const XmlFile parsed{xml, file};
    return TiledJsonWriter{parsed}.text();
}

}  // namespace yore::detail
