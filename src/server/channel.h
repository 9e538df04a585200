// Whole messages over a socket between the server and an engine process.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sluice::server {

class Channel {
public:
    explicit Channel(int socket) : socket_(socket) {}
    Channel(const Channel&) = delete;
    Channel& operator=(const Channel&) = delete;
    ~Channel();

    /// These two give false, or nothing, once the other end has gone.
    [[nodiscard]] bool send(std::string_view message) const;
    [[nodiscard]] std::optional<std::string> receive() const;
    /// Whether `receive` would start at once.
    [[nodiscard]] bool ready() const;

private:
    int socket_;
};

}  // namespace sluice::server
