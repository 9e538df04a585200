// The one file that knows cpp-httplib.
#include "server/site.h"

#include <fmt/core.h>
#include <httplib.h>
#include <openssl/crypto.h>
#include <sluice/errors.h>
#include <sluice/limits.h>

#include <filesystem>

#include "server/engines.h"
#include "server/folder.h"
#include "server/json.h"

namespace sluice::server {
namespace {

using httplib::Request;
using httplib::Response;

std::string make_secret() {
    std::array<uint64_t, 2> bits{};
    if (getentropy(bits.data(), sizeof bits) != 0) throw std::system_error(errno, std::generic_category());
    return fmt::format("{:016x}{:016x}", bits[0], bits[1]);
}

/// It takes the same time wherever they differ.
bool starts_with_secret(std::string_view path, std::string_view secret) {
    return path.size() >= secret.size() && CRYPTO_memcmp(path.data(), secret.data(), secret.size()) == 0;
}

/// The library would compress a plain body, which on loopback only costs time.
void answer(Response& response, int status, std::string body, const char* type = "text/plain; charset=utf-8") {
    response.status = status;
    if (body.empty()) return;
    const size_t size = body.size();
    const auto kept = std::make_shared<const std::string>(std::move(body));
    response.set_content_provider(size, type, [kept](size_t offset, size_t length, httplib::DataSink& sink) {
        return offset <= kept->size() && sink.write(kept->data() + offset, std::min(length, kept->size() - offset));
    });
}

const char* page_type(std::string_view name) {
    if (name.ends_with(".html")) return "text/html; charset=utf-8";
    if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
    if (name.ends_with(".css")) return "text/css; charset=utf-8";
    return name.ends_with(".svg") ? "image/svg+xml" : "application/octet-stream";
}

class Site {
public:
    explicit Site(const SiteOptions& options)
        : options_(options), folder_(options.folder), pages_(options.pages), engines_(folder_.path()) {
        configure();
        http_.Get(root_ + "api/start", route(&Site::start));
        http_.Get(root_ + "api/file", route(&Site::get_file));
        http_.Put(root_ + "api/file", route(&Site::put_file));
        http_.Post(root_ + "api/engine/([\\w-]{1,64})", route(&Site::ask_engine));
        http_.Post(root_ + "api/end/([\\w-]{1,64})", route(&Site::end_engine));
        http_.Get(root_ + "([\\w.-]{0,200})", route(&Site::get_page));
    }

