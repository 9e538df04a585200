// The HTTP side of the studio: who may ask, and what.
#pragma once

#include <functional>
#include <string>

namespace sluice::server {

struct SiteOptions {
    std::string folder;
    std::string model;  ///< The file in it to open first, or empty for the gallery.
    std::string pages;  ///< The folder of the built front end.
    int port = 0;       ///< 0 for any that is free.
};

/// Serves until the process ends. `on_listening` gets the address, and another that leads there only once.
void serve_site(const SiteOptions& options,
                const std::function<void(const std::string& address, const std::string& invitation)>& on_listening);

}  // namespace sluice::server
