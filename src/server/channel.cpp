#include "server/channel.h"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>

namespace sluice::server {
namespace {

template <class Byte, class Transfer>
bool transfer_all(int socket, Byte* bytes, size_t size, Transfer transfer) {
    while (size != 0) {
        const ssize_t done = transfer(socket, bytes, size, MSG_NOSIGNAL);
        if (done < 0 && errno == EINTR) continue;
        if (done <= 0) return false;
        bytes += done;
        size -= done;
    }
    return true;
}

}  // namespace

Channel::~Channel() { close(socket_); }

bool Channel::send(std::string_view message) const {
    const uint64_t size = message.size();
    return transfer_all(socket_, reinterpret_cast<const char*>(&size), sizeof size, ::send) &&
           transfer_all(socket_, message.data(), message.size(), ::send);
}

std::optional<std::string> Channel::receive() const {
    uint64_t size = 0;
    if (!transfer_all(socket_, reinterpret_cast<char*>(&size), sizeof size, ::recv)) return std::nullopt;
    std::string message(size, '\0');
    if (!transfer_all(socket_, message.data(), message.size(), ::recv)) return std::nullopt;
    return message;
}

bool Channel::ready() const {
    pollfd wanted{socket_, POLLIN, 0};
    return poll(&wanted, 1, 0) > 0;
}

}  // namespace sluice::server
