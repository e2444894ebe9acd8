#include "inspector/server/server.hpp"

#include "inspector/export/page.hpp"
#include "inspector/server/feed.hpp"

#include <yore/tools/save_file.hpp>
#include <yore/types/text.hpp>

#include <fmt/format.h>
#include <httplib.h>

#include <iostream>
#include <optional>
#include <random>

namespace yore::cli {
namespace {

constexpr auto loopback = "127.0.0.1";
/// Each open page keeps one.
constexpr std::size_t server_threads = 24;

/// 128 bits from the system.
std::string new_secret() {
    std::random_device source;
    return fmt::format("{:08x}{:08x}{:08x}{:08x}", source(), source(), source(), source());
}

/// A web site can point its own name at this machine, and its pages then send that name. The port may be a tunnel's.
bool names_this_machine(const httplib::Request& request) {
    const auto host = request.get_header_value("Host");
    const auto name = host.substr(0, host.find(':'));
    return request.get_header_value_count("Host") == 1 && (name == loopback || name == "localhost") &&
           host.find_first_not_of("0123456789", name.size() + 1) == std::string::npos;
}

/// Takes as long wherever they differ, so that a secret cannot be guessed letter by letter.
bool starts_with_secret(std::string_view path, std::string_view secret) {
    if (path.size() < secret.size()) return false;
    int differences = 0;
    for (std::size_t i = 0; i < secret.size(); ++i) differences |= path[i] ^ secret[i];
    return differences == 0;
}

class Site {
public:
    Site(std::string page, std::optional<std::filesystem::path> followed)
        : page_{std::move(page)}, followed_{std::move(followed)} {}

    [[nodiscard]] const std::string& root() const { return root_; }

    void answer(const httplib::Request& request, httplib::Response& response) const {
        const auto refuse = [&](int status, const char* why) {
            response.status = status;
            response.set_content(why, "text/plain");
        };
        if (!names_this_machine(request) || !starts_with_secret(request.path, root_))
            return refuse(403, "Open the whole address that \"yore view\" printed.\n");
        if (request.method != "GET") return refuse(405, "The inspector only reads.\n");
        const auto name = request.path.substr(root_.size());
        if (name.empty()) return send_page(response);
        if (name == "turns" && followed_) return send_turns(response, *followed_);
        refuse(404, "The inspector serves only its page and its save.\n");
    }

private:
    /// With `set_content`, the library would spend longer on compressing it than the page takes to open.
    void send_page(httplib::Response& response) const {
        response.set_content_provider(page_.size(), "text/html; charset=utf-8",
                                      [this](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
                                          const auto part =
                                              std::string_view{page_}.substr(std::min(offset, page_.size()), length);
                                          return !part.empty() && sink.write(part.data(), part.size());
                                      });
    }

    static void send_turns(httplib::Response& response, const std::filesystem::path& save) {
        response.set_chunked_content_provider("text/event-stream", [save](std::size_t, httplib::DataSink& sink) {
            feed_save(save, [&](std::string_view text) { return sink.write(text.data(), text.size()); });
            return false;
        });
    }

    std::string page_;
    std::optional<std::filesystem::path> followed_;
    std::string root_ = '/' + new_secret() + '/';
};

/// A wrong name is better found here than in the browser.
void check_followable(const std::filesystem::path& save) {
    const auto name = printable(save.string());
    if (!exists(save)) {
        std::cerr << "yore: " << name << " does not exist yet; the page will wait for it\n";
    } else if (!is_regular_file(save)) {
        throw Error{name + " is not a file, so it cannot be followed"};
    } else {
        static_cast<void>(SaveFile::salvage(save));
    }
}

void serve(const Site& site) {
    httplib::Server server;
    server.new_task_queue = [] { return new httplib::ThreadPool{server_threads}; };
    // The library's own options would let another program share the port.
    server.set_socket_options([](auto /*socket*/) {});
    server.set_tcp_nodelay(true).set_keep_alive_max_count(1);
    server.set_default_headers({{"Cache-Control", "no-store"},
                                {"Content-Security-Policy", "frame-ancestors 'none'"},
                                {"Cross-Origin-Resource-Policy", "same-origin"},
                                {"Referrer-Policy", "no-referrer"},
                                {"X-Content-Type-Options", "nosniff"}});
    // Before routing, so that no request's body is ever read.
    server.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
        site.answer(request, response);
        return httplib::Server::HandlerResponse::Handled;
    });
    const int port = server.bind_to_any_port(loopback);
    if (port < 0) throw Error{fmt::format("cannot listen on {}", loopback)};
    std::cout << fmt::format("Open this address in a browser. Ctrl-C stops serving it.\nhttp://{}:{}{}\n", loopback,
                             port, site.root())
              << std::flush;
    if (!server.listen_after_bind()) throw Error{fmt::format("cannot go on listening on {}", loopback)};
}

}  // namespace

void serve_page(std::string page) { serve({std::move(page), std::nullopt}); }

void serve_following(const std::filesystem::path& save) {
    check_followable(save);
    serve({following_page(), save});
}

}  // namespace yore::cli
