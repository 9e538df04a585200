// Numbers and text as bytes that mean the same on every machine.
#pragma once

#include <sluice/archive.h>

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace sluice {

struct Encoder {
    /// Seven bits to a byte, lowest first.
    void count(uint64_t value) {
        for (; value >= 0x80; value >>= 7) bytes.push_back(static_cast<char>(value | 0x80));
        bytes.push_back(static_cast<char>(value));
    }
    /// The sign goes in the lowest bit, so that small negative numbers stay short.
    void whole(int64_t value) { count(static_cast<uint64_t>(value) << 1 ^ static_cast<uint64_t>(value >> 63)); }
    /// `Width` bytes, lowest first.
    template <size_t Width>
    void fixed(uint64_t value) {
        std::array<char, Width> digits;
        for (size_t at = 0; at < Width; ++at) digits[at] = static_cast<char>(value >> 8 * at);
        bytes.append(digits.data(), Width);
    }
    void text(std::string_view text) {
        count(text.size());
        bytes.append(text);
    }

    std::string bytes;
};

/// Never reads past its end, whatever the bytes say.
class Decoder {
public:
    Decoder() = default;
    explicit Decoder(std::string_view bytes) : at_(bytes.data()), end_(at_ + bytes.size()) {}

    uint64_t count() {
        uint64_t value = 0;
        for (unsigned shift = 0; shift < 64 && at_ != end_; shift += 7) {
            const auto byte = static_cast<uint8_t>(*at_++);
            value |= uint64_t{byte & 0x7fU} << shift;
            if (byte < 0x80) return value;
        }
        refuse_snapshot("a number does not end");
    }
    uint64_t below(uint64_t limit) {
        const uint64_t value = count();
        if (value >= limit) refuse_snapshot("a number is out of range");
        return value;
    }
    /// The length of something whose entries follow, and take at least `least_bytes` each.
    size_t length(size_t least_bytes = 1) { return below(left() / least_bytes + 1); }
    int64_t whole() {
        const uint64_t value = count();
        return static_cast<int64_t>(value >> 1 ^ -(value & 1));
    }
    template <size_t Width>
    uint64_t fixed() {
        const char* const digits = take(Width).data();
        uint64_t value = 0;
        for (size_t at = 0; at < Width; ++at) value |= uint64_t{static_cast<uint8_t>(digits[at])} << 8 * at;
        return value;
    }
    std::string_view text() { return take(count()); }
    std::string_view take(size_t size) {
        if (size > left()) refuse_snapshot("a part is shorter than it says");
        at_ += size;
        return {at_ - size, size};
    }
    [[nodiscard]] size_t left() const { return static_cast<size_t>(end_ - at_); }

private:
    const char* at_ = nullptr;
    const char* end_ = nullptr;
};

}  // namespace sluice
