#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace yore::detail {

/// An element of an `XmlFile`, which must outlive it. Cheap to copy.
class XmlElement {
public:
    explicit XmlElement(const void* node) : node_{node} {}

    [[nodiscard]] std::string_view name() const;
    /// Its first piece of text or CDATA.
    [[nodiscard]] std::string_view text() const;
    [[nodiscard]] std::vector<std::pair<std::string_view, std::string_view>> attributes() const;
    [[nodiscard]] std::optional<std::string_view> attribute(std::string_view name) const;
    [[nodiscard]] std::vector<XmlElement> children() const;
    [[nodiscard]] std::optional<XmlElement> child(std::string_view name) const;

private:
    const void* node_;
};

/// UTF-8 XML with any line ends. It defines no entities, and so never reads another file or expands.
class XmlFile {
public:
    /// Throws `Error`, with `name`, the line and the cause, at bad syntax or deep nesting. O(text).
    XmlFile(std::string_view text, std::string_view name);
    XmlFile(const XmlFile&) = delete;
    XmlFile& operator=(const XmlFile&) = delete;
    ~XmlFile();

    [[nodiscard]] XmlElement root() const;
    /// From 1. O(log lines).
    [[nodiscard]] std::size_t line(XmlElement element) const { return line_at(&element.name().front()); }

private:
    struct Document;

    [[nodiscard]] std::size_t line_at(const char* place) const;
    void check_text(std::string_view name) const;

    std::string text_;  ///< The parser rewrites it in place.
    std::vector<std::size_t> line_ends_;
    std::unique_ptr<Document> document_;
};

}  // namespace yore::detail
