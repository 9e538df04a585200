// The queueing benchmarks in SystemC, as threads joined by FIFOs. They keep only the flow times' sum.
// usage: systemc_models queue|line|network UNTIL. It prints the items finished and their mean flow time.
#define SC_INCLUDE_DYNAMIC_PROCESSES
#include <systemc>

#include <array>
#include <deque>
#include <iostream>
#include <random>
#include <string>
#include <utility>

namespace {

using sc_core::sc_spawn;

/// Creation times in a line without limit, which sc_fifo cannot be.
class Line {
public:
    void write(double created) {
        items_.push_back(created);
        arrived_.notify();
    }
    double read() {
        while (items_.empty()) {
            sc_core::wait(arrived_);
        }
        const double created = items_.front();
        items_.pop_front();
        return created;
    }

private:
    std::deque<double> items_;
    sc_core::sc_event arrived_;
};

struct Shop {
    static double now() { return sc_core::sc_time_stamp().to_seconds(); }
    void wait_at_rate(double rate) { sc_core::wait(std::exponential_distribution(rate)(random), sc_core::SC_SEC); }
    void finish(double created) {
        ++finished;
        flow_time += now() - created;
    }
    template <class Step>
    static void repeat(Step step) {
        sc_spawn([step]() mutable {
            for (;;) {
                step();
            }
        });
    }
    Line& add_arrivals(double rate) {
        Line& line = lines.emplace_back();
        repeat([this, rate, &line] {
            wait_at_rate(rate);
            line.write(now());
        });
        return line;
    }

    std::mt19937_64 random{1};
    std::deque<Line> lines;
    std::deque<sc_core::sc_fifo<double>> buffers;
    int64_t finished = 0;
    double flow_time = 0;
};

void single_queue(Shop& shop) {
    Shop::repeat([&shop, &line = shop.add_arrivals(0.8)] {
        const double created = line.read();
        shop.wait_at_rate(1);
        shop.finish(created);
    });
}

void transfer_line(Shop& shop, size_t machines, int places) {
    for (size_t i = 0; i + 1 < machines; ++i) {
        shop.buffers.emplace_back(places);
    }
    for (size_t i = 0; i < machines; ++i) {
        // The supply makes its next part as soon as the one before is taken.
        Shop::repeat([&shop, i, machines, taken = 0.0]() mutable {
            const double created = i > 0 ? shop.buffers[i - 1].read() : std::exchange(taken, Shop::now());
            shop.wait_at_rate(1);
            i + 1 < machines ? shop.buffers[i].write(created) : shop.finish(created);
        });
    }
}

/// The figures are those of networks.py.
void open_network(Shop& shop, size_t stations) {
    static constexpr std::array<size_t, 4> strides{STRIDES};
    for (size_t i = 0; i < stations * SERVERS; ++i) {
        const size_t station = i / SERVERS;
        Shop::repeat(
            [&shop, station, stations, &line = i % SERVERS == 0 ? shop.add_arrivals(ARRIVAL_RATE) : shop.lines.back()] {
                const double created = line.read();
                shop.wait_at_rate(1);
                if (std::bernoulli_distribution(LEAVING)(shop.random)) {
                    shop.finish(created);
                } else {
                    shop.lines[(station + strides.at(shop.random() % strides.size())) % stations].write(created);
                }
            });
    }
}

}  // namespace

int sc_main(int /*count*/, char** words) {
    sc_core::sc_set_time_resolution(1, sc_core::SC_NS);
    Shop shop;
    if (const std::string name = words[1]; name == "queue") {
        single_queue(shop);
    } else if (name == "line") {
        transfer_line(shop, 12, 3);
    } else {
        open_network(shop, 1000);
    }
    sc_core::sc_start(std::stod(words[2]), sc_core::SC_SEC);
    std::cout << shop.finished << ' ' << shop.flow_time / static_cast<double>(shop.finished) << '\n';
    return 0;
}