    void serve(const std::function<void(const std::string&, const std::string&)>& on_listening) {
        const std::string host = "127.0.0.1";
        port_ = options_.port == 0 ? http_.bind_to_any_port(host) : options_.port;
        if (options_.port == 0 ? port_ < 0 : !http_.bind_to_port(host, port_)) {
            throw ModelError(fmt::format("cannot listen on port {}", options_.port),
                             "another program may be using it; leave out --port to take any free one");
        }
        const std::string origin = fmt::format("http://{}:{}", host, port_);
        on_listening(origin + root_, origin + invitation_);
        http_.listen_after_bind();
    }

private:
    void configure() {
        constexpr size_t threads = 32;  // Each open connection holds one.
        http_.new_task_queue = [] { return new httplib::ThreadPool(threads); };
        // The library's own choice, SO_REUSEPORT, would let a second program listen on the same port.
        http_.set_socket_options([](int socket) {
            const int yes = 1;
            setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
        });
        http_.set_tcp_nodelay(true).set_keep_alive_max_count(1'000'000).set_payload_max_length(limits::model_bytes);
        http_.set_default_headers({
            {"Content-Security-Policy",
             "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
             "connect-src 'self' data: blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
            {"Referrer-Policy", "same-origin"},
            {"X-Content-Type-Options", "nosniff"},
            {"Cache-Control", "no-store"},
        });
        http_.set_pre_routing_handler([this](const Request& request, Response& response) {
            using enum httplib::Server::HandlerResponse;
            return admit(request, response) ? Unhandled : Handled;
        });
    }

    bool admit(const Request& request, Response& response) {
        const std::string host = request.get_header_value("Host");
        const std::string port = port_ == 80 ? "" : fmt::format(":{}", port_);
        if ((host != "127.0.0.1" + port && host != "localhost" + port) ||
            (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host)) {
            answer(response, 403, "The studio answers only its own pages, on this machine.\n");
        } else if (starts_with_secret(request.path, root_)) {
            return true;
        } else if (starts_with_secret(request.path + "/", root_) ||
                   (starts_with_secret(request.path, invitation_) && !invited_.exchange(true))) {
            response.set_redirect(root_);
        } else {
            answer(response, 403, "Open the whole address that `sluice studio` printed.\n");
        }
        return false;
    }

    httplib::Server::Handler route(void (Site::*handle)(const Request&, Response&)) {
        return [this, handle](const Request& request, Response& response) {
            try {
                (this->*handle)(request, response);
            } catch (const ModelError& error) {
                answer(response, 400, error.what());
            } catch (const std::exception& error) {
                answer(response, 500, error.what());
            }
        };
    }

    void start(const Request& /*request*/, Response& response) {
        Json listed = Json::array();
        for (const Example& example : examples()) {
            listed.push_back({{"name", example.name},
                              {"summary", example.summary},
                              {"path", example.model.path},
                              {"text", example.model.text}});
        }
        const Json reply{{"folder", std::filesystem::path(folder_.path()).filename().native()},
                         {"model", options_.model},
                         {"models", folder_.models()},
                         {"examples", listed}};
        answer(response, 200, to_text(reply), "application/json");
    }

    void get_page(const Request& request, Response& response) {
        const std::string name = request.matches[1].length() == 0 ? "index.html" : request.matches[1].str();
        std::optional<std::string> page = pages_.read(name);
        const int status = page ? 200 : 404;
        answer(response, status, std::move(page).value_or(""), page_type(name));
    }

    /// A page that names the version it knows gets no body unless the file has changed. A missing file has no version.
    void get_file(const Request& request, Response& response) {
        const std::string name = request.get_param_value("path");
        std::optional<std::string> bytes;
        if (request.has_param("example")) {
            for (const Example::File& file : find_example(request.get_param_value("example")).data) {
                if (file.path == name) bytes = file.text;
            }
        }
        if (!bytes) bytes = folder_.read(name);
        const std::string version = bytes ? version_of(*bytes) : "";
        if (bytes) response.set_header("Sluice-Version", version);
        const bool news = bytes && version != request.get_param_value("known");
        answer(response, 200, news ? std::move(*bytes) : "", "application/octet-stream");
    }

    void put_file(const Request& request, Response& response) {
        const std::string name = request.get_param_value("path");
        if (request.has_param("example")) folder_.add_data(find_example(request.get_param_value("example")), name);
        if (folder_.save(name, request.body, request.get_param_value("known"))) {
            answer(response, 200, version_of(request.body));
        } else {
            answer(response, 409, "the file on disk is not the version that was named");
        }
    }

    void ask_engine(const Request& request, Response& response) {
        if (std::optional<std::string> reply = engines_.ask(request.matches[1], request.body)) {
            answer(response, 200, std::move(*reply), "application/octet-stream");
        } else {
            answer(response, 503, "The engine has stopped: it was cancelled, or it crashed.");
        }
    }

    void end_engine(const Request& request, Response& response) {
        engines_.end(request.matches[1]);
        response.status = 204;
    }

    SiteOptions options_;
    Folder folder_;
    Folder pages_;
    Engines engines_;
    std::string root_ = "/" + make_secret() + "/";
    /// The browser is started with this, since other users of the machine can read a command line.
    std::string invitation_ = "/" + make_secret();
    std::atomic<bool> invited_ = false;
    int port_ = 0;
    httplib::Server http_;
};

}  // namespace

void serve_site(const SiteOptions& options,
                const std::function<void(const std::string& address, const std::string& invitation)>& on_listening) {
    Site(options).serve(on_listening);
}

}  // namespace sluice::server
