#include "server/gauges.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace sluice::server {

class Gauges::Collector final : public Figures {
public:
    Collector(Arena& arena, std::vector<Gauge>& gauges) : arena_(arena), gauges_(gauges) {}

    bool wants(std::string_view name) override {
        constexpr std::array<std::string_view, 7> shown_otherwise{"name", "state", "stopped", "empty",
                                                                  "full", "busy",  "blocked"};
        name_ = name;
        return name.find('.') == std::string_view::npos && std::ranges::count(shown_otherwise, name) == 0;
    }
    void take(const Figure& figure) override {
        constexpr std::array<std::string_view, 7> counters{"entered", "exited",  "capacity", "created",
                                                           "refused", "reneged", "emitted"};
        gauges_.push_back({name_, figure.read, !figure.any_value && std::ranges::count(counters, name_) == 0});
    }
    Arena& arena() override { return arena_; }

private:
    Arena& arena_;
    std::vector<Gauge>& gauges_;
    std::string name_;
};

Gauges::Gauges(Run& run) : run_(run), owners_(run.elements().size() + 1) {
    for (const Run::Identity& each : run.elements()) {
        Collector collector(arena_, owners_[each.element->index()]);
        each.element->figures(collector);
        for (Gauge& gauge : owners_[each.element->index()]) {
            if (each.type->traits.ends_items) gauge.charted = gauge.name == "entered";
        }
    }
    Collector collector(arena_, owners_.back());
    for (const Variable& variable : run.variables()) {
        collector.add(
            variable.name, [&variable] { return variable.value; }, kind_of(variable.initial) != ValueKind::number);
    }
    for (std::vector<Gauge>& gauges : owners_) {
        for (Gauge& gauge : gauges) {
            if (gauge.charted) charted_.push_back(&gauge);
        }
    }
    constexpr int64_t samples_in_all = 256 << 10;
    most_samples_ = 2 * std::clamp<int64_t>(samples_in_all / (std::ssize(charted_) + 1) / 2, 64, 2048);
    const Tick until = run.settings().until;
    interval_ = std::clamp<Tick>(until / most_samples_, 1, ticks_per_unit / 16);
}

const Gauges::Gauge* Gauges::main_of(const Element& element) const {
    const std::span<const Gauge> all = of(element);
    auto main = std::ranges::find(all, "level", &Gauge::name);
    if (main == all.end()) main = std::ranges::find_if(all, &Gauge::charted);
    return main == all.end() ? nullptr : &*main;
}

std::span<const float> Gauges::past(const Gauge& gauge) const {
    return std::span(gauge.samples).first(std::min<size_t>(gauge.samples.size(), run_.now() / interval_ + 1));
}

double Gauges::read(const Gauge& gauge) const {
    try {
        Frame frame{run_.now()};
        return gauge.read->eval(frame);
    } catch (const RunError&) {
        return unset;
    }
}

void Gauges::sample() {
    const bool full = ++count_ == most_samples_;
    for (Gauge* gauge : charted_) {
        const auto value = static_cast<float>(read(*gauge));
        gauge->samples.push_back(value);
        if (std::isfinite(value)) {
            gauge->least = std::min(gauge->least, value);
            gauge->most = std::max(gauge->most, value);
        }
        if (full) {
            for (int64_t index = 0; index < count_ / 2; ++index) gauge->samples[index] = gauge->samples[2 * index];
            gauge->samples.resize(count_ / 2);
        }
    }
    if (full) {
        count_ /= 2;
        interval_ *= 2;
    }
}

void Gauges::forget_future() {
    count_ = std::min(count_, run_.now() / interval_ + 1);
    for (Gauge* gauge : charted_) gauge->samples.resize(count_);
}

}  // namespace sluice::server
