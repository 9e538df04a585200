#include <sluice/random.h>

#include <cmath>
#include <numbers>

namespace sluice {
namespace {

using detail::Ziggurat;

// Where the tails begin: the values for which 512 layers of equal area end exactly at the density's peak.
constexpr double exponential_tail = 8.481739963222733;
constexpr double normal_tail = 3.8520461503683916;

double exponential_density(double x) { return std::exp(-x); }
double normal_density(double x) { return std::exp(-x * x / 2); }

Ziggurat stack_layers(double tail, double tail_area, double (*density)(double), double (*inverse)(double)) {
    const double area = tail * density(tail) + tail_area;
    Ziggurat table{};
    table.edge[0] = area / density(tail);
    table.edge[1] = tail;
    table.density[1] = density(tail);
    for (size_t i = 2; i < Ziggurat::layers; ++i) {
        table.density[i] = table.density[i - 1] + area / table.edge[i - 1];
        table.edge[i] = inverse(table.density[i]);
    }
    table.density[Ziggurat::layers] = 1;
    return table;
}

/// A height drawn evenly from within a layer.
double height_in(const Ziggurat& table, size_t layer, Stream& stream) {
    return draw::uniform(stream, table.density[layer], table.density[layer + 1]);
}

double beyond_normal_tail(Stream& stream) {
    while (true) {
        const double excess = stream.exponential() / normal_tail;
        if (2 * stream.exponential() > excess * excess) return normal_tail + excess;
    }
}

const Ziggurat normal_ziggurat =
    stack_layers(normal_tail, std::sqrt(std::numbers::pi / 2) * std::erfc(normal_tail / std::numbers::sqrt2),
                 normal_density, [](double y) { return std::sqrt(-2 * std::log(y)); });

}  // namespace

const Ziggurat detail::exponential_ziggurat = stack_layers(exponential_tail, std::exp(-exponential_tail),
                                                           exponential_density, [](double y) { return -std::log(y); });

uint64_t stream_key(uint64_t parent, std::string_view text) {
    // Starting from the inverted length keeps names apart from numbers, and "ab", "c" apart from "a", "bc".
    uint64_t key = stream_key(parent, ~uint64_t{text.size()});
    for (size_t start = 0; start < text.size(); start += 8) {
        uint64_t word = 0;
        for (const char c : text.substr(start, 8)) word = (word << 8U) | static_cast<unsigned char>(c);
        key = detail::scramble(key ^ word);
    }
    return key;
}

double Stream::exponential_at_edge(size_t layer, double x) {
    if (layer == 0) return exponential_tail + exponential();  // the tail is the whole curve again, shifted
    return height_in(detail::exponential_ziggurat, layer, *this) < exponential_density(x) ? x : exponential();
}

double Stream::normal() {
    while (true) {
        // The layer, the sign and the fraction take separate bits.
        const uint64_t bits = next();
        const size_t layer = bits % Ziggurat::layers;
        const double sign = 1 - static_cast<double>(static_cast<int>((bits / Ziggurat::layers) & 2U));
        const double x = detail::fraction(bits) * normal_ziggurat.edge[layer];
        if (x < normal_ziggurat.edge[layer + 1]) return sign * x;
        if (layer == 0) return sign * beyond_normal_tail(*this);
        if (height_in(normal_ziggurat, layer, *this) < normal_density(x)) return sign * x;
    }
}

}  // namespace sluice
