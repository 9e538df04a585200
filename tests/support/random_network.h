// Random queueing networks, for property tests.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace sluice::test {

/// Loops, ties, blocking, valves, patience, priorities and shifts all occur. Some networks deadlock.
struct RandomNetwork {
    explicit RandomNetwork(uint64_t seed);

    [[nodiscard]] std::string text() const;

    struct Part {
        std::string name;
        std::string type;
        std::string properties;  ///< Each starts with a comma.
    };
    struct Connection {
        std::string from;
        std::string to;
        std::string when;
    };

    std::string run = "until: 150, replications: 1";
    std::vector<Part> elements;
    std::vector<Connection> connections;
};

}  // namespace sluice::test
