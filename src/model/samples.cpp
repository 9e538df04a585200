#include "model/samples.h"

#include <fmt/core.h>
#include <sluice/run.h>

#include "base/text.h"

namespace sluice {
namespace {

constexpr Tick most_samples = 100'000;

/// It only looks, once the instant has settled, so it changes no result.
class Sampler final : public Watch {
public:
    Sampler(Run& run, std::string_view name, const Expr& expr, Tick every, Tick* recorded_at)
        : Watch(run, Role::observer), name_(name), expr_(expr), every_(every), recorded_at_(recorded_at), bell_(*this) {
        for (Tick count = 0; count <= run.settings().until / every; ++count) {
            labels_.push_back(fmt::format("{}@{}", name, plain_decimal(to_units(count * every))));
        }
    }

    void reset() {
        values_.clear();
        bell_.timer.state = Timer::State::idle;
    }
    void report(Results& results) const {
        for (size_t i = 0; i < labels_.size(); ++i) {
            results.add(labels_[i], i < values_.size() ? values_[i] : undefined);
        }
    }
    void save(Archive& archive) { archive(name_, values_); }

private:
    struct Bell final : Actor {
        explicit Bell(Sampler& its_sampler) : sampler(its_sampler) {
            timer.owner = this;
            timer.phase = Phase::observe;
            timer.background = true;
        }
        void on_timer(Timer& /*timer*/) override { sampler.wake(); }

        Sampler& sampler;
        Timer timer;
    };

    [[nodiscard]] Tick next_time() const {
        return values_.size() < labels_.size() ? std::ssize(values_) * every_ : never;
    }

    void refresh() override {
        const Tick now = run().now();
        while (next_time() <= now) {
            values_.push_back(expr_({now}));
            if (std::exchange(*recorded_at_, now) != now) {
                run().record(name_, now, values_.back());
            }
        }
        run().cancel(bell_.timer);
        run().schedule(bell_.timer, next_time(), 0);
    }

    std::string_view name_;
    Expr expr_;
    Tick every_;
    Tick* recorded_at_;
    Bell bell_;
    std::vector<std::string> labels_;
    std::vector<double> values_;
};

class Samplers final : public Service {
public:
    explicit Samplers(Run& /*run*/) {}

    std::deque<Sampler> all;

private:
    [[nodiscard]] std::string_view name() const override { return "samples"; }
    void reset() override { std::ranges::for_each(all, &Sampler::reset); }
    void report(Results& results) override {
        if (results.begin("", nullptr)) {
            std::ranges::for_each(all, [&](const Sampler& sampler) { sampler.report(results); });
        }
    }
    void save(Archive& archive) override {
        std::ranges::for_each(all, [&](Sampler& sampler) { sampler.save(archive); });
    }
};

}  // namespace

const std::vector<PropertySpec>& sample_properties() {
    using Kind = PropertySpec::Kind;
    static const std::vector<PropertySpec> properties{
        {.name = "value", .kind = Kind::expression, .help = "What to watch.", .required = true},
        {"every", Kind::duration, "The time between samples."},
    };
    return properties;
}

void add_samples(std::string_view name, const Expr& expr, const Setup& every, Tick* recorded_at) {
    Run& run = every.run();
    const Tick until = run.settings().until;
    // Not `ticks`, which would count it toward the step of `dt: auto`.
    const double units = every.number(undefined);
    if (std::isnan(units)) {
        return;
    }
    const Tick interval = units > 0 ? to_ticks(units) : 0;
    if (interval == 0 || interval > last_tick) {
        every.error("'every' must be more than 0, and finite");
    } else if (until == never) {
        every.error("samples need a run of known length", "add run: {until: TIME}");
    } else if (until / interval > most_samples) {
        every.error(fmt::format("this would take more than the limit of {} samples", most_samples),
                    fmt::format("make it {} or more", plain_decimal(to_units(until / most_samples + 1))));
    } else {
        run.service<Samplers>().all.emplace_back(run, name, expr, interval, recorded_at);
    }
}

}  // namespace sluice
